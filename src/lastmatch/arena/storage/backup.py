"""Copying a SQLite database while it is in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL

from lastmatch.arena.storage.location import cause_of, check_exists, is_sqlite
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.text.messages import excerpt, say


def back_up(url: URL, target: Path) -> None:
    """Write the database as it stands at one moment into a new file."""
    if not is_sqlite(url):
        raise NotAllowedError(say("Back up PostgreSQL with its own program, pg_dump."))
    check_exists(url)
    try:
        target.touch(mode=0o600, exist_ok=False)
        _copy(Path(str(url.database)), target)
    except (sqlite3.Error, OSError) as error:
        raise NotAllowedError(
            say(
                "Cannot back up to {file}: {reason}.",
                file=excerpt(target, 300),
                reason=cause_of(error),
            )
        ) from None


def _copy(source: Path, target: Path) -> None:
    try:
        with closing(sqlite3.connect(source)) as connection:
            connection.execute("VACUUM INTO ?", (str(target.absolute()),))
    except BaseException:
        # Half a backup must not pass for a whole one.
        target.unlink()
        raise
