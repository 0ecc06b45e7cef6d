from random import Random

import pytest

import lastmatch
from lastmatch.core.play.bots import fair_start
from lastmatch.core.solver import Solver

GAMES = [
    lastmatch.game(name, misere=misere)
    for name in ("21", "take:5", "nim")
    for misere in (False, True)
]


def games_won(level, other, games=1000):
    """Each start is played twice, so that both levels get the same luck."""
    won = 0
    for number in range(games):
        game = GAMES[number // 2 % len(GAMES)]
        position, turn = game.random_start(Random(number // 2)), number % 2
        bots = [
            lastmatch.bot(game, name, seed=2 * number + seat)
            for seat, name in enumerate((level, other))
        ]
        while not game.is_over(position):
            position, turn = bots[turn].move(position).to, 1 - turn
        won += (game.ending(position) == "win") == (turn == 0)
    return won


@pytest.mark.parametrize(("stronger", "weaker"), [("hard", "medium"), ("medium", "easy")])
def test_each_level_clearly_outscores_the_next(stronger, weaker):
    # Equal bots would win 500, give or take 16.
    assert games_won(stronger, weaker) > 620


def how_often_right(level, heap):
    return sum(
        lastmatch.bot("21", level, seed=seed).move(heap).to[0] % 4 == 0 for seed in range(200)
    )


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_weaker_bots_see_the_end_and_err_far_from_it(level):
    assert how_often_right(level, 7) == 200
    assert how_often_right(level, 45) < 100


def test_a_seed_repeats_the_moves():
    def moves(seed):
        bot = lastmatch.bot("nim", "easy", seed=seed)
        return [bot.move("20 30 40").to for _ in range(10)]

    assert moves(1) == moves(1) != moves(2)


def test_hard_stalls_when_lost():
    assert lastmatch.bot("21").move(20).text == "take 1"
    assert lastmatch.bot(lambda n: range(max(0, n - 3), n)).move(4).to in (1, 2, 3)
    assert lastmatch.bot(lambda n: {9: [1, 7], 7: [6], 6: [1], 1: [0], 0: []}[n]).move(9).to == 7


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_bots_play_at_any_size(level):
    assert sum(lastmatch.bot("nim", level, seed=0).move((10**100, 10**90)).to) < 10**100 + 10**90


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_the_first_player_can_win_from_a_fair_start(game):
    solver = Solver(game, lastmatch.Budget(60))
    for rng in [None, *map(Random, range(30))]:
        assert solver.judge(fair_start(solver, rng)).outcome == "win"


@pytest.mark.parametrize(
    "name", ["convex:line:7:2,5", "convex:sets:a;b;a,b;b,c;a,b,c;b,c,d;a,b,c,d", "take:22"]
)
def test_a_fair_start_is_not_won_in_one_move(name):
    solver = Solver(lastmatch.game(name), lastmatch.Budget(60))
    for rng in [None, *map(Random, range(10))]:
        verdict = solver.solve(fair_start(solver, rng))
        assert verdict.outcome == "win"
        assert not any(solver.game.is_over(move.to) for move in verdict.winning_moves)


def test_bad_requests():
    with pytest.raises(lastmatch.UnreadableError, match="easy, medium or hard"):
        lastmatch.bot("21", "expert")
    with pytest.raises(lastmatch.NotAllowedError, match="already over"):
        lastmatch.bot("21").move(0)
