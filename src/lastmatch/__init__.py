"""How to always win at 21, Nim and their relatives: the move, the reason, and practice."""

from typing import TYPE_CHECKING

from lastmatch.core.lazy import lazy_names

if TYPE_CHECKING:
    from lastmatch.api import bot, explain, game, losing_positions, review, solve
    from lastmatch.core.boards.basic import Board, HeapsBoard, RowBoard, TextBoard
    from lastmatch.core.boards.graph import Edge, GraphBoard, Vertex
    from lastmatch.core.boards.grids import GridBoard, Square
    from lastmatch.core.budget import Budget
    from lastmatch.core.errors import InputError, NotAllowedError, OutOfBudgetError, UnreadableError
    from lastmatch.core.explanation import Explanation
    from lastmatch.core.game import Game
    from lastmatch.core.heap_game import HeapGame
    from lastmatch.core.play.bots import Bot
    from lastmatch.core.play.review import Mistake, Review
    from lastmatch.core.presentation import Presentation, Preset
    from lastmatch.core.rules import Rules
    from lastmatch.core.scores import ScoringGame, scoring
    from lastmatch.core.steps import Advice, Step, Strip, StripCell, Table
    from lastmatch.core.text.messages import Message, say
    from lastmatch.core.theory import Theory
    from lastmatch.core.verdict import Basis, Claim, Move, Outcome, Verdict
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "api": "bot explain game losing_positions review solve",
            "core.boards.basic": "Board HeapsBoard RowBoard TextBoard",
            "core.boards.graph": "Edge GraphBoard Vertex",
            "core.boards.grids": "GridBoard Square",
            "core.budget": "Budget",
            "core.errors": "InputError NotAllowedError OutOfBudgetError UnreadableError",
            "core.explanation": "Explanation",
            "core.game": "Game",
            "core.heap_game": "HeapGame",
            "core.play.bots": "Bot",
            "core.play.review": "Mistake Review",
            "core.presentation": "Presentation Preset",
            "core.rules": "Rules",
            "core.scores": "ScoringGame scoring",
            "core.steps": "Advice Step Strip StripCell Table",
            "core.text.messages": "Message say",
            "core.theory": "Theory",
            "core.verdict": "Basis Claim Move Outcome Verdict",
        },
    )

__version__ = "0.1.0"

__all__ = [
    "Advice",
    "Basis",
    "Board",
    "Bot",
    "Budget",
    "Claim",
    "Edge",
    "Explanation",
    "Game",
    "GraphBoard",
    "GridBoard",
    "HeapGame",
    "HeapsBoard",
    "InputError",
    "Message",
    "Mistake",
    "Move",
    "NotAllowedError",
    "OutOfBudgetError",
    "Outcome",
    "Presentation",
    "Preset",
    "Review",
    "RowBoard",
    "Rules",
    "ScoringGame",
    "Square",
    "Step",
    "Strip",
    "StripCell",
    "Table",
    "TextBoard",
    "Theory",
    "UnreadableError",
    "Verdict",
    "Vertex",
    "bot",
    "explain",
    "game",
    "losing_positions",
    "review",
    "say",
    "scoring",
    "solve",
]
