"""Every failure as a status and `{"error": cause}`, or as a page for someone who browses."""

from random import randint
from typing import Any, cast

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from lastmatch.arena import errors
from lastmatch.arena.api_json import match_json
from lastmatch.core.errors import InputError, LastmatchError
from lastmatch.core.text.messages import Message, say
from lastmatch.web.guards.field_errors import wrong_field
from lastmatch.web.guards.headers import TooLongError
from lastmatch.web.guards.rates import TooFastError
from lastmatch.web.language import language
from lastmatch.web.pages import page
from lastmatch.web.pool import BusyError

RETRY_SECONDS = 5
#: Drawn for each answer, so that a crowd does not come back all at once.
FULL_RETRY_SECONDS = (10, 20)
STATUSES = {
    errors.SignedOutError: 401,
    errors.StrangerError: 403,
    errors.UnknownError: 404,
    errors.ConflictError: 409,
    TooLongError: 414,
    errors.IllegalMoveError: 422,
    TooFastError: 429,
    errors.FullError: 503,
}


class Problem(BaseModel):
    """Why a request was refused."""

    error: str


def refuse(request: Request, status: int, cause: Message) -> Response:
    """The response for a request that cannot be served."""
    text = cause.render(language(request))
    for_a_program = request.scope["path"].startswith(("/api/", "/ui/"))
    if not for_a_program and "text/html" in request.headers.get("accept", ""):
        return page(request, "site/problem.html", status_code=status, cause=text)
    return JSONResponse({"error": text}, status)


async def answer_refusal(connection: HTTPConnection, refusal: errors.RefusalError) -> Response:
    """The cause, and the true state of the match if the request was about one."""
    status = next(STATUSES[kind] for kind in type(refusal).__mro__ if kind in STATUSES)
    if refusal.match:
        match = match_json(refusal.match, connection.app.state.arena.now())
        cause = refusal.message.render(language(connection))
        return JSONResponse({"error": cause, "match": match}, status)
    if isinstance(refusal, errors.FullError):
        cause, wait = refusal.message.render(language(connection)), randint(*FULL_RETRY_SECONDS)
        return JSONResponse({"error": cause, "full": True}, status, {"Retry-After": str(wait)})
    response = refuse(cast(Request, connection), status, refusal.message)
    if isinstance(refusal, TooFastError):
        response.headers["Retry-After"] = str(refusal.seconds)
    if isinstance(refusal, errors.SignedOutError):
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


async def answer_error(connection: HTTPConnection, error: LastmatchError) -> Response:
    """The response for any of our own errors."""
    if isinstance(error, errors.RefusalError):
        return await answer_refusal(connection, error)
    status = 422 if isinstance(error, InputError) else 503
    response = refuse(cast(Request, connection), status, error.message)
    # A job that was too much work would only be too much again.
    if isinstance(error, BusyError | errors.StorageError):
        response.headers["Retry-After"] = str(RETRY_SECONDS)
    return response


async def _wrong_shape(request: Request, error: RequestValidationError) -> Response:
    for_a_program = request.url.path.startswith("/api/")
    return refuse(request, 422, wrong_field(error.errors()[0], for_a_program))


async def _http_error(request: Request, error: HTTPException) -> Response:
    causes = {404: say("There is nothing at this address."), 413: TooLongError().message}
    cause = causes.get(
        error.status_code, say("The request was refused: {reason}.", reason=error.detail)
    )
    response = refuse(request, error.status_code, cause)
    response.headers.update(error.headers or {})
    return response


HANDLERS: dict[Any, Any] = {
    LastmatchError: answer_error,
    RequestValidationError: _wrong_shape,
    HTTPException: _http_error,
}
