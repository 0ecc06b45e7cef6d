"""No help with a game while a class is playing it, for anyone but that class's teacher.

On a teacher's own server this holds for everyone, since a pupil could open a private window.
On a shared server it holds for the class's pupils, and other visitors notice nothing.
"""

from collections.abc import Collection
from contextlib import suppress

from starlette.requests import HTTPConnection

from lastmatch.arena.errors import StorageError, StrangerError
from lastmatch.classroom.tournament import contest_rows
from lastmatch.core.text.messages import say
from lastmatch.teach.drills import RATED
from lastmatch.web import pool
from lastmatch.web.arena.identity import arena_of
from lastmatch.web.arena.kinship import is_akin
from lastmatch.web.classroom.access import members_of
from lastmatch.web.classroom.tournament.jobs import ref_of
from lastmatch.web.requested_game import GameRef

ONLINE_BOT = "/api/v1/bot-matches"


async def refuse_help_in_class(connection: HTTPConnection, named: set[GameRef]) -> None:
    """Refuse a request whose answer, about the games named, could help in a class's contest."""
    if connection.scope["path"] == ONLINE_BOT:
        named = {*named, GameRef(RATED)}
    # With no database no game is being played, and solving needs none.
    with suppress(StorageError):
        await check_help_is_open(connection, named)


async def check_help_is_open(connection: HTTPConnection, games: Collection[GameRef]) -> None:
    """Refuse this request if answers about any of these games are closed to its sender."""
    if not games:
        return
    members = await members_of(connection)
    taught = {member.class_id for member in members if member.is_teacher}
    attended = {member.class_id for member in members} - taught
    for_everyone = connection.app.state.settings.for_class
    if not for_everyone and not attended:
        return
    arena = arena_of(connection)
    for stored in await arena.read(contest_rows.closing_help, None if for_everyone else attended):
        if stored.address.class_id in taught:
            continue
        played, starts = ref_of(stored.contest.ruleset), tuple(stored.contest.starts)
        if await pool.quick.run(is_akin, list(games), played, starts):
            raise StrangerError(
                say("There is no help with this game while the class is playing it.")
            )
