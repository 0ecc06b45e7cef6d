"""Chomp: eat any square with all above it and to its right, but not the poisoned corner."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from lastmatch.core.budget import Budget
from lastmatch.core.heap_game import Heaps
from lastmatch.core.steps import Step, advise
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Claim, Outcome, Verdict, win_if
from lastmatch.games.chomp.chocolate_bar import ChocolateBar, bitten, whole_rows


class BarShape(Enum):
    """The bars whose outcome is known without search."""

    ARMS = auto()  # one row and one column
    TWO_ROWS = auto()
    TWO_COLUMNS = auto()
    SQUARE = auto()
    RECTANGLE = auto()


def shape_of(rows: Heaps) -> BarShape | None:
    """The first shape that fits a bar with no empty row."""
    if len(rows) < 2 or rows[1] == 1:
        return BarShape.ARMS
    if len(rows) == 2:
        return BarShape.TWO_ROWS
    if rows[0] == 2:
        return BarShape.TWO_COLUMNS
    if rows[0] == rows[-1]:
        return BarShape.SQUARE if len(rows) == rows[0] else BarShape.RECTANGLE
    return None


def winning_square(rows: Heaps, shape: BarShape) -> tuple[int, int] | None:
    """The one square to bite, or None in a lost position. Not for a rectangle."""
    if shape is BarShape.ARMS:
        width, height = rows[0], len(rows)
        return None if width == height else (0, height) if width > height else (width, 0)
    if shape is BarShape.TWO_ROWS:
        return _leave_one_step(*rows)
    if shape is BarShape.TWO_COLUMNS:
        turned = _leave_one_step(len(rows), rows.count(2))
        return turned and (turned[1], turned[0])
    return (1, 1)


def _leave_one_step(long: int, short: int) -> tuple[int, int] | None:
    return None if long == short + 1 else (1, short - 1) if long == short else (0, short + 1)


@dataclass(frozen=True)
class Chomp(ChocolateBar):
    """Always misère play: were the corner good to eat, the first move would eat the whole bar."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "misere", True)

    def appetite(self, rows: Heaps) -> int:
        return sum(rows)

    def theorem(self, position: Heaps, budget: Budget) -> Claim | None:
        rows = whole_rows(position)
        shape = shape_of(rows)
        if not rows or shape is None:
            return None
        if shape is BarShape.RECTANGLE:
            return Claim(Outcome.WIN, source=say("The first player can steal any strategy."))
        wins = winning_square(rows, shape) is not None
        return Claim(win_if(wins), source=say("A bar of this shape has a known strategy."))

    def winning_options(self, position: Heaps, budget: Budget) -> list[Heaps] | None:
        rows = whole_rows(position)
        shape = shape_of(rows)
        if shape is None or shape is BarShape.RECTANGLE:
            return None
        square = winning_square(rows, shape)
        return [bitten(position, *square)] if square else []

    def rules(self) -> Message:
        return say("On your turn, eat a square together with all above it and to its right.")

    def start(self) -> Heaps:
        return (6, 6, 6, 6)

    def explain(self, position: Heaps, verdict: Verdict[Heaps]) -> Iterator[Step] | None:
        shape = shape_of(whole_rows(position))
        return shape and _explain(shape, verdict)


def _explain(shape: BarShape, verdict: Verdict[Heaps]) -> Iterator[Step]:
    if shape is BarShape.RECTANGLE:
        yield say(
            "The first player wins any whole bar. If eating only the far corner loses, the other "
            "player has a winning reply; but that reply could have been your own first move. "
            "This does not say which move wins: only a search can find it."
        )
    elif shape in (BarShape.ARMS, BarShape.SQUARE):
        yield say(
            "The secret is to leave one row and one column of the same length. "
            "Whatever the other player eats from one, you eat from the other."
        )
    else:
        yield say(
            "Only two lines of squares are left. The secret is to leave the poisoned line just one "
            "square longer than the other. Any move spoils that, and you can always restore it."
        )
    yield from advise(verdict)
