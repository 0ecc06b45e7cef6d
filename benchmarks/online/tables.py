"""Simulated players. A table is two of them, who make a move every two seconds.

They answer from callbacks, with no task for a move, since they share the cores with the server.
"""

from __future__ import annotations

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from random import Random
from time import perf_counter

from benchmarks.online.wire import Http, RefusedError, Socket

MOVE_SECONDS = 2.0
SEEK_SECONDS = 0.7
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
        self._pairs: dict[str, dict[str, Http]] = defaultdict(dict)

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

    async def patiently(self, http: Http, ask: Callable[[], Awaitable[dict]]) -> dict:
        """Ask again for as long as the server is full, when it says to."""
        while True:
            try:
                return await ask()
            except RefusedError as refusal:
                if refusal.status != 503 or not refusal.retry_seconds:
                    raise
                self.turned_away += 1
                http.close()
                await asyncio.sleep(refusal.retry_seconds + self.rng.random())

    async def arrive(self) -> None:
        """A visitor seeks as the page does. The second of a pair to hear of it seats them."""
        http, guest = Http(self.port), {}

        async def seek() -> dict:
            try:
                return await http.ask("POST", "/seeks", {"rated": True})
            except RefusedError as refusal:
                if refusal.status != 401 or guest:
                    raise
            guest.update(await http.ask("POST", "/players"))
            http.token = guest["token"]
            return await seek()

        while not (code := (await self.patiently(http, seek))["match"]):
            await asyncio.sleep(SEEK_SECONDS)
        self._pairs[code][guest["id"]] = http
        if len(self._pairs[code]) == 2:
            await GameTable(self, self._pairs.pop(code)).sit_down(code)


class Table:
    """Keeps a beat. `is_waiting` from when a move is sent until the opponent has it."""

    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        self.sockets: list[Socket] = []
        self.due = 0.0
        self.is_waiting = False

    def join_in(self) -> None:
        self.hall.tables.append(self)
        self.due = perf_counter() + self.hall.rng.uniform(0, MOVE_SECONDS)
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
        self.due += MOVE_SECONDS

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

    def __init__(self, hall: Hall, players: dict[str, Http]) -> None:
        super().__init__(hall)
        self.players = players
        self.acknowledged: dict[str, list[str]] = {}
        self.awaited = -1, b""
        self.hurried: asyncio.Future | None = None

    async def sit_down(self, code: str) -> None:
        """Hurry through a part of the first game, so that games end as often as they ever will."""
        await self.begin(code)
        for _ in range(self.hall.rng.randrange(sum(self.heaps))):
            self.hurried = self.hall.loop.create_future()
            self.move()
            await self.hurried
        self.hurried = None
        self.join_in()

    async def begin(self, code: str) -> None:
        match = await next(iter(self.players.values())).ask("GET", f"/matches/{code}")
        self.code, self.heaps = code, [int(heap) for heap in match["position"].split()]
        self.positions = self.acknowledged[code] = match["positions"]
        self.sockets = [
            await Socket.open(
                self.hall.port,
                f"/ui/matches/{code}/live",
                self.players[player].token,
                partial(self.hear, seat),
            )
            for seat, player in enumerate(match["players"])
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
            else:
                self.hall.start(self.play_again())

    async def play_again(self) -> None:
        turned_away = self.hall.turned_away
        offered = {"rematch": None}
        for http in self.players.values():
            offer = partial(http.ask, "POST", f"/matches/{self.code}/rematch")
            offered = await self.hall.patiently(http, offer)
        for socket in self.sockets:
            socket.close()
        await self.begin(offered["rematch"])
        if self.hall.turned_away > turned_away:
            # No move is due in a game that has not begun.
            self.due = max(self.due, perf_counter() + self.hall.rng.uniform(0, MOVE_SECONDS))
        self.await_turn()
