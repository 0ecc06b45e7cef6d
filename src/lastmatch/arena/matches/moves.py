"""Taking in a move: new, repeated, stale or illegal."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from lastmatch.arena.errors import ConflictError, IllegalMoveError
from lastmatch.arena.matches.match import Match
from lastmatch.arena.matches.referee import Attempt, Ruling, is_instant, judge
from lastmatch.core.text.messages import say

SHORT = 20


class SentMove(NamedTuple):
    """A move for a ply. With `undos`, one that was sent before an undo is known to be stale."""

    ply: int
    to: str
    thought_ms: int | None = None
    undos: int | None = None


class RulingNeededError(Exception):
    """Judging this could take long, so it must be done outside the transaction."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt


def take(
    match: Match,
    player: str,
    move: SentMove,
    rulings: Mapping[Attempt, Ruling],
    arrived: int,
    now: int,
) -> None:
    """Make the move, or do nothing if it has been made already, or refuse it."""
    seat = match.seat_of(player)
    own_ply = move.ply % 2 == seat
    current = move.undos in (None, match.undos)
    if own_ply and current and 0 <= move.ply < match.ply:
        made = match.positions[move.ply + 1]
        if move.to == made or _ruling(match, move, rulings).position == made:
            return
    match.check_playing()
    if move.ply != match.ply or not current:
        raise ConflictError(
            say("That move was for another position. The game goes on from this one.")
        )
    if not own_ply:
        raise ConflictError(say("It is not your turn."))
    ruling = _ruling(match, move, rulings)
    if ruling.objection:
        raise IllegalMoveError(ruling.objection)
    match.move(ruling, arrived, move.thought_ms, now)


def _ruling(match: Match, move: SentMove, rulings: Mapping[Attempt, Ruling]) -> Ruling:
    attempt = Attempt(match.game, match.misere, match.positions[move.ply], move.to)
    if len(attempt.to) <= len(attempt.before) <= SHORT and (ruling := _recall(attempt)):
        return ruling
    if is_instant(attempt.game, attempt.before):
        return judge(attempt)
    if attempt not in rulings:
        raise RulingNeededError(attempt)
    return rulings[attempt]


# Rated games keep meeting the same few moves.
@lru_cache(maxsize=8192)
def _recall(attempt: Attempt) -> Ruling | None:
    return judge(attempt) if is_instant(attempt.game, attempt.before) else None
