"""The bounded search, which holds a whole strategy and improves it for as long as it is let."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from lastmatch.core.budget import Budget, as_budget
from lastmatch.mastermind.rules.board import CLASSIC, Board
from lastmatch.mastermind.rules.notation import read_code
from lastmatch.mastermind.solving.strategies import check_limit

if TYPE_CHECKING:
    from lastmatch.mastermind.improving.improvement import Improvement

SECONDS = 60.0


def improve(
    board: Board = CLASSIC,
    *,
    first: str | None = None,
    consistent: bool = False,
    max_guesses: int | None = None,
    budget: Budget | float = SECONDS,
    workers: int | None = None,
    scheduler: str | None = None,
    checkpoint: str | Path | bool = False,
) -> Improvement:
    """The best tree that is found within the budget.

    With a `checkpoint`, a file or True for one in your cache folder, a later call resumes.
    """
    from lastmatch.core.cluster.connection import check_workers
    from lastmatch.mastermind.improving.rules import Rules
    from lastmatch.mastermind.improving.running import run_search

    first = None if first is None else read_code(board, first, secret=consistent)
    check_limit(max_guesses)
    check_workers(workers)
    rules = Rules(board, consistent, max_guesses, first)
    return run_search(rules, as_budget(budget), workers, scheduler, checkpoint)
