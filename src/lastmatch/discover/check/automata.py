"""Finite automata that read several numbers at once, one column of digits at a time."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from lastmatch.core.budget import Budget
from lastmatch.core.errors import OutOfBudgetError
from lastmatch.core.text.messages import say

S = TypeVar("S", bound=Hashable)
Column = tuple[int, ...]
Flags = NDArray[np.bool_]

MOST_TRANSITIONS = 12_000_000


@dataclass(frozen=True, eq=False)
class Automaton:
    """A complete automaton that starts in state 0. `table[state, digit, digit, ...]` is the next.

    It has one track, and one axis of the table, for each of its names, in alphabetical order.
    """

    names: tuple[str, ...]
    table: NDArray[Any]
    final: Flags

    @property
    def rows(self) -> NDArray[Any]:
        """The table with one axis for all columns of digits."""
        return self.table.reshape(len(self.final), -1)

    def renamed(self, new: Mapping[str, str]) -> Automaton:
        """The same automaton with other names for some tracks."""
        names = [new.get(name, name) for name in self.names]
        axes = sorted(range(len(names)), key=names.__getitem__)
        table = self.table.transpose(0, *(axis + 1 for axis in axes))
        return Automaton(tuple(sorted(names)), np.ascontiguousarray(table), self.final)

    def shortest_word(self) -> list[Column] | None:
        """A shortest input that is accepted."""
        words: dict[int, list[Column]] = {0: []}
        queue = [0]
        for state in queue:
            if self.final[state]:
                return words[state]
            for target, first in zip(*np.unique(self.rows[state], return_index=True), strict=True):
                if target not in words:
                    column = np.unravel_index(first, self.table.shape[1:] or (1,))
                    words[target] = [*words[state], tuple(map(int, column))]
                    queue.append(target)
        return None


class Workshop:
    """Builds least automata over one set of digits, within a budget."""

    def __init__(self, digits: int, budget: Budget) -> None:
        self.digits = digits
        self.budget = budget

    def _afford(self, states: int, tracks: int) -> None:
        self.budget.check()
        if states * self.digits**tracks > MOST_TRANSITIONS:
            raise OutOfBudgetError(say("The prover could not decide within its budget."))

    def _explore(
        self,
        names: tuple[str, ...],
        start: S,
        successors: Callable[[S], tuple[Iterable[S], Any]],
        is_final: Callable[[S], bool],
    ) -> Automaton:
        """`successors` gives some states, and for each column the index of its own among them."""
        numbers, states, rows = {start: 0}, [start], []
        for state in states:
            self._afford(len(states), len(names))
            targets, choice = successors(state)
            row = []
            for target in targets:
                if target not in numbers:
                    numbers[target] = len(states)
                    states.append(target)
                row.append(numbers[target])
            rows.append(np.array(row, np.int32)[choice])
        return self._least(names, np.array(rows), np.array([is_final(s) for s in states]))

    def _least(self, names: tuple[str, ...], rows: NDArray[Any], final: Flags) -> Automaton:
        """Moore's refinement. Rows are compared in full, never by a hash alone."""
        classes, count = final.astype(np.int32), 0
        while True:
            self.budget.check()
            seen: dict[bytes, int] = {}
            signatures = np.column_stack((classes, classes[rows]))
            classes = np.array([seen.setdefault(s.tobytes(), len(seen)) for s in signatures], "i4")
            if len(seen) == count:
                break
            count = len(seen)
        members = np.unique(classes, return_index=True)[1]
        table = classes[rows[members]].reshape(count, *[self.digits] * len(names))
        return Automaton(names, table, final[members])

    def build(
        self,
        names: tuple[str, ...],
        start: S,
        step: Callable[[S, Any], S],
        is_final: Callable[[S], bool],
        view: Callable[[Column], Hashable] = tuple,
    ) -> Automaton:
        """An automaton from its definition. `step` is shown only the `view` of each column."""
        self._afford(50, len(names))
        views: dict[Hashable, int] = {}
        columns = product(range(self.digits), repeat=len(names))
        choice = np.array([views.setdefault(view(column), len(views)) for column in columns])
        built = self._explore(
            names, start, lambda state: ([step(state, v) for v in views], choice), is_final
        )
        return built.renamed({})

    def combine(
        self, one: Automaton, other: Automaton, how: Callable[[Any, Any], Any]
    ) -> Automaton:
        """Run both at once. `how` says, from their two answers, whether to accept."""
        names = tuple(sorted({*one.names, *other.names}))
        self._afford(50, len(names))
        first, second = (
            part.table.reshape(-1, *(self.digits if n in part.names else 1 for n in names))
            for part in (one, other)
        )
        width = np.int64(len(other.final))
        fate_one, fate_other = _fates(one), _fates(other)
        # A pair whose answer can no longer change is -1 if it rejects and -2 if it accepts.
        settled = np.zeros((3, 3), np.int64)
        for fates in product(range(3), repeat=2):
            answers = {bool(how(*pair)) for pair in product(*(_ANSWERS[fate] for fate in fates))}
            settled[fates] = 0 if len(answers) == 2 else -1 - answers.pop()

        def successors(pair: int) -> tuple[Iterable[int], Any]:
            if pair < 0:
                return [pair], np.zeros(self.digits ** len(names), np.intp)
            left, right = first[pair // width], second[pair % width]
            known = settled[fate_one[left], fate_other[right]]
            codes = np.where(known, known, left * width + right).ravel()
            targets, choice = np.unique(codes, return_inverse=True)
            return targets.tolist(), choice

        def is_final(pair: int) -> bool:
            if pair < 0:
                return pair == -2
            return bool(how(one.final[pair // width], other.final[pair % width]))

        return self._explore(names, 0, successors, is_final)

    def forget(self, automaton: Automaton, name: str) -> Automaton:
        """Accept when some digits on that track would be accepted, after any zeros in front."""
        if name not in automaton.names:
            return automaton
        axis, count = automaton.names.index(name), len(automaton.final)
        table = np.moveaxis(automaton.table, axis + 1, -1).reshape(count, -1, self.digits)
        columns = np.arange(table.shape[1])[None, :, None]
        alive = _fates(automaton) != _REJECTS

        def members(key: bytes) -> Flags:
            return np.unpackbits(np.frombuffer(key, np.uint8), count=count).view(np.bool_)

        def successors(key: bytes) -> tuple[Iterable[bytes], Any]:
            reached = np.zeros((table.shape[1], count), np.bool_)
            reached[columns, table[members(key)]] = True
            return [row.tobytes() for row in np.packbits(reached & alive, axis=1)], slice(None)

        start = np.arange(count) == 0
        while not start[table[start, 0]].all():
            start[table[start, 0]] = True
        return self._explore(
            automaton.names[:axis] + automaton.names[axis + 1 :],
            np.packbits(start & alive).tobytes(),
            successors,
            lambda key: bool(automaton.final[members(key)].any()),
        )


_REJECTS, _ACCEPTS, _OPEN = range(3)
_ANSWERS = ((False,), (True,), (False, True))


def _fates(automaton: Automaton) -> NDArray[Any]:
    """For each state, whether it is a sink that rejects, a sink that accepts, or neither."""
    sinks = (automaton.rows == np.arange(len(automaton.final))[:, None]).all(axis=1)
    return np.where(sinks, automaton.final, _OPEN)


def live_states(automaton: Automaton) -> list[int]:
    """The start, and the other states but for the sink that rejects."""
    return [0, *(int(s) for s in np.flatnonzero(_fates(automaton) != _REJECTS) if s)]
