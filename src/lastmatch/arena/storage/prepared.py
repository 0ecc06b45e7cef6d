"""Statements that every game runs, compiled once and handed straight to the driver.

SQLAlchemy's work around a statement costs ten times what SQLite takes to run it.
"""

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any, cast

from sqlalchemy import ClauseElement, Dialect
from sqlalchemy.sql.compiler import SQLCompiler

#: The SQL, the values that it has of its own, and how the driver wants values.
_Form = tuple[str, dict[str, Any], Callable[[Any], Any]]


class Prepared:
    """A statement without lists among its values. Rows are tuples, and SQLite's booleans 0 or 1."""

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._forms: dict[tuple[str, ...], _Form] = {}

    def bound(self, dialect: Dialect, values: Mapping[str, object]) -> tuple[str, Any]:
        """The SQL and its parameters. A write sets the columns that are among the values."""
        key = (dialect.name, *values)
        if (form := self._forms.get(key)) is None:
            form = self._forms[key] = self._compile(dialect, list(values))
        sql, constants, in_order = form
        given = {**constants, **values} if constants else values
        return sql, in_order(given)

    def _compile(self, dialect: Dialect, names: list[str]) -> _Form:
        form = cast(SQLCompiler, self._statement.compile(None, dialect, column_keys=names))
        constants = {name: value for name, value in form.params.items() if name not in names}
        order = form.positiontup
        if order is None:
            return form.string, constants, dict
        if len(order) > 1:
            return form.string, constants, itemgetter(*order)
        return form.string, constants, lambda given: [given[name] for name in order]
