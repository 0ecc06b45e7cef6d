"""Choosing among the sieve, the sweep and the search, and keeping the tables that they make."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from math import factorial, prod
from typing import TYPE_CHECKING

from lastmatch.core.budget import Budget
from lastmatch.discover.tables.compiled.code import LARGEST
from lastmatch.discover.tables.compiled.losses import Losses
from lastmatch.discover.tables.compiled.search import Search, search_program
from lastmatch.discover.tables.compiled.sieve import Attempt, Sieve
from lastmatch.discover.tables.compiled.sweep import Sweep, Values
from lastmatch.discover.tables.compiled.wins import promising_options
from lastmatch.discover.tables.model import ILLEGAL, NotCompiledError
from lastmatch.discover.tables.symmetry import is_symmetric
from lastmatch.discover.terms.definition import Definition, Layout, State
from lastmatch.discover.terms.tree import TRUE
from lastmatch.discover.terms.unrolling import StaysARowError, Unroller
from lastmatch.native.running import zeros

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from lastmatch.discover.tables.compiled.taking import Taking

#: A loss is recorded in every order of its heaps, which stops paying beyond this many.
MOST_SORTED = 5
LARGEST_SEARCH_BOX = 2**25
BYTES_KEPT = 2**28
TABLES_KEPT = 2000
#: The engines of heaps/ pay for so many heaps and options, if the first values are small.
FEWEST_HANDED_OVER, FEWEST_OPTIONS = 20_000, 2 * 10**8
HEAPS_TRIED, SMALL_VALUE = 4096, 512
#: For one position, a search will visit fewer modes than a sweep of more than these.
FEW_MODES = 8

Table = Losses | Values | Search


class Engine:
    """Machine code for positions of `width` numbers. Any call may raise NotCompiledError."""

    def __init__(self, definition: Definition, width: int, misere: bool) -> None:
        signature, self._misere = definition.signature, misere
        in_row = signature.layout is Layout.ROW
        self._symmetric = (
            1 < width <= MOST_SORTED
            and not (in_row and signature.names)
            and is_symmetric(definition)
        )
        self._definition = (
            _unrolled(definition, width - len(signature.names)) if in_row else definition
        )
        self._tables: dict[tuple[State, bool], Table] = {}
        self._sweeps = not in_row

    def answer(self, state: State, parameters: State, values: bool, budget: Budget) -> int:
        """A legal position's Grundy value, or else 0 if it loses and 1 if not."""
        table = self._tables.get((parameters, values))
        if table is None or not _holds(table, state):
            sides = tuple(n + 1 for n in state)
            if table is not None:  # more questions are likely to follow
                pairs = zip(sides, table.sides, strict=True)
                sides = tuple(max(n, old * 3 // 2) if n > old else old for n, old in pairs)
            found: Table | None = None
            if not values:
                found = self._losses(sides, parameters, self._folds(sides), budget)
            elif prod(sides) <= LARGEST_SEARCH_BOX:
                found = self._swept(sides, parameters, budget, FEW_MODES)
            table = found or self._search(table, sides, values, self._named(parameters, state))
            self._keep(parameters, values, table)
        return table.answer(state, budget)

    def has_table(self, state: State, parameters: State, values: bool) -> bool:
        """Whether a table has been begun that holds the position."""
        table = self._tables.get((parameters, values))
        return table is not None and _holds(table, state)

    def box(
        self, sides: State, parameters: State, values: bool, budget: Budget
    ) -> NDArray[np.int32]:
        """As `Answers.box`."""
        import numpy as np

        if not values and (losses := self.losses(sides, parameters, budget)):
            table = (~losses.flags()).astype(np.int32)
            if self._definition.legal != TRUE:
                table[~self._legal(sides, parameters, budget)] = ILLEGAL
            return table
        if values and (swept := self._swept(sides, parameters, budget, prod(sides))):
            self._keep(parameters, values, swept)
            return swept.array().copy()
        program = _search_program(self._definition, values, self._misere and not values)
        search = Search(program, sides, self._named(parameters, sides))
        table = search.box(budget)
        self._keep(parameters, values, search)
        return table

    def losses(self, sides: State, parameters: State, budget: Budget) -> Losses | None:
        """The sieve's table of just this box, if the game has one and it fits."""
        table = self._tables.get((parameters, False))
        if isinstance(table, Losses) and table.sides == sides and not table.folded:
            return table
        if found := self._losses(sides, parameters, False, budget):
            self._keep(parameters, False, found)
        return found

    def goes_by_rows(self, sides: State) -> bool:
        """As `Sieve.goes_by_rows`, if there is a sieve."""
        sieves = (_sieve(self._definition, self._misere, s) for s in (self._folds(sides), False))
        return next((sieve.goes_by_rows for sieve in sieves if sieve), False)

    def promising_options(self, state: State, parameters: State, budget: Budget) -> list[State]:
        """Some options, among which are all that lose. It needs the sieve's table."""
        table = self._tables.get((parameters, False))
        if not isinstance(table, Losses) or not _holds(table, state):
            raise NotCompiledError
        heaps = dict(zip(self._definition.signature.names, state, strict=True))
        given = heaps | self._named(parameters, state)
        return promising_options(self._definition, table, given, budget)

    def attempts(
        self, sides: State, parameters: State, rising: bool, budget: Budget
    ) -> Iterator[Attempt]:
        """As `Sieve.attempts`, for each sieve that the game has."""
        for symmetric in (True, False)[not self._folds(sides) :]:
            with suppress(NotCompiledError):
                if sieve := _sieve(self._definition, self._misere, symmetric):
                    yield from sieve.attempts(sides, self._named(parameters, sides), rising, budget)

    def taking(self, count: int, parameters: State, budget: Budget) -> Taking | None:
        """The rule for heaps/, if its engines will find so many values sooner than the sweep."""
        if len(self._definition.signature.names) > 1 or count < FEWEST_HANDED_OVER:
            return None
        sweep, named = _sweep(self._definition, False), self._named(parameters, (count,))
        if sweep is None or sweep.is_linear:
            return None
        from lastmatch.discover.tables.compiled.taking import taking

        with suppress(NotCompiledError):
            first = sweep.values((HEAPS_TRIED,), named, budget).array()
            small = first.max() < SMALL_VALUE
            if small and (found := taking(self._definition, count, named, budget)):
                return found if found.options(count) >= FEWEST_OPTIONS else None
        return None

    def losing_heaps(self, count: int, budget: Budget) -> NDArray[np.int64] | None:
        """Of a game on one heap, if finding only them is likely to beat finding the values."""
        import numpy as np

        sweep = _sweep(self._definition, False)
        if (sweep and sweep.is_linear) or any(m.into is not None for m in self._definition.moves):
            return None
        if not self._misere and (found := self.taking(count, (), budget)):
            return found.few_losing(count, budget)
        with suppress(NotCompiledError):
            return np.flatnonzero(self.box((count,), (), False, budget) == 0)
        return None

    def misere_values(self, sides: State, budget: Budget) -> NDArray[np.int32] | None:
        """The values when a finished game is worth 1, if a sweep gives them."""
        moves = self._definition.moves
        if all(move.into is None for move in moves) and (sweep := _sweep(self._definition, True)):
            with suppress(NotCompiledError):
                return sweep.values(sides, {}, budget).array()
        return None

    def _folds(self, sides: State) -> bool:
        """Whether the sorted positions of a cube around the box are fewer than the box's."""
        return self._symmetric and max(sides) ** len(sides) <= prod(sides) * factorial(len(sides))

    def _losses(
        self, sides: State, parameters: State, folded: bool, budget: Budget
    ) -> Losses | None:
        sides = (max(sides),) * len(sides) if folded else sides
        with suppress(NotCompiledError):
            for attempt in self.attempts(sides, parameters, folded, budget):
                if table := attempt.losses(budget):
                    return table
        return None

    def _swept(self, sides: State, parameters: State, budget: Budget, modes: int) -> Values | None:
        sweep = _sweep(self._definition, False) if self._sweeps else None
        if sweep is None or sweep.modes(sides) > modes:
            return None
        if found := self.taking(sides[0], parameters, budget):
            table = Values(sides, zeros(4 * sides[0]))
            found.fill(table.array(), False, budget, threads=1)
            return table
        try:
            return sweep.values(sides, self._named(parameters, sides), budget)
        except NotCompiledError:
            self._sweeps = False
            return None

    def _search(
        self, old: Table | None, sides: State, values: bool, named: dict[str, int]
    ) -> Search:
        if prod(sides) > LARGEST_SEARCH_BOX and isinstance(old, Search):
            return old
        program = _search_program(self._definition, values, self._misere and not values)
        return Search(
            program, sides if prod(sides) <= LARGEST_SEARCH_BOX else (1,) * len(sides), named
        )

    def _legal(self, sides: State, parameters: State, budget: Budget) -> NDArray[np.bool_]:
        """Every position of a game with no moves has an answer, if it is legal."""
        still = Definition(self._definition.signature, (), legal=self._definition.legal)
        search = Search(_search_program(still, True, False), sides, self._named(parameters, sides))
        legal: NDArray[np.bool_] = search.box(budget) != ILLEGAL
        return legal

    def _named(self, parameters: State, others: State) -> dict[str, int]:
        if max(parameters + others) > LARGEST:
            raise NotCompiledError
        return dict(zip(self._definition.signature.parameters, parameters, strict=True))

    def _keep(self, parameters: State, values: bool, table: Table) -> None:
        tables = self._tables
        tables.pop((parameters, values), None)
        while tables and (
            len(tables) > TABLES_KEPT or sum(t.size for t in tables.values()) > BYTES_KEPT
        ):
            del tables[next(iter(tables))]
        tables[parameters, values] = table


def _unrolled(definition: Definition, length: int) -> Definition:
    try:
        return Unroller(definition.signature, length).definition(definition)
    except StaysARowError:
        raise NotCompiledError from None


def _holds(table: Table, state: State) -> bool:
    return all(map(int.__lt__, state, table.sides))


_search_program = lru_cache(32)(search_program)


@lru_cache(32)
def _sweep(definition: Definition, misere: bool) -> Sweep | None:
    try:
        return Sweep(definition, misere)
    except NotCompiledError:
        return None


@lru_cache(32)
def _sieve(definition: Definition, misere: bool, symmetric: bool) -> Sieve | None:
    try:
        return Sieve(definition, misere, symmetric)
    except NotCompiledError:
        return None
