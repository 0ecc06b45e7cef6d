"""Whether another server is at work on a SQLite file.

Each server keeps a read lock on an empty database beside it. That lock works on every system, and
ends with its process, however the process ends.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from lastmatch.arena.storage.location import PATIENCE_SECONDS


class Attendance:
    """The locks of the servers on one database."""

    def __init__(self, database: Path) -> None:
        self._path = Path(f"{database.resolve()}-servers")

    def is_anyone_present(self) -> bool:
        with closing(sqlite3.connect(self._path, timeout=0)) as connection:
            try:
                connection.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                return "BUSY" in error.sqlite_errorname
        return False

    @contextmanager
    def present(self) -> Iterator[None]:
        """Count as present. The last to go removes the file."""
        try:
            with closing(sqlite3.connect(self._path, timeout=PATIENCE_SECONDS)) as connection:
                connection.execute("BEGIN")
                connection.execute("SELECT * FROM sqlite_master").fetchall()
                yield
        finally:
            if not self.is_anyone_present():
                with suppress(OSError):
                    self._path.unlink()
