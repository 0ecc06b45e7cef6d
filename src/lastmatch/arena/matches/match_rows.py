"""Reading and writing matches. A write is guarded by the version that was read."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, bindparam, insert, or_, select, text, tuple_, update

from lastmatch.arena.errors import UnknownError
from lastmatch.arena.matches import notices
from lastmatch.arena.matches.clocks import Clock
from lastmatch.arena.matches.match import Kind, Match, Reason, Seat, Status
from lastmatch.arena.storage.alarms import Alarms
from lastmatch.arena.storage.database import Transaction
from lastmatch.arena.storage.prepared import Prepared
from lastmatch.arena.storage.schema import matches, servers
from lastmatch.core.text.messages import say

ALARMS = Alarms(matches)
#: Past this many, the watchers that are no longer known are dropped.
MANY_WATCHERS = 8

_ROW = matches.c.id == bindparam("match")
_ADD = Prepared(insert(matches))
_READ = Prepared(select(matches).where(_ROW))
_LOCK = Prepared(select(matches).where(_ROW).with_for_update(key_share=True))
_WRITE = Prepared(update(matches).where(_ROW, matches.c.version == bindparam("read_version")))
# For PostgreSQL. Given a plain list, it would read the whole of a small table for each notice.
_SOME = Prepared(
    text(
        "SELECT found.* FROM unnest(string_to_array(:codes, ' ')) AS code, LATERAL "
        f"(SELECT {', '.join(matches.c.keys())} FROM matches WHERE id = code LIMIT 1) AS found"
    )
)
_WATCH = Prepared(
    text(
        "UPDATE matches SET watchers = ltrim(watchers || ' ' || :server) "
        "WHERE id = :match AND watchers = replace(watchers, :server, '')"
    )
)


def state_of(match: Match) -> dict[str, Any]:
    """All that can change in a match, as the `state` column holds it. It shares nothing with it."""
    return {
        "positions": list(match.positions),
        "status": str(match.status),
        "turn_began": match.turn_began,
        "undos": match.undos,
        "excused_until": match.excused_until,
        "reason": match.reason,
        "winner": match.winner,
        "rematch": match.rematch,
        "rematch_seen": match.rematch_seen,
        "seats": [
            {
                "left_ms": seat.clock.left_ms,
                "allowance_ms": seat.clock.allowance_ms,
                "claimable_at": seat.claimable_at,
                "offering": seat.offering,
                "declined": seat.declined,
                "rating": seat.rating,
                "rating_change": seat.rating_change,
            }
            for seat in match.seats
        ],
    }


def _from_row(row: Sequence[Any]) -> Match:
    code, kind, rated, game, misere, seconds, created_at, *players, version, _, kept, by = row
    state = from_json(kept)
    state["status"] = Status(state["status"])
    state["reason"] = state["reason"] and Reason(state["reason"])
    state["seats"] = [
        Seat(player, Clock(seat.pop("left_ms"), seat.pop("allowance_ms")), **seat)
        for player, seat in zip(players, state["seats"], strict=True)
    ]
    return Match(
        code,
        Kind(kind),
        bool(rated),
        game,
        bool(misere),
        seconds,
        created_at=created_at,
        version=version,
        watchers=by.split(),
        **state,
    )


def _changing_columns(match: Match) -> dict[str, object]:
    state = to_json(state_of(match)).decode()
    return {"version": match.version, "wake_at": match.wake_at, "state": state}


def _player_columns(match: Match) -> dict[str, object]:
    return dict(zip(("first_player", "second_player"), match.players, strict=True))


def add(tx: Transaction, match: Match) -> None:
    """Store a new match."""
    fixed = ("id", "kind", "rated", "game", "misere", "seconds", "created_at")
    columns = {name: getattr(match, name) for name in fixed}
    tx.run(_ADD, **columns, **_player_columns(match), **_changing_columns(match), watchers="")


def save(tx: Transaction, match: Match, new_players: bool = False) -> None:
    """Store a match that was read with a lock, and tell the servers that watch it."""
    match.version += 1
    values = {"match": match.id, "read_version": match.version - 1, **_changing_columns(match)}
    if new_players:
        values |= _player_columns(match)
    notices.tell(tx, match.id, match.watchers)
    if tx.count(_WRITE, **values) != 1:
        raise RuntimeError(f"match {match.id} changed although it was locked")
    tx.stored.append(match)


def load(tx: Transaction, code: str, lock: bool = False) -> Match:
    """One match. With `lock`, nobody else can change it until the transaction ends."""
    for row in tx.rows(_LOCK if lock else _READ, match=code):
        return _from_row(row)
    raise UnknownError(say("There is no game with this code."))


def enlist(tx: Transaction, *codes: str) -> None:
    """Have this server told of every later change to these matches. It is safe to repeat."""
    for code in codes:
        # Each by itself, so that none is locked while another is waited for.
        tx.count(_WATCH, match=code, server=tx.server)


def watch(tx: Transaction, code: str) -> Match:
    """Enlist, and then read the match."""
    tx.run(_WATCH, match=code, server=tx.server)
    match = load(tx, code)
    if len(match.watchers) > MANY_WATCHERS:
        known = {tx.server, *tx.execute(select(servers.c.id)).scalars()}
        as_read = update(matches).where(_ROW, matches.c.watchers == " ".join(match.watchers))
        kept = " ".join(server for server in match.watchers if server in known)
        tx.execute(as_read, {"match": code, "watchers": kept})
    return match


def claim_due(tx: Transaction) -> list[Match]:
    """Matches on which this server, and no other, must now act."""
    due = []
    for match in (load(tx, code) for code in ALARMS.claim(tx)):
        if match.wake_at and match.wake_at <= tx.now:
            due.append(match)
        else:
            ALARMS.set(tx, match.id, match.wake_at)
    return due


def lock_live(tx: Transaction, player: str | None = None) -> list[Match]:
    """Every live match, or those of one player, locked."""
    live = select(matches).where(matches.c.wake_at > 0).order_by(matches.c.id)
    if player is not None:
        live = live.where(_played_by(player))
    return [_from_row(row) for row in tx.execute(live.with_for_update(key_share=True))]


def newer(tx: Transaction, versions: Mapping[str, int]) -> list[Match]:
    """Those of these matches that have changed since these versions."""
    if tx.on_sqlite:
        found = [row for code in versions for row in tx.rows(_READ, match=code)]
    else:
        found = tx.rows(_SOME, codes=" ".join(versions))
    return [match for match in map(_from_row, found) if match.version > versions[match.id]]


def played(tx: Transaction, player: str, before: str | None, most: int) -> list[Match]:
    """A page of a player's matches, newest first, from after the match `before`."""
    page = select(matches).where(_played_by(player))
    if before is not None:
        last = load(tx, before)
        page = page.where(tuple_(matches.c.created_at, matches.c.id) < (last.created_at, last.id))
    page = page.order_by(matches.c.created_at.desc(), matches.c.id.desc()).limit(most)
    return [_from_row(row) for row in tx.execute(page)]


def _played_by(player: str) -> ColumnElement[bool]:
    return or_(matches.c.first_player == player, matches.c.second_player == player)
