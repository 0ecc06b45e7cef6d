"""HTTP through httptools, which is quick, with the long addresses that h11 would take."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from lastmatch.web.guards.headers import MOST_BODY_BYTES

#: Room for 100,000 heaps in an address, and for reading a longer one so as to refuse it.
MOST_HEAD_BYTES = 2 * MOST_BODY_BYTES


class Http(HttpToolsProtocol):
    """By itself httptools reads a head of any length, and no address of more than 64 kB."""

    _head_bytes = 0
    _is_in_body = False

    def data_received(self, data: bytes) -> None:
        if not self._is_in_body:
            self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > MOST_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response("The head of the request is too long.")

    def on_headers_complete(self) -> None:
        self._head_bytes, self._is_in_body = 0, True
        address = self.url
        self.url, _, query = address.partition(b"?")
        super().on_headers_complete()
        self.url, self.scope["query_string"] = address, query

    def on_message_complete(self) -> None:
        self._is_in_body = False
        super().on_message_complete()
