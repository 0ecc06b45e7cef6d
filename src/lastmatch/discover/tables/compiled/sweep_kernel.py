"""Writing the kernel that `Sweep` runs.

The options in windows are tallied, for each mode. Any other stamps its value in SEEN.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial, reduce

from lastmatch.discover.tables.compiled.bits import Tally
from lastmatch.discover.tables.compiled.code import GIVE_UP, Code
from lastmatch.discover.tables.compiled.shapes import index_of, inside, named_sides
from lastmatch.discover.tables.compiled.windows import Way, Window
from lastmatch.discover.tables.model import ILLEGAL
from lastmatch.discover.tables.planning import Walk, last_run
from lastmatch.discover.terms.definition import Definition, Piece
from lastmatch.discover.terms.tree import (
    FALSE,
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

CELLS, SEEN, COUNTS, TREE = (name(f"{each}'") for each in ("cells", "seen", "counts", "tree"))
#: For each mode, how many options its windows have, and how many of those are no position.
HELD = name("held'")
#: A power of two above every value.
ROOM = name("room'")


def sweep_program(
    definition: Definition, windows: list[Window], ways: list[Way], mirrored: bool, misere: bool
) -> Program:
    """The heap is the first of the names. If it is `mirrored`, a finished game may lie below 0."""
    return _Writer(definition, windows, ways, mirrored, misere).program()


class _Writer:
    def __init__(
        self,
        definition: Definition,
        windows: list[Window],
        ways: list[Way],
        mirrored: bool,
        misere: bool,
    ) -> None:
        self.definition, self.windows, self.ways = definition, windows, ways
        self.mirrored, self.misere = mirrored, misere
        self.code = code = Code()
        self.state = [*map(name, definition.signature.names)]
        self.sides = [*map(name, named_sides([0] * len(self.state)))]
        self.cell, self.moved, self.held, self.counts, self.tree = (code.let(0) for _ in range(5))
        self.tally = Tally(code, self.counts, self.tree, code.let(4 * ROOM))

    def program(self) -> Program:
        code, definition = self.code, self.definition
        with ExitStack() as loops:
            for size, side in zip(self.state, self.sides, strict=True):
                loops.enter_context(code.count(size, 0, side - 1))
            mode = self._place([number(0), *self.state[1:]])
            with code.unchecked():
                code.set(self.held, HELD + 16 * mode)
                code.set(self.counts, COUNTS + 8 * ROOM * mode)
                code.set(self.tree, TREE + ROOM * mode)
            for each in self.windows:
                code.follow(each.entering, partial(self._slide, each.pieces, self.tally.add, 1))
                code.follow(each.leaving, partial(self._slide, each.pieces, self.tally.remove, -1))
            value = code.let(ILLEGAL)
            with code.when(definition.legal):
                code.set(value, int(self.misere))
                with code.when(negate(definition.over)):
                    code.give_up_if(less(0, code.load(self.held, 1)))
                    code.set(self.moved, code.load(self.held, 0) if self.misere else 1)
                    for way in self.ways:
                        self._stamp_all(way)
                    with code.when(less(0, self.moved)):
                        self._least_missing(value)
            code.store(CELLS, self.cell, value, 4)
            code.set(self.cell, code.raw("add", self.cell, 1))
        return code.program()

    def _slide(self, pieces: Sequence[Piece], note: Callable[[Term], None], change: int) -> None:
        code, illegal, done = self.code, self.code.label(), self.code.label()
        total = self._total(pieces, illegal)
        with code.unchecked():
            note(total)
            if self.misere:
                code.store(self.held, 0, code.load(self.held, 0) + change)
            code.jump(done)
            code.place(illegal)
            code.store(self.held, 1, code.load(self.held, 1) + change)
        code.place(done)

    def _stamp_all(self, way: Way) -> None:
        code, width = self.code, len(self.state)
        simple = not self.mirrored and all(piece.copies == number(1) for piece in way.pieces)
        run = last_run(way.steps, [v for piece in way.pieces for v in piece.values])
        if simple and run and any(slope for slope, _ in run[2]):
            courses = [run[2][first : first + width] for first in range(0, len(run[2]), width)]
            code.follow([run[0]], partial(self._stamp_run, run[1], courses))
        else:
            code.follow([way.steps], lambda: self._stamp(self._total(way.pieces, GIVE_UP)))

    def _stamp_run(self, walk: Walk, courses: list[list[tuple[int, Term]]]) -> None:
        """Where the pieces change steadily, only the ends of the loop need checking."""
        code, last = self.code, self.code.let(walk.high - walk.low)
        with code.when(at_most(0, last)):
            firsts = [self._earlier([first for _, first in each]) for each in courses]
            ends = [self._earlier([first + n * last for n, first in each]) for each in courses]
            steps = [self._place([number(n) for n, _ in each]) for each in courses]
            if len(courses) == 2:  # the second half may mirror the first
                mirrored = every(map(equal, firsts, ends[::-1]))
                code.set(last, apply(Op.IF, mirrored, last // 2, last))
            with code.unchecked(), code.short_count(code.let(0), 0, last):
                values = (self._value(place, GIVE_UP) for place in firsts)
                self._stamp(code.let(reduce(Term.__xor__, values)))
                for place, step in zip(firsts, steps, strict=True):
                    code.set(place, place + step)

    def _stamp(self, total: Term) -> None:
        self.code.store(SEEN, total, self.code.raw("add", self.cell, 1), 4)
        self.code.set(self.moved, 1)

    def _total(self, pieces: Sequence[Piece], illegal: str) -> Term:
        """An option's value. If it is no position, the code goes to that label."""
        code, total, definition = self.code, self.code.let(0), self.definition
        for piece in pieces:
            with code.when(less(0, copies := code.let(piece.copies))) as added:
                state = [*map(code.let, piece.values)]
                if self.mirrored:
                    finished = every([less(self.state[0], 0), definition.legal, definition.over])
                    names = dict(zip(definition.signature.names, state, strict=True))
                    with code.when(every([finished.put(names), inside(state[1:], self.sides[1:])])):
                        code.set(total, total ^ int(self.misere))
                        code.jump(added)
                value = self._value(self._earlier(state), illegal)
                code.set(total, total ^ code.raw("mul", value, apply(Op.BIT_AND, copies, 1)))
        return total

    def _place(self, state: Sequence[Term]) -> Term:
        with self.code.unchecked():
            return self.code.let(index_of(state, self.sides))

    def _earlier(self, state: Sequence[Term]) -> Term:
        """The cell of a position, which must be one that has been filled."""
        code, state = self.code, [*map(self.code.let, state)]
        sides = [self.state[0], *self.sides[1:]] if len(state) == 1 else self.sides
        code.give_up_if(negate(inside(state, sides)))
        place = self._place(state)
        if len(state) > 1:
            code.give_up_if(at_most(self.cell, place))
        return place

    def _value(self, place: Term, illegal: str) -> Term:
        value = self.code.load(CELLS, place, 4)
        if self.definition.legal != TRUE:
            with self.code.when(equal(value, ILLEGAL)):
                self.code.jump(illegal)
        return value

    def _least_missing(self, value: Term) -> None:
        code = self.code
        code.set(value, 0)
        with code.unchecked(), code.repeat(TRUE) as found:
            if self.windows:
                code.set(value, self.tally.next_missing(value))
            stamped = equal(code.load(SEEN, value, 4), self.cell + 1) if self.ways else FALSE
            with code.when(negate(stamped)):
                code.jump(found)
            code.set(value, value + 1)
        code.give_up_if(at_most(ROOM, value))
