"""What the arena asks of a database: transactions, and word of what other servers change."""

import logging
from collections.abc import AsyncGenerator, Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Protocol, TypeVar

from sqlalchemy import BigInteger, Connection, CursorResult, Executable, bindparam, func, select

from lastmatch.arena.errors import StorageError
from lastmatch.arena.matches.match import Match
from lastmatch.arena.storage.location import cause_of
from lastmatch.arena.storage.prepared import Prepared, Runner
from lastmatch.core.text.messages import say

T = TypeVar("T")

#: For work that lost a race for a name or a random id, a deadlock, or its connection.
TRIES = 3

log = logging.getLogger(__name__)


class Lock(IntEnum):
    """Things that one transaction at a time may do. The values are PostgreSQL advisory locks."""

    SCHEMA = 0x6C61_7374_0001
    QUEUE = 0x6C61_7374_0002
    #: Shared by all the servers that are at work.
    SERVING = 0x6C61_7374_0003


_LOCK = Prepared(select(func.pg_advisory_xact_lock(bindparam("lock", type_=BigInteger))))


@dataclass(slots=True)
class Transaction:
    """A connection in a transaction, the moment at which it began, and the matches it stored."""

    connection: Connection
    runner: Runner
    now: int
    server: str = ""
    stored: list[Match] = field(default_factory=list)
    #: In a server's write, the times in which that server has lately been too slow.
    stalls: tuple[tuple[int, int], ...] = ()

    @property
    def on_sqlite(self) -> bool:
        return self.connection.dialect.name == "sqlite"

    def execute(
        self, statement: Executable, values: Mapping[str, object] | None = None
    ) -> CursorResult[Any]:
        self.runner.flush()
        return self.connection.execute(statement, values)

    def run(self, statement: Prepared, /, **values: object) -> None:
        """Its failure may come only with a later statement, or with the commit."""
        self.runner.run(statement, values)

    def count(self, statement: Prepared, /, **values: object) -> int:
        """How many rows the statement changed."""
        return self.runner.count(statement, values)

    def rows(self, statement: Prepared, /, **values: object) -> list[Any]:
        return self.runner.rows(statement, values)

    def lock(self, lock: Lock) -> None:
        """Hold the lock until the transaction ends. On SQLite a writer is alone already."""
        if not self.on_sqlite:
            self.run(_LOCK, lock=int(lock))


class Database(Protocol):
    """SQLite or PostgreSQL."""

    #: This server's id among those on the database.
    server: str
    #: Whether writes that come together are committed together.
    shares_commits: bool

    async def run(self, work: Callable[[Transaction], T], writes: bool) -> tuple[T, list[Match]]:
        """The work's result and the matches that it stored, once they are on disk."""

    async def run_loosely(self, work: Callable[[Transaction], T]) -> T:
        """The result of work that is safe to repeat, and whose writes need not be all or none."""

    def notices(self) -> AsyncGenerator[set[str] | None]:
        """The ids of matches to look at again, or None for all of them. The first is None.

        For as long as it follows these, a server counts as being at work.
        """

    async def has_other_servers(self) -> bool:
        """Whether any is at work. It is asked before this one follows the notices."""

    async def scrub(self) -> None:
        """Wipe what has been deleted from the files that are ours to wipe."""

    async def close(self) -> None:
        """Finish the work that has been handed in, and disconnect."""


def failure(error: Exception) -> StorageError:
    """Log why the database failed, and give the error that a player may see."""
    log.error("database failed", extra={"cause": cause_of(error)})
    return StorageError(say("The database cannot be reached. Try again in a moment."))
