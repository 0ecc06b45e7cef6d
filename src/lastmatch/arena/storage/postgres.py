"""PostgreSQL, shared by any number of servers. Each listens on a channel of its own."""

from __future__ import annotations

import asyncio
import logging
import secrets
import threading
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import URL, Connection, func, select, text
from sqlalchemy.exc import DBAPIError

from lastmatch.arena.matches.clocks import Now
from lastmatch.arena.matches.match import Match
from lastmatch.arena.matches.notices import CHANNEL
from lastmatch.arena.storage.database import TRIES, Lock, Transaction, failure
from lastmatch.arena.storage.location import cause_of, make_engine
from lastmatch.arena.storage.prepared import Prepared

if TYPE_CHECKING:
    from lastmatch.arena.storage.pipeline import Pipeline

T = TypeVar("T")

CONNECTIONS = 4
LISTEN_SECONDS = 1.0
DEADLOCK, BROKEN_CONSTRAINT = "40P01", "23"

_BEGIN, _COMMIT = Prepared(text("BEGIN")), Prepared(text("COMMIT"))

log = logging.getLogger(__name__)


class Postgres:
    """A Database with a few threads, each with its own connection, and one more that listens."""

    shares_commits = False

    def __init__(self, url: URL, now: Now) -> None:
        self.server = secrets.token_hex(4)
        self._now = now
        self._engine = make_engine(url)
        self._threads = ThreadPoolExecutor(CONNECTIONS)
        self._connections: dict[int, tuple[Connection, Any, Pipeline]] = {}

    async def run(self, work: Callable[[Transaction], T], writes: bool) -> tuple[T, list[Match]]:
        return await asyncio.get_running_loop().run_in_executor(
            self._threads, self._attempt, work, writes
        )

    async def run_loosely(self, work: Callable[[Transaction], T]) -> T:
        return (await self.run(work, writes=False))[0]

    async def notices(self) -> AsyncGenerator[set[str] | None]:
        loop = asyncio.get_running_loop()
        queue: asyncio.Queue[str | None] = asyncio.Queue()
        stop = threading.Event()

        def tell(codes: str | None) -> None:
            if not stop.is_set():
                loop.call_soon_threadsafe(queue.put_nowait, codes)

        threading.Thread(target=self._keep_listening, args=(tell, stop), daemon=True).start()
        try:
            while True:
                heard = {await queue.get(), *(queue.get_nowait() for _ in range(queue.qsize()))}
                yield None if None in heard else set(" ".join(filter(None, heard)).split())
        finally:
            stop.set()

    async def has_other_servers(self) -> bool:
        nobody = select(func.pg_try_advisory_xact_lock(int(Lock.SERVING)))
        is_alone, _ = await self.run(lambda tx: tx.execute(nobody).scalar(), writes=False)
        return not is_alone

    async def scrub(self) -> None:
        """PostgreSQL's files are its own: autovacuum reuses the space."""

    async def close(self) -> None:
        await asyncio.to_thread(self._threads.shutdown)
        for connection, *_ in self._connections.values():
            connection.close()

    def _attempt(
        self, work: Callable[[Transaction], T], writes: bool, tries: int = TRIES
    ) -> tuple[T, list[Match]]:
        import psycopg

        committing = False
        try:
            connection, _, pipeline = self._connection()
            # A read has no use for BEGIN and COMMIT.
            if writes:
                pipeline.run(_BEGIN, {})
            transaction = Transaction(connection, pipeline, self._now(), self.server)
            result = work(transaction)
            committing = writes
            if writes:
                pipeline.run(_COMMIT, {})
            pipeline.flush()
        except Exception as error:
            is_lost = self._give_up()
            if not isinstance(error, DBAPIError | psycopg.Error):
                raise
            # A commit that went unanswered may have happened, so it is never repeated.
            if tries > 1 and (not committing if is_lost else _may_pass(error)):
                return self._attempt(work, writes, tries - 1)
            raise failure(error) from None
        return result, transaction.stored

    def _connection(self) -> tuple[Connection, Any, Pipeline]:
        """This thread's, as SQLAlchemy's and the driver's. Neither begins a transaction: we do."""
        thread = threading.get_ident()
        if thread not in self._connections:
            from lastmatch.arena.storage.pipeline import Pipeline

            connection = self._engine.connect()
            driver: Any = connection.connection.driver_connection
            driver.autocommit = True
            self._connections[thread] = connection, driver, Pipeline(driver.pgconn)
        return self._connections[thread]

    def _give_up(self) -> bool:
        """Roll back, or drop the connection if it cannot: whether it had to be dropped."""
        if (thread := threading.get_ident()) not in self._connections:
            return False
        connection, driver, pipeline = self._connections[thread]
        pipeline.forget()
        with suppress(driver.Error):
            if driver.pgconn.transaction_status:
                driver.pgconn.exec_(b"ROLLBACK")
        if not (driver.closed or driver.pgconn.transaction_status or driver.pgconn.pipeline_status):
            return False
        del self._connections[thread]
        connection.invalidate()
        return True

    def _keep_listening(self, tell: Callable[[str | None], None], stop: threading.Event) -> None:
        import psycopg

        _, arguments = self._engine.dialect.create_connect_args(self._engine.url)
        settings: dict[str, Any] = {**arguments, "autocommit": True}
        while not stop.is_set():
            try:
                with psycopg.connect(**settings) as connection:
                    connection.execute("SELECT pg_advisory_lock_shared(%s)", [int(Lock.SERVING)])
                    connection.execute(f"LISTEN {CHANNEL}{self.server}")
                    # Whatever happened while nobody was listening.
                    tell(None)
                    while not stop.is_set():
                        for notice in connection.notifies(timeout=LISTEN_SECONDS):
                            tell(notice.payload)
            except psycopg.Error as error:
                log.warning("listener lost", extra={"cause": cause_of(error)})
                stop.wait(LISTEN_SECONDS)


def _may_pass(error: Exception) -> bool:
    code = getattr(getattr(error, "orig", error), "sqlstate", None) or ""
    return code.startswith((DEADLOCK, BROKEN_CONSTRAINT))
