"""Taps do what they show, and a final board says why the game has ended."""

from itertools import chain, combinations, groupby, product

import pytest

import lastmatch
from lastmatch.web.play.views import position_view
from tests.support.catalogue import tappable


def subsets(items):
    return (chosen for count in range(len(items) + 1) for chosen in combinations(items, count))


def after_cuts(size, tapped):
    """A tap cuts before its match, and one on the first match throws the heap away."""
    if 1 in tapped:
        return [] if tapped == (1,) else None
    marks = "".join(" i" if match in tapped else "i" for match in range(1, size + 1))
    return [len(piece) for piece in marks.split()]


def after_taking(size, tapped):
    """The matches that are tapped go, and they must be neighbours."""
    if tapped and tapped[-1] - tapped[0] >= len(tapped):
        return None
    runs = groupby(range(1, size + 1), lambda match: match in tapped)
    return [len(list(run)) for gone, run in runs if not gone]


@pytest.mark.parametrize(
    ("name", "heaps", "after", "touched", "others_stay"),
    [
        ("kayles", (1, 4, 4), after_taking, 1, True),
        ("dawson", (1, 2, 3, 6), after_taking, 1, True),
        ("officers", (1, 2, 6), after_taking, 1, True),
        ("octal:0.07", (2, 5, 5), after_taking, 1, True),
        ("octal:0.4016", (3, 4, 6), after_taking, 1, True),
        ("grundy", (2, 4, 7), after_cuts, 1, True),
        ("cut:1,4", (3, 3, 7), after_cuts, 1, True),
        ("single-delete", (1, 3, 3, 5), after_cuts, 2, True),
        ("half-delete", (2, 3, 4, 4), after_cuts, 4, True),
        ("at-most-half-delete", (1, 3, 4, 5), after_cuts, None, True),
        ("all-but-one-delete", (2, 5, 5), after_cuts, 1, False),
    ],
)
def test_taps_anywhere_in_a_heap_do_what_they_show(name, heaps, after, touched, others_stay):
    game = lastmatch.game(name)
    legal, expected = set(game.options(heaps)), {}
    for taps in product(*(list(subsets(range(1, size + 1))) for size in heaps)):
        pieces = [after(*heap) for heap in zip(heaps, taps, strict=True) if heap[1] or others_stay]
        if None in pieces or touched not in (None, sum(map(bool, taps))):
            continue
        if "half" in name and max(map(len, taps)) > 1:
            continue
        if (option := tuple(sorted(chain(*pieces))) or (0,)) in legal:
            cells = (f"{heap}:{n}" for heap, matches in enumerate(taps, 1) for n in matches)
            expected[frozenset(cells)] = {game.format(option)}
    assert tappable(game, heaps) == expected


def test_delete_nim_takes_any_match_of_either_heap():
    expected = {
        frozenset([f"{heap}:{n}"]): {"{} {}".format(*sorted((n - 1, size - n)))}
        for heap, size in [(1, 4), (2, 4)]
        for n in range(1, size + 1)
    }
    assert tappable(lastmatch.game("delete"), (4, 4)) == expected


def test_a_game_that_takes_or_splits_has_cells_for_each():
    assert tappable(lastmatch.game("octal:4.3"), (3,)) == {
        frozenset([cell]): {to}
        for cell, to in {"1:1": "2", "1:3": "2", "1:2:cut": "1 2", "1:3:cut": "1 2"}.items()
    }


@pytest.mark.parametrize(
    ("name", "position", "words"),
    [
        ("divisible:5", "3 7", "3 + 7 = 10, which is a multiple of 5, so A wins."),
        ("divisible:5", "4 4 b", "4 + 4 = 8, which is not a multiple of 5, so B wins."),
        ("ending-partizan:2,3", "1", "1 is odd, so Right wins."),
        ("ending-partizan:2,3", "0 right", "0 is even, so Left wins."),
        ("domino:11:3", "11.", "A pattern has appeared"),
        ("domino:11:3", ".0.", "No pattern can appear"),
        ("domino:11:3", "... passes=2", "A whole round was passed"),
        ("exact:2", "0 0 0 3", "a move takes from 2"),
        ("officers", "1 1", "Matches are left"),
        ("half-delete", "1 1 1 4", "Too few heaps can be split"),
    ],
)
def test_a_final_position_says_why_the_game_ended(name, position, words):
    game = lastmatch.game(name)
    assert words in position_view(game, game.parse(position), "en")["why_over"]


def test_the_pattern_that_ended_a_domino_game_is_ringed():
    game = lastmatch.game("domino:11:5")
    [row] = game.board(game.parse("1.110")).grid.rows
    assert [square.ringed for square in row] == [False, False, True, True, False]
