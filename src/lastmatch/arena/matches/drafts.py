"""Storing changes that were made to matches in memory, many at a time and without reading them.

A draft is stored only if the row still has the version that it was made from, and the player still
has their token. So a process needs no right to a match, and a stale copy can do no harm.
"""

from typing import NamedTuple

from pydantic_core import to_json
from sqlalchemy import bindparam, select, text, update

from lastmatch.arena.matches import notices
from lastmatch.arena.matches.match import Match
from lastmatch.arena.matches.match_rows import state_of
from lastmatch.arena.storage.database import Transaction
from lastmatch.arena.storage.prepared import Prepared
from lastmatch.arena.storage.schema import matches, tokens

#: So many ids fit into one of PostgreSQL's notices.
MOST = 500
#: Waking early does no harm, and moving `wake_at` costs as much as the rest of the write.
#: So it stays, unless it is too late or would come within this time.
SOON_MS = 10_000

_ROW = matches.c.id == bindparam("match")
_LOOK = Prepared(
    select(matches.c.wake_at, matches.c.watchers).where(
        _ROW,
        matches.c.version == bindparam("version") - 1,
        select(tokens.c.player).where(tokens.c.hash == bindparam("hash")).exists(),
    )
)
_WRITE = Prepared(update(matches).where(_ROW))
# A row that is locked is left out, so that one match cannot hold up the rest.
_ALL_AT_ONCE = Prepared(
    text(f"""
    WITH written AS (
        UPDATE matches SET version = draft.version, state = draft.state, wake_at = CASE
            WHEN matches.wake_at BETWEEN :soon AND draft.wake_at THEN matches.wake_at
            ELSE draft.wake_at END
        FROM json_to_recordset(CAST(:drafts AS json))
            AS draft(number int, id text, version int, wake_at bigint, state text, hash text),
        LATERAL (
            SELECT ctid FROM matches WHERE id = draft.id AND version = draft.version - 1
            FOR NO KEY UPDATE SKIP LOCKED
        ) AS free,
        LATERAL (SELECT FROM tokens WHERE hash = draft.hash LIMIT 1) AS signed_in
        WHERE matches.ctid = free.ctid
        RETURNING draft.number, matches.id, matches.watchers
    ), told AS (
        SELECT pg_notify('{notices.CHANNEL}' || server, string_agg(id, ' '))
        FROM written, unnest(string_to_array(watchers, ' ')) AS server
        WHERE server <> :server GROUP BY server
    )
    SELECT (SELECT string_agg(CAST(number AS text), ' ') FROM written), (SELECT count(*) FROM told)
    """)
)


class Draft(NamedTuple):
    """A match with its version raised by one, and the hash of the token of whoever changed it."""

    match: Match
    token_hash: str


def store(tx: Transaction, drafts: list[Draft]) -> list[bool]:
    """Whether each was stored. On PostgreSQL this is one statement, and it is safe to repeat."""
    if tx.on_sqlite:
        return [_store_one(tx, *draft) for draft in drafts]
    rows = [
        {
            "number": number,
            "id": match.id,
            "version": match.version,
            "wake_at": match.wake_at,
            "state": to_json(state_of(match)).decode(),
            "hash": token_hash,
        }
        for number, (match, token_hash) in enumerate(drafts)
    ]
    given = {"drafts": to_json(rows).decode(), "soon": tx.now + SOON_MS, "server": tx.server}
    [(numbers, _)] = tx.rows(_ALL_AT_ONCE, **given)
    written = set(map(int, (numbers or "").split()))
    return [number in written for number in range(len(drafts))]


def _store_one(tx: Transaction, match: Match, token_hash: str) -> bool:
    found = tx.rows(_LOOK, match=match.id, version=match.version, hash=token_hash)
    if not found:
        return False
    [(wakes, watchers)], due = found, match.wake_at
    state = to_json(state_of(match)).decode()
    if wakes and due and tx.now + SOON_MS <= wakes <= due:
        tx.run(_WRITE, match=match.id, version=match.version, state=state)
    else:
        tx.run(_WRITE, match=match.id, version=match.version, state=state, wake_at=due)
    if watchers != tx.server:
        notices.tell(tx, match.id, watchers.split())
    return True
