"""Numbers in rules. `abs`, `min`, `max` and `mod` make a number one sum in each of a few cases."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product

from lastmatch.core.text.messages import say
from lastmatch.discover.logic.conditions import (
    FALSE,
    TRUE,
    Formula,
    at_least,
    at_most,
    atoms_of,
    both,
    equal,
    leaves,
    negate,
    some,
)
from lastmatch.discover.logic.game_rules import MOST_CASES, MOST_DIGITS
from lastmatch.discover.logic.linear import Linear, number
from lastmatch.discover.reading.limits import spend
from lastmatch.discover.reading.tokens import Token

#: Cases that exclude each other and leave nothing out, each with the number's value there.
Quantity = list[tuple[Formula, Linear]]

COMPARISONS: dict[str, Callable[[Linear, Linear], Formula]] = {
    "=": equal,
    "!=": lambda left, right: negate(equal(left, right)),
    "<": lambda left, right: at_most(left + 1, right),
    "<=": at_most,
    ">": lambda left, right: at_least(left - 1, right),
    ">=": at_least,
}


def plain(total: Linear) -> Quantity:
    """A number with one case."""
    return [(TRUE, total)]


def constant_of(quantity: Quantity, place: Token) -> int:
    """The value of a number that must not depend on anything."""
    if len(quantity) > 1 or quantity[0][1].terms:
        raise place.unexpected(say("a fixed number"))
    return quantity[0][1].constant


def limit_cases(count: int, place: Token) -> None:
    """Refuse to split into too many cases."""
    if count > MOST_CASES:
        raise place.error(say("this splits into more than {most} cases.", most=MOST_CASES))
    spend(count - 1, place)


def limit_size(formula: Formula, place: Token) -> Formula:
    """The condition, unless splitting has made it too long."""
    spend(sum(1 for _ in atoms_of(formula)) // 4, place)
    return formula


def combine(
    left: Quantity, right: Quantity, how: Callable[[Linear, Linear], Quantity], place: Token
) -> Quantity:
    """An operation on two numbers, case by case."""
    limit_cases(len(left) * len(right), place)
    result: Quantity = []
    for (when_left, first), (when_right, second) in product(left, right):
        for when, total in how(first, second):
            _limit_digits(total, place)
            if (case := both(when_left, when_right, when)) != FALSE:
                result.append((limit_size(case, place), total))
            if len(result) > MOST_CASES:
                limit_cases(len(result), place)
    return result


def _limit_digits(total: Linear, place: Token) -> None:
    if total.largest >= 10**MOST_DIGITS:
        raise place.error(say("a number can have at most {most} digits.", most=MOST_DIGITS))


def calculate(operator: Token, left: Quantity, right: Quantity) -> Quantity:
    """`+`, `-`, `*`, `mod`, `min` or `max` of two numbers."""

    def how(first: Linear, second: Linear) -> Quantity:
        match operator.text:
            case "+":
                return plain(first + second)
            case "-":
                return plain(first - second)
            case "mod" | "%":
                return _remainders(first, second, operator)
            case "min":
                return [(at_most(first, second), first), (at_least(first - 1, second), second)]
            case "max" | "abs":
                return [(at_least(first, second), first), (at_most(first + 1, second), second)]
        if first.terms and second.terms:
            raise operator.error(say("one side of a product must be a fixed number."))
        return plain(first * second.constant if first.terms else second * first.constant)

    return combine(left, right, how, operator)


def _remainders(total: Linear, divisor: Linear, place: Token) -> Quantity:
    if divisor.terms or divisor.constant < 1:
        raise place.error(say("the divisor must be a fixed number, 1 or more."))
    modulus = divisor.constant
    limit_cases(modulus, place)
    return [(leaves(total, modulus, [r]), number(r)) for r in range(modulus)]


def negative(quantity: Quantity) -> Quantity:
    """The number with its sign changed."""
    return [(when, -total) for when, total in quantity]


def compare(sign: str, left: Quantity, right: Quantity, place: Token) -> Formula:
    """The condition that two numbers compare so."""
    gaps = combine(left, right, lambda first, second: plain(first - second), place)
    formula = some(both(when, COMPARISONS[sign](gap, number(0))) for when, gap in gaps)
    return limit_size(formula, place)


def outcomes(values: list[Quantity], place: Token) -> list[tuple[Formula, tuple[Linear, ...]]]:
    """Several numbers at once, case by case."""
    result: list[tuple[Formula, tuple[Linear, ...]]] = [(TRUE, ())]
    for value in values:
        limit_cases(len(result) * len(value), place)
        pairs = product(result, value)
        grown = ((both(one, other), (*sums, total)) for (one, sums), (other, total) in pairs)
        result = [(limit_size(case, place), sums) for case, sums in grown if case != FALSE]
    return result
