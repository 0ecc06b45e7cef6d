"""Who in this process is watching which match."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from lastmatch.arena.matches.match import Match
from lastmatch.core.text.messages import Message

MOST_UNSENT = 16


class Watch:
    """The states of one match, in order. A slow reader misses old ones, never the latest.

    A state is shared by all who watch, so it must not be changed.
    """

    __slots__ = ("_woken", "is_open", "is_told", "latest", "player", "token_hash", "unsent")

    def __init__(self, token_hash: str) -> None:
        self.token_hash = token_hash
        self.player: str | None = None
        self.latest: Match | None = None
        self.is_open = True
        #: Whether other servers are sure to tell this one of their changes.
        self.is_told = False
        self.unsent: list[tuple[Match, Message | None]] = []
        self._woken: asyncio.Future[None] | None = None

    @property
    def version(self) -> int:
        return self.latest.version if self.latest else -1

    def show(self, match: Match) -> None:
        """Add a state, unless a later one has been seen."""
        if self.latest is None or match.version > self.latest.version:
            self.latest = match
            self.repeat()

    def repeat(self, refusal: Message | None = None) -> None:
        """Give the latest state once more, perhaps with why the watcher's move was refused."""
        if self.latest:
            self.unsent.append((self.latest, refusal))
            if len(self.unsent) > MOST_UNSENT:
                del self.unsent[0]
            self._wake()

    def close(self) -> None:
        self.is_open = False
        self._wake()

    def news(self) -> asyncio.Future[None]:
        """Done at the next state, or when the watch is closed."""
        self._woken = asyncio.get_running_loop().create_future()
        return self._woken

    def _wake(self) -> None:
        if self._woken and not self._woken.done():
            self._woken.set_result(None)


class Hub:
    """Hands each new state of a match to its watchers."""

    def __init__(self) -> None:
        self._watches: dict[str, list[Watch]] = {}

    def __len__(self) -> int:
        return len(self._watches)

    @contextmanager
    def watching(self, code: str, token_hash: str) -> Iterator[Watch]:
        watch = Watch(token_hash)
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

    def is_told(self, code: str) -> bool:
        return any(watch.is_told for watch in self._watches.get(code, ()))

    def is_watching(self, code: str, player: str) -> bool:
        return any(watch.player == player for watch in self._watches.get(code, ()))

    def versions(self, codes: Iterable[str] | None) -> dict[str, int]:
        """The version that all its watchers have, for each of these matches or for all."""
        watched = self._watches if codes is None else self._watches.keys() & codes
        return {code: min(watch.version for watch in self._watches[code]) for code in watched}
