"""The one way in which a stored match changes: lock it, act, settle what follows, save."""

from __future__ import annotations

import logging
from collections.abc import Callable

from lastmatch.arena.errors import RefusalError
from lastmatch.arena.matches import match_rows
from lastmatch.arena.matches.match import Kind, Match, Status
from lastmatch.arena.players import player_rows, ratings
from lastmatch.arena.storage.database import Transaction

Action = Callable[[Match], None]

log = logging.getLogger(__name__)


def change(
    tx: Transaction, code: str, action: Action | None, at: Callable[[Match], int]
) -> Match | RefusalError:
    """Act on a match, after ending it if its deadline had come at the moment that `at` gives.

    A refusal is returned and not raised, so that a loss on time that caused it is committed.
    """
    match = match_rows.load(tx, code, lock=True)
    refusal = None

    def act_in_time(match: Match) -> None:
        nonlocal refusal
        match.expire(at(match))
        try:
            if action:
                action(match)
        except RefusalError as error:
            refusal, error.match = error, match

    apply(tx, match, act_in_time)
    return refusal or match


def apply(tx: Transaction, match: Match, action: Action) -> None:
    """Act on a locked match, and store whatever changed. Its result and ratings are one write."""
    state, seated, was_live = match_rows.state_of(match), match.players, match.is_live
    action(match)
    if was_live and not match.is_live:
        _close(tx, match)
    if match_rows.state_of(match) != state:
        match_rows.save(tx, match, new_players=match.players != seated)


def _close(tx: Transaction, match: Match) -> None:
    log.debug("match ended", extra={"match": match.id, "reason": match.reason, "plies": match.ply})
    if match.kind is not Kind.QUEUE:
        return
    locked = player_rows.load_many(tx, match.players, lock=True)
    if match.rated and match.status is Status.FINISHED:
        ratings.record(tx, match, [locked[str(player)] for player in match.players])
    else:
        for player in locked:
            player_rows.change(tx, player, paired_match=None)
