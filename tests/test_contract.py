"""What every game of the catalogue must do. A game is tested here by being added there."""

import json
from functools import cache
from random import Random

import pytest

import lastmatch
from lastmatch.core.play.bots import fair_start
from lastmatch.core.solver import Solver
from lastmatch.core.text.languages import LANGUAGES
from lastmatch.games.catalogue import example_games
from lastmatch.web.pages import STATIC_FOLDER
from tests.support.brute_force import (
    grundy_by_definition,
    length_by_definition,
    outcome_by_definition,
)

MOST_POSITIONS = 400


@pytest.fixture(params=list(example_games()))
def name(request):
    return request.param


@pytest.fixture(params=[False, True], ids=["normal", "misere"])
def game(name, request):
    try:
        return lastmatch.game(name, misere=request.param)
    except lastmatch.NotAllowedError:
        # A game with a goal of its own refuses misère play, and is tested as it is.
        assert request.param
        return lastmatch.game(name)


@cache
def small_positions(game):
    """Whole game trees, small enough for brute force, grown from the ends of seeded games."""
    rng, found = Random(1), {}
    for start in [game.start(), *(game.random_start(rng) for _ in range(7))]:
        line = [start]
        while not game.is_over(line[-1]):
            line.append(game.random_option(line[-1], rng))
        for position in reversed(line):
            tree = reachable(game, position, found, room=MOST_POSITIONS - len(found))
            if tree is None:
                break
            found |= tree
    return list(found)


def reachable(game, root, known, room):
    tree, waiting = {}, [root]
    while waiting:
        position = waiting.pop()
        if position not in tree and position not in known:
            if len(tree) >= room:
                return None
            tree[position] = None
            waiting += game.options(position)
    return tree


def some_positions(game, how_many):
    positions = small_positions(game)
    return Random(2).sample(positions, min(how_many, len(positions)))


def test_the_name_rebuilds_the_game(game):
    assert lastmatch.game(game.name.upper(), misere=game.misere) == game


def test_text_round_trips(game):
    for position in [game.start(), *small_positions(game)]:
        assert game.parse(game.format(position)) == position
        assert game.position(position) == position


def test_verdicts_equal_brute_force(game):
    outcome = outcome_by_definition(game.options, game.ending)
    grundy = grundy_by_definition(game.options)
    length = length_by_definition(game.options, outcome)
    solver = Solver(game, lastmatch.Budget(300))
    assert len(small_positions(game)) > 5
    for position in small_positions(game):
        verdict = solver.solve(position)
        winning = {option for option in game.options(position) if outcome(option) == "loss"}
        listed = [move.to for move in verdict.winning_moves]
        assert verdict.outcome == outcome(position), position
        assert verdict.basis != "conjecture", position
        assert verdict.all_moves_listed, position
        assert (set(listed), len(listed)) == (winning, len(winning)), position
        assert verdict.grundy in (None, None if game.misere else grundy(position)), position
        assert verdict.length in (None, length(position)), position


def test_only_options_are_allowed(game):
    budget = lastmatch.Budget(300)
    for position in some_positions(game, 25):
        options = set(game.options(position))
        for other in options.union(some_positions(game, 40)):
            allowed = game.allows(position, other, budget)
            if allowed and other not in options:  # a bar's eaten rows may be left out
                moves = {(game.canonical(to), str(game.describe(position, to))) for to in options}
                assert (game.canonical(other), str(game.describe(position, other))) in moves
            else:
                assert allowed == (other in options), (position, other)


def test_hard_never_loses_a_won_game(game):
    outcome = outcome_by_definition(game.options, game.ending)
    hard, rng = lastmatch.bot(game, "hard", seed=3, budget=300), Random(3)
    for position in some_positions(game, 30):
        while outcome(position) == "win" and not game.is_over(position):
            move = hard.move(position)
            assert move.to in game.options(position)
            assert (outcome(move.to), move.guessing) == ("loss", False), position
            if game.is_over(move.to):
                break
            position = game.random_option(move.to, rng)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_bots_move_legally(game, level):
    bot = lastmatch.bot(game, level, seed=4, budget=300)
    for position in some_positions(game, 15):
        if not game.is_over(position):
            assert bot.move(position).to in game.options(position)


def test_a_fair_start_is_not_lost(game):
    solver = Solver(game, lastmatch.Budget(300))
    start = fair_start(solver)
    nearby = next(iter(game.options(game.start())))
    assert solver.judge(start).outcome != "loss"
    assert start in (game.start(), nearby) or solver.judge(game.start()).outcome == "loss"


def test_explanations_render_in_every_language(game):
    for position in some_positions(game, 20):
        explanation = lastmatch.explain(game, position, budget=300)
        texts = {lang: explanation.render(lang) for lang in LANGUAGES}
        assert len(set(texts.values())) == len(LANGUAGES)
        for lang, text in texts.items():
            assert game.goal().render(lang).split()[-1] in text
            assert json.loads(json.dumps(explanation.to_json(lang)))["steps"]
        if explanation.verdict.outcome == "loss" and not game.is_over(position):
            assert all(game.why_lost(position).render(lang) for lang in LANGUAGES)


def test_the_board_has_a_renderer(game):
    board = game.board(game.start())
    assert board.lines()
    for suffix in ("js", "css"):
        assert (STATIC_FOLDER / "boards" / f"{board.to_json()['kind']}.{suffix}").exists()
