"""The kernels' tables for one game and stride. They start small, and double when one is full."""

import ctypes
import mmap
from fractions import Fraction

from lastmatch.core.budget import Budget
from lastmatch.core.errors import OutOfBudgetError
from lastmatch.core.text.messages import say
from lastmatch.native.kernels import Kernel
from lastmatch.values.arithmetic import from_options
from lastmatch.values.grids.bits import Board
from lastmatch.values.grids.compiled import layout
from lastmatch.values.positions import positions_valued
from lastmatch.values.value import Value, of_canonical, of_triple

KERNEL = Kernel("lastmatch.values.grids.compiled.boards", "work")
#: Steps between two looks at the budget: about a twentieth of a second.
FUEL = 200_000
FIRST_SIZE = 1 << 14
_MOST_FORMS = 1 << 30


class Store:
    """Forms and regions, kept from one board to the next."""

    def __init__(self, stride: int, clobber: bool) -> None:
        self.stride, self.clobber = stride, clobber
        self._forms = self._options = self._slots = FIRST_SIZE
        self._arrays = {name: _zeros(size) for name, size in self._sizes().items()}
        self._state = memoryview(self._arrays["state"]).cast("q")
        self._state[layout.FORMS] = layout.DRAFT + 1
        memoryview(self._arrays["forms"]).cast("q")[layout.SHAPE] = layout.IS_NUMBER
        self._values: dict[int, Value] = {}
        #: False once a table has failed to grow. The store must then not be used again.
        self.sound = True

    @property
    def megabytes(self) -> float:
        """What its tables may take. The stack is hardly touched."""
        return sum(size for name, size in self._sizes().items() if name != "stack") / 2**20

    def value(self, board: Board, budget: Budget) -> Value:
        """Work in short runs. Each starts from the top, and soon finds where the last one ended."""
        state, fuel = self._state, FUEL
        while True:
            before, state[layout.HALT], state[layout.FUEL] = state[layout.REGIONS], 0, fuel
            form = self._run(budget, layout.EVALUATE, *board)
            if not state[layout.HALT]:
                return self._value(form, budget)
            budget.check(lambda: positions_valued(state[layout.REGIONS]))
            if state[layout.HALT] != layout.NO_FUEL:
                self._grow(state[layout.HALT], budget)
            else:
                fuel = fuel + fuel // 2 if state[layout.REGIONS] == before else FUEL

    def _sizes(self) -> dict[str, int]:
        return {
            "state": 8 * layout.STATE_SIZE,
            "stack": 4 * layout.STACK_SIZE,
            "forms": 8 * layout.FORM_SIZE * self._forms,
            "options": 4 * self._options,
            "index": 8 * self._forms,
            "orders": 8 * self._cache_slots,
            "sums": 16 * self._cache_slots,
            "regions": 8 * (2 + self.clobber) * self._slots,
            "old_regions": 8,
        }

    @property
    def _cache_slots(self) -> int:
        return max(2 * self._forms, 4 * FIRST_SIZE)

    def _run(self, budget: Budget, job: int, squares: int = 0, owned: int = 0) -> int:
        tables = layout.Tables(
            self.stride,
            self.clobber,
            self._forms,
            self._options,
            self._slots,
            self._cache_slots,
            *(ctypes.addressof(ctypes.c_char.from_buffer(each)) for each in self._arrays.values()),
        )
        return KERNEL(budget, tables, job, squares, owned)

    def _grow(self, reason: int, budget: Budget) -> None:
        before, self.sound = self.megabytes, False
        self._forms <<= reason == layout.FORMS_FULL
        self._options <<= reason == layout.OPTIONS_FULL
        self._slots <<= reason == layout.REGIONS_FULL
        # A table and its successor exist side by side for a moment.
        peak = 2 * self.megabytes - before
        if reason == layout.TOO_WIDE or peak > budget.megabytes or self._forms > _MOST_FORMS:
            raise OutOfBudgetError(
                say("The budget of {megabytes} MB of memory ran out.", megabytes=budget.megabytes)
            )
        for name, size in self._sizes().items():
            if len(old := self._arrays[name]) < size:
                self._arrays[name] = _zeros(size)
                if name in ("forms", "options"):
                    self._arrays[name].write(old)
                elif name == "regions":
                    self._arrays["old_regions"] = old
                    self._run(budget, layout.MOVE_REGIONS)
                    self._arrays["old_regions"] = _zeros(8)
        if reason == layout.FORMS_FULL:
            self._run(budget, layout.INDEX_FORMS)
        self.sound = True

    def _value(self, form: int, budget: Budget) -> Value:
        if form in self._values:
            return self._values[form]
        budget.check()
        record = memoryview(self._arrays["forms"]).cast("q")[form * layout.FORM_SIZE :]
        shape = record[layout.SHAPE]
        if shape & layout.IS_NUMBER:
            value = of_triple(Fraction(record[0], layout.ONE))
        else:
            lefts, rights = (shape >> by & layout.MOST_OPTIONS for by in (0, layout.COUNT_BITS))
            forms = memoryview(self._arrays["options"]).cast("i")[shape >> layout.START_SHIFT :]
            options = [self._value(option, budget) for option in forms[: lefts + rights]]
            # The kernels keep ups and nimbers as trees. Only a form of triples can be a triple.
            build = of_canonical if any(option.depth for option in options) else from_options
            value = build(options[:lefts], options[lefts:])
        self._values[form] = value
        return value


def _zeros(size: int) -> mmap.mmap:
    return mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
