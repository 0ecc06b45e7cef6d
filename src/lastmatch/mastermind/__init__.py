"""Mastermind and Bulls and Cows: scoring, hints, strategies and a coach."""

from typing import TYPE_CHECKING

from lastmatch.core.lazy import lazy_names

if TYPE_CHECKING:
    from lastmatch.mastermind.advice.assistant import Hint, hint, remaining, score
    from lastmatch.mastermind.advice.coaching import Coaching, ContradictionError, coach
    from lastmatch.mastermind.improving import improve
    from lastmatch.mastermind.improving.checker import TreeCheck, check_tree
    from lastmatch.mastermind.improving.improvement import Improvement
    from lastmatch.mastermind.rules.board import Board, Reply, Row
    from lastmatch.mastermind.solving.strategies import TooFewGuessesError, strategy
    from lastmatch.mastermind.solving.tree import Tree
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "advice.assistant": "Hint hint remaining score",
            "advice.coaching": "Coaching ContradictionError coach",
            "improving": "improve",
            "improving.checker": "TreeCheck check_tree",
            "improving.improvement": "Improvement",
            "rules.board": "Board Reply Row",
            "solving.strategies": "TooFewGuessesError strategy",
            "solving.tree": "Tree",
        },
    )

__all__ = [
    "Board",
    "Coaching",
    "ContradictionError",
    "Hint",
    "Improvement",
    "Reply",
    "Row",
    "TooFewGuessesError",
    "Tree",
    "TreeCheck",
    "check_tree",
    "coach",
    "hint",
    "improve",
    "remaining",
    "score",
    "strategy",
]
