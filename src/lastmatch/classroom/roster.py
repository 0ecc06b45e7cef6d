"""The pupils of a class, and what their teacher can do about them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import bindparam, insert, select, update

from lastmatch.arena.errors import ConflictError, UnknownError
from lastmatch.arena.ids import PLAYER_ID_LENGTH, new_id
from lastmatch.arena.players.names import name_key
from lastmatch.arena.storage.database import Transaction
from lastmatch.arena.storage.prepared import Prepared
from lastmatch.arena.storage.schema import pupils
from lastmatch.classroom import keys, rooms
from lastmatch.classroom.keys import Member
from lastmatch.classroom.names import alphabetical, numbered
from lastmatch.core.text.messages import say

MOST_PUPILS = 100
CARD_LENGTH = 12
#: How long a name can be picked again, once the teacher has let its pupil back in.
FREE_MS = 10 * 60_000
#: How long a pupil counts as here after their page was last heard from.
HERE_MS = 30_000

_ONE = Prepared(select(pupils).where(pupils.c.id == bindparam("pupil")))
_OF_CLASS = Prepared(select(pupils).where(pupils.c.class_id == bindparam("room")))
_NAMES = Prepared(
    select(pupils.c.id, pupils.c.name).where(
        pupils.c.class_id == bindparam("room"), pupils.c.removed_at.is_(None)
    )
)
_HERE_UNTIL = Prepared(select(pupils.c.here_until).where(pupils.c.id == bindparam("pupil")))
_CHANGE = update(pupils).where(pupils.c.id == bindparam("pupil"))


@dataclass(frozen=True)
class Pupil:
    """One who has not `joined` is only a name on the teacher's list. A removed one has no name.

    `let_back` says that the name can be picked again. `joined_through` is the server's host
    as the pupil's device knows it.
    """

    id: str
    class_id: str
    name: str = field(repr=False)
    card: str = field(repr=False)
    joined: bool
    joined_through: str | None
    let_back: bool
    here: bool
    removed: bool

    @property
    def member(self) -> Member:
        return Member(self.class_id, self.id)


def _from_row(row: Sequence[Any], now: int) -> Pupil:
    pupil, class_id, name, card, joined_at, through, free_until, here_until, removed_at, _ = row
    return Pupil(
        pupil,
        class_id,
        name or "",
        card or "",
        joined=joined_at is not None,
        joined_through=through,
        let_back=free_until > now,
        here=here_until > now,
        removed=removed_at is not None,
    )


def load(tx: Transaction, pupil: str) -> Pupil:
    """One pupil, who may have been removed."""
    for row in tx.rows(_ONE, pupil=pupil):
        return _from_row(row, tx.now)
    raise _unknown()


def names_of(tx: Transaction, class_id: str) -> dict[str, str]:
    """The names of a class's pupils, by id."""
    return dict(tx.rows(_NAMES, room=class_id))


def pupils_of(tx: Transaction, class_id: str, with_removed: bool = False) -> list[Pupil]:
    """A class's pupils, in the order of their names."""
    found = (_from_row(row, tx.now) for row in tx.rows(_OF_CLASS, room=class_id))
    kept = (pupil for pupil in found if with_removed or not pupil.removed)
    return sorted(kept, key=lambda pupil: (alphabetical(pupil.name), pupil.id))


def with_card(tx: Transaction, card: str) -> Pupil | None:
    """The pupil whose card has this code."""
    row = tx.execute(select(pupils).where(pupils.c.card == card)).first()
    return _from_row(row, tx.now) if row else None


def among(classmates: Iterable[Pupil], pupil: str) -> Pupil:
    """The one of these who has that id."""
    for classmate in classmates:
        if classmate.id == pupil:
            return classmate
    raise _unknown()


def locked(tx: Transaction, class_id: str) -> list[Pupil]:
    """A class's pupils, whom nobody else can change until the transaction ends."""
    rooms.load(tx, class_id, lock=True)
    return pupils_of(tx, class_id)


def change(tx: Transaction, pupil: str, **columns: object) -> None:
    """Set some of a pupil's columns."""
    tx.execute(_CHANGE, {"pupil": pupil, **columns})


def check_room_for(count: int) -> None:
    """Refuse a class of more than MOST_PUPILS."""
    if count > MOST_PUPILS:
        raise ConflictError(say("A class can have at most {most} pupils.", most=MOST_PUPILS))


def add(tx: Transaction, class_id: str, name: str) -> Pupil:
    """A pupil who has yet to join."""
    pupil = new_id(PLAYER_ID_LENGTH)
    identity = {"id": pupil, "class_id": class_id, "name": name, "card": new_id(CARD_LENGTH)}
    tx.execute(insert(pupils), identity | {"free_until": 0, "here_until": 0})
    return load(tx, pupil)


def missing(classmates: list[Pupil], names: list[str]) -> list[str]:
    """Those of a list's names that a class lacks. The second Anna of a list is "Anna 2"."""
    check_room_for(len(names))
    present = {name_key(pupil.name) for pupil in classmates}
    listed = set(map(name_key, names))
    distinct: dict[str, str] = {}
    for name in names:
        if name_key(name) in distinct:
            others = (numbered(name, number) for number in range(2, 2 * MOST_PUPILS + 2))
            name = next(other for other in others if name_key(other) not in {*listed, *distinct})
        distinct[name_key(name)] = name
    lacking = [name for key, name in distinct.items() if key not in present]
    check_room_for(len(classmates) + len(lacking))
    return lacking


def add_list(tx: Transaction, class_id: str, names: list[str]) -> list[str]:
    """Add those of these names that the class lacks, and give them."""
    added = missing(locked(tx, class_id), names)
    for name in added:
        add(tx, class_id, name)
    rooms.changed(tx, class_id, for_pupils=False)
    return added


def rename(tx: Transaction, class_id: str, pupil: str, name: str) -> None:
    """Give a pupil a name that no classmate has."""
    classmates = locked(tx, class_id)
    among(classmates, pupil)
    if any(name_key(other.name) == name_key(name) for other in classmates if other.id != pupil):
        raise ConflictError(say("That name is taken."))
    change(tx, pupil, name=name)
    rooms.changed(tx, class_id)


def remove(tx: Transaction, class_id: str, pupil: str) -> None:
    """Forget a pupil's name and keys. The row stays, so that their opponents' results stand."""
    keys.drop_all(tx, among(locked(tx, class_id), pupil).member)
    change(tx, pupil, name=None, card=None, removed_at=tx.now, free_until=0, here_until=0)
    rooms.changed(tx, class_id)


def let_back(tx: Transaction, class_id: str, pupil: str) -> None:
    """Sign a pupil out, and let their name be picked again, even through a closed door."""
    keys.drop_all(tx, among(locked(tx, class_id), pupil).member)
    change(tx, pupil, free_until=tx.now + FREE_MS, here_until=0)
    rooms.changed(tx, class_id)


def let_all_back(tx: Transaction, class_id: str) -> None:
    """Let the names of all who are not here be picked again. Their devices work until then."""
    for pupil in locked(tx, class_id):
        if pupil.joined and not pupil.here:
            change(tx, pupil.id, free_until=tx.now + FREE_MS)
    rooms.changed(tx, class_id, for_pupils=False)


def let_nobody_back(tx: Transaction, class_id: str) -> None:
    """End the time in which names can be picked again."""
    rooms.changed(tx, class_id, for_pupils=False)
    tx.execute(update(pupils).where(pupils.c.class_id == class_id).values(free_until=0))


def replace_card(tx: Transaction, class_id: str, pupil: str) -> None:
    """Make a lost card useless, and sign out whoever may have used it."""
    keys.drop_all(tx, among(locked(tx, class_id), pupil).member)
    change(tx, pupil, card=new_id(CARD_LENGTH), here_until=0)
    rooms.changed(tx, class_id)


def is_freshly_here(tx: Transaction, pupil: str) -> bool:
    """Whether `note_here` can wait."""
    found = tx.rows(_HERE_UNTIL, pupil=pupil)
    return any(2 * HERE_MS / 3 < until - tx.now <= HERE_MS for (until,) in found)


def note_here(tx: Transaction, member: Member) -> None:
    """Record that a pupil's page is open. Their name is then nobody else's to pick."""
    rooms.load(tx, member.class_id, lock=True)
    # The teacher may just have signed them out.
    if keys.has_any(tx, member.id):
        if not load(tx, member.id).here:
            rooms.changed(tx, member.class_id, for_pupils=False)
        change(tx, member.id, here_until=tx.now + HERE_MS, free_until=0)


def _unknown() -> UnknownError:
    return UnknownError(say("There is no such pupil in this class."))
