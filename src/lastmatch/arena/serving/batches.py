"""Gathering writes, since a commit costs as much as several moves."""

import asyncio
from collections.abc import Awaitable, Callable

from lastmatch.arena.matches import drafts
from lastmatch.arena.matches.drafts import Draft

#: The wait for others grows with the number of games. A class has none, and 1,000 the longest.
SECONDS_A_GAME = 20e-6
SHORTEST_WAIT, LONGEST_WAIT = 0.002, 0.02


class Batches:
    """Hands drafts to `store`, one batch at a time."""

    def __init__(
        self, store: Callable[[list[Draft]], Awaitable[list[bool]]], games: Callable[[], int]
    ) -> None:
        self._store, self._games = store, games
        self._waiting: list[tuple[Draft, asyncio.Future[bool]]] = []
        self._working: asyncio.Task[None] | None = None
        self._departure: asyncio.Event | None = None
        self._left_at = 0.0

    def add(self, draft: Draft) -> asyncio.Future[bool]:
        """Whether the draft was stored, once that is on disk."""
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((draft, answer))
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())
        return answer

    async def departure(self) -> None:
        """Wait until the next batch leaves, so that another write can share its commit."""
        if self._departure is None:
            loop = asyncio.get_running_loop()
            wait = self._left_at + min(LONGEST_WAIT, self._games() * SECONDS_A_GAME) - loop.time()
            if wait < SHORTEST_WAIT:
                self._left_at = loop.time()
                return
            self._departure = asyncio.Event()
            loop.call_later(wait, self._depart, self._departure)
        await self._departure.wait()

    def _depart(self, departure: asyncio.Event) -> None:
        self._departure, self._left_at = None, asyncio.get_running_loop().time()
        departure.set()

    async def _work(self) -> None:
        while self._waiting:
            await self.departure()
            batch, self._waiting = self._waiting[: drafts.MOST], self._waiting[drafts.MOST :]
            try:
                stored = await self._store([draft for draft, _ in batch])
            except Exception as error:
                for _, answer in batch:
                    if not answer.cancelled():
                        answer.set_exception(error)
                continue
            for (_, answer), is_stored in zip(batch, stored, strict=True):
                if not answer.cancelled():
                    answer.set_result(is_stored)
