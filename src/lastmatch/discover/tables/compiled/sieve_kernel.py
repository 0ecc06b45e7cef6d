"""Writing the kernel that `Sieve` runs. The search for the next loss reads many bits at once."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from lastmatch.discover.tables.compiled.bits import (
    AT_ONCE,
    bits_from,
    is_set,
    past_full_words,
    set_bit,
    set_range,
)
from lastmatch.discover.tables.compiled.code import FULL, WIDE, Code
from lastmatch.discover.tables.compiled.order import weighed
from lastmatch.discover.tables.compiled.shapes import index_of, inside
from lastmatch.discover.tables.compiled.strikes import Parents, Strikes
from lastmatch.discover.tables.defined import always_true
from lastmatch.discover.tables.model import NotCompiledError
from lastmatch.discover.tables.planning import Walk, plan_for
from lastmatch.discover.tables.sums import sum_of
from lastmatch.discover.terms.tree import (
    TRUE,
    Op,
    Term,
    apply,
    at_most,
    equal,
    every,
    less,
    name,
    negate,
    number,
)
from lastmatch.native.running import Program

#: So many vectors are read between one try at a jump and the next.
VECTORS_A_JUMP = 8

LOST, WON, STEPS, ORDERS, RISING = (
    name(f"{each}'") for each in ("lost", "won", "steps", "orders", "rising")
)
#: For each row, how many positions at its end are struck out.
TAILS = name("tails'")
#: How many losses may be listed in LOST. With 0, they are bits.
LISTED = name("listed'")


def sieve_program(strikes: Strikes, misere: bool) -> Program:
    """It ends as FULL if the losses are too many for their list."""
    return _Writer(strikes, misere).program()


class _Writer:
    def __init__(self, strikes: Strikes, misere: bool) -> None:
        self.strikes, self.misere = strikes, misere
        self.definition, self.order = strikes.definition, strikes.order
        self.heaps, self.sides, self.axes = strikes.heaps, strikes.sides, strikes.axes
        self.code = Code()
        self.listed = self.code.let(0)

    def program(self) -> Program:
        code, order = self.code, self.order
        region = [inside(self.heaps, self.sides)]
        for i, measure in enumerate(order.measures):
            region.append(at_most(weighed(measure, self.heaps), name(f"limit'{i}")))
        region += [at_most(*pair) for pair in pairwise(self.heaps) if order.sorted_heaps]
        names = [str(self.heaps[axis].label) for axis in self.axes]
        if order.axes is None:
            total = weighed(order.measures[0], self.heaps)
            with code.count(name("total'"), 0, name("limit'0")):
                plan = plan_for(every([*region, equal(total, name("total'"))]), names)
                code.follow(plan, self._position)
        else:
            ((*outer, last),) = plan_for(every(region), names)
            if not isinstance(last, Walk):
                raise NotCompiledError
            code.follow([tuple(outer)], lambda: self._row(last))
        return code.program()

    def _row(self, walk: Walk) -> None:
        """Go from one position that is not struck out to the next, along the last axis."""
        code, heap, lines = self.code, name(walk.name), self.strikes.lines
        high = code.let(walk.high)
        code.set(heap, 0)
        starts = {i: self._place(i, x.keys) for i, x in enumerate(lines) if x.slope is not None}
        along = [(name(f"line'{i}"), start) for i, start in starts.items() if lines[i].slope]
        along += [(WON, self._index(self.heaps))] * self.strikes.sets_bits
        row = self._index(self.heaps, whole=False)
        code.set(heap, walk.low)
        with code.repeat(at_most(heap, high)) as row_done:
            for i, start in starts.items():
                if not lines[i].slope:
                    with code.when(is_set(code, name(f"line'{i}"), start)):
                        code.jump(row_done)
            with code.unchecked():
                if self.strikes.has_tails:
                    end = self.sides[self.axes[-1]] - 1 - code.load(TAILS, row)
                    code.set(high, apply(Op.MIN, high, end))
                struck = code.let(0)
                for array, start in along:
                    code.set(struck, apply(Op.BIT_OR, struck, bits_from(code, array, start + heap)))
                skipped = code.bits("cttz", apply(Op.BIT_OR, struck ^ -1, 2**AT_ONCE))
                code.set(heap, heap + skipped)
                with code.when(less(high, heap)):
                    code.jump(row_done)
                with code.when(equal(skipped, AT_ONCE)):
                    self._hurry(heap, high, starts, along)
                    code.jump(onward := code.label())
            self._position()
            code.set(heap, code.raw("add", heap, 1))
            code.place(onward)

    def _hurry(
        self, heap: Term, high: Term, starts: dict[int, Term], along: list[tuple[Term, Term]]
    ) -> None:
        """Pass over a long stretch that is struck out."""
        code, end = self.code, high
        for i, start in starts.items():
            if self.strikes.lines[i].has_jumps:
                with code.when(at_most(heap, high)):
                    arrays = name(f"line'{i}"), name(f"jumps'{i}")
                    code.set(heap, past_full_words(code, *arrays, start + heap) - start)
                end = apply(Op.MIN, high, heap + VECTORS_A_JUMP * WIDE)
        passed, gap = code.let(0), code.label()
        with code.short_count(passed, 0, end - heap, WIDE):
            firsts = [(array, code.let(start + heap)) for array, start in along]
            with code.when(negate(code.all_set(firsts, passed))):
                code.jump(gap)
        code.place(gap)
        code.set(heap, heap + passed)

    def _position(self) -> None:
        code, definition = self.code, self.definition
        with code.when(definition.legal) as wins:
            if self.order.axes is None and self.strikes.sets_bits:
                with code.when(is_set(code, WON, self._index(self.heaps))):
                    code.jump(wins)
            for i, line in enumerate(self.strikes.lines):
                if line.slope is None:
                    struck = is_set(code, name(f"line'{i}"), self._place(i, line.keys))
                    with code.when(every([struck, line.able])):
                        code.jump(wins)
            if self.misere:
                loses = code.label()
                with code.when(negate(definition.over)):
                    for move in definition.moves:
                        plan = plan_for(move.guard, move.amounts, always_true(definition.signature))
                        code.follow(plan, lambda: code.jump(loses))
                code.jump(wins)
                code.place(loses)
            for later, heap in zip(self.strikes.later, self.heaps, strict=True):
                code.set(later, heap)
            with code.unchecked():
                self._record()
            self._strike_lines()
            for parents in self.strikes.parents:
                code.follow([parents.way], partial(self._strike, parents))
            for later, heap in zip(self.strikes.later, self.heaps, strict=True):
                code.set(heap, later)

    def _record(self) -> None:
        code, width = self.code, 2 * len(self.heaps)
        rises = every(at_most(*pair) for pair in pairwise(self.heaps))
        with (
            code.when(apply(Op.OR, equal(RISING, 0), rises)),
            code.short_count(order := code.let(0), 0, (ORDERS - 1) * width, width),
        ):
            sides, steps = (
                [code.load(STEPS, order + i) for i in range(first, width, 2)] for first in (0, 1)
            )
            with code.when(every(map(less, self.heaps, sides))) as recorded:
                place = code.let(sum(map(Term.__mul__, self.heaps, steps), number(0)))
                with code.when(equal(LISTED, 0)):
                    set_bit(code, LOST, place + 64)
                    with code.when(equal(order, 0)):
                        code.publish(LOST, place + 1)
                    code.jump(recorded)
                code.set(self.listed, self.listed + 1)
                code.end_if(less(LISTED, self.listed), FULL)
                code.store(LOST, self.listed, place)
                code.publish(LOST, self.listed)

    def _strike_lines(self) -> None:
        code, later = self.code, self.strikes.later
        primed = dict(zip(self.definition.signature.names, later, strict=True))
        for i, line in enumerate(self.strikes.lines):
            spans = [name(f"span'{i} {j}") for j in range(len(line.keys))]
            for source, way in line.sources:
                left = {str(heap.label): later[j] for heap, j in zip(later, way, strict=True)}
                keys = [code.let(key.put(left)) for key in source.keys_after]
                least = (name(f"least'{i} {j}") for j in range(len(keys)))
                # A loss has its own bit where the move keeps the keys as they are.
                kept = [*map(sum_of, source.keys_after)] == [
                    sum_of(k.put(primed)) for k in line.keys
                ]
                fits = TRUE if kept else inside([*map(Term.__sub__, keys, least)], spans)
                with code.when(every([fits, source.reached.put(left)])):
                    set_bit(code, name(f"line'{i}"), self._place(i, keys))

    def _strike(self, parents: Parents) -> None:
        code, axis = self.code, self.axes[-1]
        if parents.stretch is None:
            state = code.sorted(self.heaps) if self.order.sorted_heaps else self.heaps
            set_bit(code, WON, self._index(state))
            return
        first = [*map(code.let, parents.stretch[0])]
        length = code.let(parents.stretch[1] - first[axis] + 1)
        with code.when(less(0, length)), code.unchecked():
            if parents.is_tail:
                row = self._index(first, whole=False)
                code.store(TAILS, row, apply(Op.MAX, code.load(TAILS, row), length))
            else:
                low = self._index(first)
                set_range(code, WON, low, code.let(low + length - 1))

    def _index(self, state: Sequence[Term], whole: bool = True) -> Term:
        """The number of a position, or else of its row."""
        axes = self.axes if whole else self.axes[:-1]
        with self.code.unchecked():
            sizes, sides = ([each[axis] for axis in axes] for each in (state, self.sides))
            return self.code.let(index_of(sizes, sides) if axes else 0)

    def _place(self, i: int, keys: Sequence[Term]) -> Term:
        code = self.code
        offsets = [key - name(f"least'{i} {j}") for j, key in enumerate(keys)]
        spans = [name(f"span'{i} {j}") for j in range(len(keys))]
        with code.unchecked():
            if keys and (strands := self.strikes.lines[i].strands(len(keys) - 1)) > 1:
                length = code.raw("udiv", spans[-1], strands)
                strand, step = (code.raw(op, offsets[-1], strands) for op in ("urem", "udiv"))
                offsets[-1] = strand * length + step
            return code.let(index_of(offsets, spans) if keys else 0)
