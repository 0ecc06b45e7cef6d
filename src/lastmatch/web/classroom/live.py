"""The state of a view, on request and over a WebSocket.

The socket sends the whole state on connecting, after each change, and in answer to any message.
"""

import asyncio
from contextlib import suppress
from typing import Literal

from fastapi import APIRouter, Request, WebSocket, WebSocketDisconnect, status
from pydantic_core import to_json

from lastmatch.arena.errors import SignedOutError, UnknownError
from lastmatch.arena.service import Arena
from lastmatch.classroom import roster
from lastmatch.classroom.keys import Member
from lastmatch.core.errors import LastmatchError
from lastmatch.core.verdict import Json
from lastmatch.web.arena.identity import arena_of
from lastmatch.web.classroom.access import AsMember, member_of
from lastmatch.web.classroom.views import View, state_of, view_for
from lastmatch.web.guards.rates import MESSAGES, Bucket

router = APIRouter(include_in_schema=False)

SIGNED_OUT = 4401


@router.get("/ui/class/{who}/state")
async def state(
    request: Request, member: AsMember, view: Literal["projector"] | None = None
) -> Json:
    await _note_here(arena_of(request), member)
    return await state_of(request, member, view_for(member, view))


@router.websocket("/ui/class/{who}/live")
async def live(
    socket: WebSocket, member: AsMember, view: Literal["projector"] | None = None
) -> None:
    await _Line(socket, member, view_for(member, view)).serve()


async def _note_here(arena: Arena, member: Member) -> None:
    if member.pupil and not await arena.read(roster.is_freshly_here, member.pupil):
        await arena.write(roster.note_here, member)


class _Line:
    """One socket, for as long as it lasts."""

    def __init__(self, socket: WebSocket, member: Member, view: View) -> None:
        self.socket, self.member, self.view = socket, member, view
        self.arena = arena_of(socket)
        self.is_asked = True

    async def serve(self) -> None:
        await self.socket.accept()
        with self.socket.app.state.bell.listening(self.member) as rung:
            rung.set()
            sending = asyncio.create_task(self._send_states(rung))
            try:
                await self._listen(rung)
            finally:
                sending.cancel()
                with suppress(asyncio.CancelledError):
                    await sending

    async def _listen(self, rung: asyncio.Event) -> None:
        bucket = Bucket(MESSAGES, self.arena.now())
        while (await self.socket.receive())["type"] != "websocket.disconnect":
            if not bucket.take(self.arena.now()):
                return await self._close(status.WS_1008_POLICY_VIOLATION)
            self.is_asked = True
            rung.set()
        return None

    async def _send_states(self, rung: asyncio.Event) -> None:
        sent = ""
        try:
            while await rung.wait():
                rung.clear()
                was_asked, self.is_asked = self.is_asked, False
                # A key that has been taken away must stop working on an open socket too.
                await member_of(self.socket)
                if was_asked:
                    await _note_here(self.arena, self.member)
                text = to_json(await state_of(self.socket, self.member, self.view)).decode()
                if was_asked or text != sent:
                    await self._send(sent := text)
        except (SignedOutError, UnknownError):
            await self._close(SIGNED_OUT)
        except LastmatchError:
            await self._close(status.WS_1013_TRY_AGAIN_LATER)

    async def _send(self, text: str) -> None:
        # If the socket has gone, `_listen` hears that too. Sending says so with either error.
        with suppress(WebSocketDisconnect, RuntimeError):
            await self.socket.send_text(text)

    async def _close(self, code: int) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            await self.socket.close(code)
