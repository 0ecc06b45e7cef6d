"""The pictures for games that are won by making every round add up to the same number."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from lastmatch.core.steps import Cell, Strip, StripCell, Table
from lastmatch.core.text.messages import Message
from lastmatch.core.verdict import win_if

LONGEST_STRIP = 32
LONGEST_LIST = 8


def strip(
    left: int, limit: int, misere: bool, label: Callable[[int], int] = lambda left: left
) -> Strip:
    """Outcomes from the end of the game back to `left` matches. A long strip skips its middle."""
    size, last_lost = limit + 1, int(misere)
    if left <= LONGEST_STRIP:
        shown = set(range(1, left + 1))
    else:
        lost = [size + last_lost, 2 * size + last_lost, left - (left - last_lost) % size]
        near = {n for centre in (*lost, left) for n in range(centre - 1, centre + 2)}
        shown = {n for n in near.union(range(1, 10)) if 1 <= n <= left}
    cells: list[StripCell | None] = []
    for n in sorted(shown):
        if n > 1 and n - 1 not in shown:
            cells.append(None)
        cells.append(StripCell(label(n), win_if(n % size != last_lost), current=n == left))
    return Strip(tuple(cells))


def shortened(first: int, last: int, step: int) -> list[int | str]:
    """The numbers from `first` to `last`, with the middle of a long list left out."""
    count = (last - first) // step + 1
    if count <= LONGEST_LIST:
        return [first + step * index for index in range(count)]
    return [first, first + step, first + 2 * step, "…", last - step, last]


def replies(limit: int, theirs: Message, yours: Message) -> Table:
    """For each amount that the opponent takes, the amount that completes the round."""

    def rows() -> Iterator[tuple[Cell, Cell]]:
        for amount in shortened(1, limit, 1):
            yield amount, (limit + 1 - amount if isinstance(amount, int) else amount)

    return Table((theirs, yours), tuple(rows()))


def length(left: int, limit: int, misere: bool) -> int:
    """Two moves a round, one more to reach a whole round, and in misère play the last match."""
    if misere:
        return left and 1 + length(left - 1, limit, misere=False)
    rounds, spare = divmod(left, limit + 1)
    return 2 * rounds + bool(spare)
