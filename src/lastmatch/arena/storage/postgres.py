"""PostgreSQL, shared by any number of servers. Each tells the others through LISTEN and NOTIFY."""

from __future__ import annotations

import asyncio
import logging
import secrets
import threading
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

from sqlalchemy import URL, Connection, func, select
from sqlalchemy.exc import DBAPIError, IntegrityError

from lastmatch.arena.matches.clocks import Now
from lastmatch.arena.matches.match import Match
from lastmatch.arena.matches.match_rows import CHANNEL
from lastmatch.arena.storage.database import TRIES, Lock, Transaction, failure
from lastmatch.arena.storage.location import cause_of, make_engine

T = TypeVar("T")

CONNECTIONS = 4
LISTEN_SECONDS = 1.0
DEADLOCK = "40P01"

log = logging.getLogger(__name__)


class Postgres:
    """A Database with a few threads, each with its own connection, and one more that listens."""

    def __init__(self, url: URL, now: Now) -> None:
        self._now = now
        self._engine = make_engine(url)
        self._server = secrets.token_hex(4)
        self._threads = ThreadPoolExecutor(CONNECTIONS)
        self._connections: dict[int, Connection] = {}

    async def run(self, work: Callable[[Transaction], T], writes: bool) -> tuple[T, list[Match]]:
        return await asyncio.get_running_loop().run_in_executor(
            self._threads, self._attempt, work, writes
        )

    async def notices(self) -> AsyncGenerator[set[str] | None]:
        loop = asyncio.get_running_loop()
        queue: asyncio.Queue[str | None] = asyncio.Queue()
        stop = threading.Event()

        def tell(code: str | None) -> None:
            if not stop.is_set():
                loop.call_soon_threadsafe(queue.put_nowait, code)

        threading.Thread(target=self._keep_listening, args=(tell, stop), daemon=True).start()
        try:
            while True:
                heard = {await queue.get(), *(queue.get_nowait() for _ in range(queue.qsize()))}
                yield None if None in heard else set(filter(None, heard))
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
        for connection in self._connections.values():
            connection.close()

    def _attempt(
        self, work: Callable[[Transaction], T], writes: bool, tries: int = TRIES
    ) -> tuple[T, list[Match]]:
        committing = False
        try:
            connection = self._connection()
            with connection.begin():
                # A read has no use for the round trips of BEGIN and COMMIT.
                cast(Any, connection.connection.driver_connection).autocommit = not writes
                transaction = Transaction(connection, self._now(), self._server)
                result = work(transaction)
                committing = True
        except DBAPIError as error:
            # A commit that failed may have happened, so it is never repeated.
            if tries > 1 and not committing and _may_pass(error):
                return self._attempt(work, writes, tries - 1)
            raise failure(error) from None
        return result, transaction.stored

    def _connection(self) -> Connection:
        thread = threading.get_ident()
        if thread not in self._connections:
            self._connections[thread] = self._engine.connect()
        return self._connections[thread]

    def _keep_listening(self, tell: Callable[[str | None], None], stop: threading.Event) -> None:
        import psycopg

        _, arguments = self._engine.dialect.create_connect_args(self._engine.url)
        settings: dict[str, Any] = {**arguments, "autocommit": True}
        while not stop.is_set():
            try:
                with psycopg.connect(**settings) as connection:
                    connection.execute("SELECT pg_advisory_lock_shared(%s)", [int(Lock.SERVING)])
                    connection.execute(f"LISTEN {CHANNEL}")
                    # Whatever happened while nobody was listening.
                    tell(None)
                    while not stop.is_set():
                        for notice in connection.notifies(timeout=LISTEN_SECONDS):
                            server, _, code = notice.payload.partition(" ")
                            if server != self._server:
                                tell(code)
            except psycopg.Error as error:
                log.warning("listener lost", extra={"cause": cause_of(error)})
                stop.wait(LISTEN_SECONDS)


def _may_pass(error: DBAPIError) -> bool:
    deadlock = getattr(error.orig, "sqlstate", None) == DEADLOCK
    return error.connection_invalidated or deadlock or isinstance(error, IntegrityError)
