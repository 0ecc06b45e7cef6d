"""Making a database ready for this release, or refusing it untouched."""

import time
from pathlib import Path

from sqlalchemy import URL, Connection, func, inspect, select, text
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from lastmatch.arena.storage.database import Lock
from lastmatch.arena.storage.location import cause_of, describe, is_sqlite, make_engine
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.text.messages import excerpt, say

MIGRATIONS = Path(__file__).parent / "migrations"
REVISIONS = sorted(path.name[:4] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def prepare(url: URL) -> None:
    """Create or migrate the database in one transaction. Many servers may do so at once."""
    try:
        if is_sqlite(url):
            _create_file(Path(str(url.database)))
        with make_engine(url).connect() as connection:
            with connection.begin():
                if is_sqlite(url):
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                else:
                    connection.execute(select(func.pg_advisory_xact_lock(int(Lock.SCHEMA))))
                if _known_revision(connection, url) != REVISIONS[-1]:
                    _migrate(connection)
                # Find out now if it is read-only.
                connection.execute(text("UPDATE heartbeat SET alive_at = alive_at + 0"))
            if is_sqlite(url):
                _use_write_ahead_log(connection)
    except (SQLAlchemyError, OSError) as error:
        raise NotAllowedError(
            say(
                "Cannot open the database {database}: {reason}.",
                database=describe(url),
                reason=cause_of(error),
            )
        ) from None


def _create_file(path: Path) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)


def _known_revision(connection: Connection, url: URL) -> str | None:
    tables = inspect(connection).get_table_names()
    if not tables:
        return None
    if "alembic_version" not in tables or "matches" not in tables:
        raise NotAllowedError(
            say(
                "The database {database} holds another program's tables. It was left untouched.",
                database=describe(url),
            )
        )
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision not in REVISIONS:
        raise NotAllowedError(
            say(
                "The database {database} is from a newer release (schema {revision}). "
                "It was left untouched: upgrade lastmatch.",
                database=describe(url),
                revision=excerpt(revision),
            )
        )
    return revision


def _migrate(connection: Connection) -> None:
    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def _use_write_ahead_log(connection: Connection, tries: int = 100) -> None:
    # This switch does not wait for a lock by itself, and another server may be starting too.
    for tries_left in reversed(range(tries)):
        try:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL").all()
            return
        except OperationalError:
            if not tries_left:
                raise
            time.sleep(0.1)
