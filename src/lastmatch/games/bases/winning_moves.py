"""How a list of winning moves ends early, and how an explanation ends."""

from __future__ import annotations

from collections.abc import Iterator

from lastmatch.core.errors import OutOfBudgetError
from lastmatch.core.steps import Advice, Step
from lastmatch.core.text.messages import say
from lastmatch.core.verdict import Move, Outcome, P, Verdict


def too_many_to_list() -> OutOfBudgetError:
    """What ends a list of winning moves that may not be complete."""
    return OutOfBudgetError(say("There may be more winning moves than are listed."))


def advise(verdict: Verdict[P], explained: Move[P] | None = None) -> Iterator[Step]:
    """The winning move that was explained, or else the first; or that no move helps."""
    for move in [explained] if explained else verdict.winning_moves[:1]:
        yield Advice(move.message, move.notation)
    if verdict.outcome is Outcome.LOSS:
        yield say("No move helps. Make the game last, and wait for a slip.")
