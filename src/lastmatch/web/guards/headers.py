"""What every request and response goes through."""

from __future__ import annotations

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lastmatch.arena.errors import RefusalError
from lastmatch.core.text.messages import say

MOST_BODY_BYTES = 1_000_000

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # Always revalidate, so that an upgrade never mixes old scripts with new pages.
    "Cache-Control": "no-cache",
}
_RAW_HEADERS = MutableHeaders(HEADERS).raw
# What a class is shown must not stay in the cache of a shared tablet.
PRIVATE_PATHS = ("/class", "/join", "/ui/class")


class TooLongError(RefusalError):
    """A request whose address or body passes MOST_BODY_BYTES."""

    def __init__(self) -> None:
        super().__init__(say("A request can have at most {most} bytes.", most=MOST_BODY_BYTES))


class SecurityHeaders:
    """Adds HEADERS to every response that has not set its own."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                if scope["path"].startswith(PRIVATE_PATHS):
                    MutableHeaders(scope=message)["Cache-Control"] = "no-store"
                message["headers"] = [*message["headers"], *_missing_from(message["headers"])]
            await send(message)

        return await self.app(scope, receive, send_with_headers)


def _missing_from(headers: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    given = dict(headers)
    return [header for header in _RAW_HEADERS if header[0] not in given]


class BodyLimit:
    """Stops reading a request once its body passes MOST_BODY_BYTES."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MOST_BODY_BYTES:
                raise HTTPException(413)
            return message

        return await self.app(scope, receive_within_limit, send)
