"""Bouton's rule on any list of heap values, and its picture as columns of 1s, 2s and 4s."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import xor

from lastmatch.core.heap_game import replaced
from lastmatch.core.steps import Cell, Step, Table, advise
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Claim, P, Verdict, win_if

MOST_ROWS = 16
MOST_COLUMNS = 12


def nim_sum(values: Sequence[int]) -> int:
    """The total of the columns that hold an odd count."""
    return reduce(xor, values, 0)


def is_lost(values: Sequence[int], misere: bool) -> bool:
    """All columns are even; but in misère play, an odd count of ones once nothing is larger."""
    return nim_sum(values) == int(misere and max(values) <= 1)


def nim_claim(
    values: Sequence[int], misere: bool, source: Message, length: int | None = None
) -> Claim:
    """What is known of a position that plays like Nim heaps of these values."""
    grundy = None if misere else nim_sum(values)
    return Claim(win_if(not is_lost(values, misere)), grundy, length, source=source)


def targets(values: Sequence[int], misere: bool) -> Iterator[int]:
    """For each heap, the one value that it could have for the position to be lost."""
    total = nim_sum(values)
    large = sum(value > 1 for value in values)
    for value in values:
        others_are_small = large == (value > 1)
        yield total ^ value ^ (misere and others_are_small)


def odd_columns(values: Sequence[int]) -> list[int]:
    """The columns, largest first, that hold an odd count."""
    total = nim_sum(values)
    return [1 << bit for bit in reversed(range(total.bit_length())) if total >> bit & 1]


def fits_a_table(values: Sequence[int]) -> bool:
    """Whether `column_table` is small enough to read."""
    return len(values) <= MOST_ROWS and max(values).bit_length() <= MOST_COLUMNS


def column_table(values: Sequence[int], heading: Message) -> Table:
    """Each value as a sum of 1, 2, 4, ..., with the odd columns marked."""
    columns = [1 << bit for bit in reversed(range(max(*values, 1).bit_length()))]
    odd = odd_columns(values)
    rows = tuple(
        (number, value, *(column if value & column else "·" for column in columns))
        for number, value in enumerate(values, 1)
    )
    parities: list[Cell] = [say("odd") if column in odd else say("even") for column in columns]
    return Table(
        header=(say("Heap"), heading, *(say("{column}s", column=column) for column in columns)),
        rows=rows,
        footer=("", "", *parities),
        marked=tuple(index for index, column in enumerate(columns, 2) if column in odd),
    )


def explain_columns(
    values: Sequence[int], change: tuple[int, int] | None, misere: bool, heading: Message
) -> Iterator[Step]:
    """Why these values win or lose as Nim heaps. `change` is the winning (index, new value)."""
    left = replaced(tuple(values), *change) if change else values
    if misere and max(left) <= 1:
        yield from _explain_misere_end(values, change)
        return
    yield say(
        "Split each number into 1s, 2s, 4s, 8s and so on, largest first, using each at most once. "
        "Then count down each column: is the count odd or even?"
    )
    yield from _show(values, heading)
    yield say(
        "The secret is to leave every column even. The other player must then make some column "
        "odd, you can always make them all even again, and so on to the end."
    )
    if change is None:
        yield say("Every column is even now, so whatever you do makes one of them odd.")
    else:
        yield from _explain_change(values, *change, heading)
    if misere:
        yield say(
            "The last match loses, so there is one twist. When your move would leave nothing "
            "larger than 1, leave an odd number of 1s instead."
        )


def _show(values: Sequence[int], heading: Message) -> Iterator[Step]:
    if fits_a_table(values):
        yield column_table(values, heading)
    else:
        yield say(
            "The table is too large to draw. Its odd columns add up to {total}.",
            total=nim_sum(values),
        )


def _explain_change(
    values: Sequence[int], index: int, new: int, heading: Message
) -> Iterator[Step]:
    if new < values[index]:
        yield say(
            "Find the largest odd column, the {column}s, and pick a heap that has a piece in it.",
            column=1 << nim_sum(values).bit_length() - 1,
        )
    yield say(
        "Look at heap {heap}. Switch each odd column there: remove the piece if the heap has it, "
        "and add it if not. That turns {old} into {new}, and every column becomes even.",
        heap=index + 1,
        old=values[index],
        new=new,
    )
    after = replaced(tuple(values), index, new)
    if fits_a_table(after) and any(after):
        yield column_table(after, heading)


def _explain_misere_end(values: Sequence[int], change: tuple[int, int] | None) -> Iterator[Step]:
    yield say(
        "When nothing is larger than 1, the players use up the 1s in turn. The last match loses, "
        "so you want to leave an odd number of 1s."
    )
    if change is None:
        yield say("The number of 1s is {ones} now, which is odd.", ones=sum(values))
        return
    index, new = change
    yield say(
        "At heap {heap}, turn {old} into {new}. Then the number of 1s is {ones}, which is odd.",
        heap=index + 1,
        old=values[index],
        new=new,
        ones=sum(values) - values[index] + new,
    )


def explain_values(
    values: Sequence[int], verdict: Verdict[P], moved: Callable[[P], int]
) -> Iterator[Step]:
    """Why Nim heaps of these values win or lose. `moved` says which of them an option changes."""
    total = nim_sum(values)
    # A move that raises a value can win too, but Nim's rule leads to one that lowers it.
    lowering = {index for index, value in enumerate(values) if value ^ total < value}
    best = next((move for move in verdict.winning_moves if moved(move.to) in lowering), None)
    if len(values) == 1:
        yield say(
            "Alone, a value of 0 loses: no move keeps it at 0. Any other value wins, because some "
            "move leads to 0."
        )
    yield say(
        "Values above 0 all win alone, but they differ side by side. Values 1 and 1 together lose, "
        "since the other player answers in the other heap. Values 1 and 2 win: turn the 2 into a 1."
    )
    if len(values) > 1 and (best or not total):
        yield say("So now play Nim with the values.")
        change = (moved(best.to), values[moved(best.to)] ^ total) if best else None
        yield from explain_columns(values, change, False, say("Value"))
    yield from advise(verdict, best)


def why_values_lose(values: Sequence[int]) -> Message:
    """One sentence on why Nim heaps of these values are lost."""
    if len(values) == 1:
        return say("That leaves the value 0, and every move from there changes it.")
    return say(
        "That leaves the values {values}, which lose at Nim: every column is even.",
        values=[*values[:MOST_ROWS], *"…" * (len(values) > MOST_ROWS)],
    )
