"""A short way to the routes that every game takes, and that need no body read or checked.

FastAPI's routing and dependencies cost more than these routes do. None of them gives help with a
game, and any request that is not plainly for one of them goes the usual way.
"""

import re
from typing import Any, cast

from fastapi import Request, Response, WebSocket
from starlette.types import ASGIApp, Receive, Scope, Send

from lastmatch.arena.service import DEEDS
from lastmatch.core.errors import LastmatchError
from lastmatch.web.arena import live, matches
from lastmatch.web.arena.identity import arena_of, counted_token
from lastmatch.web.guards.problems import answer_error

_LIVE = re.compile(r"/(api/v1|ui)/matches/(\w+)/live")
_MATCH = re.compile(r"/api/v1/matches/(\w+)(?:/([a-z-]+))?")
_SEEKS = "/api/v1/seeks"


class Shortcut:
    """Serves a match's sockets, the match itself and its deeds, and a seek at a full server."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer: ASGIApp | None = None
        if scope["type"] == "http":
            request = Request(scope)
            try:
                answer = await _answer(request)
            except LastmatchError as error:
                answer = await answer_error(request, error)
        elif scope["type"] == "websocket" and (found := _LIVE.fullmatch(scope["path"])):
            socket = WebSocket(scope, receive, send)
            try:
                return await (live.live_with_view if found[1] == "ui" else live.live)(
                    socket, found[2]
                )
            except LastmatchError as error:
                answer = await answer_error(socket, error)
        return await (answer or self.app)(scope, receive, send)


async def _answer(request: Request) -> Response | None:
    method, path = request.scope["method"], request.scope["path"]
    if found := _MATCH.fullmatch(path):
        code, deed = found.groups()
        if method == "GET" and deed is None:
            return await matches.match(request, code)
        if method == "POST" and deed in DEEDS:
            return await matches.act(request, await counted_token(request), code, cast(Any, deed))
    elif path == _SEEKS and method == "POST" and not arena_of(request).admits():
        return await matches.seek_when_full(request, await counted_token(request))
    return None
