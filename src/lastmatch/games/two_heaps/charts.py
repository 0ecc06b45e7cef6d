"""The table of a game on two heaps."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, OutOfBudgetError
from lastmatch.core.game import Game, search_of
from lastmatch.core.repeats import Repeat
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Json, Outcome
from lastmatch.games.two_heaps.transfer.columns import MOST_STEPS
from lastmatch.games.two_heaps.transfer.game import Transfer
from lastmatch.games.two_heaps.wythoff import Wythoff
from lastmatch.games.two_heaps.wythoff_pass.game import WythoffPass

LARGEST_HEAP = 500

Rows = list[list[int]]


def zeros(rows: Rows) -> list[tuple[int, int]]:
    """The lost positions (x, y) of a table."""
    return sorted((x, y) for y, row in enumerate(rows) for x, value in enumerate(row) if not value)


@dataclass(frozen=True)
class ValueChart:
    """`values[y][x]` is the Grundy value of (x, y); in misère play, 1 for a win and 0 for a loss.

    A game with a pass has both tables. A transfer game has its periods, where they are proved.
    """

    game: str
    misere: bool
    values: Rows
    without_pass: Rows | None = None
    horizontal: Repeat | None = None
    vertical: Repeat | None = None
    notes: tuple[Message, ...] = ()

    def to_json(self) -> Json:
        """The chart as the command line gives it."""
        return {
            "game": self.game,
            "misere": self.misere,
            "values": self.values,
            "losing": zeros(self.values),
            "losing_without_pass": self.without_pass and zeros(self.without_pass),
            "horizontal": self.horizontal and asdict(self.horizontal),
            "vertical": self.vertical and asdict(self.vertical),
        }


def chart(game: Game[Any], last: int, budget: Budget) -> ValueChart:
    """The table for heaps from 0 to `last`."""
    if not 0 <= last <= LARGEST_HEAP:
        raise NotAllowedError(say("A chart can go from 0 up to at most {most}.", most=LARGEST_HEAP))
    if isinstance(game, Transfer):
        return _transfer_chart(game, last, budget)
    if not isinstance(game, Wythoff):
        raise NotAllowedError(say("A chart is for wythoff, wythoff-pass and the transfer games."))
    plain = _queen_values(last, game.misere, None, budget)
    if not isinstance(game, WythoffPass):
        return ValueChart(game.name, game.misere, plain)
    return ValueChart(
        game.name, game.misere, _queen_values(last, game.misere, plain, budget), plain
    )


def _transfer_chart(game: Transfer, last: int, budget: Budget) -> ValueChart:
    search, heaps = search_of(game, budget), range(last + 1)

    def value(x: int, y: int) -> int:
        return int(search.outcome((x, y)) is Outcome.WIN) if game.misere else search.grundy((x, y))

    values = [[value(x, y) for x in heaps] for y in heaps]
    with suppress(OutOfBudgetError):
        game.columns.extend(MOST_STEPS, budget)
    across = game.columns.across
    up = game.columns.up if across else None
    return ValueChart(game.name, game.misere, values, None, across, up, tuple(game.periods()))


def _queen_values(last: int, misere: bool, after_pass: Rows | None, budget: Budget) -> Rows:
    """Each row, column and diagonal keeps the values seen on it so far, as the bits of a number."""
    seen: defaultdict[tuple[str, int], int] = defaultdict(int)
    rows: Rows = []
    for y in range(last + 1):
        budget.check()
        rows.append([])
        for x in range(last + 1):
            lines = (("row", y), ("column", x), ("diagonal", x - y))
            options = seen[lines[0]] | seen[lines[1]] | seen[lines[2]]
            if after_pass and options:
                options |= 1 << after_pass[y][x]
            least_missing = (~options & options + 1).bit_length() - 1
            rows[y].append(int(least_missing > 0 or not options) if misere else least_missing)
            for line in lines:
                seen[line] |= 1 << rows[y][x]
    return rows
