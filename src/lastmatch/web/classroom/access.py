"""Who may call a class's routes.

An address names its member as `{who}`, and the request must carry that member's key. Each member
has a cookie of their own, so that two pupils can share a tablet and a teacher have many classes.
"""

from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from lastmatch.arena.errors import SignedOutError, StrangerError
from lastmatch.classroom import keys
from lastmatch.classroom.keys import Member
from lastmatch.core.text.messages import say
from lastmatch.web.arena.identity import MOST_COOKIES, arena_of, token_in_header
from lastmatch.web.guards.rates import limits_of
from lastmatch.web.pages import YEAR_SECONDS

COOKIE = "lastmatch_class_"


class NoKeyError(SignedOutError):
    """The request has no key of the member whom its address names."""

    def __init__(self) -> None:
        super().__init__(say("This device is not signed in to that class."))


def key_of(connection: HTTPConnection) -> str:
    """The key that the request offers for its `{who}`, which may be a wrong one."""
    cookie = COOKIE + connection.path_params["who"]
    return token_in_header(connection) or connection.cookies.get(cookie, "")


async def members_of(connection: HTTPConnection) -> list[Member]:
    """Everyone whose key the request carries, the latest to come in first."""
    offered = [key for name, key in connection.cookies.items() if name.startswith(COOKIE)]
    offered = list(filter(None, [*offered[-MOST_COOKIES:], token_in_header(connection)]))
    if not offered:
        return []
    return list(dict.fromkeys((await arena_of(connection).read(keys.holders, offered)).values()))


async def member_of(connection: HTTPConnection) -> Member:
    """The member whom the address names, if the request has their key."""
    key = key_of(connection)
    member = (await arena_of(connection).read(keys.holders, [key])).get(key)
    if member is None or member.id != connection.path_params["who"]:
        raise NoKeyError
    return member


async def _member(connection: HTTPConnection) -> Member:
    member = await member_of(connection)
    await limits_of(connection).player_requests.spend(member.id)
    return member


AsMember = Annotated[Member, Depends(_member)]


def check_teacher(member: Member) -> None:
    """Refuse a pupil."""
    if not member.is_teacher:
        raise StrangerError(say("Only the teacher can do this."))


async def _teacher(member: AsMember) -> Member:
    check_teacher(member)
    return member


async def _pupil(member: AsMember) -> Member:
    if member.is_teacher:
        raise StrangerError(say("Only a pupil can do this."))
    return member


AsTeacher = Annotated[Member, Depends(_teacher)]
AsPupil = Annotated[Member, Depends(_pupil)]


def remember(request: Request, response: Response, member: Member, key: str) -> None:
    """Have the browser keep a key, where no script can read it."""
    secure = request.url.scheme == "https"
    response.set_cookie(
        COOKIE + member.id, key, YEAR_SECONDS, secure=secure, httponly=True, samesite="lax"
    )


def forget(response: Response, member: Member) -> None:
    """Have the browser drop a member's key."""
    response.delete_cookie(COOKIE + member.id, httponly=True, samesite="lax")
