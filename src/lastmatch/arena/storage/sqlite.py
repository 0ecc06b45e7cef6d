"""SQLite, with one write to disk for all the changes that arrived during the last.

Each change is a savepoint, so it fails alone, and none is answered before the commit. Statements
take microseconds and run on the event loop, since a thread would fight it for the interpreter.
The loop never waits, though: for the lock it sleeps, and the commit runs in a thread.
Reads have a connection of their own, and wait for nothing.
"""

from __future__ import annotations

import asyncio
import secrets
import sqlite3
import time
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, cast

from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError, IntegrityError

from lastmatch.arena.matches import notices
from lastmatch.arena.matches.clocks import Now
from lastmatch.arena.matches.match import Match
from lastmatch.arena.storage import scrubbing
from lastmatch.arena.storage.attendance import Attendance
from lastmatch.arena.storage.database import TRIES, Transaction, failure
from lastmatch.arena.storage.location import PATIENCE_SECONDS, make_engine
from lastmatch.arena.storage.prepared import SqliteRunner

T = TypeVar("T")

MOST_A_COMMIT = 200
POLL_SECONDS = 0.05
LOCK_RETRY_SECONDS = 0.003

Outcome = tuple[Any, list[Match]] | Exception


@dataclass(frozen=True, slots=True)
class _Job:
    work: Callable[[Transaction], Any]
    answer: asyncio.Future[Outcome]


class Sqlite:
    """A Database that writes on one connection, in the order that the work came."""

    shares_commits = True

    def __init__(self, url: URL, now: Now) -> None:
        self.server = secrets.token_hex(4)
        self._now = now
        engine = make_engine(url)
        self._connection, self._reader = engine.connect(), engine.connect()
        self._driver = cast(sqlite3.Connection, self._connection.connection.driver_connection)
        self._driver.execute("PRAGMA busy_timeout=1")
        reading = cast(sqlite3.Connection, self._reader.connection.driver_connection)
        reading.execute("PRAGMA query_only=ON")
        self._runner, self._read_runner = SqliteRunner(self._driver), SqliteRunner(reading)
        self._thread = ThreadPoolExecutor(1)
        self._waiting: list[_Job] = []
        self._working: asyncio.Task[None] | None = None
        self._attendance = Attendance(Path(str(url.database)))
        # The last server may have been killed between a deletion and its scrubbing.
        self._scrub_steps = scrubbing.STEPS

    async def run(self, work: Callable[[Transaction], T], writes: bool) -> tuple[T, list[Match]]:
        if not writes:
            return self._read(work), []
        job = _Job(work, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())
        outcome = await job.answer
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def run_loosely(self, work: Callable[[Transaction], T]) -> T:
        return (await self.run(work, writes=True))[0]

    async def notices(self) -> AsyncGenerator[set[str] | None]:
        with self._attendance.present():
            yield None
            while True:
                # Scrubbing that a reader has held up goes on after any write.
                if self._read(notices.waiting) or self._scrub_steps:
                    yield await self.run_loosely(notices.collect)
                await asyncio.sleep(POLL_SECONDS)

    async def has_other_servers(self) -> bool:
        return self._attendance.is_anyone_present()

    async def scrub(self) -> None:
        def begin(tx: Transaction) -> None:
            self._scrub_steps = scrubbing.STEPS

        await self.run(begin, writes=True)

    async def close(self) -> None:
        if self._working:
            await self._working
        self._thread.shutdown()
        self._reader.close()
        self._connection.close()

    def _read(self, work: Callable[[Transaction], T]) -> T:
        try:
            return work(Transaction(self._reader, self._read_runner, self._now(), self.server))
        except (DBAPIError, sqlite3.Error) as error:
            raise failure(error) from None

    async def _work(self) -> None:
        while self._waiting:
            jobs: list[_Job] = []
            try:
                await self._begin()
                jobs = self._take()
                outcomes = [self._attempt(job) for job in jobs]
                await asyncio.get_running_loop().run_in_executor(self._thread, self._driver.commit)
            except sqlite3.Error as error:
                with suppress(sqlite3.Error):
                    self._driver.rollback()
                jobs = jobs or self._take()
                outcomes = [failure(error) for _ in jobs]
            if self._scrub_steps:
                self._scrub_steps = await asyncio.wrap_future(
                    self._thread.submit(scrubbing.advance, self._driver, self._scrub_steps)
                )
            for job, outcome in zip(jobs, outcomes, strict=True):
                if not job.answer.cancelled():
                    job.answer.set_result(outcome)

    def _take(self) -> list[_Job]:
        jobs, self._waiting = self._waiting[:MOST_A_COMMIT], self._waiting[MOST_A_COMMIT:]
        return jobs

    def _attempt(self, job: _Job, tries: int = TRIES) -> Outcome:
        transaction = Transaction(self._connection, self._runner, self._now(), self.server)
        self._driver.execute("SAVEPOINT job")
        try:
            outcome: Outcome = job.work(transaction), transaction.stored
        except Exception as error:
            # If SQLite has given up the whole transaction, this raises, and every job fails.
            self._driver.execute("ROLLBACK TO job")
            outcome = error
        self._driver.execute("RELEASE job")
        if isinstance(outcome, IntegrityError | sqlite3.IntegrityError) and tries > 1:
            return self._attempt(job, tries - 1)
        return failure(outcome) if isinstance(outcome, DBAPIError | sqlite3.Error) else outcome

    async def _begin(self) -> None:
        """Take the write lock, which only another process can be holding."""
        give_up = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                self._driver.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if "BUSY" not in error.sqlite_errorname or time.monotonic() > give_up:
                    raise
            await asyncio.sleep(LOCK_RETRY_SECONDS)
