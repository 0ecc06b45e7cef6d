"""The least of an HTTP and a WebSocket client, so that the load costs less than the server does."""

from __future__ import annotations

import asyncio
import json
import re
import time
from collections.abc import Callable

HOST = "127.0.0.1"
IDLE_SECONDS = 20  # The server closes a connection that has been idle for 30.
TEXT, CLOSE, PING, PONG = 1, 8, 9, 10
LENGTH = re.compile(rb"content-length: (\d+)")
RETRY = re.compile(rb"retry-after: (\d+)")


class RefusedError(Exception):
    """An answer other than 200."""

    def __init__(self, head: bytes, body: bytes) -> None:
        super().__init__(head[9:12].decode(), body[:200].decode())
        self.status = int(head[9:12])
        self.retry_seconds = int(found[1]) if (found := RETRY.search(head)) else None


class _Connection(asyncio.Protocol):
    """Sends a request, and gives the head and the body of its answer."""

    unread = b""
    answer: asyncio.Future | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = transport

    def send_request(self, line: str, token: str, rest: str) -> asyncio.Future:
        if self.transport.is_closing():
            raise ConnectionResetError
        self.answer = asyncio.get_running_loop().create_future()
        self.transport.write(
            f"{line} HTTP/1.1\r\nHost: {HOST}\r\nAuthorization: Bearer {token}\r\n{rest}".encode()
        )
        return self.answer

    def data_received(self, data: bytes) -> None:
        self.unread += data
        head, blank, rest = self.unread.partition(b"\r\n\r\n")
        size = int(found[1]) if (found := LENGTH.search(head)) else 0
        if blank and len(rest) >= size:
            answer, self.answer, self.unread = self.answer, None, rest[size:]
            if not answer.cancelled():
                answer.set_result((head, rest[:size]))

    def connection_lost(self, error: Exception | None) -> None:
        if self.answer and not self.answer.done():
            self.answer.set_exception(ConnectionResetError())


class Http:
    """One player's kept connection."""

    def __init__(self, port: int, token: str = "") -> None:
        self.port = port
        self.token = token
        self.connection: _Connection | None = None
        self.used_at = 0.0

    async def ask(self, method: str, path: str, body: dict | None = None) -> dict:
        if time.monotonic() > self.used_at + IDLE_SECONDS or self.connection.transport.is_closing():
            self.close()
            loop = asyncio.get_running_loop()
            _, self.connection = await loop.create_connection(_Connection, HOST, self.port)
        self.used_at = time.monotonic()
        payload = json.dumps(body) if body else ""
        head, answer = await self.connection.send_request(
            f"{method} /api/v1{path}",
            self.token,
            f"Content-Type: application/json\r\nContent-Length: {len(payload)}\r\n\r\n{payload}",
        )
        if not head.startswith(b"HTTP/1.1 200"):
            raise RefusedError(head, answer)
        return json.loads(answer)

    def close(self) -> None:
        if self.connection:
            self.connection.transport.close()
        self.connection, self.used_at = None, 0.0


class Socket(_Connection):
    """A WebSocket that calls `on_text` with each message, and with None when it is cut off."""

    def __init__(self, on_text: Callable[[bytes | None], None]) -> None:
        self.on_text = on_text
        self.is_wanted = True

    @classmethod
    async def open(cls, port: int, path: str, token: str, on_text: Callable) -> Socket:
        loop = asyncio.get_running_loop()
        _, socket = await loop.create_connection(lambda: cls(on_text), HOST, port)
        head, body = await socket.send_request(
            f"GET {path}",
            token,
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n",
        )
        if not head.startswith(b"HTTP/1.1 101"):
            raise RefusedError(head, body)
        return socket

    def data_received(self, data: bytes) -> None:
        if self.answer:
            super().data_received(data)
            if self.answer:
                return
            data = b""
        unread = self.unread + data
        while len(unread) >= 4:
            kind, size, start = unread[0] & 15, unread[1], 2
            if size == 126:
                size, start = unread[2] << 8 | unread[3], 4
            if len(unread) < start + size:
                break
            payload, unread = unread[start : start + size], unread[start + size :]
            if kind == TEXT:
                self.on_text(payload)
            elif kind == PING:
                self.send(payload, PONG)
        self.unread = unread

    def connection_lost(self, error: Exception | None) -> None:
        if self.is_wanted and not self.answer:
            self.on_text(None)
        super().connection_lost(error)

    def send(self, payload: bytes, kind: int = TEXT) -> None:
        """Send up to 125 bytes. A mask of zeros leaves them as they are."""
        if not self.transport.is_closing():
            self.transport.write(bytes([128 | kind, 128 | len(payload), 0, 0, 0, 0]) + payload)

    def close(self) -> None:
        self.is_wanted = False
        self.send((1000).to_bytes(2), CLOSE)
        self.transport.close()
