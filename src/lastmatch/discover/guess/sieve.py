"""The table of a game, by a sieve: in order of rank, each losing state strikes out its parents.

Only moves into losing states are ever made, and those of one rank are made together in NumPy.
In a small box it is quicker to make all the moves at once. A large one is worth compiling for.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, reduce
from itertools import pairwise
from math import prod
from typing import Any

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.core.errors import OutOfBudgetError
from lastmatch.core.text.messages import say
from lastmatch.discover.check import smt
from lastmatch.discover.check.proof import Ranking
from lastmatch.discover.guess.table import FITS_A_WORD, Flags, Numbers, mask
from lastmatch.discover.logic.conditions import TRUE, at_least, at_most, both, conjuncts, every
from lastmatch.discover.logic.game_rules import Action, GameRules, primed
from lastmatch.discover.logic.linear import Linear, variable
from lastmatch.discover.logic.moves import moves_of
from lastmatch.discover.logic.solutions import Enumeration, plans

MOST_CELLS = 8_000_000
MOST_MARGIN = 200
ROWS_AT_ONCE = 250_000
SMALL_BOX = 1000
CELLS_TO_COMPILE = 60_000
LEVELS_TO_COMPILE = 1000
MOST_MOVES_KEPT = 60_000

Columns = dict[str, Any]


class TableTooLargeError(OutOfBudgetError):
    """A table that would not fit, however much time there is."""


def too_large() -> TableTooLargeError:
    """The error for a table that cannot be made."""
    return TableTooLargeError(say("A larger table would not fit."))


def sieve(
    rules: GameRules, misere: bool, ranking: Ranking, shape: tuple[int, ...], budget: Budget
) -> tuple[Flags, Flags]:
    """The legal and the losing states of a box. Where heaps can grow, it works in a larger one."""
    outer, corner, tried = shape, tuple(map(slice, shape)), False
    while prod(outer) <= min(MOST_CELLS, MOST_MARGIN * prod(shape)):
        if not tried and (prod(outer) > CELLS_TO_COMPILE or sum(outer) > LEVELS_TO_COMPILE):
            tried = True
            if flags := _compiled(rules, misere, shape, budget):
                return flags
        box = _Box(rules, outer, budget)
        losing, unsettled = box.settle(misere, ranking)
        if not unsettled[corner].any():
            return box.legal[corner], losing[corner]
        outer = tuple(
            n + n // 2 + 1 if exits else n for n, exits in zip(outer, box.exits, strict=True)
        )
    if not tried and (flags := _compiled(rules, misere, shape, budget)):
        return flags
    raise too_large()


def _compiled(
    rules: GameRules, misere: bool, shape: tuple[int, ...], budget: Budget
) -> tuple[Flags, Flags] | None:
    """The table by machine code, if that can make it."""
    if rules.largest_number() > FITS_A_WORD:
        return None
    from lastmatch.discover.tables.compiled.engine import Engine
    from lastmatch.discover.terms.linear import definition_of

    budget.check(lambda: say("Making a table of {count} positions.", count=prod(shape)))
    losses = Engine(definition_of(rules), len(shape), misere).losses(shape, (), budget)
    if losses is None:
        return None
    grid = dict(zip(rules.variables, np.indices(shape, sparse=True), strict=True))
    return np.broadcast_to(mask(rules.legal, grid), shape).astype(bool), losses.flags()


class _Box:
    def __init__(self, rules: GameRules, shape: tuple[int, ...], budget: Budget) -> None:
        self.rules, self.shape, self.budget = rules, shape, budget
        heaps = tuple(map(variable, rules.variables))
        inside = every(
            both(at_least(x), at_most(x, n - 1)) for x, n in zip(heaps, shape, strict=True)
        )
        place = sum((x * prod(shape[i + 1 :]) for i, x in enumerate(heaps)), Linear())
        self.parents = [
            plan
            for action in rules.actions
            for plan in plans(
                both(action.guard, rules.arrives(action), inside),
                rules.variables + action.amounts,
                (place,),
            )
        ]
        self.exits = [
            [
                plan
                for action in rules.actions
                if _may_grow(rules, action, name, budget)
                for plan in plans(
                    both(action.guard, inside, at_least(action.after[i], n)),
                    action.amounts,
                    (place,),
                )
            ]
            for i, (name, n) in enumerate(zip(rules.variables, shape, strict=True))
        ]
        # Python's own integers are slow, but cannot overflow.
        self.kind = object if rules.largest_number() > FITS_A_WORD else np.int64
        self.grid = self._named(rules.variables, np.indices(shape, sparse=True))
        self.legal: Flags = np.broadcast_to(mask(rules.legal, self.grid), shape).astype(bool)
        self.over = (self.legal & mask(rules.over, self.grid)).astype(bool).ravel()

    def _named(self, names: Any, arrays: Any) -> Columns:
        return {n: a.astype(self.kind, copy=False) for n, a in zip(names, arrays, strict=True)}

    def _at(self, cells: Numbers, after_a_move: bool = False) -> Columns:
        names = map(primed, self.rules.variables) if after_a_move else self.rules.variables
        return self._named(names, np.unravel_index(cells, self.shape))

    def settle(self, misere: bool, ranking: Ranking) -> tuple[Flags, Flags]:
        """The losing states, and those whose outcome depends on states outside the box."""
        won, doubtful, losing = (np.zeros(self.over.size, bool) for _ in range(3))
        for ways_out in filter(None, self.exits):
            playing = np.flatnonzero(self.legal.ravel() & ~self.over)
            self._flag(doubtful, ways_out, self._at(playing))
        for level in self._levels(ranking):
            self.budget.check(lambda: say("Making a table of {count} positions.", count=won.size))
            cells = level[~won[level] | self.over[level]]
            if not cells.size:
                continue
            unsure = doubtful[cells] & ~self.over[cells]
            if unsure.any():
                self._flag_parents(doubtful, cells[unsure])
            lost = self._with_moves(cells[~unsure]) if misere else cells[~unsure]
            losing[lost] = True
            self._flag_parents(won, lost)
        unsettled = doubtful & ~won & ~self.over & self.legal.ravel()
        return losing.reshape(self.shape), unsettled.reshape(self.shape)

    def _levels(self, ranking: Ranking) -> Iterator[Numbers]:
        cells = np.flatnonzero(self.legal)
        ranks = [
            np.broadcast_to(measure.at(self.grid), self.shape)[self.legal]
            for measure in (replace(m, sum=m.sum - m.sum.constant) for m in ranking)
        ]
        order = np.lexsort(ranks[::-1])
        steps = reduce(np.logical_or, (np.diff(rank[order]) != 0 for rank in ranks))
        cells = cells[order]
        for start, end in pairwise([0, *(np.flatnonzero(steps) + 1).tolist(), cells.size]):
            yield cells[start:end]

    def _with_moves(self, cells: Numbers) -> Numbers:
        cells = cells[~self.over[cells]]
        columns = self._at(cells) | {"the row": np.arange(cells.size)}
        can_move = np.zeros(cells.size, bool)
        for _, plan in moves_of(self.rules).plans:
            if can_move.all():
                break
            for found in _solve(plan, _rows(columns, ~can_move), self.budget):
                can_move[found["the row"]] = True
        return np.compress(can_move, cells)

    @cached_property
    def _all_moves(self) -> Flags | None:
        """Whether a move leads to the row's cell from the column's, if there are few moves."""
        size, count = self.over.size, 0
        if size > SMALL_BOX:
            return None
        cells, moves = np.flatnonzero(self.legal), np.zeros((size, size), bool)
        known = self._at(cells, True) | {"the row": cells}
        try:
            for plan in self.parents:
                for found in _solve(plan, known, self.budget):
                    if (count := count + _count(found)) > MOST_MOVES_KEPT:
                        return None
                    moves[found["the row"], np.asarray(plan.results[0].at(found), np.int64)] = True
        except TableTooLargeError:
            return None
        return moves

    def _flag_parents(self, flags: Flags, cells: Numbers) -> None:
        if self._all_moves is None:
            self._flag(flags, self.parents, self._at(cells, True))
        else:
            flags |= self._all_moves[cells].any(axis=0)

    def _flag(self, flags: Flags, ways: list[Enumeration], known: Columns) -> None:
        for plan in ways:
            for found in _solve(plan, known, self.budget):
                flags[np.asarray(plan.results[0].at(found), np.int64)] = True


def _may_grow(rules: GameRules, action: Action, name: str, budget: Budget) -> bool:
    new = rules.changes(action).get(name, variable(name))
    growth, facts = new - variable(name), conjuncts(action.guard)
    counts = {*rules.variables, *(k for k in action.amounts if at_least(variable(k), 1) in facts)}
    if growth.constant <= 0 and all(k in counts and factor < 0 for k, factor in growth.terms):
        return False
    rises = both(rules.legal, action.guard, at_least(new - 1, variable(name)))
    return smt.example(rises, budget) is not None


def _rows(columns: Columns, which: Any) -> Columns:
    return {name: column[which] for name, column in columns.items()}


def _count(columns: Columns) -> int:
    return len(next(iter(columns.values())))


def _solve(plan: Enumeration, known: Columns, budget: Budget) -> Iterator[Columns]:
    """`moves.follow` for many rows of known values, in batches that are not empty."""
    if plan.needs:
        known = _rows(known, reduce(np.logical_and, (n.at(known) >= 0 for n in plan.needs)))
    return _extend(plan, 0, known, budget)


def _extend(plan: Enumeration, level: int, known: Columns, budget: Budget) -> Iterator[Columns]:
    if level == len(plan.ranges) and plan.fits != TRUE:
        known = _rows(known, np.asarray(mask(plan.fits, known), bool))
    if not (rows := _count(known)):
        return
    if level == len(plan.ranges):
        yield known
        return
    span, zeros = plan.ranges[level], np.zeros_like(next(iter(known.values())))
    first = reduce(np.maximum, (zeros - rest.at(known) // factor for factor, rest in span.lower))
    last = reduce(np.minimum, (zeros + rest.at(known) // -factor for factor, rest in span.upper))
    counts = np.maximum(last - first + 1, 0)
    total = counts.sum()
    if total > ROWS_AT_ONCE:
        budget.check()
        if rows > 1:
            for half in (slice(rows // 2), slice(rows // 2, rows)):
                yield from _extend(plan, level, _rows(known, half), budget)
            return
        if total > MOST_CELLS:
            raise too_large()
    counts = counts.astype(np.int64, copy=False)
    grown = {name: column.repeat(counts) for name, column in known.items()}
    grown[span.name] = (first - counts.cumsum() + counts).repeat(counts) + np.arange(total)
    yield from _extend(plan, level + 1, grown, budget)
