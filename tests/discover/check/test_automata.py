"""The automata that the checker trusts, against plain arithmetic."""

from itertools import pairwise, product
from random import Random

import pytest

from lastmatch import Budget, OutOfBudgetError
from lastmatch.discover.check import smt
from lastmatch.discover.check.condition_automata import Digits
from lastmatch.discover.check.obligations import arithmetic
from lastmatch.discover.logic.conditions import (
    at_least,
    both,
    either,
    equal,
    holds,
    leaves,
    negate,
    put,
)
from lastmatch.discover.logic.digit_walks import spell
from lastmatch.discover.logic.linear import Linear, number, variable
from lastmatch.discover.logic.numeration import FREE, Numeration
from lastmatch.discover.logic.patterns import Beatty, ColumnSums, Power, SameTwos, XorOfRemainders

SYSTEMS = [Numeration(*pair) for pair in [(2, 0), (3, 0), (1, 1), (2, 1), (3, 2), (2, 2), (4, -2)]]
X, Y, Z = map(variable, "xyz")


def accepts(automaton, system, values, zeros=0):
    state = 0
    for column in spell([values[n] for n in automaton.names] or [0], system.a, system.b, zeros):
        state = automaton.table[(state, *column[: len(automaton.names)])]
    return automaton.final[state]


def random_condition(rng, depth=2):
    """A formula in x and y, and the same thing in Python."""
    if depth:
        (one, f), (other, g) = random_condition(rng, depth - 1), random_condition(rng, 0)
        return rng.choice(
            [
                (both(one, other), lambda x, y: f(x, y) and g(x, y)),
                (either(one, other), lambda x, y: f(x, y) or g(x, y)),
                (negate(one), lambda x, y: not f(x, y)),
            ]
        )
    p, q, m = rng.randint(-4, 4), rng.randint(-4, 4), rng.randint(2, 6)
    c = rng.choice([rng.randint(-9, 9), rng.randint(-90, 90)])
    total = Linear.of([("x", p), ("y", q)], c)
    return rng.choice(
        [
            (at_least(total), lambda x, y: p * x + q * y + c >= 0),
            (equal(total), lambda x, y: p * x + q * y + c == 0),
            (leaves(total, m, [1, 2]), lambda x, y: (p * x + q * y + c) % m in (1, 2)),
        ]
    )


@pytest.mark.parametrize("system", SYSTEMS, ids=str)
def test_proper_words_are_the_numbers_in_order(system):
    def is_proper(word):
        mode = FREE
        for digit in word:
            if (mode := system.follow(mode, digit)) is None:
                return False
        return system.may_end(mode)

    places = system.places(10**4)
    words = list(filter(is_proper, product(range(system.digits), repeat=5)))
    assert [sum(map(int.__mul__, w[::-1], places)) for w in words] == list(range(places[5]))
    low, high = system.growth
    assert all(low * a <= b <= high * a for a, b in pairwise(places))


@pytest.mark.parametrize("system", SYSTEMS, ids=str)
def test_conditions_become_the_right_automata(system):
    rng, digits = Random(str(system)), Digits(system, Budget(300))
    pairs = [*product(range(14), repeat=2)]
    pairs += [(rng.randrange(200), rng.randrange(200)) for _ in range(60)]
    pairs += [(10**30 * x + rng.randrange(9), 10**30 * y) for x, y in product(range(5), repeat=2)]
    for _ in range(6):
        formula, plain = random_condition(rng)
        automaton = digits.of(formula)
        for x, y in pairs:
            values = {"x": x, "y": y}
            assert (
                accepts(automaton, system, values, x % 3) == plain(x, y) == holds(formula, values)
            )


@pytest.mark.parametrize("system", SYSTEMS, ids=str)
def test_a_witness_may_be_longer_than_what_it_is_a_witness_for(system):
    digits = Digits(system, Budget(300))
    automaton = digits.exists(["y"], digits.of(both(equal(Y, X * 5 + 300), leaves(Y, 3, [1]))))
    assert [x for x in range(30) if accepts(automaton, system, {"x": x})] == list(range(2, 30, 3))


@pytest.mark.parametrize("step", range(1, 6))
def test_beatty_pairs_are_those_of_the_least_unused_number(step):
    system, pattern, pairs = Numeration(step, 1), Beatty(("x", "y"), step), set()
    for n in range(80):
        low = min(set(range(200)) - {x for x, _ in pairs})
        pairs |= {(low, low + step * n), (low + step * n, low)}
    automaton = Digits(system, Budget(300)).of(pattern)
    for x, y in product(range(45), repeat=2):
        values = {"x": x, "y": y}
        assert accepts(automaton, system, values) == pattern.holds(values) == ((x, y) in pairs)


@pytest.mark.parametrize(
    ("pattern", "base", "plain"),
    [
        (ColumnSums((X, Y - 1, Z)), 2, lambda x, y, z: y > 0 and x ^ (y - 1) ^ z == 0),
        (Power(X * 2 - Y, 3), 3, lambda x, y, z: 2 * x - y in (1, 3, 9)),
        (ColumnSums((X, Y, Z), 2, 3), 2, lambda x, y, z: x == y == z),
        (
            ColumnSums((X, Y), 3, 3),
            3,
            lambda x, y, z: all((x // p + y // p) % 3 == 0 for p in (1, 3, 9)),
        ),
        (
            SameTwos(("x", "z")),
            2,
            lambda x, y, z: any(x % (2 * p) == z % (2 * p) == p for p in (1, 2, 4, 8)),
        ),
        (XorOfRemainders((X, Y), (5, 3), Z), 3, lambda x, y, z: x % 5 ^ y % 3 == z),
    ],
)
def test_patterns_mean_what_they_say(pattern, base, plain):
    automaton, spelled_out = Digits(Numeration(base), Budget(300)).of(pattern), arithmetic(pattern)
    for state in product(range(11), repeat=3):
        values = dict(zip("xyz", state, strict=True))
        assert accepts(automaton, Numeration(base), values) == plain(*state)
        assert holds(pattern, values) == holds(spelled_out, values) == plain(*state)


def test_substitution_and_z3_agree_with_python():
    rng, budget = Random(0), Budget(300)
    for _ in range(60):
        formula, plain = random_condition(rng)
        x, y = rng.randint(-20, 20), rng.randint(-20, 20)
        thirds = put(formula, {"x": Z + 1}, 3)
        assert holds(thirds, {"z": 3 * x - 1, "y": y}) == plain(x, y)
        pinned = both(formula, equal(X, number(x)), equal(Y, y))
        assert (smt.example(pinned, budget) is not None) == plain(x, y)


def test_the_budget_holds_inside_the_automata():
    hard = both(*(leaves(X + Y * n, p, [0]) for n, p in enumerate([997, 991, 983, 977])))
    with pytest.raises(OutOfBudgetError):
        Digits(Numeration(1, 1), Budget(0.2)).of(hard)


def test_the_budget_holds_inside_z3():
    rng, names = Random(1), [variable(f"x{i}") for i in range(60)]
    bits = [both(at_least(x), at_least(-x + 1)) for x in names]
    sums = [sum((x * rng.randrange(100) for x in names), Linear()) for _ in range(7)]
    market_split = [equal(s, sum(dict(s.terms).values()) // 2) for s in sums]
    with pytest.raises(OutOfBudgetError):
        smt.example(both(*bits, *market_split), Budget(0.3))
