"""Reading and writing contests. Each is one row, changed under its class's lock."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json
from sqlalchemy import Row, bindparam, insert, select, update

from lastmatch.arena.errors import ConflictError, UnknownError
from lastmatch.arena.ids import PLAYER_ID_LENGTH, new_id
from lastmatch.arena.serving import peers
from lastmatch.arena.storage.alarms import CLAIM_MS, Alarms
from lastmatch.arena.storage.database import Transaction
from lastmatch.arena.storage.schema import class_contests as contests
from lastmatch.classroom import rooms, roster
from lastmatch.classroom.tournament.contest import Contest, Roster
from lastmatch.classroom.tournament.rounds import GRACE_MS, Tournament
from lastmatch.classroom.tournament.voting import Vote
from lastmatch.core.text.messages import say

C = TypeVar("C", bound=Contest)

FORMAT = 1
#: How often a running contest looks for pupils who have come or gone.
LOOK_MS = 2000
ALARMS = Alarms(contests)

_KINDS: dict[str, TypeAdapter[Any]] = {
    "tournament": TypeAdapter(Tournament),
    "vote": TypeAdapter(Vote),
}
_OF_CLASS = (
    select(contests)
    .where(contests.c.class_id == bindparam("room"))
    .order_by(contests.c.created_at.desc())
)
_LATEST = _OF_CLASS.limit(1)
_LIVE = select(contests).where(contests.c.live).order_by(contests.c.class_id)
_SOME = select(contests.c.class_id, contests.c.id).where(contests.c.id.in_(bindparam("some")))
_WRITE = update(contests).where(contests.c.id == bindparam("contest"))


@dataclass(frozen=True)
class Address:
    """Which contest is meant. One that is no longer its class's latest cannot be reached."""

    class_id: str
    id: str


@dataclass(frozen=True, eq=False)
class Stored:
    """A contest as it was read. Readers share it, so it must not be changed."""

    address: Address
    created_at: int
    contest: Contest


def add(tx: Transaction, class_id: str, contest: Contest) -> str:
    """Start a contest and put it on the projector: its id."""
    contest.catch_up(_locked_roster(tx, class_id), tx.now)
    contest.changed_at = tx.now
    last = latest(tx, class_id)
    if last and not last.contest.over:
        raise ConflictError(say("The class is playing already. End that game first."))
    fixed = {
        "id": (contest_id := new_id(PLAYER_ID_LENGTH)),
        "class_id": class_id,
        "kind": "vote" if isinstance(contest, Vote) else "tournament",
        "created_at": max(tx.now, last.created_at + 1) if last else tx.now,
    }
    tx.execute(insert(contests), fixed | _changing_columns(contest, 0, tx.now))
    rooms.put_on_stage(tx, class_id, "tournament")
    return contest_id


def change(
    tx: Transaction,
    address: Address,
    kind: type[C],
    action: Callable[[C, int], object] | None = None,
) -> C:
    """Bring a contest up to the present, act on it, and tell those whom that concerns."""
    present = _locked_roster(tx, address.class_id)
    row = _row_at(tx, address)
    contest = _of_kind(_parsed(row.kind, row.state), kind)
    contest.catch_up(present, tx.now, _held_up(tx, contest))
    if action:
        action(contest, tx.now)
    _save(tx, row, contest)
    return contest


def recover(tx: Transaction, since: int, now: int) -> None:
    """Mend every live contest after a time in which no server was at work."""
    for class_id in [row.class_id for row in tx.execute(_LIVE)]:
        rooms.load(tx, class_id, lock=True)
        row = tx.execute(_LATEST, {"room": class_id}).one()
        contest = _parsed(row.kind, row.state)
        contest.recover(since, now)
        _save(tx, row, contest)


def load(tx: Transaction, address: Address, kind: type[C]) -> C:
    """A contest to read."""
    return _of_kind(_shared(_row_at(tx, address)).contest, kind)


def latest(tx: Transaction, class_id: str) -> Stored | None:
    """The contest that a class is playing, or played last."""
    row = tx.execute(_LATEST, {"room": class_id}).first()
    return _shared(row) if row else None


def all_of(tx: Transaction, class_id: str) -> list[Stored]:
    """A class's contests, the latest first."""
    return [_shared(row) for row in tx.execute(_OF_CLASS, {"room": class_id})]


def closing_help(tx: Transaction, class_ids: Collection[str] | None) -> list[Stored]:
    """The contests of these classes, or of all, during which their game's answers are closed."""
    live = _LIVE if class_ids is None else _LIVE.where(contests.c.class_id.in_(class_ids))
    found = map(_shared, tx.execute(live))
    return [stored for stored in found if stored.contest.closes_help(tx.now)]


def claim_due(tx: Transaction) -> list[Address]:
    """Contests on which this server, and no other, must now act."""
    return [Address(row.class_id, row.id) for row in tx.execute(_SOME, {"some": ALARMS.claim(tx)})]


def keep_time(tx: Transaction, address: Address) -> Contest:
    """Bring a claimed contest up to the present. It stays claimed if it awaits the server."""
    contest = change(tx, address, Contest)
    if contest.awaits_server(tx.now):
        ALARMS.set(tx, address.id, tx.now + CLAIM_MS)
    return contest


def _held_up(tx: Transaction, contest: Contest) -> int:
    """How long a server was too slow in the turn that is overdue, if one is."""
    first = min(contest.deadlines(), default=math.inf)
    if not contest.is_running or first > tx.now:
        return 0
    return peers.held_up(tx, None, int(first) - GRACE_MS - 1000 * contest.seconds, tx.now, math.inf)


def _locked_roster(tx: Transaction, class_id: str) -> Roster:
    return {pupil.id: pupil.here for pupil in roster.locked(tx, class_id)}


def _row_at(tx: Transaction, address: Address) -> Row[Any]:
    row = tx.execute(_LATEST, {"room": address.class_id}).first()
    if row is None or row.id != address.id:
        raise _unknown()
    return row


def _of_kind(contest: Contest, kind: type[C]) -> C:
    if not isinstance(contest, kind):
        raise _unknown()
    return contest


def _unknown() -> UnknownError:
    return UnknownError(say("The class is not playing that game."))


def _parsed(kind: str, state: str) -> Contest:
    contest: Contest = _KINDS[kind].validate_python(from_json(state)["contest"])
    return contest


# Every page of a class reads the same row after each change.
@lru_cache(maxsize=16)
def _shared(row: Row[Any]) -> Stored:
    return Stored(Address(row.class_id, row.id), row.created_at, _parsed(row.kind, row.state))


def _save(tx: Transaction, row: Row[Any], contest: Contest) -> None:
    before = _shared(row).contest
    if contest == before:
        contest.pause_if_idle(tx.now)
    if contest == before:
        tx.execute(_WRITE, {"contest": row.id, "wake_at": _wake_at(contest, tx.now)})
        return
    contest.changed_at = tx.now
    tx.execute(_WRITE, {"contest": row.id, **_changing_columns(contest, row.version + 1, tx.now)})
    if (some := contest.concerned(before)) is None:
        rooms.changed(tx, row.class_id)
    else:
        rooms.changed_for(tx, row.class_id, some)


def _changing_columns(contest: Contest, version: int, now: int) -> dict[str, object]:
    return {
        "version": version,
        "live": not contest.over,
        "wake_at": _wake_at(contest, now),
        "state": to_json({"format": FORMAT, "contest": contest}).decode(),
    }


def _wake_at(contest: Contest, now: int) -> int | None:
    return min([now + LOOK_MS, *contest.deadlines()]) if contest.is_running else None
