"""Covering the losing states of a table with few, loose cases. Sets of states are bit masks."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import accumulate, combinations
from operator import and_, or_

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.discover.guess.shortening import atom_length, fold, length
from lastmatch.discover.guess.table import Flags, OutcomeTable
from lastmatch.discover.logic.conditions import (
    Formula,
    NotNegative,
    Remainder,
    Zero,
    at_least,
    every,
    leaves,
)
from lastmatch.discover.logic.linear import Linear
from lastmatch.discover.logic.winning_rule import WinningRule

MOST_EXCEPTIONS = 60
FEW = 3
MOST_FACTS_PAIRED = 26
MOST_SETS_KEPT = 3000

Case = tuple[Formula, ...]


def _bits(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, axis=None, bitorder="little").tobytes(), "little")


class Cover:
    """Cases that each hold for losing states only."""

    def __init__(self, table: OutcomeTable) -> None:
        self.table = table
        self.cases: list[Case] = []
        self._legal, self._losing = _bits(table.legal), _bits(table.losing)
        self._winning = self._legal & ~self._losing
        self._outer = _bits(~table.is_inner(np.moveaxis(np.indices(table.shape), 0, -1)))
        self._covered = 0
        self._flags = b""
        self._sets: dict[Formula, int] = {}

    def _set(self, case: Sequence[Formula]) -> int:
        if len(self._sets) > MOST_SETS_KEPT:
            self._sets.clear()
        for fact in case:
            if fact not in self._sets:
                self._sets[fact] = _bits(self.table.where(fact))
        return reduce(and_, (self._sets[fact] for fact in case), self._legal)

    def _is_pure(self, case: Sequence[Formula]) -> bool:
        return not self._set(case) & self._winning

    def has(self, state: Sequence[int]) -> bool:
        """Whether a case holds for the state."""
        byte, bit = divmod(int(np.ravel_multi_index(tuple(state), self.table.shape)), 8)
        return byte < len(self._flags) and bool(self._flags[byte] >> bit & 1)

    @property
    def is_complete(self) -> bool:
        """Whether every losing state is covered."""
        return self._covered == self._losing

    def add(self, facts: list[Formula]) -> None:
        """Add the loosest case that these facts suggest. Together they must hold only losses."""
        choices = self._fewest([fact for fact in facts if self._set([fact]) != self._legal])
        case = max(map(self._loosest, choices), key=self._merit)
        self.cases.append(case)
        self._covered |= self._set(case)
        self._flags = self._covered.to_bytes(self.table.losing.size // 8 + 1, "little")

    def _fewest(self, facts: list[Formula]) -> list[Case]:
        """The best few ways to keep the winning states out with as few facts as possible."""
        needed = self._without_needless(tuple(facts))
        paired = list(dict.fromkeys([*needed, *facts]))[:MOST_FACTS_PAIRED]
        wrong = {fact: self._set([fact]) & self._winning for fact in paired}
        for count in range(1, FEW + 1):
            choices = combinations(wrong.items(), count)
            pure = [tuple(f for f, _ in c) for c in choices if not reduce(and_, (w for _, w in c))]
            if pure:
                return sorted(pure, key=self._merit, reverse=True)[:FEW]
        return [needed]

    def _loosest(self, case: Case) -> Case:
        for index in range(len(case)):
            case = self._loosened(case, index)
        return self._without_needless(case)

    def _merit(self, case: Case) -> tuple[int, float]:
        return self._set(case).bit_count(), -sum(map(atom_length, case))

    def _without_needless(self, case: Case) -> Case:
        for fact in sorted(case, key=atom_length)[::-1]:
            rest = tuple(other for other in case if other != fact)
            if self._is_pure(rest):
                case = rest
        return case

    def _loosened(self, case: Case, index: int) -> Case:
        """The case with one fact changed for a weaker one, if that lets in more losses."""
        rest, before = (*case[:index], *case[index + 1 :]), self._set(case)
        for weaker in self._weaker(case[index], rest):
            if (found := self._set([*rest, weaker])) != before and not found & self._winning:
                return (*case[:index], weaker, *case[index + 1 :])
        return case

    def _weaker(self, fact: Formula, rest: Case) -> Iterator[Formula]:
        match fact:
            case Remainder(total, modulus, (remainder,)):
                divisors = (d for d in range(2, modulus) if modulus % d == 0)
                yield from (leaves(total, d, [remainder % d]) for d in divisors)
            case NotNegative(total):
                yield self._widest_bound(total, rest)
            case Zero(total):
                yield from (
                    self._widest_bound(t, rest)
                    for t in (total, -total)
                    if self._is_pure([*rest, at_least(t)])
                )
                sizes = dict(zip(self.table.variables, self.table.shape, strict=True))
                span = min(sizes[name] for name in total.names)
                yield from (leaves(total, m, [0]) for m in range(2, min(span // 2, 7)))

    def _widest_bound(self, total: Linear, rest: Case) -> Formula:
        """`total >= -slack`, for the least slack that lets in all that can be let in."""
        slack, stride, reach = 0, 1, 4 * max(self.table.shape)
        while stride:
            fine = slack + stride <= reach and self._is_pure(
                [*rest, at_least(total + slack + stride)]
            )
            slack, stride = (slack + stride, stride * 2) if fine else (slack, stride // 2)
        widest = self._set([*rest, at_least(total + slack)])
        needed = bisect_left(
            range(slack), True, key=lambda s: self._set([*rest, at_least(total + s)]) == widest
        )
        return at_least(total + needed)

    def rule(self, budget: Budget) -> WinningRule | None:
        """The shortest rule found by trading cases and facts for a few listed exceptions."""
        strict = self._pruned(self.cases, 0)
        versions = [strict, self._pruned(strict, FEW)]
        for forgiven in (1, FEW, 2 * FEW):
            budget.check()
            versions.append(self._pruned([self._forgiving(case, forgiven) for case in strict], FEW))
        mains = dict.fromkeys(fold(map(every, version)) for version in versions)
        rules = (self.table.with_exceptions(main, MOST_EXCEPTIONS) for main in mains)
        return min(filter(None, rules), key=length, default=None)

    def _forgiving(self, case: Case, most: int) -> Case:
        for fact in case:
            rest = tuple(other for other in case if other != fact)
            wrong = self._set(rest) & self._winning
            if wrong.bit_count() <= most and not wrong & self._outer:
                case = rest
        return case

    def _pruned(self, cases: list[Case], most: int) -> list[Case]:
        """Without the cases that alone cover only this many states, all of them small."""
        ordered = sorted(set(cases), key=lambda case: (self._merit(case), str(case)))
        sets = [self._set(case) & self._losing for case in ordered]
        larger = [*accumulate(reversed(sets), or_, initial=0)][-2::-1]
        kept, covered = set(), 0
        for case, found, later in zip(ordered, sets, larger, strict=True):
            own = found & ~later & ~covered
            if own.bit_count() > most or own & self._outer:
                kept.add(case)
                covered |= found
        return [case for case in dict.fromkeys(cases) if case in kept]
