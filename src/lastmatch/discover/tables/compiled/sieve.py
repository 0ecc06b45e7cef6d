"""A compiled sieve for outcomes: each loss, in order, strikes out the positions that move to it.

A move that is a projection strikes out a whole line of positions with one bit, and one that strikes
out the rest of a row does so with one number. Any other sets a bit for each position.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import permutations
from math import prod

from lastmatch.core.budget import Budget
from lastmatch.discover.tables.compiled.code import DONE, STUCK
from lastmatch.discover.tables.compiled.factors import factor_inputs
from lastmatch.discover.tables.compiled.losses import LossBits, Losses, LossList
from lastmatch.discover.tables.compiled.shapes import making, named_sides
from lastmatch.discover.tables.compiled.sieve_kernel import sieve_program
from lastmatch.discover.tables.compiled.strikes import Strikes
from lastmatch.discover.tables.model import NotCompiledError
from lastmatch.discover.tables.sums import sum_of
from lastmatch.discover.terms.definition import Definition, State
from lastmatch.native.running import GLANCE_SECONDS, Program, Run, zeros

#: A table of fewer bytes than this has a bit for each position, however few of them lose.
SMALL_TABLE = 2**20
MOST_POSITIONS = 2**56


@dataclass(frozen=True)
class Attempt:
    """A run that is to fill a table. If it writes `in_order`, the table may be read meanwhile."""

    run: Run
    table: Losses
    in_order: bool

    def losses(self, budget: Budget) -> Losses | None:
        """The whole table, unless it is a list that has overflowed."""
        budget.check()
        with self.run:
            status = self.run.result(budget, making(prod(self.table.sides)))
        if status == STUCK:
            raise NotCompiledError
        if status != DONE:
            return None
        self.table.finish(self.in_order)
        return self.table

    def rows(self, budget: Budget) -> Iterator[array[int]]:
        """The losses in lexicographic order, while another core finds the next ones.

        It raises NotCompiledError, perhaps after some, if it cannot give them all.
        """
        table, read, status = self.table, 0, None
        doing = partial(making, prod(table.sides))
        with self.run:
            while status is None:
                budget.check(doing)
                if (status := self.run.wait(GLANCE_SECONDS)) == DONE:
                    table.finish(self.in_order)
                elif status is not None:
                    raise NotCompiledError
                elif not self.in_order:
                    continue
                for rows in table.rows(read, read := table.written):
                    budget.check(doing)
                    yield rows


class Sieve:
    """It raises NotCompiledError for a game that has no `Order`."""

    def __init__(self, definition: Definition, misere: bool, symmetric: bool) -> None:
        self._strikes, self._misere = Strikes(definition, symmetric), misere

    @property
    def goes_by_rows(self) -> bool:
        """Whether its work grows with the number of rows, and hardly with their length."""
        strikes = self._strikes
        steady = all(line.slope is not None for line in strikes.lines)
        return steady and strikes.order.axes is not None and not strikes.sets_bits

    def attempts(
        self, sides: State, parameters: dict[str, int], rising: bool, budget: Budget
    ) -> Iterator[Attempt]:
        """The ways to a box's table that fit, the smaller first.

        With `rising`, only the positions whose heaps rise or stay level are recorded.
        """
        order, places = self._strikes.order, range(len(sides))
        cube = (max(sides),) * len(sides)
        outer, limits = order.region(cube if order.sorted_heaps else sides, parameters)
        sizes, numbers = self._arrays(outer)
        room, table = budget.megabytes * 2**19 - sum(sizes.values()), prod(sides) // 8 + 9
        if room <= 0 or prod(outer) > MOST_POSITIONS:
            return
        # For each order in which a loss is recorded, and each heap: its side, and its step.
        orders = [*permutations(places)] if order.sorted_heaps and not rising else [(*places,)]
        steps = (n for way in orders for i in way for n in (sides[i], prod(sides[i + 1 :])))
        numbers |= {f"limit'{i}": limit for i, limit in enumerate(limits)} | named_sides(outer)
        numbers |= {"orders'": len(orders), "rising'": rising, **parameters}
        given = {"steps'": array("q", steps), **factor_inputs(self._program, max(outer), budget)}
        in_order = order.axes == [*places]

        def attempt(losses: Losses, listed: int, in_order: bool) -> Attempt:
            arrays = {key: zeros(size) for key, size in sizes.items()} | {"lost'": losses.memory}
            inputs = {**arrays, **numbers, **given, "listed'": listed}
            return Attempt(self._program.start(inputs), losses, in_order)

        # A list must leave room to be sorted.
        if table > SMALL_TABLE and (most := min(table, room // 3) // 8):
            listed = LossList(sides, zeros(8 + 8 * most), rising)
            yield attempt(listed, most, in_order and len(orders) == 1)
        if table <= room:
            yield attempt(LossBits(sides, zeros(table), rising), 0, in_order)

    @cached_property
    def _program(self) -> Program:
        return sieve_program(self._strikes, self._misere)

    def _arrays(self, sides: State) -> tuple[dict[str, int], dict[str, int]]:
        """The bytes of each array, and the least value and the number of values of each key."""
        strikes, numbers = self._strikes, {}
        sizes = {
            "won'": prod(sides) // 8 * strikes.sets_bits,
            "tails'": 8 * prod(sides) // sides[strikes.axes[-1]] * strikes.has_tails,
        }
        tops = dict(zip(strikes.heaps, sides, strict=True))
        for i, line in enumerate(strikes.lines):
            bits = 1
            for j, key in enumerate(line.keys):
                ends = [factor * (tops[x] - 1) for x, factor in sum_of(key).factors.items()]
                numbers[f"least'{i} {j}"] = sum(end for end in ends if end < 0)
                span, strands = sum(map(abs, ends)) + 1, line.strands(j)
                numbers[f"span'{i} {j}"] = span = span + -span % strands
                bits *= span
            sizes[f"line'{i}"] = bits // 8 + 1
            sizes[f"jumps'{i}"] = (bits // 8 + 1) * line.has_jumps
        return sizes, numbers
