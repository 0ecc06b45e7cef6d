"""Answers for a user's game, from the cheapest source that is sure.

A proof at hand comes first, then a table if it is quick, then the search for a proof. A conjecture
is the last resort, for a position that no table reaches.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from itertools import islice
from math import prod
from operator import xor
from typing import TYPE_CHECKING

from lastmatch.core.budget import Budget
from lastmatch.core.errors import OutOfBudgetError
from lastmatch.core.theory import too_many_to_list
from lastmatch.core.verdict import Basis, Claim, win_if
from lastmatch.discover.playing.knowledge import Knowledge, knowledge_of
from lastmatch.discover.playing.sources import LinearProof, Source, Stated, Tabled
from lastmatch.discover.tables.answers import Answers
from lastmatch.discover.tables.model import Model
from lastmatch.discover.terms.definition import Layout, State

if TYPE_CHECKING:
    from lastmatch.discover.playing.theory import Remembered

EASY_TO_SEARCH = 3000
WORTH_A_TABLE = 10**8
#: A larger parameter makes a poor game to guess at, so only the rule for all its values is sought.
SMALL_PARAMETER = 200
SECONDS_FOR_A_TABLE = 4.0
SECONDS_FOR_A_GLANCE = 0.2
SECONDS_FOR_MORE_MOVES = 1.0


class Judge:
    """For a `model` whose parameters are fixed. `general` is the same with `parameters` open."""

    def __init__(
        self,
        model: Model,
        misere: bool,
        general: Model | None = None,
        parameters: State = (),
        linear: Remembered | None = None,
    ) -> None:
        self.model, self.misere = model, misere
        self.adds = model.signature.layout is Layout.EACH and not misere
        self._known: list[tuple[Knowledge, State]] = []
        if general:
            self._known.append((knowledge_of(general, misere), parameters))
        small = max(parameters, default=0) <= SMALL_PARAMETER
        if small or not general:
            self._known.append((knowledge_of(model, misere), ()))
        self._linear = linear if small else None
        self._last: tuple[State, Source] | None = None
        self._valued: tuple[Source, State, list[int]] | None = None
        self._waited_in_vain: int | None = None  # the size at which more moves were not found
        self._failed: tuple[Budget, int] | None = None

    @cached_property
    def table(self) -> Tabled:
        """The source that is always right, and slow for large positions."""
        return Tabled(Answers(self.model, self.misere))

    def claim(self, state: State, budget: Budget) -> Claim | None:
        """None leaves the position to plain search."""
        source = self.source(state, budget)
        if source is None:
            return None
        value: int | None = None
        if source.gives_values:
            value = reduce(xor, self.values(source, state, budget), 0)
        loses = source.loses(state, budget) if value is None else value == 0
        if value is None and not self.misere:
            value = 0 if loses else self._small_value(state, budget)
        return Claim(win_if(not loses), value, basis=source.basis, source=source.note)

    def _small_value(self, state: State, budget: Budget) -> int | None:
        if self.size(state) <= EASY_TO_SEARCH:
            with suppress(OutOfBudgetError):
                return self.table.value(state, budget.within(budget.seconds / 10))
        return None

    def values(self, source: Source, state: State, budget: Budget) -> list[int]:
        """The value of each heap that is played apart, or else of the whole position."""
        if self._valued is None or self._valued[:2] != (source, state):
            self._valued = source, state, source.values(self.model.signature.heaps(state), budget)
        return self._valued[2]

    def size(self, state: State) -> int:
        """About how many positions lie below this one."""
        if self.adds:
            width = len(self.model.signature.names)
            state = tuple(max(state[place::width], default=0) for place in range(width))
        some = islice((size + 1 for size in state if size), 64)
        return min(prod(some), WORTH_A_TABLE**2)

    def source(self, state: State, budget: Budget) -> Source | None:
        """What the position is judged by."""
        if self._last and self._last[0] == state and self._last[1].basis is Basis.THEOREM:
            return self._last[1]
        source = self.proof(state) or self._sought(state, budget)
        self._last = (state, source) if source else None
        return source

    def used(self, state: State) -> Source | None:
        """The source for words on a position that was judged, with no new work."""
        if self._last and self._last[0] == state:
            return self._last[1]
        return self.proof(state)

    def proof(self, state: State) -> Source | None:
        """A theorem at hand that speaks of this position."""
        if self._linear and self._linear.strategy:
            return LinearProof(self._linear.strategy)
        return self._stated(state, proved=True)

    def guess(self, state: State) -> Source | None:
        """A conjecture at hand that speaks of this position."""
        return self._stated(state, proved=False)

    def _stated(self, state: State, proved: bool) -> Stated | None:
        for known, parameters in self._known:
            player = known.proved if proved else known.guessed
            if player and (source := Stated(player, parameters, proved)).covers(state):
                return source
        return None

    def _sought(self, state: State, budget: Budget) -> Source | None:
        size = self.size(state)
        effort = (
            size if size <= WORTH_A_TABLE or self.adds else self.table.answers.effort(state, ())
        )
        near = effort <= WORTH_A_TABLE
        if self._failed and self._failed[0] is budget:
            # A search asks about every position that it meets, and must not start afresh at each.
            if near and 2 * size < self._failed[1]:
                self._failed = budget, size
                if self._tabulates(state, budget, budget.seconds_left / 3):
                    return self.table
            return self.guess(state)
        seconds = SECONDS_FOR_A_TABLE if near else SECONDS_FOR_A_GLANCE
        hopeless = not near and self.guess(state)
        if not hopeless and self._tabulates(state, budget, min(seconds, budget.seconds_left / 3)):
            return self.table
        self.work(budget.seconds_left * (0.5 if near else 0.8), budget)
        if proof := self.proof(state):
            return proof
        guess = self.guess(state)
        # Plain search can stop at a winning move, but not where it needs the values of heaps.
        share = 0.9 if self.adds or guess else 0.5
        if near and self._tabulates(state, budget, budget.seconds_left * share):
            return self.table
        self._failed = budget, size
        return guess

    def _tabulates(self, state: State, budget: Budget, seconds: float) -> bool:
        try:
            if self.adds:
                self.values(self.table, state, budget.within(seconds))
            else:
                self.table.loses(state, budget.within(seconds))
        except OutOfBudgetError:
            return False
        return True

    def work(self, seconds: float, budget: Budget) -> None:
        """Look for a proof in each way that fits. Each gets most of the time that is left."""
        if self._linear and not self._linear.strategy:
            self._known[-1][0].follow_rays(self._linear, seconds * 0.8, budget)
        ways: list[Remembered | Knowledge] = [self._linear] if self._linear else []
        ways += [known for known, _ in self._known]
        for place, way in enumerate(ways, 1):
            if (self._linear and self._linear.strategy) or any(k.proved for k, _ in self._known):
                return
            share = seconds if place == len(ways) else seconds * 0.6
            left = budget.seconds_left
            with suppress(OutOfBudgetError):
                way.work(share, budget)
            # A way that was skipped keeps its share, or the next would be tried again for longer.
            seconds -= share if budget.seconds_left > left - 0.01 else left - budget.seconds_left

    def options_to(self, value: int | None, state: State, budget: Budget) -> Iterator[State] | None:
        """The options with this Grundy value, or with None the winning ones."""
        source = self.used(state) or self.source(state, budget)
        if source is None or (value is not None and not source.gives_values):
            return None
        if self.misere and source.basis is Basis.SEARCH:
            self._look_for_cycles(state, budget)
        return self._listed(source, value, state, budget)

    @cached_property
    def _normal_play(self) -> Answers:
        return Answers(self.model, False)

    def _look_for_cycles(self, state: State, budget: Budget) -> None:
        """Raises EndlessError. A value visits all that is in reach, and an outcome does not."""
        examined = self.model.definition and self.model.signature.layout is not Layout.ROW
        if not examined and self.size(state) <= EASY_TO_SEARCH:
            with suppress(OutOfBudgetError):
                self._normal_play.value(state, (), budget.within(SECONDS_FOR_A_GLANCE))

    def _listed(
        self, source: Source, value: int | None, state: State, budget: Budget
    ) -> Iterator[State]:
        """Once a rule has given a move, the rest are not worth the whole budget."""
        share = budget.within(budget.seconds_left)
        if self.adds and source.gives_values:
            options = self._in_one_heap(source, value or 0, state, share)
        elif value is None:
            options = source.winning_options(state, share)
        else:
            options = source.options_to(value, state, share)
        patience = max(SECONDS_FOR_MORE_MOVES, budget.seconds / 100)
        if self._waited_in_vain is not None and self.size(state) >= self._waited_in_vain:
            patience /= 50  # or each line of a batch would wait as long
        try:
            for option in options:
                if isinstance(source, Stated):
                    share.shorten(patience)
                yield option
        except OutOfBudgetError:
            if not share.seconds_left:
                self._waited_in_vain = self.size(state)
            raise

    def _in_one_heap(
        self, source: Source, value: int, state: State, budget: Budget
    ) -> Iterator[State]:
        heaps, values = self.model.signature.heaps(state), self.values(source, state, budget)
        change, width, complete = reduce(xor, values, value), len(heaps[0]) if heaps else 0, True
        for index in _lowering_first(values, change):
            before, after = state[: index * width], state[(index + 1) * width :]
            seen = set()
            try:
                for option in source.options_to(values[index] ^ change, heaps[index], budget):
                    pieces = (*sorted(self.model.signature.heaps(option)),)
                    if pieces not in seen:  # 1 + 6 and 6 + 1 are one split
                        seen.add(pieces)
                        yield (*before, *option, *after)
            except OutOfBudgetError:
                budget.check()
                complete = False
        if not complete:
            raise too_many_to_list()


def _lowering_first(values: Sequence[int], change: int) -> list[int]:
    """A heap can always move to a smaller value, and only sometimes to a larger one."""
    return sorted(range(len(values)), key=lambda index: values[index] ^ change > values[index])
