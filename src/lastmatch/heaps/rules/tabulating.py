"""What a user's game can do for tables and periods, beyond giving its options."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from lastmatch.core.budget import Budget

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
    def heap_values(self, count: int, budget: Budget) -> Array:
        """The first `count` values, with -1 for a heap that the game does not have."""

    @abstractmethod
    def known_rule(self) -> Rule | None:
        """The octal or subtraction rule that has just the same moves, if there is one."""

    @abstractmethod
    def law_of(self, cycle: Cycle, budget: Budget) -> Law | None:
        """The cycle as a law, if it can be proved to go on for ever."""
