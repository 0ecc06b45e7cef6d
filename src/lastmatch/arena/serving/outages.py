"""Noticing that no server was at work, so that nobody loses a game for it."""

import logging
from collections.abc import Callable, Iterable

from sqlalchemy import select, update

from lastmatch.arena.matches import changes, match_rows
from lastmatch.arena.matches.clocks import Now
from lastmatch.arena.storage.database import Transaction
from lastmatch.arena.storage.schema import heartbeat

BEAT_MS = 1000
OUTAGE_MS = 5000

#: Mends games that are kept elsewhere. It is told when the silence began, and when it ended.
Mender = Callable[[Transaction, int, int], None]

log = logging.getLogger(__name__)


def beat(tx: Transaction, clock: Now, first: bool, menders: Iterable[Mender] = ()) -> int:
    """Record that a server is at work, and when.

    The games are mended after a silence, and by the `first`: one that starts with no other at work.
    """
    since: int = tx.execute(select(heartbeat.c.alive_at).with_for_update()).scalar_one()
    # Read after the lock is won, so that beats never go backwards.
    now = clock()
    tx.execute(update(heartbeat), {"alive_at": now})
    if first or now - since > OUTAGE_MS:
        live = match_rows.lock_live(tx)
        for match in live:
            changes.apply(tx, match, lambda match: match.recover(since, now))
        for mend in menders:
            mend(tx, since, now)
        if live:
            log.warning("games recovered", extra={"games": len(live), "silent_ms": now - since})
    return now
