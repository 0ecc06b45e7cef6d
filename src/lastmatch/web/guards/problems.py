"""Every failure as a status and `{"error": cause}`, or as a page for someone who browses."""

from __future__ import annotations

from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from lastmatch.arena.errors import StorageError
from lastmatch.core.errors import InputError, LastmatchError
from lastmatch.core.text.messages import Message, say
from lastmatch.web.guards.field_errors import wrong_field
from lastmatch.web.guards.headers import MOST_BODY_BYTES
from lastmatch.web.language import language
from lastmatch.web.pages import page
from lastmatch.web.pool import BusyError

RETRY_SECONDS = 5


class Problem(BaseModel):
    """Why a request was refused."""

    error: str


def refuse(request: Request, status: int, cause: Message) -> Response:
    """The response for a request that cannot be served."""
    text = cause.render(language(request))
    for_a_program = request.url.path.startswith(("/api/", "/ui/"))
    if not for_a_program and "text/html" in request.headers.get("accept", ""):
        return page(request, "site/problem.html", status_code=status, cause=text)
    return JSONResponse({"error": text}, status)


async def _our_error(request: Request, error: LastmatchError) -> Response:
    response = refuse(request, 422 if isinstance(error, InputError) else 503, error.message)
    # A job that was too much work would only be too much again.
    if isinstance(error, BusyError | StorageError):
        response.headers["Retry-After"] = str(RETRY_SECONDS)
    return response


async def _wrong_shape(request: Request, error: RequestValidationError) -> Response:
    for_a_program = request.url.path.startswith("/api/")
    return refuse(request, 422, wrong_field(error.errors()[0], for_a_program))


async def _http_error(request: Request, error: HTTPException) -> Response:
    causes = {
        404: say("There is nothing at this address."),
        413: say("A request can have at most {most} bytes.", most=MOST_BODY_BYTES),
    }
    cause = causes.get(
        error.status_code, say("The request was refused: {reason}.", reason=error.detail)
    )
    response = refuse(request, error.status_code, cause)
    response.headers.update(error.headers or {})
    return response


HANDLERS: dict[Any, Any] = {
    LastmatchError: _our_error,
    RequestValidationError: _wrong_shape,
    HTTPException: _http_error,
}
