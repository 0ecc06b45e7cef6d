from decimal import Decimal, localcontext
from itertools import product

import pytest

import lastmatch
from lastmatch.games.two_heaps.charts import chart
from lastmatch.games.two_heaps.wythoff import partner
from lastmatch.games.two_heaps.wythoff_pass.losing_pairs import (
    pair_with_gap,
    partner_with_pass,
    states,
)
from scripts.wythoff_pass_table import SIEVED, learn, sieve
from tests.support.published import (
    assert_equals_brute_force,
    assert_moves_to_a_loss,
    grundy,
    loses,
    reference,
)


def queen(piles):
    x, y = piles
    steps = range(1, max(piles) + 1)
    moved = [p for k in steps for p in ((x - k, y), (x, y - k), (x - k, y - k))]
    return [p for p in moved if min(p) >= 0]


def queen_or_pass(position):
    x, y, p = position
    return [(*piles, p) for piles in queen((x, y))] + [(x, y, 0)] * (p and x + y > 0)


@pytest.mark.parametrize("misere", [False, True])
def test_wythoff_equals_brute_force(misere):
    assert_equals_brute_force("wythoff", queen, product(range(30), repeat=2), misere=misere)


def test_the_pass_equals_brute_force():
    positions = product(range(36), range(36), (0, 1))
    assert_equals_brute_force("wythoff-pass", queen_or_pass, positions)


def test_the_pass_in_misere_play_equals_brute_force():
    positions = product(range(12), range(12), (0, 1))
    assert_equals_brute_force("wythoff-pass", queen_or_pass, positions, misere=True, basis=None)


def test_the_pass_theorem_equals_a_sieve_to_3000():
    """A position loses when no lost one shares a line with it, and passing does not win."""
    plain, with_pass = set(), set()
    for lost, barred in ((plain, ()), (with_pass, plain)):
        rows, diagonals = set(), set()
        for x in range(3000):
            y = next(
                y
                for y in range(max(0, x // 2 - 3), 2 * x + 9)
                if y not in rows and x - y not in diagonals and not (x and (x, y) in barred)
            )
            lost.add((x, y))
            rows.add(y)
            diagonals.add(x - y)
    for x, y in with_pass:
        assert partner_with_pass(x) == y
        assert (
            x > y
            or min((x - a) ** 2 + (y - partner(a)) ** 2 for a in range(max(0, x - 4), x + 5)) <= 20
        )
        assert pair_with_gap(abs(x - y)) == (min(x, y), max(x, y))


def test_the_table_is_the_one_that_its_script_learns():
    assert list(map(tuple, learn(sieve(SIEVED)))) == states()


def test_outside_the_corner_the_pass_loses_where_the_value_is_one():
    values = chart(lastmatch.game("wythoff"), 150, lastmatch.Budget(600)).values
    for x, y in product(range(151), range(9, 151)):
        assert (partner_with_pass(y) == x) == (values[y][x] == 1)


def test_reference_values():
    assert [[grundy("wythoff", (x, y)) for y in range(7)] for x in range(7)] == reference(
        "wythoff/values"
    )
    assert [grundy("wythoff", (1, y)) for y in range(9)] == [1, 2, 0, 4, 5, 3, 7, 8, 6]
    pairs = [[x, y] for x in range(51) for y in range(x, 51)]
    lost = [pair for pair in pairs if loses("wythoff-pass", pair)]
    assert lost == reference("wythoff/pass_p")
    assert lost[:5] == reference("wythoff/pass_corner_p")
    ones = [pair for pair in pairs if pair[1] <= 8 and grundy("wythoff", pair) == 1]
    assert ones == reference("wythoff/value_one_corner")


def test_a_hundred_digits_are_exact():
    gap = 10**100 + 7
    with localcontext(prec=300):
        low = int(gap * (1 + Decimal(5).sqrt()) / 2)
    assert loses("wythoff", (low, low + gap))
    for x, y in [(low + 1, low + gap), (low + gap, low - 1), (low + 5, low + gap + 5)]:
        assert assert_moves_to_a_loss("wythoff", (x, y))
    passing = lastmatch.solve("wythoff-pass", (low, low + gap)).winning_moves[0]
    assert (passing.text, passing.to) == ("pass", (low, low + gap, 0))


def test_huge_positions_with_the_pass_follow_the_rules():
    """Near a lost pair, each position has a move to a lost one or is lost, and never both."""
    low, high = pair_with_gap(10**100)
    nearby = product(range(low - 3, low + 4), range(high - 4, high + 5))
    wins = [assert_moves_to_a_loss("wythoff-pass", (x, y, 1)) for x, y in nearby]
    assert 0 < wins.count(False) <= 7
    game = lastmatch.game("wythoff-pass")
    assert list(game.winning_options((low, high, 1), lastmatch.Budget(600))) == []


@pytest.mark.parametrize("misere", [False, True])
def test_a_chart_has_the_values_of_a_search(misere):
    found = chart(lastmatch.game("wythoff-pass", misere=misere), 9, lastmatch.Budget(600))
    for x, y in product(range(10), repeat=2):
        for table, p in ((found.without_pass, 0), (found.values, 1)):
            position = (x, y, p)
            if misere:
                assert table[y][x] == (not loses("wythoff-pass", position, misere))
            else:
                assert table[y][x] == grundy("wythoff-pass", position)


def test_the_pass_is_typed_and_used_once(run):
    typed = "PASS\npass\nquit\n"
    output = run("play", "wythoff-pass", "6 10", "--level", "hard", input=typed).output
    assert "The pass has already been used." in output
