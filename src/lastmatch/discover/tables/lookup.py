"""Listing all the positions of a box that lose, by the quickest way that works."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations_with_replacement, islice, product
from math import prod
from typing import TYPE_CHECKING

from lastmatch.core.budget import Budget
from lastmatch.discover.tables.answers import Answers
from lastmatch.discover.tables.defined import DefinedModel
from lastmatch.discover.tables.model import ILLEGAL, NotCompiledError, out_of_memory
from lastmatch.discover.tables.side_by_side import side_by_side
from lastmatch.discover.terms.definition import Layout, State

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

#: A box with no more positions than this is not worth compiling for.
SMALL_BOX = 300
CELLS_AT_ONCE = 2**16


def losing_rows(
    answers: Answers,
    most: int,
    parameters: State,
    budget: Budget,
    length: int | None = None,
    ordered: bool = False,
) -> Iterator[array[int]]:
    """The numbers of the losses with none above `most`, in lexicographic order, some at a time.

    `length` is the number of heaps, where the game allows any. `ordered` keeps only the positions
    whose numbers rise or stay level.
    """
    signature, heaps = answers.model.signature, 1 if length is None else length
    names = len(signature.names)
    width = {Layout.FIXED: names, Layout.EACH: names * heaps, Layout.ROW: names + heaps}
    sides = (most + 1,) * width[signature.layout]
    definition, apart = answers.model.definition, signature.layout is Layout.EACH
    if definition and apart and answers.misere and (whole := side_by_side(definition, heaps)):
        answers = Answers(DefinedModel(whole), misere=True)
    given = 0
    for way in _ways(answers, sides, parameters, budget, ordered):
        # A way that fails part of the way through is followed by another, which starts again.
        found = 0
        with suppress(NotCompiledError):
            for numbers in way:
                found += len(numbers)
                if (new := found - given) > 0:
                    yield numbers if new == len(numbers) else numbers[-new:]
                    given = found
            return


def _ways(
    answers: Answers, sides: State, parameters: State, budget: Budget, ordered: bool
) -> Iterator[Iterator[array[int]]]:
    large, apart = prod(sides) > SMALL_BOX, answers.model.signature.layout is Layout.EACH
    if large and apart and not answers.misere and answers.model.definition:
        yield _by_values(answers, sides, parameters, budget, ordered)
    elif large and not apart and (engine := answers.engine(len(sides), parameters)):
        for attempt in engine.attempts(sides, parameters, ordered, budget):
            yield attempt.rows(budget)
        yield _by_box(answers, sides, parameters, budget, ordered)
    else:
        yield _one_by_one(answers, sides, parameters, budget, ordered)


def _by_box(
    answers: Answers, sides: State, parameters: State, budget: Budget, ordered: bool
) -> Iterator[array[int]]:
    import numpy as np

    cells = answers.box(sides, parameters, False, budget).ravel()
    for start in range(0, len(cells), CELLS_AT_ONCE):
        budget.check()
        places = start + np.flatnonzero(cells[start : start + CELLS_AT_ONCE] == 0)
        rows = np.column_stack(np.unravel_index(places, sides))
        yield _packed(rows[(np.diff(rows) >= 0).all(axis=1)] if ordered else rows)


def _by_values(
    answers: Answers, sides: State, parameters: State, budget: Budget, ordered: bool
) -> Iterator[array[int]]:
    """Whatever the first heaps are, the last ones must have the same value."""
    import numpy as np

    names = len(answers.model.signature.names)
    one = answers.box(sides[:names], parameters, True, budget)
    heaps, values = np.argwhere(one != ILLEGAL), one[one != ILLEGAL]
    ends, sums, left = heaps, values, len(sides) // names - 1
    while left and len(ends) * len(heaps) <= CELLS_AT_ONCE:
        ends = np.hstack([heaps.repeat(len(ends), axis=0), np.tile(ends, (len(heaps), 1))])
        sums, left = np.bitwise_xor.outer(values, sums).ravel(), left - 1
    if ordered:
        rises = (np.diff(ends) >= 0).all(axis=1)
        ends, sums = ends[rises], sums[rises]
    keys = sums.astype(np.int64) * sides[0] + ends[:, 0]
    ends, keys = ends[keys.argsort(kind="stable")], np.sort(keys)
    places = range(len(heaps))
    starts = (
        combinations_with_replacement(places, left) if ordered else product(places, repeat=left)
    )
    step = max(1, CELLS_AT_ONCE // int(np.bincount(sums).max(initial=1)))
    while some := [*islice(starts, step)]:
        budget.check()
        firsts = np.array(some, np.int64)
        begun = heaps[firsts].reshape(len(some), left * names)
        wanted = np.bitwise_xor.reduce(values[firsts], axis=1).astype(np.int64) * sides[0]
        least = begun[:, -1] if ordered and left else 0
        low, high = keys.searchsorted(wanted + least), keys.searchsorted(wanted + sides[0])
        if ordered:
            high = np.where((np.diff(begun) >= 0).all(axis=1), high, low)
        counts = high - low
        chosen = np.arange(counts.sum()) + (high - counts.cumsum()).repeat(counts)
        yield _packed(np.hstack([begun.repeat(counts, axis=0), ends.take(chosen, axis=0)]))


def _packed(rows: NDArray[np.int64]) -> array[int]:
    return array("q", rows.astype("q", copy=False).tobytes())


def _one_by_one(
    answers: Answers, sides: State, parameters: State, budget: Budget, ordered: bool
) -> Iterator[array[int]]:
    model, sizes, width = answers.model, range(sides[0]), len(sides)
    if 40 * sides[0] > budget.megabytes * 2**20:  # itertools lists the sizes first
        raise out_of_memory(budget)
    states = (
        combinations_with_replacement(sizes, width) if ordered else product(sizes, repeat=width)
    )
    for state in states:
        budget.check()
        legal = all(model.is_legal(heap, parameters) for heap in model.signature.heaps(state))
        if legal and answers.loses(state, parameters, budget):
            yield array("q", state)
