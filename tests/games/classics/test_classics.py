"""21, Limit, counting aloud and Nim: the textbook answers, and the theorems against the rules."""

from functools import cache
from itertools import product

import pytest

import lastmatch
from lastmatch.core.steps import Advice, Strip, Table


def wins(game, position=None, **settings):
    return [move.notation for move in lastmatch.solve(game, position, **settings).winning_moves]


def stops(game, position, misere=False):
    """What the winner leaves, move after move, against a loser who stalls."""
    played, left = lastmatch.game(game, misere=misere), []
    here = played.position(position)
    while not played.is_over(here):
        moves = lastmatch.solve(played, here).winning_moves
        here = moves[0].to if moves else played.stall(here)
        left += [int(played.format(here))] * len(moves)
    return left


@pytest.mark.parametrize(
    ("game", "start", "misere", "outcome", "expected"),
    [
        ("21", None, False, "win", [20, 16, 12, 8, 4, 0]),
        ("take:3", 13, False, "win", [12, 8, 4, 0]),
        ("count:10:3", None, False, "win", [2, 6, 10]),
        ("take:5", 21, False, "win", [18, 12, 6, 0]),
        ("21", None, True, "loss", [17, 13, 9, 5, 1]),
        ("count", None, True, "loss", [4, 8, 12, 16, 20]),
        ("count:23:4", None, False, "win", [3, 8, 13, 18, 23]),
    ],
)
def test_one_heap_strategies(game, start, misere, outcome, expected):
    assert lastmatch.solve(game, start, misere=misere).outcome == outcome
    assert stops(game, start, misere) == expected


@pytest.mark.parametrize(
    ("game", "position", "text"),
    [("21", 21, "take 1"), ("21", 13, "take 1"), ("count:10:3", 0, "say 1, 2")],
)
def test_first_moves_in_words(game, position, text):
    assert [move.text for move in lastmatch.solve(game, position).winning_moves] == [text]


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        ("1 2 3", []),
        ("1 3 5 7", []),
        ("6 7 8 9", []),
        ("3 5 7", ["2 5 7", "3 4 7", "3 5 6"]),
        ("2 5 5", ["0 5 5"]),
        ("3 4 5", ["1 4 5"]),
        ("3 4 5 6", ["3 0 5 6", "3 4 1 6", "3 4 5 2"]),
        ("1 1", []),
    ],
)
def test_every_winning_move_of_nim(position, expected):
    assert wins("nim", position) == expected
    assert lastmatch.solve("nim", position).outcome == ("win" if expected else "loss")


def test_two_single_matches_win_in_misere_play():
    assert wins("nim", "1 1", misere=True) == ["0 1", "1 0"]


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("limit", [1, 2, 3, 4, 5, None])
def test_several_heaps_against_the_rules_written_afresh(limit, misere):
    def options(heaps):
        for index, size in enumerate(heaps):
            for taken in range(1, min(size, limit or size) + 1):
                yield (*heaps[:index], size - taken, *heaps[index + 1 :])

    @cache
    def loses(heaps):
        return not misere if not any(heaps) else not any(map(loses, options(heaps)))

    game = lastmatch.game(f"take:{limit}" if limit else "nim", misere=misere)
    for heaps in [*product(range(11), repeat=3), *product(range(5), repeat=4)]:
        verdict = lastmatch.solve(game, heaps)
        assert (verdict.outcome == "loss") == loses(heaps), heaps
        assert {move.to for move in verdict.winning_moves} == set(filter(loses, options(heaps)))


def test_huge_heaps_are_answered_by_theorem():
    huge = 10**1000
    assert wins("nim", (huge, huge + 5)) == [f"{huge} {huge}"]
    assert wins(f"take:{huge}", 3 * huge) == [str(2 * huge + 2)]
    assert wins(f"count:{huge}:2") == ["1"]
    assert lastmatch.solve("21", huge).length == huge // 2


def test_a_flood_of_winning_moves_is_cut_short_and_says_so():
    verdict = lastmatch.solve("nim", [1] * 99_999)
    assert (verdict.outcome, verdict.all_moves_listed) == ("win", False)
    assert sum(verdict.winning_moves[0].to) == 99_998


def pictures(kind, *arguments, **settings):
    steps = lastmatch.explain(*arguments, **settings).steps
    return [step for step in steps if isinstance(step, kind)]


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("position", [1, 9, 21, 33, 1000, 10**39])
@pytest.mark.parametrize("game", ["21", "take:1", "take:40", f"count:{10**40 + 3}:4"])
def test_the_strip_tells_the_truth(game, position, misere):
    [strip] = pictures(Strip, game, position, misere=misere)
    cells = [cell for cell in strip.cells if cell]
    assert [cell.label for cell in cells if cell.current] == [position]
    assert len(cells) <= 32
    for cell in cells:
        assert cell.outcome == lastmatch.solve(game, cell.label, misere=misere).outcome


def test_the_replies_complete_each_round():
    [replies] = pictures(Table, "21")
    assert replies.rows == ((1, 3), (2, 2), (3, 1))


def test_odd_columns_are_marked_and_the_move_makes_them_even():
    before, after = pictures(Table, "nim", "3 4 5")
    assert before.rows == ((1, 3, "·", 2, 1), (2, 4, 4, "·", "·"), (3, 5, 4, "·", 1))
    assert ([str(before.header[index]) for index in before.marked], after.marked) == (["2s"], ())


@pytest.mark.parametrize(("game", "position", "to"), [("21", 20, "19"), ("nim", "1 2 3", "1 2 2")])
def test_from_a_lost_position_take_one_and_wait(game, position, to):
    assert [advice.to for advice in pictures(Advice, game, position)] == [to]
    assert "wait for a slip" in " ".join(str(lastmatch.explain(game, position)).split())


def test_the_misere_turn_is_explained_at_the_end():
    assert "odd number of 1s" in " ".join(
        str(lastmatch.explain("nim", "1 1 5", misere=True)).split()
    )
    assert [advice.to for advice in pictures(Advice, "nim", "1 1 5", misere=True)] == ["1 1 1"]


@pytest.mark.parametrize(
    ("game", "position", "misere", "words"),
    [
        ("nim", "3 4 5", False, "largest odd column, the 2s"),
        ("take:3", "4 4", True, "left over: 0, 0. "),
        ("take:3", "4 4", True, "Taking 3 from 4 leaves 1 over"),
        ("take:3", "4 2", True, "That turns 0 into 2, and every column becomes even"),
        ("count:3:5", 0, False, "you can reach it now"),
        ("count:1:3", 0, True, "you must make it"),
        ("21", 1, True, "you must make it"),
    ],
)
def test_explanations_fit_the_position_at_hand(game, position, misere, words):
    assert words in " ".join(str(lastmatch.explain(game, position, misere=misere)).split())
