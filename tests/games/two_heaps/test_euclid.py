"""Euclid's game, against its definition and against the closed forms."""

from itertools import product
from random import Random

import pytest

import lastmatch
from lastmatch.core.text.languages import LANGUAGES
from lastmatch.games import sum_of
from tests.support.brute_force import (
    grundy_by_definition,
    length_by_definition,
    outcome_by_definition,
)

BOX = list(product(range(46), repeat=2))


def moves(heaps):
    a, b = heaps
    if a == 0 or b == 0:
        return set()
    multiples = range(1, max(heaps) + 1)
    left = {(a - k * b, b) for k in multiples} | {(a, b - k * a) for k in multiples}
    return {pair for pair in left if min(pair) >= 0}


def fibonacci_pair(index):
    a, b = 1, 1
    for _ in range(index):
        a, b = b, a + b
    return a, b


@pytest.mark.parametrize("misere", [False, True])
def test_every_small_verdict_equals_brute_force(misere):
    game = lastmatch.game("euclid", misere=misere)
    outcome = outcome_by_definition(moves, lambda _: "win" if misere else "loss")
    grundy, length = grundy_by_definition(moves), length_by_definition(moves, outcome)
    for heaps in BOX:
        verdict = lastmatch.solve(game, heaps, budget=600)
        winning = sorted(option for option in moves(heaps) if outcome(option) == "loss")
        assert set(game.options(heaps)) == moves(heaps)
        assert (verdict.outcome, verdict.basis) == (outcome(heaps), "theorem"), heaps
        assert sorted(move.to for move in verdict.winning_moves) == winning, heaps
        assert verdict.grundy == (None if misere else grundy(heaps)), heaps
        assert verdict.length == length(heaps), heaps


def test_the_options_of_each_value_equal_brute_force():
    game, grundy = lastmatch.game("euclid"), grundy_by_definition(moves)
    for heaps, value in product(BOX[::7], range(8)):
        built = game.options_of_value(heaps, value, lastmatch.Budget(600))
        assert sorted(built) == sorted(to for to in moves(heaps) if grundy(to) == value), heaps


def test_misere_play_has_the_winner_of_grossmans_game():
    def grossman(heaps):
        return {option for option in moves(heaps) if all(option)}

    outcome = outcome_by_definition(grossman, lambda _: "loss")
    for heaps in filter(all, BOX[::3]):
        assert lastmatch.solve("euclid", heaps, misere=True).outcome == outcome(heaps), heaps


@pytest.mark.parametrize("misere", [False, True])
def test_huge_heaps_follow_the_golden_ratio(misere):
    rng = Random(1)
    # Neighbouring Fibonacci numbers lie closer to the ratio than a float can tell.
    pairs = [fibonacci_pair(index) for index in (100, 101, 9000, 9001)]
    pairs += [sorted(rng.randrange(1, 10**200) for _ in "ab") for _ in range(40)]
    for a, b in pairs:
        verdict = lastmatch.solve("euclid", (a, b), misere=misere, budget=600)
        wins = b * b > a * b + a * a
        assert verdict.outcome == ("win" if wins else "loss")
        assert (len(verdict.winning_moves), verdict.all_moves_listed) == (wins, True)


def test_a_huge_position_is_won_in_a_sum():
    verdict = lastmatch.solve(sum_of("euclid", "nim"), f"{10**30} 1 | 5", budget=600)
    assert [move.notation for move in verdict.winning_moves] == ["5 1 | 5"]


@pytest.mark.parametrize(
    ("position", "misere", "words"),
    [
        ("25 7", False, "Here it means leaving 11 7."),
        ("14 7", False, "Leaving 0 7 empties a heap"),
        ("14 7", True, "Leaving 7 7 wins"),
        ("5 5", True, "every move empties one of them"),
        ("11 7", False, "You 4 3 1 The other player 1 3 3"),
    ],
)
def test_the_explanation_finds_the_first_choice(position, misere, words):
    explanation = lastmatch.explain("euclid", position, misere=misere)
    assert words in " ".join(explanation.render().split())
    assert all(explanation.render(lang) for lang in LANGUAGES)


def test_a_long_forced_line_is_shown_in_a_few_rows():
    assert len(lastmatch.explain("euclid", fibonacci_pair(30)).render().splitlines()) < 40


@pytest.mark.parametrize("after", ["20 7", "25 0", "25 7", "32 7", "7 4", "18 0"])
def test_a_wrong_move_is_told_what_to_take(after):
    with pytest.raises(lastmatch.NotAllowedError, match="multiple of 7 from the heap of 25"):
        lastmatch.review("euclid", ["25 7", after])
