"""One-heap theory at speed: tables of values, losing heaps, periods and misère quotients."""

from typing import TYPE_CHECKING

from lastmatch.core.lazy import lazy_names

if TYPE_CHECKING:
    from lastmatch.heaps.misere.report import Quotient, quotient
    from lastmatch.heaps.periods import Period, period
    from lastmatch.heaps.plots import plot
    from lastmatch.heaps.rules.cut import Cut
    from lastmatch.heaps.rules.octal import Octal
    from lastmatch.heaps.rules.subtraction import Subtraction
    from lastmatch.heaps.tables import Table, losing_heaps, table
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "misere.report": "Quotient quotient",
            "periods": "Period period",
            "plots": "plot",
            "rules.cut": "Cut",
            "rules.octal": "Octal",
            "rules.subtraction": "Subtraction",
            "tables": "Table losing_heaps table",
        },
    )

__all__ = [
    "Cut",
    "Octal",
    "Period",
    "Quotient",
    "Subtraction",
    "Table",
    "losing_heaps",
    "period",
    "plot",
    "quotient",
    "table",
]
