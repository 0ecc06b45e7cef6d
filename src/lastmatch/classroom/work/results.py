"""What the teacher sees of an assignment. A removed pupil is in none of it."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from sqlalchemy import Select, Table, bindparam, case, func, select

from lastmatch.arena.storage.database import Transaction
from lastmatch.arena.storage.prepared import Prepared
from lastmatch.arena.storage.schema import class_answers as answers
from lastmatch.arena.storage.schema import class_progress as progress
from lastmatch.arena.storage.schema import pupils
from lastmatch.classroom import roster
from lastmatch.classroom.roster import Pupil
from lastmatch.classroom.work.answers import Spot
from lastmatch.classroom.work.assignments import Assignment
from lastmatch.classroom.work.turns import SPOT
from lastmatch.classroom.work.understanding import SETBACKS_TO_BE_STUCK, Understanding
from lastmatch.core.text.messages import Message, say

Query = TypeVar("Query", bound="Select[*tuple[Any, ...]]")


class Status(StrEnum):
    """How a pupil's work is going."""

    WAITING = "waiting"
    WORKING = "working"
    STUCK = "stuck"
    DONE = "done"

    def in_words(self) -> Message:
        """For the teacher."""
        return {
            Status.WAITING: say("Not started"),
            Status.WORKING: say("Working"),
            Status.STUCK: say("Stuck"),
            Status.DONE: say("Finished"),
        }[self]


_REACHED = Prepared(
    select(progress.c.assignment_id, progress.c.reached).where(
        progress.c.pupil_id == bindparam("pupil")
    )
)


@dataclass(frozen=True)
class Result:
    """One pupil's line. Of their first `tries`, so many were `right`."""

    pupil: Pupil
    status: Status = Status.WAITING
    reached: int = 0
    understanding: Understanding = Understanding.UNCLEAR
    right: int = 0
    tries: int = 0
    active_at: int | None = None


@dataclass(frozen=True)
class Trap:
    """A position that `wrong` pupils got wrong at least once, of the `met` who met it."""

    spot: Spot
    wrong: int
    met: int


def _of_present_pupils(query: Query, table: Table) -> Query:
    joined = query.join_from(table, pupils, table.c.pupil_id == pupils.c.id)
    return joined.where(pupils.c.removed_at.is_(None))


def results_of(tx: Transaction, assignment: Assignment) -> list[Result]:
    """A line for each pupil, in the order of their names."""
    wanted = [column for column in progress.c if column is not progress.c.state]
    begun = tx.execute(select(*wanted).where(progress.c.assignment_id == assignment.id))
    rows = {row.pupil_id: row for row in begun}
    hits = func.count(case((answers.c.is_right, 1))).label("hits")
    counted = tx.execute(
        select(answers.c.pupil_id, hits, func.count().label("tries"))
        .where(answers.c.assignment_id == assignment.id, answers.c.fresh)
        .group_by(answers.c.pupil_id)
    )
    scores = {row.pupil_id: (row.hits, row.tries) for row in counted}
    found = []
    for pupil in roster.pupils_of(tx, assignment.class_id):
        if (row := rows.get(pupil.id)) is None:
            found.append(Result(pupil))
            continue
        if row.reached >= assignment.task.goal:
            status = Status.DONE
        else:
            status = Status.STUCK if row.setbacks >= SETBACKS_TO_BE_STUCK else Status.WORKING
        reached = min(row.reached, assignment.task.goal)
        right, tries = scores.get(pupil.id, (0, 0))
        shows = Understanding(row.understanding)
        found.append(Result(pupil, status, reached, shows, right, tries, row.active_at))
    return found


def activity(tx: Transaction, class_id: str) -> dict[str, int]:
    """For each assignment that has been begun, a number that grows with every turn."""
    query = select(progress.c.assignment_id, func.sum(progress.c.turn + 1).label("turns"))
    query = _of_present_pupils(query, progress).where(pupils.c.class_id == class_id)
    rows = tx.execute(query.group_by(progress.c.assignment_id))
    return {row.assignment_id: int(row.turns) for row in rows}


def reached_by(tx: Transaction, pupil: str) -> dict[str, int]:
    """How far a pupil is in each assignment that they have begun."""
    return dict(tx.rows(_REACHED, pupil=pupil))


def traps_of(tx: Transaction, assignment: Assignment) -> list[Trap]:
    """The positions that pupils got wrong: first by how many did, and then by how few met them."""
    wrong = func.count(case((~answers.c.is_right, answers.c.pupil_id)).distinct())
    met = func.count(answers.c.pupil_id.distinct())
    query = select(answers.c.spot, wrong.label("wrong"), met.label("met"))
    query = _of_present_pupils(query, answers).where(answers.c.assignment_id == assignment.id)
    rows = tx.execute(query.group_by(answers.c.spot).having(wrong > 0))
    traps = (Trap(SPOT.validate_json(row.spot), row.wrong, row.met) for row in rows)
    return sorted(
        (trap for trap in traps if trap.spot.game),
        key=lambda trap: (-trap.wrong, trap.met, len(trap.spot.position), repr(trap.spot)),
    )


def mistakes_of(tx: Transaction, assignment: Assignment) -> dict[str, list[Spot]]:
    """Each pupil's missed positions: first those not put right since, and then the latest."""
    last_wrong = func.max(case((~answers.c.is_right, answers.c.turn)))
    rows = tx.execute(
        select(answers.c.pupil_id, answers.c.spot)
        .where(answers.c.assignment_id == assignment.id)
        .group_by(answers.c.pupil_id, answers.c.spot)
        .having(last_wrong.is_not(None))
        .order_by(last_wrong < func.max(answers.c.turn), last_wrong.desc())
    )
    missed = defaultdict(list)
    for row in rows:
        if (spot := SPOT.validate_json(row.spot)).game:
            missed[row.pupil_id].append(spot)
    return dict(missed)
