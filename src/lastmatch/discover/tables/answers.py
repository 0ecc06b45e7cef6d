"""Outcomes and Grundy values of a model's positions, computed when asked for and remembered.

Plain Python starts on each question. Once it has done about as much work as compiling would take,
machine code takes over, if the model has a definition.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from itertools import product
from math import prod
from operator import xor
from typing import TYPE_CHECKING

from lastmatch.core.budget import Budget
from lastmatch.core.errors import OutOfBudgetError
from lastmatch.discover.tables.model import ILLEGAL, Model, NotCompiledError, out_of_memory
from lastmatch.discover.tables.plain import PlainSearch
from lastmatch.discover.terms.definition import Layout, State

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from lastmatch.discover.tables.compiled.engine import Engine

#: Steps of the plain search that cost as much as compiling, for each number of a position.
STEPS_TO_COMPILE = 6000
STEPS_TO_CALL = 400
CELLS_IN_A_STEP = 2000
MOST_STEPS_FIRST = 200_000
#: A sieve that goes by rows spends on each what another spends on so many cells.
CELLS_IN_A_ROW = 30
MOST_ROWS = 4_000_000
#: From a position with fewer counters than this, Python lists the moves sooner than a kernel.
FEW_COUNTERS = 3000


class Answers:
    """Each method raises OutOfBudgetError when its time or memory is spent, and NotAllowedError if
    it meets a move that breaks the game.
    """

    def __init__(self, model: Model, misere: bool = False) -> None:
        self.model, self.misere = model, misere
        self._apart = model.signature.layout is Layout.EACH
        self._plain = PlainSearch(model, misere)
        self._engines: dict[int, Engine | None] = {}
        self._steps: dict[int, int] = {}

    def value(self, state: State, parameters: State, budget: Budget) -> int:
        """The Grundy value of a legal position, in normal play."""
        heaps = self.model.signature.heaps(state)
        return reduce(xor, (self._answer(heap, parameters, True, budget) for heap in heaps), 0)

    def loses(self, state: State, parameters: State, budget: Budget) -> bool:
        """Whether the player to move loses a legal position."""
        if not self._apart:
            return self._answer(state, parameters, False, budget) == 0
        if self.misere:
            return self._plain.answer(state, parameters, False, budget) == 0
        return self.value(state, parameters, budget) == 0

    def box(
        self, sides: tuple[int, ...], parameters: State, values: bool, budget: Budget
    ) -> NDArray[np.int32]:
        """Every position whose numbers are below `sides`: 0 where the mover loses, or ILLEGAL.

        The others have their Grundy `values`, or else 1.
        """
        import numpy as np

        if 6 * prod(sides) > budget.megabytes * 2**20:
            raise out_of_memory(budget)
        if self._apart and (values or not self.misere):
            parts = [
                self._box(part, parameters, True, budget)
                for part in self.model.signature.heaps(sides)
            ]
            total = reduce(np.bitwise_xor.outer, parts)
            table: NDArray[np.int32] = total if values else np.sign(total)
            table[reduce(np.logical_or.outer, (part == ILLEGAL for part in parts))] = ILLEGAL
            return table
        return self._box(sides, parameters, values, budget)

    def effort(self, state: State, parameters: State) -> int:
        """The work on a table of outcomes up to a position, as a number of cells."""
        sides = tuple(size + 1 for size in state[:64])
        cells, rows = prod(sides), prod(sorted(sides)[1:])
        if len(sides) < 2 or self._apart or rows > MOST_ROWS or cells <= rows * CELLS_IN_A_ROW:
            return cells
        engine = self.engine(len(state), parameters)
        return rows * CELLS_IN_A_ROW if engine and engine.goes_by_rows(sides) else cells

    def promising_options(self, state: State, parameters: State, budget: Budget) -> Iterable[State]:
        """Some options of heaps that are played together, among which are all that lose."""
        if sum(state) > FEW_COUNTERS and (engine := self._engines.get(len(state))):
            with suppress(NotCompiledError):
                return engine.promising_options(state, parameters, budget)
        return self.model.options_within(state, parameters, budget)

    def engine(self, width: int, parameters: State) -> Engine | None:
        """The machine code for positions of so many numbers, if there can be any."""
        definition = self.model.definition
        if definition is None or not self.model.allows(parameters):
            return None
        if width not in self._engines:
            from lastmatch.discover.tables.compiled.engine import Engine

            self._engines[width] = None
            with suppress(NotCompiledError):
                self._engines[width] = Engine(definition, width, self.misere)
        return self._engines[width]

    def _steps_left(self, width: int) -> int:
        """How much more plain work there may be before compiling."""
        if self._engines.get(width):
            return STEPS_TO_CALL
        return max(STEPS_TO_CALL, STEPS_TO_COMPILE * width - self._steps.get(width, 0))

    def _plainly(
        self, state: State, parameters: State, values: bool, budget: Budget, most: int | None
    ) -> int | None:
        before, width = self._plain.steps, len(state)
        answer = self._plain.answer(state, parameters, values, budget, most)
        self._steps[width] = self._steps.get(width, 0) + self._plain.steps - before
        return answer

    def _answer(self, state: State, parameters: State, values: bool, budget: Budget) -> int:
        engine = self._engines.get(len(state))
        if not engine or not engine.has_table(state, parameters, values):
            answer = self._plainly(state, parameters, values, budget, self._steps_left(len(state)))
            # A table of outcomes has every smaller position, and a search may need few of them.
            if answer is None and not values:
                most = min(self.effort(state, parameters) // CELLS_IN_A_STEP, MOST_STEPS_FIRST)
                if most > STEPS_TO_COMPILE * len(state):
                    answer = self._plainly(state, parameters, values, budget, most)
            if answer is not None:
                return answer
        if engine := self.engine(len(state), parameters):
            # The plain search says what is wrong with a game, and may need less memory.
            with suppress(NotCompiledError, OutOfBudgetError):
                return engine.answer(state, parameters, values, budget)
        return self._plainly(state, parameters, values, budget, None) or 0

    def _box(
        self, sides: State, parameters: State, values: bool, budget: Budget
    ) -> NDArray[np.int32]:
        if values or not self._apart:
            most = self._steps_left(len(sides))
            if prod(sides) <= most:
                table = self._plain_box(sides, parameters, values, budget, most)
                if table is not None:
                    return table
            if engine := self.engine(len(sides), parameters):
                with suppress(NotCompiledError):
                    return engine.box(sides, parameters, values, budget)
        table = self._plain_box(sides, parameters, values, budget, None)
        assert table is not None
        return table

    def _plain_box(
        self, sides: State, parameters: State, values: bool, budget: Budget, most: int | None
    ) -> NDArray[np.int32] | None:
        import numpy as np

        table = np.full(sides, ILLEGAL, np.int32)
        model, last = self.model, most and self._plain.steps + most
        for state in product(*map(range, sides)):
            budget.check()
            if all(model.is_legal(heap, parameters) for heap in model.signature.heaps(state)):
                answer = self._plainly(state, parameters, values, budget, most)
                if answer is None or (last and self._plain.steps > last):
                    return None
                table[state] = answer
        return table
