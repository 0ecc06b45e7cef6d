"""An existing Dask cluster, whose failures each become one line. It reruns a lost worker's work."""

import logging
import re
import time
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, TypeVar

from lastmatch.core.cluster.release import RELEASE
from lastmatch.core.errors import LastmatchError, NotAllowedError, UnreadableError
from lastmatch.core.text.messages import excerpt, say

CONNECT_SECONDS = 10
SILENCE_SECONDS = 120
RECOUNT_SECONDS = 2.0
MOST_WORKERS = 1024
NO_WORKERS = say("The scheduler has no workers. Waiting for one to join.")

T = TypeVar("T")

_ADDRESS = re.compile(
    r"(?:(?:tcp|tls|wss?|ucx)://)?(?:[\w.-]+|\[[\w:.%]+\]):(\d{1,5})/?", re.IGNORECASE
)


def check_workers(count: int | None) -> None:
    """Refuse a number of workers that cannot be had."""
    if count is not None and not 1 <= count <= MOST_WORKERS:
        raise NotAllowedError(say("The number of workers must be 1 to {most}.", most=MOST_WORKERS))


class Cluster:
    """Every thread of every worker takes tasks, or at most `most` of them at a time."""

    def __init__(self, address: str, most: int | None) -> None:
        from lastmatch.core.cluster.dask_versions import version_mismatch

        self._most = most
        self._address = _checked(address)
        self._dask = _import_dask()
        self._threads = 0
        self._next_count = 0.0
        self._quiet = _quieten_dask()
        self._mismatch: LastmatchError | None = None
        try:
            # Releases that differ may work together, so that is no reason to refuse.
            self._mismatch = version_mismatch(self._dask, self._address, CONNECT_SECONDS)
            self._client = self._dask.Client(
                self._address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except Exception:
            self._quiet.close()
            raise self._mismatch or NotAllowedError(
                say("No Dask scheduler answers at {address}.", address=excerpt(address, 200))
            ) from None
        self._executor = self._client.get_executor(pure=False)

    def window(self) -> int:
        """How many tasks may be out at once: 0 while there is no worker."""
        if time.monotonic() >= self._next_count:
            try:
                threads = self._client.nthreads(callback_timeout=SILENCE_SECONDS)
            except Exception as error:
                raise self._failure(error) from None
            self._threads = sum(threads.values())
            self._next_count = time.monotonic() + RECOUNT_SECONDS
            if self._mismatch and not self._threads:
                raise self._mismatch
        if self._most and self._most < self._threads:
            return self._most
        return 2 * self._threads

    def start(self, function: Callable[..., Any], *arguments: object) -> Future[Any]:
        """Have a worker call a function with our release and these arguments."""
        # Bound, since Dask would search plain arguments for tasks of its own.
        task = partial(function, RELEASE, *arguments)
        try:
            future: Future[Any] = self._executor.submit(task)
        except Exception as error:
            raise self._failure(error) from None
        return future

    def outcome(self, finished: Future[T]) -> T | None:
        """What a task gave, or None if each worker that took it was lost."""
        try:
            return finished.result()
        except self._dask.KilledWorker:
            if self._mismatch:
                raise self._mismatch from None
            return None
        except LastmatchError:
            raise
        except Exception as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> LastmatchError:
        if self._mismatch:
            return self._mismatch
        lost = isinstance(error, CancelledError | OSError) or self._client.status != "running"
        if lost:
            return LastmatchError(
                say(
                    "The scheduler at {address} was lost. The same command resumes the work.",
                    address=excerpt(self._address, 200),
                )
            )
        return LastmatchError(
            say(
                "The cluster could not do the work ({reason}). Its scheduler and workers all "
                "need lastmatch {release}.",
                reason=excerpt(repr(error), 120),
                release=RELEASE,
            )
        )

    def close(self) -> None:
        """Withdraw our work, and leave the cluster running."""
        with suppress(Exception):
            self._client.close(timeout=CONNECT_SECONDS)
        self._quiet.close()


def _quieten_dask() -> ExitStack:
    """Dask has tracebacks and tables for what we report in one line. Closing brings them back."""
    undo = ExitStack()
    undo.enter_context(warnings.catch_warnings())
    warnings.filterwarnings("ignore", "Mismatched versions")
    for log in map(logging.getLogger, ("distributed", "distributed.client")):
        undo.callback(log.setLevel, log.level)
        log.setLevel(logging.CRITICAL + 1)
    return undo


def _checked(address: str) -> str:
    """Given no address Dask would start a cluster of its own, and given no port it would guess."""
    parts = _ADDRESS.fullmatch(address.strip())
    if parts is None or not 0 < int(parts[1]) < 1 << 16:
        raise UnreadableError(
            say(
                "“{text}” is not a scheduler's address. Write it as tcp://HOST:PORT.",
                text=excerpt(address),
            )
        )
    return parts[0].lower().removesuffix("/")


def _import_dask() -> Any:
    try:
        import distributed
    except ImportError:
        raise NotAllowedError(
            say("A cluster needs Dask. Install lastmatch with its extra: lastmatch[cluster].")
        ) from None
    return distributed
