"""A kernel that goes through a position's options, and keeps those that may lose."""

from __future__ import annotations

from functools import lru_cache, partial

from lastmatch.core.budget import Budget
from lastmatch.discover.tables.compiled.bits import is_set
from lastmatch.discover.tables.compiled.code import DONE, FULL, Code
from lastmatch.discover.tables.compiled.factors import factor_inputs
from lastmatch.discover.tables.compiled.losses import Losses, LossList
from lastmatch.discover.tables.compiled.shapes import after, index_of, inside, making, named_sides
from lastmatch.discover.tables.defined import always_true
from lastmatch.discover.tables.model import NotCompiledError
from lastmatch.discover.tables.planning import plan_for
from lastmatch.discover.terms.definition import Definition, Move, State
from lastmatch.discover.terms.tree import Op, Term, apply, equal, less, name, negate
from lastmatch.native.running import Program, zeros

MOST_NUMBERS = 2**22

LOST, KEPT = name("lost'"), name("kept'")


def promising_options(
    definition: Definition, table: Losses, given: dict[str, int], budget: Budget
) -> list[State]:
    """The options that lose or lie outside the table. `given` has the heaps and parameters."""
    program = _program(definition, isinstance(table, LossList), table.folded)
    kept, inputs = zeros(8 * MOST_NUMBERS), {**given, **named_sides(table.sides)}
    arrays = {"lost'": table.memory, "kept'": kept, **factor_inputs(program, 0, budget)}
    if program.run({**inputs, **arrays}, budget, making(sum(table.sides))) != DONE:
        raise NotCompiledError
    numbers = memoryview(kept).cast("q")
    return [*zip(*[iter(numbers[1 : 1 + numbers[0]])] * len(table.sides), strict=True)]


@lru_cache(32)
def _program(definition: Definition, listed: bool, folded: bool) -> Program:
    code, names = Code(), definition.signature.names
    sides, count = [*map(name, named_sides([0] * len(names)))], code.let(0)

    def keep(move: Move) -> None:
        option = [*map(code.let, after(move, names))]
        state = code.sorted(option) if folded else option
        with code.when(inside(state, sides)), code.unchecked():
            place = code.let(index_of(state, sides))
            loses = _is_listed(code, place) if listed else is_set(code, LOST, place + 64)
            with code.when(negate(loses)):
                code.jump(passed := code.label())
        code.end_if(less(MOST_NUMBERS - len(names), count), FULL)
        for size in option:
            code.set(count, count + 1)
            code.store(KEPT, count, size)
        code.place(passed)

    with code.when(negate(definition.over)):
        for move in definition.moves:
            plan = plan_for(move.guard, move.amounts, always_true(definition.signature))
            code.follow(plan, partial(keep, move))
    code.store(KEPT, 0, count)
    return code.program()


def _is_listed(code: Code, place: Term) -> Term:
    low, high = code.let(1), code.load(LOST, 0)
    with code.repeat(less(low, high)):
        middle = code.raw("lshr", low + high, 1)
        is_later = less(code.load(LOST, middle), place)
        code.set(high, apply(Op.IF, is_later, high, middle))
        code.set(low, apply(Op.IF, is_later, middle + 1, low))
    return equal(code.load(LOST, low), place)
