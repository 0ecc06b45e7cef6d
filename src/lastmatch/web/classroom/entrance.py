"""The routes that need no key, since they are how a key is got.

Codes, keys and names come in a request's body, so that no log of addresses can hold them.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response

from lastmatch.arena.errors import StrangerError
from lastmatch.arena.ids import CODE_LENGTH
from lastmatch.classroom import door, roster
from lastmatch.classroom.names import read_name
from lastmatch.core.text.messages import say
from lastmatch.core.verdict import Json
from lastmatch.web.arena.identity import arena_of
from lastmatch.web.classroom.access import members_of, remember
from lastmatch.web.classroom.addresses import is_from_this_machine
from lastmatch.web.guards.rates import address_of, limits_of

router = APIRouter(include_in_schema=False)

Text = Annotated[str, Body(embed=True)]
LONGEST_HOST = 253


def _admit(request: Request, response: Response, entry: door.Entry) -> Json:
    remember(request, response, *entry)
    return {"who": entry[0].id}


def _host(request: Request) -> str:
    return (request.url.hostname or "")[:LONGEST_HOST]


@asynccontextmanager
async def _counted_if_wrong(request: Request, code: str) -> AsyncIterator[None]:
    """Limit wrong guesses at a short code. Past the limit, even a right one is not looked at.

    The codes of QR pictures and cards are too long to guess. So they are not limited, and a pupil
    who types nonsense cannot lock out a class that shares their address.
    """
    if len(code) != CODE_LENGTH:
        yield
        return
    limiter, address = limits_of(request).class_codes, address_of(request)
    await limiter.spend(address)
    yield
    limiter.refund(address)


async def may_make_class(request: Request) -> bool:
    """On a teacher's laptop, pupils may not: a class's teacher can get at its games' answers."""
    if not request.app.state.settings.for_class or is_from_this_machine(request):
        return True
    return any(member.is_teacher for member in await members_of(request))


@router.post("/ui/classes")
async def make_class(request: Request, response: Response, name: Text) -> Json:
    if not await may_make_class(request):
        raise StrangerError(say("On this server, a class is made on the teacher's own computer."))
    await limits_of(request).new_players.spend(address_of(request))
    entry = await arena_of(request).write(door.found_class, read_name(name))
    return _admit(request, response, entry)


@router.post("/ui/classes/teach")
async def teach(request: Request, response: Response, key: Text) -> Json:
    """Take the key from a teacher's link, or the ticket of `lastmatch class`."""
    entries = await arena_of(request).write(door.show_key, key, is_from_this_machine(request))
    return {"classes": [_admit(request, response, entry)["who"] for entry in entries]}


@router.post("/ui/classes/knock")
async def knock(request: Request, response: Response, code: Text) -> Json:
    """A card lets its pupil in. A class's code gives the names that can be picked."""
    arena, code = arena_of(request), door.read_code(code)
    if len(code) == roster.CARD_LENGTH:
        return _admit(request, response, await arena.write(door.show_card, code, _host(request)))
    async with _counted_if_wrong(request, code):
        room = await arena.read(door.find, code)
    pupils = await arena.read(roster.pupils_of, room.id)
    known = {member.pupil for member in await members_of(request)}
    return {
        "name": room.name,
        "code": room.invitation,
        "door_open": room.door_open,
        "free": [pupil.name for pupil in pupils if door.is_free(room, pupil)],
        "known": [{"id": pupil.id, "name": pupil.name} for pupil in pupils if pupil.id in known],
    }


@router.post("/ui/classes/join")
async def join(
    request: Request,
    response: Response,
    code: Text,
    name: Text,
    attempt: Annotated[str | None, Body(min_length=16)] = None,
) -> Json:
    arena, code = arena_of(request), door.read_code(code)
    async with _counted_if_wrong(request, code):
        room = await arena.read(door.find, code)
    entry = await arena.write(door.join, room.id, read_name(name), attempt, _host(request))
    return _admit(request, response, entry)
