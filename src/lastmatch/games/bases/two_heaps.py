"""Games on two heaps, drawn as a piece on a board: the heaps are its column and its row."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from lastmatch.core.boards.basic import Board, HeapsBoard
from lastmatch.core.boards.grids import MOST_SQUARES_ACROSS, GridBoard, Square
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.heap_game import HeapGame, Heaps
from lastmatch.core.steps import Table
from lastmatch.core.text.messages import Message, say

FEWEST_SQUARES_ACROSS = 8  # as many as fit a phone at the size of a finger


def value_table(rows: list[list[int]]) -> Table:
    """A row for each size of the second heap, and a column for each size of the first."""
    return Table(("", *range(len(rows[0]))), tuple((f"{y}:", *row) for y, row in enumerate(rows)))


def table_legend(misere: bool) -> Message:
    """How to read a `value_table`."""
    if misere:
        return say(
            "Heap 1 runs across and heap 2 down. The player to move loses at 0, and wins at 1."
        )
    return say(
        "These are the Grundy values, with heap 1 across and heap 2 down. "
        "The player to move loses at 0."
    )


@dataclass(frozen=True)
class TwoHeaps(HeapGame):
    """A position starts with the two heaps. Square `3,5` of the board stands for heaps 3 and 5."""

    piece: ClassVar[str] = "●"

    def check(self, heaps: Heaps) -> Heaps:
        if len(heaps) != 2:
            raise NotAllowedError(say("This game needs exactly two heaps."))
        return heaps

    def reach(self, position: Heaps) -> tuple[int, int]:
        """The last column and row that the piece is on or can move to."""
        return position[0], position[1]

    def _is_drawn(self, position: Heaps) -> bool:
        return max(self.reach(position)) < MOST_SQUARES_ACROSS

    def board(self, position: Heaps) -> Board:
        if not self._is_drawn(position):
            return HeapsBoard(position[:2])
        columns, rows = (range(max(n + 1, FEWEST_SQUARES_ACROSS)) for n in self.reach(position))

        def square(x: int, y: int) -> Square:
            label = self.piece if (x, y) == position[:2] else ""
            return Square(f"{x},{y}", label, "plain" if (x + y) % 2 else "dark")

        return GridBoard(
            tuple(tuple(square(x, y) for x in columns) for y in reversed(rows)),
            row_names=tuple(map(str, reversed(rows))),
            column_names=tuple(map(str, columns)),
        )

    def taps(self, position: Heaps, option: Heaps) -> tuple[str, ...]:
        if not self._is_drawn(position):
            return super().taps(position[:2], option[:2])
        return () if option[:2] == position[:2] else (f"{option[0]},{option[1]}",)

    def describe(self, position: Heaps, option: Heaps) -> Message:
        first, second = position[0] - option[0], position[1] - option[1]
        if second < 0:
            return say(
                "take {amount} from heap 1 and add {added} to heap 2", amount=first, added=-second
            )
        if first == second:
            return say("take {amount} from both heaps", amount=first)
        if first and second:
            return say(
                "take {first} from heap 1 and {second} from heap 2", first=first, second=second
            )
        return super().describe(position[:2], option[:2])

    def why_over(self, position: Heaps) -> Message:
        if not any(position[:2]):
            return say("Both heaps are empty.")
        return say("Every move would take more than a heap has left.")

    def move_prompt(self, position: Heaps) -> Message:
        return say("Type the two heaps that you want to leave: the column, then the row.")
