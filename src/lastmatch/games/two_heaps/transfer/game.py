"""Subtraction-transfer games: add one of a few vectors to two heaps (Danai and others 2026)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.heap_game import Heaps
from lastmatch.core.steps import Step, advise
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.verdict import Basis, Claim, Verdict, win_if
from lastmatch.games.bases.two_heaps import TwoHeaps, table_legend, value_table
from lastmatch.games.two_heaps.transfer.columns import Column, ValueColumns, Vector, columns_of

MOST_VECTORS = 30
LARGEST_STEP = 1000
STEPS_FOR_A_PERIOD = 50_000  # spent on any position, however small
MOST_SHOWN = 12

_VECTOR = re.compile(r"\(?\s*([-+]?\d{1,9})\s*[,;\s]\s*([-+]?\d{1,9})\s*\)?")


@dataclass(frozen=True)
class Transfer(TwoHeaps):
    """No heap may go below 0. Each vector lowers the first heap, or else only the second."""

    vectors: tuple[Vector, ...]

    @property
    def name(self) -> str:
        return ":".join(["transfer", *(f"{dx},{dy}" for dx, dy in self.vectors)])

    @property
    def columns(self) -> ValueColumns:
        """What is known of the game's table."""
        return columns_of(self.vectors, self.misere)

    def options(self, position: Heaps) -> Iterator[Heaps]:
        x, y = position
        return ((x + dx, y + dy) for dx, dy in self.vectors if x + dx >= 0 and y + dy >= 0)

    def _column(self, x: int, y: int, budget: Budget) -> Column | None:
        """Column x, unless finding it would cost more than a search from (x, y)."""
        columns = self.columns
        columns.extend(STEPS_FOR_A_PERIOD, budget)
        columns.extend((x + 1) * (x + y + 1), budget, until=x)
        return columns.column(x)

    def theorem(self, position: Heaps, budget: Budget) -> Claim | None:
        x, y = position
        column = self._column(x, y, budget)
        if column is None:
            return None
        across = self.columns.across
        small = (across.reduce(x) if across else x, column.repeat.reduce(y))
        return Claim(
            win_if(column[y] != 0),
            grundy=None if self.misere else column[y],
            basis=Basis.PERIOD,
            source=None
            if small == position
            else say("It plays like {position}.", position=self.format(small)),
        )

    def reach(self, position: Heaps) -> tuple[int, int]:
        return position[0], max(y for _, y in [position, *self.options(position)])

    def rules(self) -> Message:
        moves = [self.describe((0, 0), vector) for vector in self.vectors]
        return say(
            "On your turn, make one of these moves: {moves}. "
            "On the board, heap 1 is the column and heap 2 the row.",
            moves=moves,
        )

    def _start_scale(self) -> int:
        return max(1, max(abs(step) for vector in self.vectors for step in vector) // 2)

    def start(self) -> Heaps:
        return (9 * self._start_scale(), 7 * self._start_scale())

    def random_start(self, rng: Random) -> Heaps:
        scale = self._start_scale()
        return (rng.randint(6 * scale, 9 * scale), rng.randint(3 * scale, 7 * scale))

    def explain(self, position: Heaps, verdict: Verdict[Heaps]) -> Iterator[Step]:
        across = self.columns.across
        if across is None:
            return
        yield table_legend(self.misere)
        width, height = (min(MOST_SHOWN, r.preperiod + r.period) for r in (across, self.columns.up))
        shown = [column for x in range(width) if (column := self.columns.column(x))]
        yield value_table([[column[y] for column in shown] for y in range(height)])
        yield from self.periods()
        yield from advise(verdict)

    def periods(self) -> Iterator[Message]:
        """How the table repeats, as far as that is proved."""
        columns = self.columns
        if columns.across is None:
            yield say("No period was found. Columns checked: {count}.", count=len(columns))
            return
        for heap, repeat in enumerate((columns.across, columns.up), 1):
            yield say(
                "Once heap {heap} is {preperiod} or more, adding {period} to it changes nothing.",
                heap=heap,
                preperiod=repeat.preperiod,
                period=repeat.period,
            )


def read_vector(text: str) -> Vector:
    """A move such as `-1,1`, which must be sure to bring the end nearer."""
    match = _VECTOR.fullmatch(text.strip().replace("−", "-"))
    if match is None:
        raise UnreadableError(
            say("“{text}” is not a move. Write two numbers, such as -1,1.", text=excerpt(text))
        )
    vector = int(match[1]), int(match[2])
    if vector >= (0, 0):
        raise NotAllowedError(
            say(
                "With the move {text} the game need not end. Each move must lower the first heap, "
                "or leave it alone and lower the second.",
                text=excerpt(text),
            )
        )
    if max(map(abs, vector)) > LARGEST_STEP:
        raise NotAllowedError(say("A move can change a heap by at most {most}.", most=LARGEST_STEP))
    return vector


def transfer(vectors: str) -> Transfer:
    """The game `transfer:DX,DY:DX,DY...`."""
    moves = tuple(dict.fromkeys(map(read_vector, vectors.split(":"))))
    if len(moves) > MOST_VECTORS:
        raise NotAllowedError(say("A game can have at most {most} moves.", most=MOST_VECTORS))
    return Transfer(moves)
