"""Rules for one open-ended variable: each row repeats, after a start that is its own."""

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.core.repeats import Repeat, least_repeat, shift_of_end
from lastmatch.discover.check.smt import runs
from lastmatch.discover.guess.shortening import fold
from lastmatch.discover.guess.table import Flags, OutcomeTable, states
from lastmatch.discover.logic.conditions import (
    FALSE,
    Formula,
    at_least,
    at_most,
    both,
    equal,
    leaves,
)
from lastmatch.discover.logic.linear import variable
from lastmatch.discover.logic.winning_rule import WinningRule

MOST_LISTED = 200
LONG_RUN = 4


def _repeat_of(row: Flags) -> Repeat | None:
    """The preperiod and period, if the period shows twice over in the row's second half."""
    whole, middle = row.tobytes(), len(row) // 2
    shift = shift_of_end(whole[middle:], (len(row) - middle) // 2)
    found = least_repeat(whole, shift) if shift else None
    return found if found and found.preperiod <= middle else None


def periodic_rule(table: OutcomeTable, budget: Budget) -> WinningRule | None:
    """The rule that each row's least period gives."""
    if sum(table.open_ended) != 1:
        return None
    axis = table.open_ended.index(True)
    name = table.variables[axis]
    others = [variable(other) for other in table.variables if other != name]
    losing, legal = (np.moveaxis(flags, axis, -1) for flags in (table.losing, table.legal))
    ways: list[Formula] = []
    for index in np.ndindex(losing.shape[:-1]):
        budget.check()
        found = _row(name, losing[index], legal[index])
        if found is None:
            return None
        ways += (both(*map(equal, others, index), way) for way in found)
    main = fold(way for way in ways if way != FALSE)
    wrong = table.where(main) != table.losing
    if np.count_nonzero(wrong) > MOST_LISTED:
        return None
    return WinningRule(
        table.variables, main, states(wrong & table.losing), states(wrong & ~table.losing)
    )


def _row(name: str, losing: Flags, legal: Flags) -> list[Formula] | None:
    """Cases for one row. The few states that they get wrong become exceptions."""
    found = _repeat_of(losing)
    if found is None:
        return None
    start, period, x = found.preperiod, found.period, variable(name)
    remainders = (np.flatnonzero(losing[start : start + period]) + start) % period
    repeating = leaves(x, period, remainders.tolist())
    early = np.isin(np.arange(start) % period, remainders) & legal[:start]
    if np.count_nonzero(early != losing[:start]) <= min(LONG_RUN, losing[:start].sum() + 1):
        return [repeating]
    long = [
        run for run in runs(np.flatnonzero(losing[:start]).tolist()) if run[1] - run[0] >= LONG_RUN
    ]
    return [
        both(repeating, at_least(x, start)),
        *(both(at_least(x, low), at_most(x, high)) for low, high in long),
    ]
