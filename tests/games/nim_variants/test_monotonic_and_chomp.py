from itertools import combinations_with_replacement, product

import pytest

import lastmatch
from lastmatch.games.chomp.diet_chomp import PERIODS
from tests.support.published import (
    assert_equals_brute_force,
    assert_moves_to_a_loss,
    grundy,
    loses,
    reference,
)

HUGE = 10**100


def keeping_order(limit):
    def options(heaps):
        for i, size in enumerate(heaps):
            for left in range(max(0, size - limit), size):
                after = (*heaps[:i], left, *heaps[i + 1 :])
                if list(after) == sorted(after):
                    yield after

    return options


def eating(limit):
    def options(rows):
        for r, c in ((r, c) for r, length in enumerate(rows) for c in range(length)):
            after = tuple(n if i < r else min(n, c) for i, n in enumerate(rows))
            if sum(rows) - sum(after) <= limit:
                yield after

    return options


def bars(height, width):
    return [rows[::-1] for rows in combinations_with_replacement(range(width + 1), height)]


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("limit", [None, 1, 2, 3])
def test_monotonic_nim_equals_brute_force(limit, misere):
    name = f"monotonic:{limit}" if limit else "monotonic"
    positions = [p for n in range(1, 6) for p in combinations_with_replacement(range(12 - n), n)]
    assert_equals_brute_force(name, keeping_order(limit or 99), positions, misere=misere)


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("k", [1, 2, 3, 4])
def test_diet_chomp_equals_brute_force(k, misere):
    assert_equals_brute_force(f"diet-chomp:{k}", eating(k), bars(5, 5), misere=misere, basis=None)


def test_chomp_equals_brute_force():
    positions = bars(5, 6) + bars(2, 15) + bars(9, 2)
    assert_equals_brute_force("chomp", eating(99), positions, misere=True, basis=None)
    assert lastmatch.game("chomp") == lastmatch.game("chomp", misere=True)


def test_the_periods_of_three_misere_rows_are_proved():
    """The finite check of docs/explanations/heap-proofs.md: a move changes each of the lengths
    by at most 2."""
    game = lastmatch.game("diet-chomp:2", misere=True)
    budget = lastmatch.Budget(600)

    def lost(rows):
        return game.theorem(rows, budget).outcome == "loss"

    for low, high, top in product(*(range(r.preperiod + r.period + 3) for r in PERIODS)):
        rows = (top + high + low, top + high, top)
        options = list(eating(2)(rows))
        assert lost(rows) == (bool(options) and not any(map(lost, options))), rows


def test_three_misere_rows_equal_brute_force_further_out():
    positions = bars(3, 34)[::-7][::-1]
    assert_equals_brute_force("diet-chomp:2", eating(2), positions, misere=True, basis="period")


def test_reference_values():
    for heaps, limit, value in reference("monotonic_nim/values"):
        assert (
            lastmatch.solve(f"monotonic:{limit}" if limit else "monotonic", heaps).grundy == value
        )
    for k, table in reference("diet_chomp/normal_values").items():
        found = [[grundy(f"diet-chomp:{k}", f"{r}x{c}") for c in range(1, 9)] for r in (1, 2, 3)]
        assert found == table
    lost = [n for n in range(30) if loses("diet-chomp:2", f"3 X {n}", misere=True)]
    assert lost == reference("diet_chomp/misere_2_three_rows_p")
    for a, b in bars(2, 20):
        assert loses("diet-chomp:2", (a, b), misere=True) == ((a - b) % 3 == 1)
    assert loses("diet-chomp:3", (3, 2, 1))
    assert loses("diet-chomp:4", (6, 3))


@pytest.mark.parametrize(
    ("name", "position", "misere"),
    [
        ("monotonic", (3, HUGE, 5 * HUGE), False),
        ("monotonic:7", (3, HUGE, 5 * HUGE + 1), True),
        ("diet-chomp:2", (HUGE,) * 7, False),
        ("diet-chomp:2", (12 * HUGE + 1,) * 3, True),
        ("chomp", (HUGE, HUGE), True),
        ("chomp", (HUGE, 1, 1), True),
        ("chomp", "1000x1000", True),
    ],
)
def test_huge_positions(name, position, misere):
    assert assert_moves_to_a_loss(name, position, misere=misere)


def test_a_large_bar_is_won_even_when_the_move_is_out_of_reach():
    verdict = lastmatch.solve("chomp", "40x50", budget=0.2)
    assert (verdict.outcome, verdict.winning_moves, verdict.all_moves_listed) == ("win", (), False)


def test_a_bite_is_typed_as_its_square():
    game = lastmatch.game("chomp")
    assert game.parse_move((4, 4, 4), "row 2, column 3") == (4, 2, 2)
    assert game.board((3, 1)).lines() == ["2 #", "1 ☠ # #", "  1 2 3"]
    with pytest.raises(lastmatch.InputError, match="no square in row 2, column 2"):
        game.parse_move((3, 1), "2 2")
