"""Any number of heaps, each of which follows a user's own game on one heap."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.function_game import FunctionGame
from lastmatch.core.game import Game
from lastmatch.core.heap_game import HeapGame, Heaps, replaced
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.text.numbers import check_numbers

HEAPS_TRIED = 64


@dataclass(frozen=True)
class EachHeap(HeapGame):
    """An option of one heap is a number, or a tuple of the heaps that replace it."""

    game: Game[Any]

    @property
    def name(self) -> str:
        return self.game.name

    def rules(self) -> Message:
        return self.game.rules()

    def options(self, position: Heaps) -> Iterator[Heaps]:
        for index, size in enumerate(position):
            for option in self.game.options(self.game.position(size)):
                heaps = () if option == () else check_numbers(option)
                yield replaced(position, index, *heaps) or self._no_heaps()

    def _no_heaps(self) -> Heaps:
        """A position has one heap at least, so an empty one stands for none."""
        if not self.game.is_over(self.game.position(0)):
            raise NotAllowedError(say("A move cannot leave no heap where a heap of 0 has moves."))
        return (0,)

    def parts(self, position: Heaps) -> list[Heaps]:
        return [(size,) for size in position]

    def canonical(self, position: Heaps) -> Hashable:
        return tuple(sorted(position))


def on_one_heap(game: FunctionGame) -> Game[Any]:
    """A function may give tuples. If it cannot take them back, they are heaps side by side."""
    try:
        game.is_over(0)
    except TypeError as error:
        raise NotAllowedError(
            say("The function {name} does not take one heap, as a number.", name=excerpt(game.name))
        ) from error
    with suppress(LookupError):  # a function may know only small heaps
        options = (each for size in range(HEAPS_TRIED) for each in islice(game.options(size), 99))
        if (split := next((each for each in options if isinstance(each, tuple)), None)) is not None:
            try:
                game.is_over(split)
            except TypeError:
                return EachHeap(game)
    return game
