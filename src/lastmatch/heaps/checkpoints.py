"""The values so far, in a file: a line of JSON, then the values as little-endian integers."""

import hashlib
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.core.errors import InputError, NotAllowedError, UnreadableError
from lastmatch.core.files.clashes import check_input
from lastmatch.core.files.saving import cache_folder, check_paths, replace_file, unwritable
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.verdict import Json
from lastmatch.heaps.arrays import Array, check_fits
from lastmatch.heaps.rules.heap_rule import Rule
from lastmatch.heaps.rules.own_game import Searched

FORMAT = "lastmatch-values"
VERSION = 1
LONGEST_HEADER = 1 << 12
FEWEST_HEAPS_CACHED = 5_000
SECONDS_WORTH_KEEPING = 1.0
SECONDS_BETWEEN_SAVES = 5.0
WORK_FOR_EACH_SAVE = 30  # saving takes at most about one part in this many

RESUMING = say("Resuming from {path}, which has the heaps up to {heap}.")
SAVED = say("The heaps up to {heap} are saved in {path}. The same command goes on from there.")
PASSED_OVER = say("{cause} Going on without it.")

_Run = tuple["Checkpoint", Array, Budget]
# The runs that have finished, and whose results are not yet written.
_UNDELIVERED: ContextVar[list[_Run]] = ContextVar("undelivered")


@contextmanager
def delivering() -> Iterator[None]:
    """A block that computes a result and writes it. If it fails, the checkpoint is kept."""
    runs: list[_Run] = []
    token = _UNDELIVERED.set(runs)
    try:
        yield
    except BaseException:
        for checkpoint, values, budget in runs:
            checkpoint.save(values, budget)
        raise
    finally:
        _UNDELIVERED.reset(token)
    for checkpoint, values, _ in runs:
        checkpoint.delivered(values)


class Checkpoint:
    """A file that the user named. It is always written, and a bad one stops the run."""

    def __init__(self, path: Path, rule: Rule) -> None:
        self.path = path
        self.rule = rule
        self._saved = 0
        self._failure: NotAllowedError | None = None
        self._due = time.monotonic() + SECONDS_BETWEEN_SAVES

    def load(self, count: int, budget: Budget) -> Array | None:
        """The saved values, if the file is there, for a run of up to `count` heaps."""
        try:
            values = self._read(budget)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise self._unusable(error.strerror) from None
        if len(values) < count:
            check_paths([self.path])
        self._saved = len(values)
        _tell(budget, RESUMING, path=self.path, heap=len(values) - 1)
        return values

    def save_if_due(self, values: Array, budget: Budget) -> None:
        """Save now and then, so that a kill loses little."""
        if (started := time.monotonic()) >= self._due:
            self.save(values, budget)
            now = time.monotonic()
            self._due = now + max(SECONDS_BETWEEN_SAVES, WORK_FOR_EACH_SAVE * (now - started))

    def pause(self, values: Array, budget: Budget) -> None:
        """The run stops before its end."""
        self.save(values, budget)
        if self._saved:
            _tell(budget, SAVED, path=self.path, heap=self._saved - 1)

    def finish(self, values: Array, budget: Budget) -> None:
        """The run has its answer."""
        self.save(values, budget)
        _UNDELIVERED.get([]).append((self, values, budget))

    def delivered(self, values: Array) -> None:
        """The answer is safe, so a failure to write this file can be the command's failure."""
        if self._failure:
            raise self._failure

    def save(self, values: Array, budget: Budget) -> None:
        """Write the values, unless the file has them all."""
        if len(values) <= self._saved:
            return
        data = np.asarray(values, values.dtype.newbyteorder("<"))
        header = {
            "format": FORMAT,
            "version": VERSION,
            "game": excerpt(self.rule.notation, 200),
            "rule": _digest(self.rule.identity(len(data)).encode()),
            "count": len(data),
            "bytes": data.itemsize,
            "sha256": _digest(data.data),
        }
        try:
            replace_file(self.path, json.dumps(header).encode() + b"\n", data.data.cast("B"))
        except OSError as error:
            # A full disk must not cost the hours of work that are in memory.
            self._failure = unwritable(self.path, error)
            _tell(budget, PASSED_OVER, cause=self._failure.message)
        else:
            self._saved, self._failure = len(data), None

    def _read(self, budget: Budget) -> Array:
        with self.path.open("rb") as file:
            header = self._header(file.readline(LONGEST_HEADER))
            size = header["count"] * header["bytes"]
            if size != self.path.stat().st_size - file.tell():
                raise self._damaged()
            check_fits(size, budget)
            values = np.fromfile(file, f"<u{header['bytes']}")
        if _digest(values.data) != header.get("sha256"):
            raise self._damaged()
        if _digest(self.rule.identity(len(values)).encode()) != header.get("rule"):
            raise NotAllowedError(
                say(
                    "The checkpoint {path} belongs to another game, {other}, so it is not used.",
                    path=self.path,
                    other=excerpt(header.get("game")),
                )
            )
        return values.astype(values.dtype.newbyteorder("="), copy=False)

    def _header(self, line: bytes) -> Json:
        try:
            header = json.loads(line)
        except (ValueError, RecursionError):
            raise self._damaged() from None
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise self._damaged()
        if header.get("version") != VERSION:
            raise UnreadableError(
                say(
                    "The checkpoint {path} has version {version}, which cannot be read here.",
                    path=self.path,
                    version=excerpt(header.get("version")),
                )
            )
        count, width = header.get("count"), header.get("bytes")
        if type(count) is not int or type(width) is not int or count < 1 or width not in (1, 2, 4):
            raise self._damaged()
        return header

    def _damaged(self) -> UnreadableError:
        return UnreadableError(
            say(
                "The file {path} is damaged or is no checkpoint, so it is not used.", path=self.path
            )
        )

    def _unusable(self, reason: str | None) -> UnreadableError:
        return UnreadableError(
            say("The checkpoint {path} cannot be used: {reason}.", path=self.path, reason=reason)
        )


class CachedCheckpoint(Checkpoint):
    """A file in the user's cache. A run that lasts writes it, and a delivered answer removes it."""

    def __init__(self, rule: Rule) -> None:
        name = _digest(rule.notation.encode())[:32]
        super().__init__(cache_folder("checkpoints") / f"{name}.values", rule)
        self._worth_keeping_from = time.monotonic() + SECONDS_WORTH_KEEPING

    def load(self, count: int, budget: Budget) -> Array | None:
        check_input(self.path)
        try:
            # A cache that cannot be written is no reason to stop.
            return super().load(0, budget) if os.path.exists(self.path) else None  # noqa: PTH110
        except InputError as error:
            _tell(budget, PASSED_OVER, cause=error.message)
            with suppress(OSError):
                self.path.unlink()
            return None

    def finish(self, values: Array, budget: Budget) -> None:
        if (runs := _UNDELIVERED.get(None)) is None:
            self.delivered(values)
        else:
            runs.append((self, values, budget))

    def delivered(self, values: Array) -> None:
        if len(values) >= self._saved > 0:
            with suppress(OSError):
                self.path.unlink()

    def save(self, values: Array, budget: Budget) -> None:
        if time.monotonic() >= self._worth_keeping_from:
            with suppress(OSError):
                self.path.parent.mkdir(parents=True, exist_ok=True)
            super().save(values, budget)


def open_checkpoint(choice: Path | str | bool | None, rule: Rule, count: int) -> Checkpoint | None:
    """For a run of up to `count` heaps: the named file, the one in the cache for True, or none."""
    if isinstance(rule, Searched):  # nothing would tell that its moves had been edited
        refuse_named(choice)
        return None
    if not choice or (choice is True and count < FEWEST_HEAPS_CACHED):
        return None
    if choice is True:
        return CachedCheckpoint(rule)
    if not os.path.isfile(choice):  # noqa: PTH113
        check_paths([Path(choice)])
    return Checkpoint(Path(choice), rule)


def refuse_named(choice: Path | str | bool | None) -> None:
    """For work that cannot be saved: refuse a named file, and do without the one in the cache."""
    if choice and choice is not True:
        raise NotAllowedError(say("This way of computing cannot keep a checkpoint."))


def _digest(data: bytes | memoryview) -> str:
    return hashlib.sha256(data).hexdigest()


def _tell(budget: Budget, notice: Message, **values: object) -> None:
    if budget.progress:
        budget.progress(Message(notice.id, values))
