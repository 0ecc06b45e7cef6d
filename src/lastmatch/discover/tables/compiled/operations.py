"""The operations of a term that a processor lacks, written with those that it has."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING

from lastmatch.discover.tables.compiled.factors import least_factor
from lastmatch.discover.tables.model import NotCompiledError
from lastmatch.discover.terms.tree import (
    Op,
    Term,
    apply,
    at_most,
    equal,
    every,
    less,
    negate,
    number,
)

if TYPE_CHECKING:
    from lastmatch.discover.tables.compiled.code import Code


def spelt_out(code: Code, op: Op, parts: Sequence[Term]) -> Term:
    """An operation in simpler ones, as terms/functions.py defines it. Its parts may change."""
    x, y = parts[0], parts[-1]
    match op:
        case Op.DIV | Op.MOD:
            positive = code.let(apply(Op.MAX, y, 1))
            rest = code.raw("srem", x, positive)
            below = code.raw("ashr", rest, 63)
            if op is Op.MOD:
                return apply(Op.IF, less(0, y), rest + apply(Op.BIT_AND, below, y), x)
            return apply(
                Op.IF, less(0, y), code.raw("add", code.raw("sdiv", x, positive), below), 0
            )
        case Op.ABS:
            return apply(Op.MAX, x, number(0) - x)
        case Op.TWOS:
            return apply(Op.BIT_AND, code.bits("cttz", x), 63)
        case Op.ODD_PART:
            return code.raw("ashr", x, apply(Op.TWOS, x))
        case Op.BIT_LENGTH:
            return number(64) - code.bits("ctlz", apply(Op.ABS, x))
        case Op.BIT_COUNT:
            return code.bits("ctpop", apply(Op.ABS, x))
        case Op.ISQRT:
            code.give_up_if(less(2**52, x))  # a double's root is exact below that
            return code.root(apply(Op.MAX, x, 0))
        case Op.PICK:
            choices = reversed([*enumerate(parts[1:])])
            return reduce(lambda r, c: apply(Op.IF, equal(x, c[0]), c[1], r), choices, number(0))
        case Op.GCD:
            return _common_factor(code, code.let(apply(Op.ABS, x)), code.let(apply(Op.ABS, y)))
        case Op.POWER:
            result = code.let(apply(Op.IF, less(y, 0), 0, 1))
            odd, square = equal(y % 2, 1), apply(Op.IF, less(1, y), x * x, 0)
            steps = (result, apply(Op.IF, odd, result * x, result)), (x, square), (y, y // 2)
            _until(code, at_most(y, 0), *steps)
            return result
        case Op.LOG:
            times = code.let(0)
            _until(
                code, negate(every([less(1, y), at_most(y, x)])), (x, x // y), (times, times + 1)
            )
            return times
        case Op.LEAST_FACTOR:
            return least_factor(code, x)
        case Op.FACTOR_COUNT:
            times = code.let(0)
            _until(code, at_most(x, 1), (x, x // apply(Op.LEAST_FACTOR, x)), (times, times + 1))
            return times
        case Op.DIVIDES:
            return every([less(0, x), equal(y % x, 0)])
        case Op.IS_PRIME:
            return every([less(1, x), equal(apply(Op.LEAST_FACTOR, x), x)])
        case Op.IS_SQUARE:
            side = code.let(apply(Op.ISQRT, x))
            return equal(side * side, x)
        case Op.IS_POWER:
            _until(code, negate(every([less(1, x), less(1, y), equal(x % y, 0)])), (x, x // y))
            return equal(x, 1)
    raise NotCompiledError


def _common_factor(code: Code, x: Term, y: Term) -> Term:
    """Stein's method, which needs no division."""
    result = code.let(apply(Op.BIT_OR, x, y))
    with code.when(every([less(0, x), less(0, y)])), code.unchecked():
        code.set(x, apply(Op.ODD_PART, x))
        odd = code.raw("lshr", y, code.bits("cttz", y))
        with code.repeat(negate(equal(x, odd))):
            gap = code.let(x - odd)
            code.set(x, apply(Op.MIN, x, odd))
            code.set(odd, code.raw("lshr", apply(Op.ABS, gap), code.bits("cttz", gap)))
        code.set(result, code.raw("shl", x, code.bits("cttz", result)))
    return result


def _until(code: Code, condition: Term, *steps: tuple[Term, Term]) -> None:
    with code.repeat(negate(condition)):
        for target, value in [(target, code.let(value)) for target, value in steps]:
            code.set(target, value)
