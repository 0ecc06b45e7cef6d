"""What the servers on one database know of each other: who is at work, and who has been slow."""

from collections.abc import Collection
from dataclasses import dataclass

from pydantic_core import from_json, to_json
from sqlalchemy import bindparam, delete, insert, select, update

from lastmatch.arena.matches.match import EXCUSED_AFTER_OUTAGE_MS
from lastmatch.arena.serving.outages import OUTAGE_MS
from lastmatch.arena.serving.pulse import overlap
from lastmatch.arena.storage.database import Transaction
from lastmatch.arena.storage.prepared import Prepared
from lastmatch.arena.storage.schema import notices, rates, servers

FORGOTTEN_AFTER_MS = 300_000

_REPORT = Prepared(update(servers).where(servers.c.id == bindparam("server")))
_ALL = Prepared(select(servers))
_AT_WORK = Prepared(select(servers.c.id).where(servers.c.heard_until > bindparam("since")))


@dataclass(frozen=True)
class Company:
    """`is_newcomer` if the others did not know of this server, or had given it up."""

    others: int
    is_newcomer: bool


def report(tx: Transaction, heard_until: int) -> Company:
    """Say that this server has dealt with every move that reached it before a moment."""
    news = {"heard_until": heard_until, "stalls": to_json(tx.stalls).decode()}
    if is_newcomer := not tx.count(_REPORT, server=tx.server, **news):
        tx.execute(insert(servers), {"id": tx.server, **news})
    at_work = tx.rows(_AT_WORK, since=tx.now - OUTAGE_MS)
    return Company(sum(server != tx.server for (server,) in at_work), is_newcomer)


def tidy(tx: Transaction) -> None:
    """Forget the servers that have long been silent, and the limits that have worn off."""
    tx.execute(delete(servers).where(servers.c.heard_until < tx.now - FORGOTTEN_AFTER_MS))
    tx.execute(delete(notices).where(notices.c.server.not_in(select(servers.c.id))))
    tx.execute(delete(rates).where(rates.c.full_at < tx.now))


def held_up(
    tx: Transaction, among: Collection[str] | None, since: int, until: int, least_silence_ms: float
) -> int:
    """The longest that this server, or one of these or of all others, held a move up in a time.

    A long enough silence counts too, since a move may be waiting there. That of a server that has
    died counts for as long as its players need to reach another.
    """
    longest = overlap(tx.stalls, since, until)
    for server, heard_until, stalls in tx.rows(_ALL):
        if server != tx.server and (among is None or server in among):
            silence = until - heard_until
            slow = [(start, min(end, heard_until)) for start, end in from_json(stalls)]
            if silence > least_silence_ms:
                slow.append((heard_until, heard_until + EXCUSED_AFTER_OUTAGE_MS))
            longest = max(longest, overlap(slow, since, until))
    return longest
