"""A class's assignments, as stored."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import bindparam, delete, insert, select, update

from lastmatch.arena.errors import ConflictError, UnknownError
from lastmatch.arena.ids import PLAYER_ID_LENGTH
from lastmatch.arena.storage.database import Transaction
from lastmatch.arena.storage.prepared import Prepared
from lastmatch.arena.storage.schema import class_assignments as table
from lastmatch.classroom import rooms
from lastmatch.classroom.work.answers import Spot
from lastmatch.classroom.work.tasks import Task
from lastmatch.core.text.messages import say

MOST_ASSIGNMENTS = 200


@dataclass(frozen=True)
class Shown:
    """A position on the projector, which `wrong` pupils got wrong of the `met` who met it."""

    spot: Spot
    wrong: int
    met: int
    revealed: bool


@dataclass(frozen=True)
class Assignment:
    """A task that a class has been set. Pupils see it only while it is open."""

    id: str
    class_id: str
    created_at: int
    is_open: bool
    task: Task
    shown: Shown | None


_TASK, _SHOWN = TypeAdapter(Task), TypeAdapter(Shown)
_OF_CLASS = select(table).where(table.c.class_id == bindparam("room"))
_ALL = Prepared(_OF_CLASS.order_by(table.c.created_at.desc()))
_OPEN = Prepared(_OF_CLASS.where(table.c.is_open).order_by(table.c.created_at.desc()))


def _from_row(row: Sequence[Any]) -> Assignment:
    assignment, class_id, created_at, is_open, task, shown = row
    task, shown = _TASK.validate_json(task), shown and _SHOWN.validate_json(shown)
    return Assignment(assignment, class_id, created_at, bool(is_open), task, shown)


def id_for(class_id: str, attempt: str) -> str:
    """The same for a request that is sent again, which then sets nothing new."""
    return hashlib.sha256(ascii((class_id, attempt)).encode()).hexdigest()[:PLAYER_ID_LENGTH]


def of_class(tx: Transaction, class_id: str, only_open: bool = False) -> list[Assignment]:
    """The newest first."""
    return list(map(_from_row, tx.rows(_OPEN if only_open else _ALL, room=class_id)))


def load(tx: Transaction, class_id: str, assignment: str) -> Assignment:
    """One of this class's assignments."""
    query = select(table).where(table.c.class_id == class_id, table.c.id == assignment)
    row = tx.execute(query).first() if assignment.isalnum() else None
    if row is None:
        raise UnknownError(say("This class has no such assignment."))
    return _from_row(row)


def add(tx: Transaction, class_id: str, assignment: str, task: Task) -> None:
    """Set a task, unless it has been set under this id."""
    rooms.load(tx, class_id, lock=True)
    earlier = tx.execute(select(table.c.id, table.c.created_at).where(table.c.class_id == class_id))
    created = {row.id: row.created_at for row in earlier}
    if assignment in created:
        return
    if len(created) >= MOST_ASSIGNMENTS:
        raise ConflictError(
            say("A class can keep {most} assignments. Delete an old one.", most=MOST_ASSIGNMENTS)
        )
    # The order must hold even if the laptop's clock has been put back.
    now = max([tx.now, *(at + 1 for at in created.values())])
    row = {"id": assignment, "class_id": class_id, "created_at": now, "is_open": True}
    tx.execute(insert(table), row | {"task": _TASK.dump_json(task).decode()})
    rooms.changed(tx, class_id)


def set_open(tx: Transaction, class_id: str, assignment: str, is_open: bool) -> None:
    """Take it off the pupils' screens, or put it back. Its results stay."""
    _locked(tx, class_id, assignment)
    tx.execute(update(table).where(table.c.id == assignment).values(is_open=is_open))
    rooms.changed(tx, class_id)


def erase(tx: Transaction, class_id: str, assignment: str) -> None:
    """Delete it with its results."""
    if _locked(tx, class_id, assignment).shown:
        show(tx, class_id, assignment, None)
    tx.execute(delete(table).where(table.c.id == assignment))
    rooms.changed(tx, class_id)


def show(tx: Transaction, class_id: str, assignment: str, shown: Shown | None) -> None:
    """Put one of its positions on the projector, in place of any other, or take it off."""
    stage = rooms.load(tx, class_id, lock=True).stage
    load(tx, class_id, assignment)
    tx.execute(update(table).where(table.c.class_id == class_id).values(shown=None))
    if shown:
        text = _SHOWN.dump_json(shown).decode()
        tx.execute(update(table).where(table.c.id == assignment).values(shown=text))
    rooms.put_on_stage(tx, class_id, "work" if shown else "join" if stage == "work" else stage)


def _locked(tx: Transaction, class_id: str, assignment: str) -> Assignment:
    rooms.load(tx, class_id, lock=True)
    return load(tx, class_id, assignment)
