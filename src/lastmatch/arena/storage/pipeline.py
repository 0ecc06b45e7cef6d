"""Prepared statements on PostgreSQL, through libpq's pipeline.

A round trip costs both ends more than a statement does. So statements whose results are not wanted
travel with the next one whose result is.
"""

import selectors
from collections.abc import Callable
from typing import Any

import psycopg
from psycopg.pq import DiagnosticField, ExecStatus
from psycopg.pq.abc import PGconn, PGresult
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg

from lastmatch.arena.storage.prepared import Prepared, Values

FLUSH_SECONDS = 0.001
# Unlike the default, neither holds a file open.
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)
_DIALECT = PGDialect_psycopg(paramstyle="numeric_dollar")  # type: ignore[no-untyped-call]
#: By the ids of boolean, bigint, integer and double precision. All else is text.
_READERS: dict[int, Callable[[bytes], object]] = {16: b"t".__eq__, 20: int, 23: int, 701: float}
_GOOD = (ExecStatus.COMMAND_OK, ExecStatus.TUPLES_OK)


class Pipeline:
    """A Runner. It blocks, so it belongs in a thread."""

    def __init__(self, connection: PGconn) -> None:
        self._connection = connection
        self._selector = _Selector()
        self._selector.register(connection.socket, selectors.EVENT_READ)
        self._names: dict[str, bytes] = {}
        self._unsent: list[tuple[bytes, list[bytes | None]]] = []

    def run(self, statement: Prepared, values: Values) -> None:
        sql, parameters = statement.bound(_DIALECT, values)
        if (name := self._names.get(sql)) is None:
            name = b"lastmatch_%d" % len(self._names)
            _checked(self._connection.prepare(name, sql.encode()))
            self._names[sql] = name
        written = [None if value is None else str(value).encode() for value in parameters]
        if b"\0" in b"".join(filter(None, written)):
            raise psycopg.DataError("text cannot hold a NUL")
        self._unsent.append((name, written))

    def count(self, statement: Prepared, values: Values) -> int:
        self.run(statement, values)
        return self._send().command_tuples or 0

    def rows(self, statement: Prepared, values: Values) -> list[Any]:
        self.run(statement, values)
        result = self._send()
        readers = [_READERS.get(result.ftype(n), bytes.decode) for n in range(result.nfields)]
        return [
            tuple(
                [
                    None if (text := result.get_value(row, column)) is None else read(text)
                    for column, read in enumerate(readers)
                ]
            )
            for row in range(result.ntuples)
        ]

    def flush(self) -> None:
        if self._unsent:
            self._send()

    def forget(self) -> None:
        """Drop what has been put off."""
        self._unsent.clear()

    def _send(self) -> PGresult:
        """The last statement's result. Raises the first failure."""
        connection, unsent, self._unsent = self._connection, self._unsent, []
        connection.enter_pipeline_mode()
        for name, parameters in unsent:
            connection.send_query_prepared(name, parameters)
        connection.pipeline_sync()
        while connection.flush():
            self._selector.select(FLUSH_SECONDS)
            connection.consume_input()
        # Each statement's result is followed by None, and the last of those by the end's mark.
        *results, end = [self._next_result() for _ in range(2 * len(unsent) + 1)]
        if end is None or end.status != ExecStatus.PIPELINE_SYNC:
            raise psycopg.OperationalError("the connection was lost")
        connection.exit_pipeline_mode()
        return [_checked(result) for result in results if result is not None][-1]

    def _next_result(self) -> PGresult | None:
        # `get_result` would wait too, but without letting any other thread run.
        while self._connection.is_busy():
            self._selector.select()
            self._connection.consume_input()
        return self._connection.get_result()


def _checked(result: PGresult) -> PGresult:
    if result.status in _GOOD:
        return result
    error = psycopg.OperationalError(result.error_message.decode(errors="replace"))
    error.sqlstate = (result.error_field(DiagnosticField.SQLSTATE) or b"").decode()
    raise error
