"""Help during a game: a hint, and the judgement of a second try."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic

from lastmatch.core.explanation import headline
from lastmatch.core.messages import Message, say
from lastmatch.core.review import drawing_moves, punishment
from lastmatch.core.solver import Solver
from lastmatch.core.verdict import Basis, Move, Outcome, P


@dataclass(frozen=True)
class Hint(Generic[P]):
    """What to tell a player, and the move that it points at, if one wins or draws."""

    message: Message
    move: Move[P] | None = None


def hint(solver: Solver[P], position: P) -> Hint[P]:
    """A winning move with its reason, or the plain truth that there is none."""
    game, claim = solver.game, solver.judge(position)
    if claim.outcome is Outcome.DRAW and claim.basis is not Basis.CONJECTURE:
        for draw in drawing_moves(solver, position)[0]:
            words = say("No move wins, but this keeps the draw: {move}.", move=draw.message)
            return Hint(words, draw)
    move = solver.winning_move(position, claim)
    if move is None:
        if claim.outcome is Outcome.LOSS and claim.basis is not Basis.CONJECTURE:
            return Hint(say("No move wins from here. Make a small one, and wait for a slip."))
        return Hint(headline(claim.outcome, claim.basis))
    if claim.basis is Basis.CONJECTURE:
        return Hint(
            say("This probably wins, but it is not proved: {move}.", move=move.message), move
        )
    if game.is_over(move.to):
        return Hint(say("You can win at once: {move}.", move=move.message), move)
    return Hint(say("Hint: {move}. {why}", move=move.message, why=game.why_lost(move.to)), move)


def judge_attempt(solver: Solver[P], position: P, option: P) -> tuple[bool, Message]:
    """Whether a legal move is right, and why: any that wins, or that draws where none wins."""
    game = solver.game
    game.check_move(position, option, solver.budget)
    claim = solver.judge(option)
    if claim.outcome is Outcome.UNKNOWN or claim.basis is Basis.CONJECTURE:
        return False, say("That move could not be judged for certain.")
    if claim.outcome is Outcome.DRAW:
        if solver.judge(position).outcome is Outcome.DRAW:
            return True, say("Yes, that move keeps the draw.")
        return False, punishment(solver, option)
    if claim.outcome is Outcome.WIN:
        return False, say("Not that one. {why}", why=punishment(solver, option))
    why = "" if game.is_over(option) else game.why_lost(option)
    return True, say("Yes, that move wins! {why}", why=why)
