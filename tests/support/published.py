"""Holding a game on heaps against rules that a test states for itself."""

import json
from pathlib import Path

import lastmatch
from lastmatch.core.game import search_of
from lastmatch.core.solver import Solver
from tests.support.brute_force import grundy_by_definition, outcome_by_definition

PLENTY = 600
_VALUES = json.loads(Path(__file__).with_name("published_values.json").read_text("utf-8"))


def reference(name):
    return _VALUES[name]["data"]


def grundy(name, position):
    game = lastmatch.game(name)
    return search_of(game, lastmatch.Budget(PLENTY)).grundy(game.position(position))


def loses(name, position, misere=False):
    game = lastmatch.game(name, misere=misere)
    return Solver(game, lastmatch.Budget(PLENTY)).judge(game.position(position)).outcome == "loss"


def assert_equals_brute_force(name, options, positions, *, misere=False, basis="theorem"):
    """Moves, outcomes, values and all winning moves are those that `options` defines."""
    game = lastmatch.game(name, misere=misere)
    outcome = outcome_by_definition(options, lambda _: "win" if misere else "loss")
    value = grundy_by_definition(options)
    solver = Solver(game, lastmatch.Budget(PLENTY))
    for position in positions:
        moves = set(options(position))
        verdict = solver.solve(position)
        assert set(game.options(position)) == moves, position
        assert verdict.outcome == outcome(position), position
        assert basis in (None, verdict.basis), position
        assert verdict.all_moves_listed, position
        winning = sorted(option for option in moves if outcome(option) == "loss")
        assert sorted(move.to for move in verdict.winning_moves) == winning, position
        assert verdict.grundy is None or verdict.grundy == value(position), position


def assert_moves_to_a_loss(name, position, *, misere=False):
    """If the position is won, a legal move to a lost one is given and explained. True if so."""
    game = lastmatch.game(name, misere=misere)
    here = game.position(position)
    verdict = lastmatch.explain(game, here, budget=PLENTY).verdict
    assert verdict.basis in ("theorem", "period")
    assert bool(verdict.winning_moves) == (verdict.outcome == "win")
    for move in verdict.winning_moves[:3]:
        assert game.allows(here, move.to, lastmatch.Budget(PLENTY))
        assert loses(game, move.to)
    return verdict.outcome == "win"
