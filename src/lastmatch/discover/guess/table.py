"""The outcomes of all small states, as arrays with one axis for each variable."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lastmatch.discover.logic.conditions import (
    All,
    Formula,
    Not,
    NotNegative,
    Remainder,
    Some,
    Zero,
    holds,
)
from lastmatch.discover.logic.game_rules import State
from lastmatch.discover.logic.patterns import NOWHERE, ColumnSums, Machine, XorOfRemainders
from lastmatch.discover.logic.winning_rule import WinningRule

#: While no number in the rules is larger, arithmetic on a table fits 64 bits.
FITS_A_WORD = 2**20

Flags = NDArray[np.bool_]
Numbers = NDArray[Any]


def mask(formula: Formula, columns: Mapping[str, Any]) -> Any:
    """`holds` for arrays of states."""
    match formula:
        case NotNegative(total):
            return total.at(columns) >= 0
        case Zero(total):
            return total.at(columns) == 0
        case Remainder(total, modulus, remainders):
            rest = total.at(columns) % modulus
            return rest == remainders[0] if len(remainders) == 1 else np.isin(rest, remainders)
        case All(parts):
            return reduce(np.logical_and, (mask(part, columns) for part in parts), np.True_)
        case Some(parts):
            return reduce(np.logical_or, (mask(part, columns) for part in parts), np.False_)
        case Not(part):
            return np.logical_not(mask(part, columns))
        case XorOfRemainders(sums, moduli, total):
            rests = (part.at(columns) % m for part, m in zip(sums, moduli, strict=True))
            return reduce(np.bitwise_xor, rests) == total.at(columns)
        case ColumnSums(sums, 2, 2):
            terms = [part.at(columns) for part in sums]
            return (reduce(np.bitwise_xor, terms) == 0) & (reduce(np.minimum, terms) >= 0)
        case Machine():
            return _run(formula, [columns[name] for name in formula.names])

    def one(*state: int) -> bool:
        return holds(formula, dict(zip(columns, map(int, state), strict=True)))

    return np.vectorize(one, [bool])(*columns.values())


def _run(machine: Machine, numbers: list[Numbers]) -> Any:
    digits = machine.numeration.digits
    # NOWHERE is -1, so it finds the last row, which leads nowhere again.
    table = np.array([*machine.table, [NOWHERE] * len(machine.table[0])], np.int16)
    state: Any = 0
    for place in reversed(machine.numeration.places(max(int(n.max()) for n in numbers))[:-1]):
        column = reduce(lambda high, low: high * digits + low, (n // place for n in numbers))
        state, numbers = table[state, column], [n % place for n in numbers]
    return np.isin(state, machine.final)


@dataclass(frozen=True, eq=False)
class OutcomeTable:
    """`open_ended` says, for each variable, whether legal states go on beyond the table."""

    variables: tuple[str, ...]
    legal: Flags
    losing: Flags
    open_ended: tuple[bool, ...]

    @property
    def shape(self) -> tuple[int, ...]:
        """How many values of each variable are covered."""
        return self.losing.shape

    @property
    def bound(self) -> int:
        """The table has every legal state whose variables are all at most this."""
        sizes = [n for n, goes_on in zip(self.shape, self.open_ended, strict=True) if goes_on]
        return min(sizes, default=max(self.shape)) - 1

    @cached_property
    def grid(self) -> dict[str, Numbers]:
        """The value of each variable, shaped to broadcast over the table."""
        return dict(zip(self.variables, np.indices(self.shape, sparse=True), strict=True))

    @cached_property
    def points(self) -> Numbers:
        """The losing states, nearest the origin first."""
        points = np.argwhere(self.losing)
        return points[np.argsort(points.sum(axis=1), kind="stable")]

    def where(self, formula: Formula) -> Flags:
        """The legal states that meet a condition."""
        found: Flags = self.legal & mask(formula, self.grid)
        return found

    def is_inner(self, states: Numbers) -> Flags:
        """Which states are so small that most of the table lies beyond them."""
        limits = np.where(self.open_ended, np.array(self.shape) // 3, self.shape)
        return np.asarray((states <= limits).all(axis=-1))

    def cropped(self, most_cells: int) -> OutcomeTable:
        """The corner of the table that has about this many cells at most."""
        axes = max(1, sum(self.open_ended))
        scale = min(1.0, most_cells / self.losing.size) ** (1 / axes)
        pairs = zip(self.shape, self.open_ended, strict=True)
        corner = tuple(slice(max(1, int(n * scale)) if goes_on else n) for n, goes_on in pairs)
        return OutcomeTable(
            self.variables, self.legal[corner], self.losing[corner], self.open_ended
        )

    def with_exceptions(self, main: Formula, most: int) -> WinningRule | None:
        """The rule that fits the table, if `main` is wrong only at a few small states."""
        wrong = self.where(main) != self.losing
        if np.count_nonzero(wrong) > most or not self.is_inner(np.argwhere(wrong)).all():
            return None
        return WinningRule(
            self.variables, main, states(wrong & self.losing), states(wrong & ~self.losing)
        )

    def fits(self, rule: WinningRule) -> bool:
        """Whether the rule is right throughout the table."""
        wrong = states(self.where(rule.main) != self.losing)
        listed = [s for s in rule.losses + rule.wins if all(map(int.__lt__, s, self.shape))]
        return set(wrong) == set(listed)


def states(flags: Flags) -> tuple[State, ...]:
    """The states that are flagged."""
    return tuple(map(tuple, np.argwhere(flags).tolist()))
