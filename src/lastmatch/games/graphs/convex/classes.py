"""The achievement game on a convex geometry, with its positions merged into structure classes.

A *block* is what lies outside a largest set that does not yet win, so the game ends when every
block has been touched. All that matters of a position is which blocks are untouched, and whether
the number of *spare* points, those that are free and in none of them, is odd.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_

from lastmatch.core.budget import Budget
from lastmatch.core.rules import Rules
from lastmatch.core.text.messages import say
from lastmatch.core.theory import Theory
from lastmatch.core.verdict import Claim, win_if
from lastmatch.games.graphs.bit_graph import members

#: The values of up to three separate blocks that do not follow the number of free points:
#: (even blocks, odd blocks, free points mod 2) -> value.
EXCEPTIONS = {
    (1, 0, 0): 1,
    (1, 0, 1): 2,
    (0, 1, 0): 2,
    (2, 0, 1): 2,
    (1, 1, 0): 3,
    (1, 1, 1): 0,
    (2, 1, 0): 3,
    (1, 2, 0): 2,
}


@dataclass(frozen=True)
class StructureClass:
    """The untouched blocks, and the parity of the spare points."""

    blocks: tuple[int, ...]
    spare: int

    @classmethod
    def of(cls, blocks: tuple[int, ...], free_count: int) -> StructureClass:
        """The class of a position with these untouched blocks and that many free points."""
        return cls(blocks, (free_count - reduce(or_, blocks, 0).bit_count()) % 2)

    @property
    def points(self) -> int:
        """The points in the blocks."""
        return reduce(or_, self.blocks, 0)

    def census(self) -> tuple[int, int, int] | None:
        """Where no blocks overlap: how many are even, how many odd, and the free points mod 2."""
        sizes = [block.bit_count() for block in self.blocks]
        if sum(sizes) != self.points.bit_count():
            return None
        odd = sum(size % 2 for size in sizes)
        return len(sizes) - odd, odd, (odd + self.spare) % 2


@dataclass(frozen=True)
class StructureClasses(Rules[StructureClass], Theory[StructureClass]):
    """The same game, played on the classes."""

    def options(self, position: StructureClass) -> Iterator[StructureClass]:
        blocks, points = position.blocks, position.points
        free_count = points.bit_count() + position.spare - 1
        if position.census():
            choices = list({block.bit_count() % 2: block for block in blocks}.values())
        else:
            choices = [1 << point for point in members(points)]
        untouched = {tuple(b for b in blocks if not b & choice) for choice in choices}
        for rest in sorted(untouched, key=len):
            yield StructureClass.of(rest, free_count)
        if blocks and position.spare:
            yield StructureClass(blocks, 0)

    def canonical(self, position: StructureClass) -> Hashable:
        return position.census() or position

    def theorem(self, position: StructureClass, budget: Budget) -> Claim | None:
        census = position.census()
        if census is None or self.misere:
            return None
        value = EXCEPTIONS.get(census, census[2]) if position.blocks else 0
        return Claim(win_if(value != 0), value, source=say("The proof is in the manual."))
