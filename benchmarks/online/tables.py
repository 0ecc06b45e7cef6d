"""Simulated players. A table is two of them, who make a move every two seconds.

They answer from callbacks, with no task for a move, since they share the cores with the server.
"""

from __future__ import annotations

import asyncio
import math
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from random import Random
from time import perf_counter

from benchmarks.online.wire import Http, RefusedError, Socket

MOVE_SECONDS = 2.0
MOVE = b'{"ply": %d, "to": "%s", "thought_ms": 1900, "undos": 0}'


class Hall:
    """All the tables at one server, and what they have seen."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.rng = Random(1)
        self.loop = asyncio.get_running_loop()
        self.tables: list[Table] = []
        #: When each move was due, and how many milliseconds later the opponent had it.
        self.delays: list[tuple[float, float]] = []
        self.mishaps = Counter[str]()
        self.turned_away = 0
        self.is_open = True
        self.tasks: set[asyncio.Task] = set()
        self.players: dict[str, Http] = {}
        #: Meanwhile tables play at half speed, which leaves the server time to seat more.
        self.is_filling = False

    @property
    def beat(self) -> float:
        return MOVE_SECONDS * (2 if self.is_filling else 1)

    def start(self, work: Coroutine) -> None:
        self.tasks.add(task := self.loop.create_task(work))
        task.add_done_callback(self._note_end)

    def _note_end(self, task: asyncio.Task) -> None:
        self.tasks.discard(task)
        if not task.cancelled() and task.exception():
            self.mishaps[repr(task.exception())] += 1

    def close(self) -> None:
        self.is_open = False
        for task in self.tasks:
            task.cancel()

    async def patiently(
        self, http: Http, ask: Callable[[], Awaitable[dict]], tries: float = math.inf
    ) -> dict | None:
        """Ask again when a full server says to, or soon if the hall is only being filled."""
        while True:
            try:
                return await ask()
            except RefusedError as refusal:
                if refusal.status != 503 or not refusal.retry_seconds:
                    raise
                self.turned_away += 1
                http.close()
                if not (tries := tries - 1):
                    return None
                seconds = 0.5 if self.is_filling else refusal.retry_seconds
                await asyncio.sleep(seconds + self.rng.random())

    async def enrol(self, http: Http) -> Http:
        guest = await http.ask("POST", "/players")
        http.token, self.players[guest["id"]] = guest["token"], http
        return http

    async def seek(self, http: Http, tries: float = math.inf) -> None:
        """Join the queue, as a new guest if need be. Whoever completes a pair seats them both."""

        async def ask() -> dict:
            try:
                return await http.ask("POST", "/seeks", {"rated": True})
            except RefusedError as refusal:
                if refusal.status != 401 or http.token:
                    raise
            await self.enrol(http)
            return await ask()

        standing = await self.patiently(http, ask, tries)
        if standing and standing["match"]:
            await GameTable(self).sit_down(http, standing["match"])


class Table:
    """Keeps a beat. `is_waiting` from when a move is sent until the opponent has it."""

    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        self.sockets: list[Socket] = []
        self.due = 0.0
        self.is_waiting = False

    def join_in(self) -> None:
        self.hall.tables.append(self)
        self.due = perf_counter() + self.hall.rng.uniform(0, self.hall.beat)
        self.await_turn()

    def await_turn(self) -> None:
        self.hall.loop.call_later(self.due - perf_counter(), self._take_turn)

    def _take_turn(self) -> None:
        if self.hall.is_open:
            self.is_waiting = True
            self.move()

    def note_arrival(self) -> None:
        self.is_waiting = False
        self.hall.delays.append((self.due, 1000 * (perf_counter() - self.due)))
        self.due += self.hall.beat

    def move(self) -> None:
        raise NotImplementedError


class EchoTable(Table):
    async def sit_down(self) -> None:
        self.sockets = [await Socket.open(self.hall.port, "/", "", self.hear) for _ in "ab"]
        self.join_in()

    def move(self) -> None:
        self.sockets.reverse()
        self.sockets[0].send(MOVE % (10, b"2 5 7"))

    def hear(self, text: bytes | None) -> None:
        if text:
            self.note_arrival()
            self.await_turn()


class GameTable(Table):
    """Each player has the page's socket. They take one match at a time, and then play again."""

    def __init__(self, hall: Hall) -> None:
        super().__init__(hall)
        self.acknowledged: dict[str, list[str]] = {}
        self.awaited = -1, b""
        self.hurried: asyncio.Future | None = None

    async def sit_down(self, http: Http, code: str) -> None:
        """Hurry through a part of the first game, so that games end as often as they ever will."""
        await self.begin(http, code)
        for _ in range(self.hall.rng.randrange(sum(self.heaps))):
            self.hurried = self.hall.loop.create_future()
            self.move()
            await self.hurried
        self.hurried = None
        self.join_in()

    async def begin(self, http: Http, code: str) -> None:
        match = await http.ask("GET", f"/matches/{code}")
        self.players = [self.hall.players[player] for player in match["players"]]
        self.code, self.heaps = code, [int(heap) for heap in match["position"].split()]
        self.positions = self.acknowledged[code] = match["positions"]
        self.sockets = [
            await Socket.open(
                self.hall.port, f"/ui/matches/{code}/live", player.token, partial(self.hear, seat)
            )
            for seat, player in enumerate(self.players)
        ]

    def move(self) -> None:
        ply = len(self.positions) - 1
        self.heaps[self.heaps.index(max(self.heaps))] -= 1
        self.to = " ".join(map(str, self.heaps))
        self.awaited = 1 - ply % 2, b'"ply":%d,' % (ply + 1)
        self.sockets[ply % 2].send(MOVE % (ply, self.to.encode()))

    def hear(self, seat: int, text: bytes | None) -> None:
        if text is None or b'"error"' in text:
            self.hall.mishaps["a move refused" if text else "a socket cut off"] += 1
        elif seat == self.awaited[0] and self.awaited[1] in text:
            self.awaited = -1, b""
            self.positions.append(self.to)
            if self.hurried:
                if not self.hurried.cancelled():
                    self.hurried.set_result(None)
                return
            self.note_arrival()
            if any(self.heaps):
                self.await_turn()
            elif self.hall.is_open:
                self.hall.start(self.play_again())

    async def play_again(self) -> None:
        turned_away, offered = self.hall.turned_away, {}
        for http in self.players:
            offer = partial(http.ask, "POST", f"/matches/{self.code}/rematch")
            offered = await self.hall.patiently(http, offer)
        for socket in self.sockets:
            socket.close()
        await self.begin(self.players[0], offered["rematch"])
        if self.hall.turned_away > turned_away and self.due < perf_counter():
            # No move is due in a game that has not begun.
            self.due = perf_counter() + self.hall.rng.uniform(0, MOVE_SECONDS)
        self.await_turn()
