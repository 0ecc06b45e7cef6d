import re
from functools import cache
from random import Random

import pytest

import lastmatch
from lastmatch.core.play.review import Forfeit, review
from lastmatch.core.play.sparring import hint, judge_attempt, summary_for
from lastmatch.core.solver import Solver


def test_the_game_is_lost_at_the_losers_last_mistake():
    review = lastmatch.review("21", [21, 19, 18, 17, 16, 13, 12])
    assert [(mistake.ply, mistake.better[0].notation) for mistake in review.mistakes] == [
        (1, "20"),
        (2, "16"),
        (3, "16"),
    ]
    assert (review.loser, review.lost_at) == (1, 3)


def test_a_side_that_never_had_a_win_is_told_so():
    review = lastmatch.review("21", [8, 7, 4, 1, 0])
    assert (review.mistakes, review.lost_at) == ((), None)
    assert str(review.summary) == "The first player never had a winning move."


def test_taking_the_last_match_in_misere_play_is_a_mistake():
    [mistake] = lastmatch.review("21", [3, 0], misere=True).mistakes
    assert [move.to for move in mistake.better] == [(1,)]
    assert "ended the game" in str(mistake.why[0])


@pytest.mark.parametrize(
    ("game", "positions", "cause"),
    [
        ("21", [21, 20, 15], "Move 2, from 20 to 15, is not allowed. On your turn, take 1, 2 or 3"),
        ("21", [21, 21], "at least one"),
        ("21", [1, 0, 0], "already over"),
        ("nim", ["3 5", "2 4"], "only one heap"),
        ("nim", ["3 5", "3 6"], "cannot grow"),
        ("nim", ["3 5", "5"], "write an empty one as 0"),
        ("count", [0, 4], "stop on 1, 2, 3"),
        ("21", [21], "at least two"),
    ],
)
def test_illegal_games_are_refused(game, positions, cause):
    with pytest.raises(lastmatch.InputError, match=cause):
        lastmatch.review(game, positions)


def test_a_second_try_accepts_every_winning_move_and_no_other():
    nim = lastmatch.game("nim")
    solver = Solver(nim, lastmatch.Budget(60))
    accepted = [o for o in nim.options((3, 5, 7)) if judge_attempt(solver, (3, 5, 7), o)[0]]
    assert accepted == [(2, 5, 7), (3, 4, 7), (3, 5, 6)]


def test_a_hint_admits_that_it_knows_no_winning_move():
    solver = Solver(lastmatch.game("chomp"), lastmatch.Budget(0.05))
    found = hint(solver, solver.game.parse("12x20"))
    assert str(found.message).endswith("you can win. But no winning move is known.")


@pytest.mark.parametrize("lang", ["en", "ru", "et"])
@pytest.mark.parametrize(("game", "position"), [("wythoff", (3, 2)), ("21", (21,))])
def test_a_hint_runs_no_two_numbers_together(game, position, lang):
    words = hint(Solver(lastmatch.game(game), lastmatch.Budget(60)), position).message.render(lang)
    assert not re.search(r"\d\. \d", words)


def test_a_hint_is_honest_when_no_move_wins():
    solver = Solver(lastmatch.game("21"), lastmatch.Budget(60))
    assert (hint(solver, (21,)).move.to, hint(solver, (20,)).move) == ((20,), None)


def test_the_mistakes_of_a_huge_game_share_one_cap_and_say_so():
    positions = [[1] * ply + [2] * (3001 - ply) for ply in range(12)]
    mistakes = lastmatch.review("nim", positions, budget=120).mistakes
    assert len(mistakes) == 11
    assert sum(len(move.notation) for mistake in mistakes for move in mistake.better) < 5_100_000
    assert all(mistake.better for mistake in mistakes)
    assert not mistakes[0].all_moves_listed


def sim_games(count):
    """Careless games of Sim on five points, each with its results by plain minimax."""
    sim, rng = lastmatch.game("sim:5"), Random(5)

    @cache
    def worth(position):
        ended = {"win": 1, "draw": 0, "loss": -1}
        options = [-worth(option) for option in sim.options(position)]
        return max(options) if options else ended[sim.ending(position)]

    for _ in range(count):
        line = [sim.start()]
        while not sim.is_over(line[-1]):
            line.append(rng.choice(list(sim.options(line[-1]))))
        yield sim, line, worth


def test_every_move_that_worsens_the_result_is_a_mistake_and_no_other():
    kinds = set()
    for sim, line, worth in sim_games(25):
        review = lastmatch.review(sim, line)
        changes = {ply: (worth(line[ply - 1]), -worth(line[ply])) for ply in range(1, len(line))}
        worse = {ply: change for ply, change in changes.items() if change[1] < change[0]}
        assert [mistake.ply for mistake in review.mistakes] == list(worse)
        kinds |= set(worse.values())
        for mistake in review.mistakes:
            before, had = line[mistake.ply - 1], worse[mistake.ply][0]
            assert mistake.threw == {1: "win", 0: "draw"}[had]
            assert f"threw a {mistake.threw} away" in str(mistake.heading)
            kept = {option for option in sim.options(before) if -worth(option) == had}
            assert {move.to for move in mistake.better} == kept
        if review.loser:
            assert f"lost the game at move {review.lost_at}" in str(
                summary_for(review.loser, review)
            )
        for player in {2 - ply % 2 for ply in worse} - {review.loser}:
            assert str(summary_for(player, review)).startswith("You threw a")
    assert kinds == {(1, 0), (1, -1), (0, -1)}


def test_hints_and_second_tries_keep_a_draw():
    for sim, line, worth in sim_games(3):
        solver = Solver(sim, lastmatch.Budget(60))
        for position in (p for p in line[:-1] if worth(p) >= 0):
            assert -worth(hint(solver, position).move.to) == worth(position)
            for option in sim.options(position):
                right, _ = judge_attempt(solver, position, option)
                assert right == (-worth(option) == worth(position))


@pytest.mark.parametrize(("how", "words"), [("resigned", "resigning"), ("time", "on time")])
def test_a_forfeit_from_a_won_position_blames_no_move(how, words):
    solver, line = Solver(lastmatch.game("21"), lastmatch.Budget(60)), [(21,), (19,)]
    upset = review(solver, line, Forfeit(2, how))
    assert (upset.loser, upset.lost_at, len(upset.mistakes)) == (2, None, 1)
    for player in (1, 2, None):
        assert words in str(summary_for(player, upset))
        assert "could still have won" in str(summary_for(player, upset))
    assert review(solver, line, Forfeit(1, how)) == review(solver, line)
