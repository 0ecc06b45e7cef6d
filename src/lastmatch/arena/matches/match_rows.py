"""Reading and writing matches. A write is guarded by the version that was read."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, bindparam, func, insert, or_, select, tuple_, update

from lastmatch.arena.errors import UnknownError
from lastmatch.arena.matches.clocks import Clock
from lastmatch.arena.matches.match import Kind, Match, Reason, Seat, Status
from lastmatch.arena.storage.database import Transaction
from lastmatch.arena.storage.schema import matches
from lastmatch.core.text.messages import say

CHANNEL = "lastmatch"
IDS_A_QUERY = 500
MOST_DUE = 200

_ADD = insert(matches)
_DUE = (
    select(matches)
    .where(matches.c.wake_at <= bindparam("now"))
    .order_by(matches.c.wake_at)
    .limit(MOST_DUE)
)
_SOME = select(matches).where(matches.c.id.in_(bindparam("codes")))
_READ = select(matches).where(matches.c.id == bindparam("match"))
_LOCK = _READ.with_for_update(key_share=True)
_WRITE = update(matches).where(
    matches.c.id == bindparam("match"), matches.c.version == bindparam("read_version")
)
_WRITE_AND_NOTIFY = _WRITE.returning(func.pg_notify(CHANNEL, bindparam("notice")))


def state_of(match: Match) -> dict[str, Any]:
    """All that can change in a match, as the `state` column holds it. It shares nothing with it."""
    return {
        "positions": list(match.positions),
        "status": match.status,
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
    code, kind, rated, game, misere, seconds, created_at, *players, version, _, text = row
    state = from_json(text)
    state["status"] = Status(state["status"])
    state["reason"] = state["reason"] and Reason(state["reason"])
    state["seats"] = [
        Seat(player, Clock(seat.pop("left_ms"), seat.pop("allowance_ms")), **seat)
        for player, seat in zip(players, state["seats"], strict=True)
    ]
    return Match(
        code,
        Kind(kind),
        rated,
        game,
        misere,
        seconds,
        created_at=created_at,
        version=version,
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
    tx.execute(_ADD, columns | _player_columns(match) | _changing_columns(match))


def save(tx: Transaction, match: Match, new_players: bool = False) -> None:
    """Store a match that was read with a lock, and tell the other servers to look at it."""
    match.version += 1
    values = {"match": match.id, "read_version": match.version - 1, **_changing_columns(match)}
    if new_players:
        values |= _player_columns(match)
    if tx.on_sqlite:
        written = tx.execute(_WRITE, values)
    else:
        written = tx.execute(_WRITE_AND_NOTIFY, {**values, "notice": f"{tx.server} {match.id}"})
    if written.rowcount != 1:
        raise RuntimeError(f"match {match.id} changed although it was locked")
    tx.stored.append(match)


def load(tx: Transaction, code: str, lock: bool = False) -> Match:
    """One match. With `lock`, nobody else can change it until the transaction ends."""
    row = tx.execute(_LOCK if lock else _READ, {"match": code}).first()
    if row is None:
        raise UnknownError(say("There is no game with this code."))
    return _from_row(row)


def due(tx: Transaction) -> list[Match]:
    """The matches on which the server must now act, longest overdue first."""
    return [_from_row(row) for row in tx.execute(_DUE, {"now": tx.now})]


def lock_live(tx: Transaction, player: str | None = None) -> list[Match]:
    """Every live match, or those of one player, locked."""
    live = select(matches).where(matches.c.wake_at > 0).order_by(matches.c.id)
    if player is not None:
        live = live.where(_played_by(player))
    return [_from_row(row) for row in tx.execute(live.with_for_update(key_share=True))]


def newer(tx: Transaction, versions: Mapping[str, int]) -> list[Match]:
    """Those of these matches that have changed since these versions."""
    found: list[Match] = []
    codes = iter(versions)
    while some := list(islice(codes, IDS_A_QUERY)):
        rows = tx.execute(_SOME, {"codes": some})
        found += (_from_row(row) for row in rows if row.version > versions[row.id])
    return found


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
