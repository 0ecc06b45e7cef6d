"""Gathering writes, since a commit costs as much as several moves."""

import asyncio
from collections.abc import Awaitable, Callable

from lastmatch.arena.matches import drafts
from lastmatch.arena.matches.drafts import Draft
from lastmatch.arena.matches.match import Match

Maker = Callable[[], Draft | None]
Answer = asyncio.Future[Match | None]

#: The wait for others grows with the number of games. A class has none, and 500 the longest.
SECONDS_A_GAME = 60e-6
SHORTEST_WAIT, LONGEST_WAIT = 0.002, 0.03


class Batches:
    """Makes drafts and hands them to `store`, one batch at a time."""

    def __init__(
        self, store: Callable[[list[Draft]], Awaitable[list[bool]]], games: Callable[[], int]
    ) -> None:
        self._store, self._games = store, games
        self._waiting: list[tuple[Maker, Answer]] = []
        self._working: asyncio.Task[None] | None = None
        self._departure: asyncio.Event | None = None
        self._left_at = 0.0

    def add(self, make: Maker) -> Answer:
        """The drafted match once it is on disk, or None if there was no draft or it was stale.

        A draft is made as its batch leaves, so that the wait is on nobody's clock.
        """
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((make, answer))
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
            taken, self._waiting = self._waiting[: drafts.MOST], self._waiting[drafts.MOST :]
            batch = [(draft, answer) for make, answer in taken if (draft := _made(make, answer))]
            try:
                stored = await self._store([draft for draft, _ in batch]) if batch else []
            except Exception as error:
                for _, answer in batch:
                    if not answer.cancelled():
                        answer.set_exception(error)
                continue
            for (draft, answer), is_stored in zip(batch, stored, strict=True):
                if not answer.cancelled():
                    answer.set_result(draft.match if is_stored else None)


def _made(make: Maker, answer: Answer) -> Draft | None:
    """The draft, or None when that has been given as the answer."""
    if answer.cancelled():
        return None
    try:
        draft = make()
    except Exception as error:
        answer.set_exception(error)
        return None
    if draft is None:
        answer.set_result(None)
    return draft
