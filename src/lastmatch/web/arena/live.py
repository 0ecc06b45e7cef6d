"""The WebSocket of a match. It sends the whole match on connecting and after each change.

It takes a move, or `null` to ask for the state, and answers each with the whole match too.
"""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from lastmatch.arena.api_json import match_json
from lastmatch.arena.ids import read_code
from lastmatch.arena.matches.hub import Watch
from lastmatch.arena.matches.match import Match
from lastmatch.arena.matches.referee import is_instant
from lastmatch.arena.service import bearer
from lastmatch.core.errors import LastmatchError
from lastmatch.core.text.messages import Message, say
from lastmatch.web import pool
from lastmatch.web.arena.identity import arena_of, token_of
from lastmatch.web.arena.models import Move
from lastmatch.web.arena.views import view_json
from lastmatch.web.guards.rates import MESSAGES, Bucket
from lastmatch.web.language import language

router = APIRouter()

ON_PURPOSE = (status.WS_1000_NORMAL_CLOSURE, status.WS_1001_GOING_AWAY)
FRESH_MS = 2
ASKED: TypeAdapter[Move | None] = TypeAdapter(Move | None)


@router.websocket("/api/v1/matches/{code}/live")
async def live(socket: WebSocket, code: str) -> None:
    await _Line(socket, code, await token_of(socket), with_view=False).serve()


@router.websocket("/ui/matches/{code}/live")
async def live_with_view(socket: WebSocket, code: str) -> None:
    await _Line(socket, code, await token_of(socket), with_view=True).serve()


class _Writer:
    """The sockets of a match are sent a state one after another, so it is written out once."""

    def __init__(self) -> None:
        self._last: tuple[Match | None, int, str | None, str] = None, 0, None, ""

    def text(self, match: Match, now: int, lang: str | None, view: bytes | None) -> str:
        """The match as JSON. With a language it has a view, which is made here unless given."""
        written, at, in_lang, text = self._last
        if written is match and in_lang == lang and 0 <= now - at <= FRESH_MS:
            return text
        state = to_json(match_json(match, now))
        if lang:
            view = view or view_json(match.game, match.misere, match.positions, lang)
            state = b'%s,"view":%s}' % (state[:-1], view)
        text = state.decode()
        self._last = match, now, lang, text
        return text


_writer = _Writer()


class _Line:
    """One socket, for as long as it lasts."""

    def __init__(self, socket: WebSocket, code: str, token: str | None, with_view: bool) -> None:
        self.socket = socket
        self.code = read_code(code)
        self.with_view = with_view
        self.arena = arena_of(socket)
        self.token = token
        self.who = bearer(token)
        self.lang = language(socket)

    async def serve(self) -> None:
        async with self.arena.watching(self.code, self.token) as watch:
            await self.socket.accept()
            sending = asyncio.create_task(self._send_states(watch))
            try:
                close_code = await self._listen(watch)
            finally:
                watch.close()
                await sending
        # When it is the server that leaves, the players turn to another, or await its next start.
        if close_code != status.WS_1012_SERVICE_RESTART:
            await self.arena.note_leaving(watch, on_purpose=close_code in ON_PURPOSE)

    async def _listen(self, watch: Watch) -> int:
        """Answer messages until the socket closes: the code that it closed with."""
        bucket = Bucket(MESSAGES, self.arena.now())
        while (message := await self.socket.receive())["type"] != "websocket.disconnect":
            if not bucket.take(self.arena.now()):
                await self._close(status.WS_1008_POLICY_VIOLATION, "too many messages")
                return status.WS_1008_POLICY_VIOLATION
            version = watch.version
            refusal = await self._take(watch, message.get("text") or message.get("bytes") or "")
            if refusal or watch.version == version:
                watch.repeat(refusal)
        return int(message["code"])

    async def _take(self, watch: Watch, text: str | bytes) -> Message | None:
        """Make the move, if it is one: why not, if it is refused."""
        try:
            if move := ASKED.validator.validate_json(text):
                await self.arena.move(self.code, self.who, move.sent(), watch)
        except ValidationError:
            return say("Send a move as JSON, with its ply and the position that it leaves.")
        except LastmatchError as error:
            return error.message
        return None

    async def _send_states(self, watch: Watch) -> None:
        is_small = watch.latest and is_instant(watch.latest.game, watch.latest.positions[0])
        lang = self.lang if self.with_view else None
        try:
            while watch.is_open:
                if not watch.unsent:
                    await watch.news()
                    continue
                match, refusal = watch.unsent.pop(0)
                view = None
                if lang and not is_small:
                    asked = (match.game, match.misere, match.positions, lang)
                    view = await pool.quick.run(view_json, *asked)
                text = _writer.text(match, self.arena.now(), lang, view)
                if refusal:
                    text = f'{text[:-1]},"error":{to_json(refusal.render(self.lang)).decode()}}}'
                await self.socket.send({"type": "websocket.send", "text": text})
                if match.misses_anyone:
                    await self.arena.confirm_presence(watch)
        except (WebSocketDisconnect, RuntimeError):
            # The socket has gone, which `_listen` hears too. Sending says so with either error.
            return
        except LastmatchError:
            await self._close(status.WS_1013_TRY_AGAIN_LATER, "try again")

    async def _close(self, code: int, reason: str) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            await self.socket.close(code, reason)
