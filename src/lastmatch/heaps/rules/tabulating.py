"""What a user's game can do for tables and periods, beyond giving its options."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from lastmatch.core.budget import Budget
from lastmatch.core.verdict import Basis

if TYPE_CHECKING:
    from lastmatch.heaps.arrays import Array
    from lastmatch.heaps.cycles import Cycle
    from lastmatch.heaps.rules.heap_rule import Law, Rule


class Tabulating(ABC):
    """A game that works out the values of its single heaps, and may prove that they repeat."""

    @property
    @abstractmethod
    def is_on_one_heap(self) -> bool:
        """Whether one number makes a position. Heaps played apart are taken one at a time."""

    @abstractmethod
    def heap_values(self, count: int, budget: Budget, threads: int | None) -> tuple[Array, Basis]:
        """The first `count` values, with -1 for a heap that the game lacks, and their basis."""

    @abstractmethod
    def misere_heap_values(self, count: int, budget: Budget) -> Array | None:
        """The same values in misère play, if it has a quicker way to them than search."""

    @abstractmethod
    def losing_heaps(self, count: int, misere: bool, budget: Budget) -> Array | None:
        """Those below `count`, if it has a quicker way to them than their values."""

    @abstractmethod
    def known_rule(self) -> Rule | None:
        """The octal or subtraction rule that has just the same moves, if there is one."""

    @abstractmethod
    def law_of(self, cycle: Cycle, budget: Budget) -> Law | None:
        """The cycle as a law, if it can be proved to go on for ever."""
