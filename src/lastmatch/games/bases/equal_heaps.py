"""The end of an explanation, once each part of a position has been turned into a Nim heap."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from lastmatch.core.steps import Step
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import P, Verdict
from lastmatch.games.bases.nim_sum import MOST_ROWS, explain_columns, nim_sum
from lastmatch.games.bases.winning_moves import advise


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
