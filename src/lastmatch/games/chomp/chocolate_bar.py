"""What Chomp and Diet Chomp share: a bar of chocolate, as its rows from the bottom up."""

import re
from abc import abstractmethod
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from random import Random

from lastmatch.core.boards.basic import Board, HeapsBoard
from lastmatch.core.boards.grids import MOST_SQUARES_ACROSS, GridBoard, Square, bite
from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.heap_game import HeapGame, Heaps
from lastmatch.core.text.messages import Message, say
from lastmatch.core.text.numbers import clean, read_number
from lastmatch.core.text.phrases import read_phrase

MOST_ROWS = 1000

_RECTANGLE = re.compile(r"(\d+)\s*[x×*х]\s*(\d+)", re.IGNORECASE)
_ROW_FIRST = "(eat )?(from )?(row )?# (column )?# "
_COLUMN_FIRST = "(eat )?(from )?column # (row )?# "


def bitten(rows: Heaps, row: int, column: int) -> Heaps:
    """The bar without that square and all above it and to its right. Both count from 0."""
    return (*rows[:row], *(min(length, column) for length in rows[row:]))


def bitten_square(rows: Heaps, option: Heaps) -> tuple[int, int]:
    """The row and column of the square that a move bit. Eaten rows may be left out."""
    pairs = enumerate(zip_longest(rows, option, fillvalue=0))
    return next((row, after) for row, (before, after) in pairs if before != after)


def whole_rows(rows: Heaps) -> Heaps:
    """The rows that are not yet eaten."""
    return rows[: len(rows) - rows.count(0)]


def _check_height(height: int) -> int:
    if not 1 <= height <= MOST_ROWS:
        raise NotAllowedError(say("A bar can have from 1 to {most} rows.", most=MOST_ROWS))
    return height


@dataclass(frozen=True)
class ChocolateBar(HeapGame):
    """Eat a square with all above it and to its right. In misère play the corner is poisoned."""

    @abstractmethod
    def appetite(self, rows: Heaps) -> int:
        """The most squares that one move may eat."""

    def parse(self, text: str) -> Heaps:
        if rectangle := _RECTANGLE.fullmatch(clean(text)):
            height, width = map(read_number, rectangle.groups())
            return (width,) * _check_height(height)
        return super().parse(text)

    def check(self, heaps: Heaps) -> Heaps:
        _check_height(len(heaps))
        for lower, upper in pairwise(heaps):
            if lower < upper:
                raise NotAllowedError(
                    say(
                        "The rows must be in falling order, but {left} stands before {right}.",
                        left=lower,
                        right=upper,
                    )
                )
        return heaps

    def options(self, position: Heaps) -> Iterator[Heaps]:
        appetite = self.appetite(position)
        least_left = sum(position) - appetite
        for row in reversed(range(len(position))):
            if row + appetite < len(position) and position[row + appetite] == position[row]:
                continue  # even its last column is too tall
            for column in reversed(range(position[row])):
                option = bitten(position, row, column)
                if sum(option) < least_left:
                    break
                yield option

    def allows(self, position: Heaps, option: Heaps, budget: Budget) -> bool:
        left = whole_rows(option)
        return (
            len(left) <= len(position)
            and 0 < sum(position) - sum(left) <= self.appetite(position)
            and left == whole_rows(bitten(position, *bitten_square(position, left)))
        )

    def canonical(self, position: Heaps) -> Hashable:
        return whole_rows(position)

    def stall(self, position: Heaps) -> Heaps:
        return next(self.options(position))

    def goal(self) -> Message:
        if self.misere:
            return say("The corner square is poisoned: whoever eats it loses.")
        return say("Whoever eats the last square wins.")

    def in_words(self, position: Heaps) -> None:
        return None

    def why_over(self, position: Heaps) -> Message:
        if self.misere:
            return say("The poisoned square has been eaten.")
        return say("The last square has been eaten.")

    def describe(self, position: Heaps, option: Heaps) -> Message:
        row, column = bitten_square(position, option)
        return say("eat from row {row}, column {column}", row=row + 1, column=column + 1)

    def _is_drawn(self, rows: Heaps) -> bool:
        return max(len(rows), rows[0]) <= MOST_SQUARES_ACROSS

    def board(self, position: Heaps) -> Board:
        if not self._is_drawn(position):
            return HeapsBoard(position)
        top_down = range(len(position))[::-1]
        return GridBoard(
            tuple(tuple(self._square(row, c) for c in range(position[row])) for row in top_down),
            row_names=tuple(str(row + 1) for row in top_down),
            column_names=tuple(str(column + 1) for column in range(position[0])),
        )

    def _square(self, row: int, column: int) -> Square:
        if self.misere and row == column == 0:
            return Square(bite(row, column), "☠", "poison")
        return Square(bite(row, column), colour="chocolate")

    def taps(self, position: Heaps, option: Heaps) -> tuple[str, ...]:
        cell = bite if self._is_drawn(position) else HeapsBoard.cell
        return (cell(*bitten_square(position, option)),)

    def move_prompt(self, position: Heaps) -> Message:
        return say("Type the row and the column of a square, such as “2 3”.")

    def parse_move(self, position: Heaps, text: str) -> Heaps:
        match read_phrase(text, _ROW_FIRST, _COLUMN_FIRST):
            case (0, (row, column)) | (1, (column, row)):
                pass
            case _:
                raise UnreadableError(self.move_prompt(position))
        if not (1 <= row <= len(position) and 1 <= column <= position[row - 1]):
            raise NotAllowedError(
                say("There is no square in row {row}, column {column}.", row=row, column=column)
            )
        return bitten(position, row - 1, column - 1)

    def random_start(self, rng: Random) -> Heaps:
        return (rng.randint(4, 7),) * rng.randint(2, 4)
