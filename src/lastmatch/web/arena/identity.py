"""Whose request this is: a token comes in a header from programs, and in a cookie from pages.

A browser shares its cookies between all the servers on one host. So each token has a cookie of its
own name, and a server touches only those whose tokens it knows.
"""

import hashlib
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.openapi.models import HTTPBearer
from fastapi.security.base import SecurityBase
from starlette.requests import HTTPConnection

from lastmatch.arena.players import player_rows
from lastmatch.arena.service import Arena
from lastmatch.web.guards.rates import limits_of
from lastmatch.web.pages import YEAR_SECONDS

COOKIE = "lastmatch_player"
# More than a browser keeps for one host.
MOST_COOKIES = 200


def arena_of(connection: HTTPConnection) -> Arena:
    """The arena of the server that has this request."""
    arena: Arena = connection.app.state.arena
    return arena


def tokens_of(connection: HTTPConnection) -> list[str]:
    """Every token that the request carries, none of them checked."""
    return list(filter(None, [token_in_header(connection), *_in_cookies(connection).values()]))


async def token_of(connection: HTTPConnection) -> str | None:
    """The request's token, which may be a wrong one. The header comes before the cookies."""
    if (token := token_in_header(connection)) is not None:
        return token
    tokens = tokens_of(connection)
    if len(tokens) > 1:
        tokens = await arena_of(connection).read(player_rows.known_tokens, tokens)
    return next(iter(tokens), None)


async def own_cookies(request: Request) -> list[str]:
    """The names of the request's cookies that hold a token of this server's."""
    cookies = _in_cookies(request)
    if not cookies:
        return []
    known = await arena_of(request).read(player_rows.known_tokens, list(cookies.values()))
    return [name for name, token in cookies.items() if token in known]


def remember(request: Request, response: Response, token: str, replacing: list[str]) -> None:
    """Have the browser keep the token, where no script can read it, in place of some cookies."""
    name = f"{COOKIE}_{hashlib.sha256(token.encode()).hexdigest()[:8]}"
    secure = request.url.scheme == "https"
    response.set_cookie(name, token, YEAR_SECONDS, secure=secure, httponly=True, samesite="lax")
    forget(response, [other for other in replacing if other != name])
    response.headers["Cache-Control"] = "no-store"


def forget(response: Response, cookies: list[str]) -> None:
    """Have the browser drop these cookies."""
    for name in cookies:
        response.delete_cookie(name, httponly=True, samesite="lax")


def token_in_header(connection: HTTPConnection) -> str | None:
    """What follows `Authorization: Bearer`."""
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _in_cookies(connection: HTTPConnection) -> dict[str, str]:
    ours = [
        (name, token)
        for name, token in connection.cookies.items()
        if name.startswith(COOKIE) and name.isascii() and name.isidentifier()
    ]
    return dict(ours[-MOST_COOKIES:])


async def counted_token(request: Request) -> str | None:
    """The request's token, against which the request is counted."""
    token = await token_of(request)
    if token:
        await limits_of(request).player_requests.spend(token)
    return token


class _CountedToken(SecurityBase):
    """`counted_token`, as the API's description shows it."""

    model = HTTPBearer(
        description=f"A player's token. A cookie whose name begins with `{COOKIE}` does the same."
    )
    scheme_name = "token"

    async def __call__(self, request: Request) -> str | None:
        return await counted_token(request)


Token = Annotated[str | None, Depends(_CountedToken())]
