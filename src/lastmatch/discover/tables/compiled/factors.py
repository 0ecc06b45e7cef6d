"""Divisors, primes and common factors in a kernel, from a table of least prime factors."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from mmap import mmap
from typing import TYPE_CHECKING

from lastmatch.core.budget import Budget
from lastmatch.discover.tables.compiled.shapes import making
from lastmatch.discover.tables.planning import Check, Step, Walk
from lastmatch.discover.tables.sums import sum_of
from lastmatch.discover.terms.tree import Op, Term, apply, at_most, equal, every, less, name, number
from lastmatch.native.running import Program, zeros

if TYPE_CHECKING:
    from lastmatch.discover.tables.compiled.code import Code

#: Two bytes for each number below FACTORED: its least prime factor, or 0 if that is itself.
FACTORS, FACTORED = name("factors'"), name("factored'")
MOST_FACTORED = 2**27
MOST_DIVISORS = 2**18  # no number of 63 bits has so many


def factor_inputs(program: Program, count: int, budget: Budget) -> dict[str, int | mmap]:
    """The table for the numbers below `count`, as far as it fits, if the program reads one."""
    if FACTORED.label not in program.inputs:
        return {}
    count = min(count, MOST_FACTORED, budget.megabytes * 2**16)
    inputs: dict[str, int | mmap] = {"factors'": zeros(2 * count), "factored'": count}
    _sifting().run(inputs, budget, making(count))
    return inputs


@cache
def _sifting() -> Program:
    from lastmatch.discover.tables.compiled.code import Code

    code = Code()
    prime, multiple = code.let(0), code.let(0)
    with (
        code.count(prime, 2, apply(Op.ISQRT, FACTORED)),
        code.when(equal(code.load(FACTORS, prime, 2), 0)),
        code.count(multiple, prime * prime, FACTORED - 1, prime),
    ):
        held = code.load(FACTORS, multiple, 2)
        code.store(FACTORS, multiple, apply(Op.IF, equal(held, 0), prime, held), 2)
    return code.program("factors")


def least_factor(code: Code, x: Term) -> Term:
    """By the table, or else by trial."""
    prime = code.let(2)
    with code.when(_is_tabled(x)):
        code.set(prime, _tabled_factor(code, x))
        code.jump(found := code.label())
    code.give_up_if(less(2**40, x))  # Python's methods beat trial division there
    with code.repeat(every([at_most(prime * prime, x), less(0, x % prime)])):
        code.set(prime, prime + 1)
    code.set(prime, apply(Op.IF, less(x, prime * prime), x, prime))
    code.place(found)
    return prime


@contextmanager
def divisors(code: Code, value: Term, whole: Term, high: Term) -> Iterator[None]:
    """A loop over the divisors of a positive number. Those above `high` may be left out."""
    found, count, place = code.scratch(8 * MOST_DIVISORS), code.let(0), code.let(0)

    def add(divisor: Term) -> None:
        code.store(found, count, divisor)
        code.set(count, count + 1)

    with code.unchecked():
        with code.when(_is_tabled(whole)):
            rest, last, step = code.let(whole), code.let(0), code.let(0)
            add(number(1))
            with code.repeat(less(1, rest)):
                prime = _tabled_factor(code, rest)
                code.set(rest, code.small_quotient(rest, prime))
                # A repeated prime multiplies only the divisors that it gave last time.
                code.set(step, apply(Op.IF, equal(prime, last), step, count))
                code.set(last, prime)
                with code.short_count(place, count - step, count - 1):
                    add(code.load(found, place) * prime)
            code.jump(listed := code.label())
        with (
            code.count(place, 1, apply(Op.MIN, high, apply(Op.ISQRT, whole))),
            code.when(equal(code.raw("urem", whole, place), 0)),
        ):
            add(place)
            with code.when(less(place * place, whole)):
                add(code.raw("udiv", whole, place))
        code.place(listed)
    with code.count(place, 0, count - 1):
        code.set(value, code.load(found, place))
        yield


def coprime_in(walk: Walk, step: Step) -> tuple[Term, Term] | None:
    """If the step asks that the walk's number, plus an offset, shares no factor with another
    number, those two.
    """
    if not isinstance(step, Check) or step.condition.op is not Op.EQUAL:
        return None
    for side, other in (step.condition.parts, step.condition.parts[::-1]):
        if side.op is Op.GCD and other == number(1):
            for x, y in (side.parts, side.parts[::-1]):
                sign = sum_of(x).factors.get(name(walk.name), 0)
                offset = (sum_of(x).without(name(walk.name)) * sign).term
                if abs(sign) == 1 and walk.name not in offset.names | y.names:
                    return offset, y
    return None


@contextmanager
def coprimes(code: Code, walk: Walk, offset: Term, other: Term) -> Iterator[Term]:
    """The walk, less the multiples of the other number's primes, 64 numbers at a time.

    It gives the condition under which they were left out.
    """
    high, offset, other = code.let(walk.high), code.let(offset), code.let(other)
    with code.count(first := code.let(0), walk.low, high, 64):
        left = code.raw("lshr", -1, number(63) - apply(Op.MIN, high - first, 63))
        rest = code.let(apply(Op.IF, _is_tabled(other), other, 1))
        with code.repeat(less(1, rest)):
            prime = _tabled_factor(code, rest)
            code.set(rest, code.small_quotient(rest, prime))
            with code.short_count(
                bit := code.let(0), (number(0) - first - offset) % prime, 63, prime
            ):
                code.set(left, apply(Op.BIT_AND, left, code.raw("shl", 1, bit) ^ -1))
        with code.each_bit(left) as bit:
            code.set(name(walk.name), first + bit)
            yield _is_tabled(other)


def _is_tabled(x: Term) -> Term:
    return every([less(0, x), less(x, FACTORED)])


def _tabled_factor(code: Code, x: Term) -> Term:
    held = code.load(FACTORS, x, 2)
    return code.let(apply(Op.IF, equal(held, 0), x, held))
