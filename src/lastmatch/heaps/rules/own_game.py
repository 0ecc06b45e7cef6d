"""Games as rules for one heap. No kernel or criterion fits a user's own, so it is searched."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.core.errors import InputError, NotAllowedError
from lastmatch.core.game import Game
from lastmatch.core.heap_game import OneHeapAtATime
from lastmatch.core.search import Search
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.heaps.arrays import Array
from lastmatch.heaps.rules.heap_rule import Leftover, Rule
from lastmatch.heaps.rules.tabulating import Tabulating

SIZES_TRIED = 1000


@dataclass(frozen=True)
class OneRuleGame(OneHeapAtATime):
    """A game whose heaps all follow one rule, which tables and periods can use as it is."""

    rule: Rule


@dataclass(frozen=True)
class Searched(Rule):
    """Heap n is the game's position n, and its leftovers are that position's options."""

    game: Game[Any]

    @property
    def notation(self) -> str:
        return self.game.name

    def position(self, size: int) -> Any:
        """The game's own form of a single heap."""
        try:
            return self.game.position(size)
        except InputError as error:
            raise NotAllowedError(
                say(
                    "Tables and periods are for games on one heap, and a single heap of {size} "
                    "is not a position of {game}. {reason}",
                    size=size,
                    game=excerpt(self.game.name),
                    reason=error.message,
                )
            ) from None

    @cached_property
    def first(self) -> int:
        """The least heap that the game has. It is 0 if there is none."""
        for size in range(SIZES_TRIED):
            with suppress(InputError):
                self.game.position(size)
                return size
        return 0

    def leftovers(self, size: int) -> Iterator[Leftover]:
        return iter(self.game.options(self.position(size)))

    def allows(self, size: int, leftover: Leftover, budget: Budget) -> bool:
        return self.game.allows(self.position(size), leftover, budget)

    def words(self) -> Message:
        return self.game.rules()


class Searcher:
    """The engine for a Searched rule."""

    def __init__(self, rule: Searched) -> None:
        self._rule = rule
        # No theory is given, since that of a rules file would start to look for a proof.
        self._search = Search(rule.game, Budget(), write=rule.game.format)

    def fill(self, values: Array, start: int, stop: int, budget: Budget) -> int:
        """Fill values[start:stop], and return the first heap whose value did not fit."""
        self._search.budget, game = budget, self._rule.game
        largest = np.iinfo(values.dtype).max
        if isinstance(game, Tabulating):
            found, _ = game.heap_values(stop, budget, threads=1)
            self._refuse_gaps(found)
            too_large = np.flatnonzero(found[start:] > largest)
            stop = start + int(too_large[0]) if len(too_large) else stop
            values[start:stop] = np.maximum(found[start:stop], 0)
            return stop
        for heap in range(start, stop):
            value = self._search.grundy(self._rule.position(heap))
            if value > largest:
                return heap
            values[heap] = value
        return stop

    def _refuse_gaps(self, values: Array) -> None:
        """Values can repeat only in a game that has every heap from its first on."""
        for gap in np.flatnonzero(values[self._rule.first :] < 0)[:1].tolist():
            self._rule.position(self._rule.first + gap)
