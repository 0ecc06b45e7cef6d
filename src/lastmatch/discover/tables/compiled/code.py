"""Writing a kernel in LLVM's language, from terms and plans.

Every number is 64 bits wide, and a kernel that meets a larger one ends as STUCK. Only numbers and
labels that are made here enter the code: a name from the rules becomes a numbered slot.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import reduce
from itertools import count

from lastmatch.discover.tables.compiled.factors import coprime_in, coprimes, divisors
from lastmatch.discover.tables.compiled.operations import spelt_out
from lastmatch.discover.tables.model import NotCompiledError
from lastmatch.discover.tables.planning import Check, Let, Plan, Step, Walk
from lastmatch.discover.terms.tree import (
    Op,
    Operand,
    Term,
    apply,
    at_most,
    equal,
    every,
    less,
    name,
    negate,
    number,
    some,
)
from lastmatch.native.machine_code import ENTRY
from lastmatch.native.running import SCRATCH, STOPPED, Program

DONE, STUCK, FULL = 0, 2, 3
#: The label at which a run ends as STUCK.
GIVE_UP = f"end{STUCK}"
LARGEST = 2**62
WIDE = 256
#: Compiling cannot be interrupted, and so many lines take a few seconds.
MOST_LINES = 60_000
MOST_MULTIPLIED = 4

_CHECKED = {Op.ADD: "add", Op.SUBTRACT: "sub", Op.MULTIPLY: "mul"}
_BITWISE = {Op.XOR: "xor", Op.BIT_AND: "and", Op.BIT_OR: "or"}
_COMPARISONS = {Op.EQUAL: "eq", Op.UNEQUAL: "ne", Op.LESS: "slt", Op.AT_MOST: "sle"}
_DECLARATIONS = [
    *(f"declare {{i64, i1}} @llvm.s{op}.with.overflow.i64(i64, i64)" for op in _CHECKED.values()),
    *(f"declare i64 @llvm.{op}.i64(i64, i64)" for op in ("smin", "smax")),
    *(f"declare i64 @llvm.{op}.i64(i64, i1)" for op in ("ctlz", "cttz")),
    "declare i64 @llvm.ctpop.i64(i64)",
    "declare double @llvm.sqrt.f64(double)",
]


class Code:
    """A kernel being written. A name that is read but never set is one of its inputs."""

    def __init__(self) -> None:
        self._head = [*_DECLARATIONS]
        self._lines: list[str] = []
        self._slots: dict[str, str] = {}
        self._inputs: list[str] = []
        self._numbers = count()
        self._checked = True
        self._scratch = 0

    def program(self, kept_as: str = "") -> Program:
        """Compile what has been written. It ends as DONE if it runs to the end."""
        if len(self._lines) > MOST_LINES:
            raise NotCompiledError
        start = [f"{slot} = alloca i64" for slot in self._slots.values()]
        for i, each in enumerate(self._inputs, 1):
            start += [
                f"%at{i} = getelementptr i64, ptr %inputs, i64 {i}",
                f"%in{i} = load i64, ptr %at{i}",
                f"store i64 %in{i}, ptr {self._slots[each]}",
            ]
        ends = [f"ret i64 {DONE}", *(f"end{n}: ret i64 {n}" for n in (STOPPED, STUCK, FULL))]
        head = f"define i64 @{ENTRY}(ptr %inputs) {{"
        source = "\n".join([*self._head, head, *start, *self._lines, *ends, "}"])
        return Program(source, self._inputs, self._scratch, kept_as)

    def scratch(self, size: int) -> Term:
        """The address of so many bytes, which are 0 when a run begins."""
        self._scratch += size
        return self.raw("add", name(SCRATCH), self._scratch - size)

    def input(self, text: str) -> Term:
        """A number, or the address of an array, that each run is given."""
        if text not in self._inputs:
            self._inputs.append(text)
            self._slot(text)
        return name(text)

    def set(self, target: Term, value: Operand) -> None:
        """Give a name a value."""
        self._lines.append(f"store i64 {self._number(value)}, ptr {self._slot(str(target.label))}")

    def let(self, value: Operand) -> Term:
        """A new name with this value."""
        return self._named(self._number(value))

    def raw(self, instruction: str, left: Operand, right: Operand) -> Term:
        """One of LLVM's own operations, such as a shift."""
        return self._named(
            self._do(f"{instruction} i64 {self._number(left)}, {self._number(right)}")
        )

    def sorted(self, terms: Sequence[Term]) -> list[Term]:
        """A few numbers in rising order."""
        found = [*terms]
        for end in range(len(found) - 1, 0, -1):
            for i in range(end):
                found[i : i + 2] = [
                    self.let(apply(op, *found[i : i + 2])) for op in (Op.MIN, Op.MAX)
                ]
        return found

    def small_quotient(self, left: Term, right: Term) -> Term:
        """Of positive numbers of 32 bits, which many processors divide far sooner."""
        x, y = (self._do(f"trunc i64 {self._number(term)} to i32") for term in (left, right))
        return self._named(self._do(f"zext i32 {self._do(f'udiv i32 {x}, {y}')} to i64"))

    def bits(self, function: str, term: Term) -> Term:
        """One of LLVM's counts of bits: ctlz, cttz or ctpop."""
        return self._named(self._call("i64", function, self._number(term)))

    def root(self, term: Term) -> Term:
        """The square root of a double, rounded down."""
        real = self._do(f"sitofp i64 {self._number(term)} to double")
        root = self._do(f"call double @llvm.sqrt.f64(double {real})")
        return self._named(self._do(f"fptosi double {root} to i64"))

    def load(self, array: Term, index: Operand, size: int = 8, step: int = 0) -> Term:
        """An item of `size` bytes. Items lie `step` bytes apart, if they overlap."""
        item = self._do(
            f"load i{8 * size}, ptr {self._address(array, index, step or size)}, align 1"
        )
        return self._named(item if size == 8 else self._do(f"sext i{8 * size} {item} to i64"))

    def store(
        self, array: Term, index: Operand, value: Operand, size: int = 8, step: int = 0
    ) -> None:
        """Set an item, as `load` reads it."""
        item = self._number(value)
        item = item if size == 8 else self._do(f"trunc i64 {item} to i{8 * size}")
        address = self._address(array, index, step or size)
        self._lines.append(f"store i{8 * size} {item}, ptr {address}, align 1")

    def publish(self, array: Term, value: Operand) -> None:
        """Set the first word. A thread that sees it also sees all that was stored before."""
        item, address = self._number(value), self._address(array, 0, 8)
        self._lines.append(f"store atomic i64 {item}, ptr {address} release, align 8")

    def all_set(self, starts: Sequence[tuple[Term, Term]], passed: Term) -> Term:
        """Whether each of WIDE bits is set in some array. They begin `passed` bits, which make
        whole bytes, after the bit that comes with each array.
        """
        words, union = f"<{WIDE // 64} x i64>", "zeroinitializer"
        for array, start in starts:
            byte = self.raw("lshr", start, 3) + self.raw("lshr", passed, 3)
            skipped = self.raw("and", start, 7)
            # The same words a byte later have the bits that the first shift leaves empty.
            for late, shift, by in ((0, "lshr", skipped), (1, "shl", self.raw("sub", 8, skipped))):
                bits = self._do(
                    f"load {words}, ptr {self._address(array, byte + late, 1)}, align 1"
                )
                first = self._do(f"insertelement {words} poison, i64 {self._number(by)}, i64 0")
                mask = f"<{WIDE // 64} x i32> zeroinitializer"
                each = self._do(f"shufflevector {words} {first}, {words} poison, {mask}")
                union = self._do(
                    f"or {words} {union}, {self._do(f'{shift} {words} {bits}, {each}')}"
                )
        whole = self._do(f"bitcast {words} {union} to i{WIDE}")
        return equal(
            self._named(self._do(f"zext i1 {self._do(f'icmp eq i{WIDE} {whole}, -1')} to i64")), 1
        )

    def label(self) -> str:
        """A new label, to be placed once."""
        return f"b{next(self._numbers)}"

    def place(self, label: str) -> None:
        """Put a label here."""
        self._lines += [f"br label %{label}", f"{label}:"]

    def jump(self, label: str) -> None:
        """Go to a label."""
        self._lines += [f"br label %{label}", f"{self.label()}:"]

    def end(self, result: Term) -> None:
        """End the run with this result."""
        self._lines += [f"ret i64 {self._number(result)}", f"{self.label()}:"]

    def end_if(self, condition: Term, status: int) -> None:
        """End the run if this holds."""
        with self.when(condition):
            self.jump(f"end{status}")

    def give_up_if(self, condition: Term) -> None:
        """Leave the work to Python if this holds."""
        self.end_if(condition, STUCK)

    @contextmanager
    def unchecked(self) -> Iterator[None]:
        """For arithmetic that cannot overflow, such as that of a place in a table."""
        before, self._checked = self._checked, False
        yield
        self._checked = before

    @contextmanager
    def when(self, condition: Term) -> Iterator[str]:
        """What is written inside runs only if this holds. It gives the label of what follows."""
        yes, after = self.label(), self.label()
        self._branch(condition, yes, after)
        self._lines.append(f"{yes}:")
        yield after
        self.place(after)

    @contextmanager
    def repeat(self, condition: Term) -> Iterator[str]:
        """A loop that can be stopped from outside. It gives the label of what follows."""
        self.place(again := self.label())
        with self.when(condition) as after:
            stop = self._do("load volatile i64, ptr %inputs")
            self._leave_if(self._do(f"icmp ne i64 {stop}, 0"), STOPPED)
            yield after
            self.jump(again)

    @contextmanager
    def count(
        self, counter: Term, low: Operand, high: Operand, step: Operand = 1
    ) -> Iterator[None]:
        """A loop from low to high."""
        last = self.let(high)
        self.give_up_if(less(LARGEST, last))
        self.set(counter, low)
        with self.repeat(at_most(counter, last)):
            yield
            self.set(counter, self.raw("add nsw", counter, step))

    @contextmanager
    def short_count(
        self, counter: Term, low: Operand, high: Operand, step: Operand = 1
    ) -> Iterator[None]:
        """The same within an array, so that it need not look whether to stop."""
        last = self.let(high)
        self.set(counter, low)
        self.place(again := self.label())
        with self.when(at_most(counter, last)):
            yield
            self.set(counter, self.raw("add nsw", counter, step))
            self.jump(again)

    @contextmanager
    def each_bit(self, word: Term) -> Iterator[Term]:
        """A loop over the places of the bits that are set, from the lowest."""
        left = self.let(word)
        self.place(again := self.label())
        with self.when(negate(equal(left, 0))):
            yield self.bits("cttz", left)
            self.set(left, self.raw("and", left, self.raw("sub", left, 1)))
            self.jump(again)

    def follow(self, plan: Plan, body: Callable[[], None]) -> None:
        """Write the body where it runs once for each solution."""
        for way in plan:
            with ExitStack() as inside:
                met: dict[Step, Term] = {}  # checks that a walk sees to, and when it does
                for i, step in enumerate(way):
                    if isinstance(step, Check):
                        either = [met.pop(step)] if step in met else []
                        inside.enter_context(self.when(some([*either, step.condition])))
                    elif isinstance(step, Let):
                        self.set(name(step.name), step.value)
                    elif not isinstance(step, Walk):
                        self.jump(GIVE_UP)
                        break
                    elif step.is_plain and way[i + 1 :] and (pair := coprime_in(step, way[i + 1])):
                        met[way[i + 1]] = inside.enter_context(coprimes(self, step, *pair))
                    else:
                        inside.enter_context(self._walk(step))
                else:
                    body()

    @contextmanager
    def _walk(self, walk: Walk) -> Iterator[None]:
        value, low, high = name(walk.name), self.let(walk.low), self.let(walk.high)
        within = every([at_most(low, value), at_most(value, high)])
        if walk.among:
            members = self._listed(walk.among)
            with self.count(index := self.let(0), 0, len(walk.among) - 1):
                self.set(value, self.load(members, index))
                with self.when(within):
                    yield
        elif walk.dividing:
            with divisors(self, value, self.let(walk.dividing), high), self.when(within):
                yield
        else:
            with self.count(value, low, high):
                yield

    def _listed(self, numbers: Sequence[int]) -> Term:
        """The address of an array of constants."""
        array, items = f"@list{len(self._head)}", (f"i64 {self._number(n)}" for n in numbers)
        self._head.append(f"{array} = private constant [{len(numbers)} x i64] [{', '.join(items)}]")
        return self._named(self._do(f"ptrtoint ptr {array} to i64"))

    def _slot(self, text: str) -> str:
        return self._slots.setdefault(text, f"%s{len(self._slots)}")

    def _do(self, instruction: str) -> str:
        result = f"%v{next(self._numbers)}"
        self._lines.append(f"{result} = {instruction}")
        return result

    def _named(self, value: str) -> Term:
        new = f"own'{next(self._numbers)}"
        self._lines.append(f"store i64 {value}, ptr {self._slot(new)}")
        return name(new)

    def _address(self, array: Term, index: Operand, step: int) -> str:
        start = self._do(f"inttoptr i64 {self._number(array)} to ptr")
        with self.unchecked():
            return self._do(f"getelementptr i{8 * step}, ptr {start}, i64 {self._number(index)}")

    def _leave_if(self, flag: str, status: int) -> None:
        onward = self.label()
        self._lines += [f"br i1 {flag}, label %end{status}, label %{onward}", f"{onward}:"]

    def _branch(self, condition: Term, yes: str, no: str) -> None:
        op, parts = condition.op, condition.parts
        if op is Op.NOT:
            self._branch(parts[0], no, yes)
        elif op in (Op.AND, Op.OR):
            for part in parts:
                onward = self.label()
                self._branch(part, *((onward, no) if op is Op.AND else (yes, onward)))
                self._lines.append(f"{onward}:")
            self._lines.append(f"br label %{yes if op is Op.AND else no}")
        elif op is Op.IF:
            with self.when(parts[0]):
                self._branch(parts[1], yes, no)
                self._lines.append(f"{self.label()}:")
            self._branch(parts[2], yes, no)
        elif op in _COMPARISONS:
            left, right = map(self._number, parts)
            flag = self._do(f"icmp {_COMPARISONS[op]} i64 {left}, {right}")
            self._lines.append(f"br i1 {flag}, label %{yes}, label %{no}")
        else:
            self._branch(spelt_out(self, op, [*map(self.let, parts)]), yes, no)

    def _number(self, term: Operand) -> str:
        term = number(term) if isinstance(term, int) else term
        op = term.op
        if op is Op.NUMBER:
            if abs(int(term.label)) > LARGEST:
                raise NotCompiledError
            return str(int(term.label))
        if op is Op.NAME:
            if term.label not in self._slots:
                self.input(str(term.label))
            return self._do(f"load i64, ptr {self._slots[str(term.label)]}")
        if op is Op.IF:
            result = self.let(0)
            with self.when(term.parts[0]):
                self.set(result, term.parts[1])
                self.jump(after := self.label())
            self.set(result, term.parts[2])
            self.place(after)
            return self._number(result)
        if op is Op.POWER and term.parts[1] in map(number, range(1, MOST_MULTIPLIED + 1)):
            factors = [self.let(term.parts[0])] * int(term.parts[1].label)
            return self._number(reduce(Term.__mul__, factors))
        if op.endswith(" over") or op in (Op.AT, Op.RANKED, Op.CALL):
            raise NotCompiledError
        parts = [*map(self._number, term.parts)]
        if op in _CHECKED and self._checked:
            both = self._call("{i64, i1}", f"s{_CHECKED[op]}.with.overflow", *parts)
            self._leave_if(self._do(f"extractvalue {{i64, i1}} {both}, 1"), STUCK)
            return self._do(f"extractvalue {{i64, i1}} {both}, 0")
        if op in _CHECKED or op in _BITWISE:
            return self._do(f"{(_CHECKED | _BITWISE)[op]} i64 {parts[0]}, {parts[1]}")
        if op in (Op.MIN, Op.MAX):
            return reduce(lambda x, y: self._call("i64", f"s{op.value}", x, y), parts)
        return self._number(spelt_out(self, op, [*map(self._named, parts)]))

    def _call(self, result: str, function: str, *parts: str) -> str:
        listed = ", ".join(f"i64 {part}" for part in parts)
        flag = ", i1 false" * (function in ("ctlz", "cttz"))
        return self._do(f"call {result} @llvm.{function}.i64({listed}{flag})")
