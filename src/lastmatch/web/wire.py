"""HTTP through httptools, which is quick, and through h11 for what httptools gets wrong."""

import re

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from lastmatch.web.guards.headers import MOST_BODY_BYTES

#: Room for 100,000 heaps in an address, and for reading a longer one so as to refuse it.
MOST_HEAD_BYTES = 2 * MOST_BODY_BYTES
USUAL_HEAD_BYTES = 16_384
_OTHER_UPGRADE = re.compile(rb"\nupgrade:(?! *websocket\r)")


class Http(HttpToolsProtocol):
    """Hands its connection to h11 at the first unusual request.

    httptools takes no address of more than 64 kB, and drops the body of a request that offers
    HTTP/2, as Java's client does. It would also read a head of any length, or with two hosts.
    """

    _is_between_requests = True
    _head_bytes = 0

    def data_received(self, data: bytes) -> None:
        if self._is_between_requests and (self.cycle is None or self.cycle.response_complete):
            end = data.find(b"\r\n\r\n", 0, USUAL_HEAD_BYTES)
            head = data[: end + 1].lower()
            if head.count(b"\nhost:") != 1 or _OTHER_UPGRADE.search(head):
                return self._hand_over(data)
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > MOST_HEAD_BYTES:
            self.transport.close()
        return None

    def on_message_begin(self) -> None:
        self._is_between_requests = False
        super().on_message_begin()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._is_between_requests, self._head_bytes = True, 0
        super().on_message_complete()

    def _hand_over(self, data: bytes) -> None:
        if self.timeout_keep_alive_task:
            self.timeout_keep_alive_task.cancel()
        self.connections.discard(self)
        successor = H11Protocol(self.config, self.server_state, self.app_state)
        successor.connection_made(self.transport)
        self.transport.set_protocol(successor)
        successor.data_received(data)
