"""Statements that every game runs, compiled once and handed straight to the driver.

SQLAlchemy's work around a statement costs ten times what SQLite takes to run it.
"""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import Any, Protocol, cast

from sqlalchemy import ClauseElement, Dialect
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.compiler import SQLCompiler

Values = Mapping[str, object]
#: The SQL, the values that it has of its own, and what puts all its values in order.
_Form = tuple[str, Values, Callable[[Values], Sequence[object]]]


class Prepared:
    """A statement without lists among its values. Rows are tuples, and SQLite's booleans 0 or 1."""

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._forms: dict[tuple[str, ...], _Form] = {}

    def bound(self, dialect: Dialect, values: Values) -> tuple[str, Sequence[object]]:
        """The SQL and its parameters. A write sets the columns that are among the values."""
        key = (dialect.name, *values)
        if (form := self._forms.get(key)) is None:
            form = self._forms[key] = self._compile(dialect, list(values))
        sql, constants, in_order = form
        return sql, in_order({**constants, **values} if constants else values)

    def _compile(self, dialect: Dialect, names: list[str]) -> _Form:
        form = cast(SQLCompiler, self._statement.compile(None, dialect, column_keys=names))
        constants = {name: value for name, value in form.params.items() if name not in names}
        order = form.positiontup or []
        if len(order) > 1:
            return form.string, constants, itemgetter(*order)
        return form.string, constants, lambda given: [given[name] for name in order]


class Runner(Protocol):
    """Runs prepared statements on one connection, in order."""

    def run(self, statement: Prepared, values: Values) -> object:
        """It may be put off until the next result is wanted, and then so is its failure."""

    def count(self, statement: Prepared, values: Values) -> int:
        """How many rows the statement changed."""

    def rows(self, statement: Prepared, values: Values) -> list[Any]: ...

    def flush(self) -> object:
        """Run what has been put off."""


class SqliteRunner:
    """A Runner that puts nothing off."""

    _dialect = sqlite.dialect()

    def __init__(self, driver: sqlite3.Connection) -> None:
        self._execute = driver.cursor().execute

    def count(self, statement: Prepared, values: Values) -> int:
        return self._execute(*statement.bound(self._dialect, values)).rowcount

    run = count

    def rows(self, statement: Prepared, values: Values) -> list[Any]:
        return self._execute(*statement.bound(self._dialect, values)).fetchall()

    def flush(self) -> None:
        pass
