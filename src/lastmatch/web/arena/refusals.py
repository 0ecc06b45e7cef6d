"""The arena's refusals as HTTP."""

from __future__ import annotations

from typing import cast

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from starlette.requests import HTTPConnection

from lastmatch.arena import errors
from lastmatch.arena.api_json import match_json
from lastmatch.web.guards.headers import TooLongError
from lastmatch.web.guards.problems import refuse
from lastmatch.web.guards.rates import TooFastError
from lastmatch.web.language import language

STATUSES = {
    errors.SignedOutError: 401,
    errors.StrangerError: 403,
    errors.UnknownError: 404,
    errors.ConflictError: 409,
    TooLongError: 414,
    errors.IllegalMoveError: 422,
    TooFastError: 429,
}


async def answer_refusal(connection: HTTPConnection, refusal: errors.RefusalError) -> Response:
    """The cause, and the true state of the match if the request was about one."""
    status = STATUSES[type(refusal)]
    if refusal.match:
        match = match_json(refusal.match, connection.app.state.arena.now())
        cause = refusal.message.render(language(connection))
        return JSONResponse({"error": cause, "match": match}, status)
    response = refuse(cast(Request, connection), status, refusal.message)
    if isinstance(refusal, TooFastError):
        response.headers["Retry-After"] = str(refusal.seconds)
    if isinstance(refusal, errors.SignedOutError):
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
