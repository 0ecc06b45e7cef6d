"""Games in which heaps split and vanish. A position lists its heaps from the smallest up."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from lastmatch.core.boards.basic import MOST_DRAWN, Board
from lastmatch.core.boards.cut_heaps import BreakingBoard, CutsBoard, drawn_heaps
from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.heap_game import Heaps, filled, replaced
from lastmatch.core.text.messages import Message, say
from lastmatch.core.text.phrases import read_phrase
from lastmatch.games.heap_rules.by_heap_values import ByHeapValues
from lastmatch.heaps.rules.heap_rule import Leftover, TakeAndBreak

# Words and arrows between the numbers of a typed move, in any language.
# The terminal's prompt gives “into” in each language.
_MOVE = (
    r"((split|cut|break|turn|from|the|heap|pile|row|of) )*# "
    r"((into|to|leave|leaving|на|в|osadeks|-*>|→|=|:) )?# ((and |и |ja )?# )*"
)


def _orders(pieces: Leftover) -> Iterator[Leftover]:
    """Each different order of these pieces."""
    if not pieces:
        yield ()
    for first in set(pieces):
        rest = replaced(pieces, pieces.index(first))
        yield from ((first, *order) for order in _orders(rest))


@dataclass(frozen=True)
class Breaking(ByHeapValues):
    """Turn one heap into the heaps that the rule allows. With none left, the position is `0`."""

    def check(self, heaps: Heaps) -> Heaps:
        return filled(heaps) or (0,)

    def distinct(self, heaps: Heaps) -> Iterable[int]:
        return (i for i, size in enumerate(heaps) if i == 0 or heaps[i - 1] != size)

    def after(self, heaps: Heaps, index: int, leftover: Leftover) -> Heaps:
        return self.check(replaced(heaps, index, *leftover))

    def move_between(self, heaps: Heaps, option: Heaps) -> tuple[int, Leftover] | None:
        before, after = Counter(heaps), Counter(filter(None, option))
        match list((before - after).elements()):
            case [size] if size:
                return heaps.index(size), tuple(sorted((after - before).elements()))
        return None

    def describe(self, position: Heaps, option: Heaps) -> Message:
        move = self.move_between(position, option)
        return (
            self._words(position[move[0]], move[1]) if move else super().describe(position, option)
        )

    def _words(self, size: int, leftover: Leftover) -> Message:
        amount, pieces = size - sum(leftover), " + ".join(map(str, leftover))
        if not leftover:
            return say("take the whole heap of {size}", size=size)
        if len(leftover) == 1:
            return say("take {amount} from the heap of {size}", amount=amount, size=size)
        if not amount:
            return say("split the heap of {size} into {pieces}", size=size, pieces=pieces)
        return say(
            "take {amount} from the heap of {size}, leaving {pieces}",
            amount=amount,
            size=size,
            pieces=pieces,
        )

    @cached_property
    def _only_cuts(self) -> bool:
        rule = self.rule
        if not isinstance(rule, TakeAndBreak):
            return True
        beyond = MOST_DRAWN + 1
        return not (any(rule.splits) or len(rule.takes(beyond)) or len(rule.wholes(beyond)))

    def board(self, position: Heaps) -> Board:
        if self._only_cuts:
            return CutsBoard(position, throws=False)
        return BreakingBoard(
            position, isinstance(self.rule, TakeAndBreak) and 0 in self.rule.splits
        )

    def taps(self, position: Heaps, option: Heaps) -> tuple[str, ...]:
        move = self.move_between(position, option)
        if move is None or move[0] not in drawn_heaps(position):
            return ()
        index, leftover = move
        return self._cells(index, position[index], leftover[::-1])

    def all_taps(self, position: Heaps) -> Iterator[tuple[tuple[str, ...], Heaps]]:
        for index in drawn_heaps(position):
            size = position[index]
            for leftover in self.rule.leftovers(size):
                option = self.after(position, index, leftover)
                # What is taken from an end can be taken from the other end too.
                sides = (*leftover, 0) if len(leftover) == 1 else leftover
                yield from ((self._cells(index, size, order), option) for order in _orders(sides))

    def _cells(self, index: int, size: int, order: Leftover) -> tuple[str, ...]:
        """What to tap so that a heap leaves these pieces, from left to right."""
        if taken := size - sum(order):
            before = order[0] if order else 0
            return tuple(BreakingBoard.cell(index, before + step) for step in range(taken))
        cell = CutsBoard.cell if self._only_cuts else BreakingBoard.gap
        return tuple(cell(index, left) for left in accumulate(order[:-1]))

    def why_over(self, position: Heaps) -> Message:
        if self._only_cuts:
            return say("No heap that is left can be cut.")
        return super().why_over(position)

    def move_prompt(self, position: Heaps) -> Message:
        return say("Type a heap's size and then what you leave of it, such as “7 into 2 4”.")

    def parse_move(self, position: Heaps, text: str) -> Heaps:
        if not (phrase := read_phrase(text, _MOVE)):
            raise UnreadableError(self.move_prompt(position))
        size, *leftover = phrase[1]
        if size not in position:
            raise NotAllowedError(say("There is no heap of {size}.", size=size))
        return self.after(position, position.index(size), tuple(leftover))

    def why_illegal(self, position: Heaps, option: Heaps) -> Message:
        if self.move_between(position, option) is None:
            return say("A move changes exactly one heap.")
        return self.rules()

    def _usual_size(self) -> int:
        return max(12, 2 * self.rule.reach + 2)
