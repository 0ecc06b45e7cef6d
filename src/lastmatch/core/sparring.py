"""A game against a bot, in any face: where it starts, and what its review tells the player."""

from __future__ import annotations

from random import Random

from lastmatch.core.bots import fair_start
from lastmatch.core.messages import Message, say
from lastmatch.core.review import Review, mover
from lastmatch.core.solver import Solver
from lastmatch.core.verdict import Outcome, P


def opening(solver: Solver[P], rng: Random | None, fair: bool) -> tuple[P, Message | None]:
    """The usual start, or with `rng` a random one. The first player can win a `fair` start.

    The message is for a player who expects the usual start and does not get it.
    """
    game = solver.game
    if not fair:
        return game.random_start(rng) if rng else game.start(), None
    start = fair_start(solver, rng)
    if rng or start == game.start():
        return start, None
    words = game.in_words(start)
    if words is None:
        return start, say("This game has a different start, so that you can win it.")
    return start, say("This game starts from {position}, so that you can win it.", position=words)


def summary_for(player: int | None, review: Review[P]) -> Message:
    """How the game went, said to the first player (1), the second (2) or an onlooker (None)."""
    if player is None or review.unjudged or review.forfeited:
        return review.summary
    own = [mistake for mistake in review.mistakes if mover(mistake.ply) == player]
    if review.loser == player:
        if review.lost_at is None:
            return say("You never had a winning move in this game, so you made no mistake.")
        return say("You lost the game at move {ply}.", ply=review.lost_at)
    threw_a_win = [mistake.ply for mistake in own if mistake.threw is Outcome.WIN]
    if threw_a_win and review.loser is None:
        return say("You threw a win away at move {ply}, so it is a draw.", ply=threw_a_win[-1])
    if threw_a_win:
        return say("You threw a win away, but your opponent gave it back.")
    if own:
        return say("You threw a draw away, but your opponent let you off.")
    if review.loser is None:
        return review.summary
    return say("You never threw a win away. Well played!")
