"""Where the database is, and how to connect to it."""

import re
import sqlite3
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL, Engine, NullPool, create_engine, make_url
from sqlalchemy.exc import ArgumentError

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.text.messages import excerpt, say

PATIENCE_SECONDS = 10
# A mistyped URL, `:memory:`, or PostgreSQL's `host=... dbname=...`.
_NOT_A_PATH = re.compile(r"(postgres(ql)?|sqlite)?:|\w+=", re.IGNORECASE)


def locate(text: str | None) -> URL:
    """The database that a URL or a path names; with neither, the one in the user's data folder."""
    if not text or not text.strip():
        return _file(user_data_path("lastmatch", appauthor=False) / "lastmatch.sqlite3")
    text = text.strip()
    # The text is never quoted in an error, since it may hold a password.
    unreadable = UnreadableError(
        say("Give the database as a file, as sqlite:///FILE or as postgresql://USER@HOST/NAME.")
    )
    if "://" not in text:
        if _NOT_A_PATH.match(text):
            raise unreadable
        return _file(Path(text))
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise unreadable from None
    backend = url.get_backend_name().lower()
    if backend in ("postgres", "postgresql") and "@" not in (url.host or ""):
        return url.set(drivername="postgresql+psycopg")
    if backend == "sqlite" and url.database and url.database != ":memory:" and not url.host:
        return _file(Path(url.database))
    raise unreadable


def _file(path: Path) -> URL:
    return URL.create("sqlite", database=str(path.expanduser().absolute()))


def is_sqlite(url: URL) -> bool:
    """Otherwise it is PostgreSQL."""
    return url.drivername == "sqlite"


def check_exists(url: URL) -> None:
    """Refuse a SQLite file that is not there, since opening it would make an empty one."""
    if is_sqlite(url) and not Path(str(url.database)).is_file():
        raise NotAllowedError(say("There is no database at {database}.", database=describe(url)))


def describe(url: URL) -> str:
    """The database in words fit for a log: no password."""
    if is_sqlite(url):
        return excerpt(url.database, 300)
    return URL.create(
        "postgresql", url.username, None, url.host, url.port, url.database
    ).render_as_string()


def cause_of(error: BaseException) -> str:
    """A driver's error in one line. Its later lines can quote stored values."""
    inner = getattr(error, "orig", None) or error
    return excerpt(
        str(getattr(inner, "strerror", None) or inner).partition("\n")[0].rstrip(". "), 300
    )


def make_engine(url: URL) -> Engine:
    """An engine with no pool: we keep our connections."""
    if is_sqlite(url):
        return create_engine(
            url,
            creator=lambda: _open_file(str(url.database)),
            poolclass=NullPool,
            hide_parameters=True,
        )
    defaults = {
        "connect_timeout": str(PATIENCE_SECONDS),
        "application_name": "lastmatch",
        "client_encoding": "utf8",
        "tcp_user_timeout": str(PATIENCE_SECONDS * 1000),
        "keepalives_idle": str(PATIENCE_SECONDS),
        # A server that freezes in a transaction must not hold its locks for ever.
        "options": f"-c idle_in_transaction_session_timeout={PATIENCE_SECONDS * 3}s",
    }
    try:
        return create_engine(
            url.set(query={**defaults, **url.query}), poolclass=NullPool, hide_parameters=True
        )
    except ImportError:
        raise NotAllowedError(
            say('PostgreSQL needs a driver. In the source folder, run: pip install ".[postgres]"')
        ) from None


def _open_file(path: str) -> sqlite3.Connection:
    # With no isolation level the driver begins no transaction by itself: we do.
    connection = sqlite3.connect(
        path, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
    )
    for setting in (
        "foreign_keys=ON",
        "synchronous=FULL",
        "fullfsync=ON",
        "secure_delete=ON",
        "temp_store=MEMORY",
    ):
        connection.execute(f"PRAGMA {setting}")
    return connection
