"""Watching a process that runs games, and ending it when one of them passes a limit."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from enum import StrEnum
from queue import Empty, SimpleQueue

import psutil

from lastmatch.core.errors import LastmatchError
from lastmatch.core.text.messages import say
from lastmatch.core.verdict import Json
from lastmatch.sweep.jobs import Job
from lastmatch.sweep.rows import Fault, fault_row
from lastmatch.sweep.settings import Settings

LOOK_SECONDS = 0.05
# A game hangs once it has overrun its budget by a quarter, and by this much more.
GRACE_SECONDS = 10.0
PREPARING_SECONDS = 300.0  # to start, or to compile a kernel
COMPILING_MEGABYTES = 512
MOST_KEPT_MEGABYTES = 256  # what finished games may leave behind before a process is replaced

NOT_STARTED = say("A process to run the games could not be started.")


class Signal(StrEnum):
    """What a solver tells its supervisor, apart from rows."""

    READY = "ready"  # the key of its process id
    COMPILING = "compiling"
    ENDED = "ended"


class SolverEndedError(Exception):
    """The process ended without giving a row. The argument is its exit code."""


class SolverProcess:
    """A process that runs solving.py, for one game at a time."""

    def __init__(self, command: str) -> None:
        self.command = command
        self._process = _start(command)
        self._solving = psutil.Process(self._process.pid)
        self._replies: SimpleQueue[Json | str] = SimpleQueue()
        self._megabytes_when_new: float | None = None
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout
        with suppress(OSError), self._process:
            for line in self._process.stdout:
                with suppress(ValueError):  # a library may print something of its own
                    self._replies.put(json.loads(line))
        self._replies.put(Signal.ENDED)

    @property
    def usable(self) -> bool:
        """Whether it is fit for another game."""
        kept = self._megabytes() - (self._megabytes_when_new or 0)
        return self._process.poll() is None and kept < MOST_KEPT_MEGABYTES

    def stop(self) -> None:
        """End the process, whatever it is doing."""
        with suppress(psutil.Error):
            self._solving.kill()
        self._process.kill()
        self._process.wait()

    def run(self, job: Job, settings: Settings) -> Json:
        """The game's row. Raises SolverEndedError if the process dies."""
        if self._megabytes_when_new is None:
            self._await_start()
        deadline = time.monotonic() + 1.25 * settings.budget + GRACE_SECONDS
        most_megabytes = self._megabytes() + min(settings.memory, sys.maxsize)
        self._send([job, vars(settings)])
        while not isinstance(reply := self._next_reply(LOOK_SECONDS), dict):
            if reply == Signal.ENDED:
                raise SolverEndedError(self._process.wait())
            if reply == Signal.COMPILING:
                deadline += PREPARING_SECONDS
                most_megabytes += COMPILING_MEGABYTES
            if self._megabytes() > most_megabytes:
                self.stop()
                return out_of_memory(job, settings)
            if time.monotonic() > deadline:
                self.stop()
                return _hung(job, settings)
        return reply

    def _await_start(self) -> None:
        reply = self._next_reply(PREPARING_SECONDS)
        if not isinstance(reply, dict) or Signal.READY not in reply:
            self.stop()
            raise LastmatchError(NOT_STARTED)
        # What we started may be only a launcher, as a virtual environment's Python is on Windows.
        with suppress(psutil.Error):
            self._solving = psutil.Process(reply[Signal.READY])
        self._megabytes_when_new = self._megabytes()

    def _send(self, request: object) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # if it has ended, the next reply says so
            self._process.stdin.write(f"{json.dumps(request)}\n".encode())
            self._process.stdin.flush()

    def _next_reply(self, seconds: float) -> Json | str | None:
        try:
            return self._replies.get(timeout=seconds)
        except Empty:
            return None

    def _megabytes(self) -> float:
        try:
            return self._solving.memory_info().rss / 2**20
        except psutil.Error:
            return 0


def _start(command: str) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.solving", command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            # Ctrl-C is for the sweep, and must not look like a crash.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError:
        raise LastmatchError(NOT_STARTED) from None


def _hung(job: Job, settings: Settings) -> Json:
    cause = say(
        "The game hung: it was stopped well after its budget of {seconds} s.",
        seconds=f"{settings.budget:g}",
    )
    return fault_row(job, settings, Fault.HANG, cause)


def out_of_memory(job: Job, settings: Settings) -> Json:
    """The row of a game that needed too much memory."""
    cause = say("The budget of {megabytes} MB of memory ran out.", megabytes=settings.memory)
    return fault_row(job, settings, Fault.MEMORY, cause)


def crashed(job: Job, settings: Settings, reason: object) -> Json:
    """The row of a game whose process failed."""
    cause = say("The process that ran the game failed: {reason}.", reason=reason)
    return fault_row(job, settings, Fault.CRASH, cause)
