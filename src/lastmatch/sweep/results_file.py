"""The file of rows: read to resume, appended to, and left with one row for each game."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.files.clashes import files_kept_apart
from lastmatch.core.files.locking import locked
from lastmatch.core.files.reading import numbered_lines
from lastmatch.core.files.saving import check_paths, unwritable, writing
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.verdict import Json
from lastmatch.sweep.ledger import Ledger
from lastmatch.sweep.rows import OPENING, VERSION, is_row, stronger
from lastmatch.sweep.settings import Settings

SYNC_SECONDS = 2.0


@contextmanager
def open_results(path: Path, ledger: Ledger, settings: Settings) -> Iterator[Results]:
    """Lock the file and read its rows into the ledger. A file that is refused stays as it was."""
    check_paths([path])
    if path.suffix.lower() == ".csv":
        raise NotAllowedError(
            say("The rows are JSON lines, so name the file .jsonl. Add --csv to print them as CSV.")
        )
    real = Path(os.path.realpath(path))
    with locked(real, say("Another sweep is writing {path}.", path=excerpt(real, 200))):
        results = Results(real, ledger)
        if real.exists():
            with files_kept_apart():  # reading this output is how a sweep resumes
                results.load(settings)
        try:
            yield results
        except KeyboardInterrupt:
            results.tidy()
            raise
        results.tidy()


class Results:
    """Keeps a locked file and the ledger in step."""

    def __init__(self, path: Path, ledger: Ledger) -> None:
        self._path = path
        self._shown = excerpt(path, 200)
        self._ledger = ledger
        self._next_sync = 0.0

    def load(self, settings: Settings) -> None:
        """Take in the rows of earlier runs. Only the last line may be torn."""
        torn = None
        for number, line in numbered_lines(self._path):
            if torn:
                raise self._not_a_row(torn)
            try:
                row = json.loads(line)
            except (ValueError, RecursionError):
                if not _is_torn(line):
                    raise self._not_a_row(number) from None
                torn = number
            else:
                self._check(row, number, settings)
                self._ledger.record(row["game"], line)
        self.tidy()

    def _check(self, row: Json, number: int, settings: Settings) -> None:
        version = row.get("version") if isinstance(row, dict) and "sweep" in row else None
        if isinstance(version, int) and version > VERSION:
            raise UnreadableError(
                say("{path} was written by a newer version of lastmatch.", path=self._shown)
            )
        if not is_row(row):
            raise self._not_a_row(number)
        if not settings.asks_the_same(row["sweep"]):
            raise NotAllowedError(
                say(
                    "{path} holds another sweep ({command}). Choose another file.",
                    path=self._shown,
                    command=excerpt(_as_typed(row["sweep"])),
                )
            )

    def _not_a_row(self, number: int) -> UnreadableError:
        return UnreadableError(
            say(
                "Line {line} of {path} is not a row of a sweep. Remove that line, or choose "
                "another file.",
                line=number,
                path=self._shown,
            )
        )

    def append(self, rows: list[Json]) -> None:
        """Store rows so that they outlive this process, and soon after this machine."""
        if not rows:
            return
        kept = (stronger(self._ledger.row(row["game"]), row) for row in rows)
        lines = {row["game"]: json.dumps(row) for row in kept}
        # The ledger goes first, since an interrupted sweep is tidied from it.
        for game, line in lines.items():
            self._ledger.record(game, line)
        sync = time.monotonic() >= self._next_sync
        self._write(self._path, "ab", lines.values(), sync)
        if sync:
            self._next_sync = time.monotonic() + SYNC_SECONDS

    def tidy(self) -> None:
        """If the file has anything but the latest rows in plain UTF-8, replace it in one step."""
        if not self._path.exists() or self._is_tidy():
            return
        with writing(self._path) as draft:
            self._write(draft, "wb", self._ledger.lines(), sync=False)

    def _is_tidy(self) -> bool:
        # Sizes alone could agree by chance, as with one blank line and no final line break.
        with self._path.open("rb") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(0, size - 2))
            return size == self._ledger.size() and file.read() in (b"", b"}\n")

    def _write(self, path: Path, mode: str, lines: Iterable[str], sync: bool) -> None:
        try:
            with path.open(mode) as file:
                file.writelines(f"{line}\n".encode() for line in lines)
                file.flush()
                if sync:
                    os.fsync(file.fileno())
        except OSError as error:
            raise unwritable(self._path, error) from None


def _is_torn(line: str) -> bool:
    """Whether a line that is not JSON may be what is left of a row, and is nobody's own text."""
    text = line.rstrip("\0\ufffd")  # after a power cut, a file may end in zero bytes
    if not OPENING.startswith(text[: len(OPENING)]):
        return False
    try:
        return is_row(json.JSONDecoder().raw_decode(text)[0])
    except (ValueError, RecursionError):
        return True


def _as_typed(stamp: Json) -> str:
    heaps = f" --heaps {stamp['heaps']}" * (stamp["heaps"] is not None)
    return f"{stamp['command']}{' --misere' * bool(stamp['misere'])}{heaps}"
