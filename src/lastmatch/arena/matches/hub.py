"""Who in this process is watching which match."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import contextmanager

from lastmatch.arena.matches.match import Match
from lastmatch.core.text.messages import Message

MOST_UNSENT = 16


class Watch:
    """The states of one match, in order. A slow reader misses old ones, never the latest."""

    def __init__(self) -> None:
        self.player: str | None = None
        self.latest: Match | None = None
        self._unsent: deque[tuple[Match, Message | None]] = deque(maxlen=MOST_UNSENT)
        self._woken = asyncio.Event()
        self._open = True

    @property
    def version(self) -> int:
        return self.latest.version if self.latest else -1

    def show(self, match: Match) -> None:
        """Add a state, unless a later one has been seen."""
        if match.version > self.version:
            self.latest = match
            self.repeat()

    def repeat(self, refusal: Message | None = None) -> None:
        """Give the latest state once more, perhaps with why the watcher's move was refused."""
        if self.latest:
            self._unsent.append((self.latest, refusal))
            self._woken.set()

    def close(self) -> None:
        self._open = False
        self._woken.set()

    async def __aiter__(self) -> AsyncIterator[tuple[Match, Message | None]]:
        while self._open:
            if self._unsent:
                yield self._unsent.popleft()
            else:
                self._woken.clear()
                await self._woken.wait()


class Hub:
    """Hands each new state of a match to its watchers."""

    def __init__(self) -> None:
        self._watches: dict[str, list[Watch]] = {}

    @contextmanager
    def watching(self, code: str) -> Iterator[Watch]:
        watch = Watch()
        self._watches.setdefault(code, []).append(watch)
        try:
            yield watch
        finally:
            self._watches[code].remove(watch)
            if not self._watches[code]:
                del self._watches[code]

    def publish(self, matches: Iterable[Match]) -> None:
        for match in matches:
            for watch in self._watches.get(match.id, ()):
                watch.show(match)

    def is_watching(self, code: str, player: str) -> bool:
        return any(watch.player == player for watch in self._watches.get(code, ()))

    def versions(self, codes: Iterable[str] | None) -> dict[str, int]:
        """The version that all its watchers have, for each of these matches or for all."""
        watched = self._watches if codes is None else self._watches.keys() & codes
        return {code: min(watch.version for watch in self._watches[code]) for code in watched}
