"""Misère values of single heaps. Sums do not follow XOR there, so whole positions are searched."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import cache

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.core.errors import OutOfBudgetError
from lastmatch.core.function_game import FunctionGame, OptionsFunction
from lastmatch.core.search import Search
from lastmatch.core.text.messages import say
from lastmatch.heaps.arrays import Array
from lastmatch.heaps.rules.heap_rule import Leftover, Rule
from lastmatch.heaps.rules.own_game import Searched
from lastmatch.heaps.rules.tabulating import Tabulating

_AFTER_THE_END = object()


def misere_values(rule: Rule, count: int, budget: Budget) -> Array:
    """The usual recursion, but with a finished game worth 1. A value of 0 still means a loss."""
    moves: OptionsFunction
    positions: Iterator[Hashable]
    first = 0
    if isinstance(rule, Searched):
        first = min(rule.first, count)
        if isinstance(rule.game, Tabulating):
            found = rule.game.misere_heap_values(count, budget)
            if found is not None and (found[first:] >= 0).all():
                return found
        moves, positions = rule.game.options, map(rule.position, range(first, count))
    else:
        moves, positions = _moves_on_heaps(rule), zip(range(count))
    search = Search(FunctionGame(_with_one_more_move(moves)), budget)
    values: list[int] = []
    try:
        values.extend(map(search.grundy, positions))
    except OutOfBudgetError as spent:
        done = say("Heaps done: {done} of {total}.", done=len(values), total=count)
        raise OutOfBudgetError(
            say("{reason} {progress}", reason=spent.message, progress=done)
        ) from None
    kind = np.int32 if first else np.min_scalar_type(max(values))
    return np.array([-1] * first + values, kind)


def _with_one_more_move(moves: OptionsFunction) -> OptionsFunction:
    """A finished game gets a last move, to a position of value 0."""

    def options(position: Hashable) -> Iterator[Hashable]:
        if position is _AFTER_THE_END:
            return
        finished = True
        for option in moves(position):
            finished = False
            yield option
        if finished:
            yield _AFTER_THE_END

    return options


def _moves_on_heaps(rule: Rule) -> OptionsFunction:
    def options(heaps: Leftover) -> Iterator[Leftover]:
        for size in set(heaps):
            others = list(heaps)
            others.remove(size)
            for leftover in rule.leftovers(size):
                yield tuple(sorted([*others, *filter(has_moves, leftover)]))

    @cache
    def has_moves(size: int) -> bool:
        return next(rule.leftovers(size), None) is not None

    return options
