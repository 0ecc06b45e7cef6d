"""Who gets in: no write from another site's page, and no address that floods."""

from collections import Counter

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from lastmatch.arena.errors import RefusalError, StrangerError
from lastmatch.core.text.messages import say
from lastmatch.web.guards.headers import MOST_BODY_BYTES, TooLongError
from lastmatch.web.guards.problems import answer_refusal
from lastmatch.web.guards.rates import TooFastError, address_of, limits_of

READING = ("GET", "HEAD", "OPTIONS")
SOCKET_RETRY_SECONDS = 10


class Admission:
    """Checks the origin of writes and of sockets, and the limits on each address."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._sockets = Counter[str]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"].startswith("/static/"):
            return await self.app(scope, receive, send)
        connection = HTTPConnection(scope)
        address, is_socket = address_of(connection), scope["type"] == "websocket"
        limits = limits_of(connection)
        try:
            await limits.requests.spend(address)
            if len(scope["query_string"]) > MOST_BODY_BYTES:
                raise TooLongError
            if scope.get("method") not in READING:
                _check_origin(connection)
            if is_socket and self._sockets[address] >= limits.open_sockets:
                raise TooFastError(SOCKET_RETRY_SECONDS)
        except RefusalError as refusal:
            return await (await answer_refusal(connection, refusal))(scope, receive, send)
        if not is_socket:
            return await self.app(scope, receive, send)
        self._sockets[address] += 1
        try:
            return await self.app(scope, receive, send)
        finally:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]


def _check_origin(connection: HTTPConnection) -> None:
    """A browser names the page that made it send this. Other programs carry nobody's cookie."""
    origin = connection.headers.get("origin")
    host = connection.headers.get("host", "").lower()
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
        raise StrangerError(say("This request came from another site's page, so it was refused."))
