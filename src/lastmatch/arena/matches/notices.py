"""Telling of a change in a match. Only the other servers that have a socket on it are told."""

from collections.abc import Iterable

from sqlalchemy import bindparam, delete, func, select, text

from lastmatch.arena.storage.database import Transaction
from lastmatch.arena.storage.prepared import Prepared
from lastmatch.arena.storage.schema import notices

#: On PostgreSQL a server listens on this and its id. A notice is ids of matches, with spaces.
CHANNEL = "lastmatch_"

_NOTIFY = Prepared(select(func.pg_notify(bindparam("channel"), bindparam("code"))))
_POST = Prepared(text("INSERT OR IGNORE INTO notices VALUES (:server, :code)"))
_OWN = notices.c.server == bindparam("server")
_WAITING = Prepared(select(notices.c.match).where(_OWN))
_CLEAR = Prepared(delete(notices).where(_OWN))


def tell(tx: Transaction, code: str, watchers: Iterable[str]) -> None:
    """Have these servers look at the match, once the transaction is committed."""
    for server in watchers:
        if server == tx.server:
            continue
        if tx.on_sqlite:
            tx.run(_POST, server=server, code=code)
        else:
            tx.run(_NOTIFY, channel=CHANNEL + server, code=code)


def waiting(tx: Transaction) -> set[str]:
    """The matches that SQLite holds notices of for this server."""
    return {code for (code,) in tx.rows(_WAITING, server=tx.server)}


def collect(tx: Transaction) -> set[str]:
    """Take the notices that are waiting."""
    codes = waiting(tx)
    tx.run(_CLEAR, server=tx.server)
    return codes
