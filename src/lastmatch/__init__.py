"""How to always win at 21, Nim and their relatives: the move, the reason, and practice."""

from lastmatch.api import bot, explain, game, review, solve
from lastmatch.core.budget import Budget
from lastmatch.core.errors import InputError, NotAllowedError, OutOfBudgetError, UnreadableError
from lastmatch.core.explanation import Explanation
from lastmatch.core.game import Game
from lastmatch.core.heap_game import HeapGame
from lastmatch.core.play.bots import Bot
from lastmatch.core.play.review import Mistake, Review
from lastmatch.core.text.messages import say
from lastmatch.core.verdict import Basis, Claim, Move, Outcome, Verdict

__version__ = "0.1.0"

__all__ = [
    "Basis",
    "Bot",
    "Budget",
    "Claim",
    "Explanation",
    "Game",
    "HeapGame",
    "InputError",
    "Mistake",
    "Move",
    "NotAllowedError",
    "OutOfBudgetError",
    "Outcome",
    "Review",
    "UnreadableError",
    "Verdict",
    "bot",
    "explain",
    "game",
    "review",
    "say",
    "solve",
]
