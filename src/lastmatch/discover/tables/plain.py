"""The search in plain Python, which takes any model, and numbers of any size."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from functools import cached_property
from itertools import chain, count, islice

from lastmatch.core.budget import Budget
from lastmatch.core.errors import EndlessError
from lastmatch.core.text.messages import say
from lastmatch.discover.tables.model import Model, shown
from lastmatch.discover.tables.symmetry import is_symmetric
from lastmatch.discover.terms.definition import Layout, State

STRETCH = 64
FEW = 6

#: It yields each position whose answer it lacks, and None after a stretch of options.
Working = Generator[State | None, None, None]


class PlainSearch:
    """An answer is a Grundy value, or else 0 for a loss and 1 for a win.

    Where heaps are played apart, a value is that of one heap, and an outcome that of all of them.
    """

    def __init__(self, model: Model, misere: bool) -> None:
        self._model, self._misere = model, misere
        self._apart = model.signature.layout is Layout.EACH
        self._known: dict[tuple[State, bool], dict[State, int]] = defaultdict(dict)
        self._can_move: dict[tuple[State, State], bool] = {}
        self.steps = 0

    def answer(
        self, state: State, parameters: State, values: bool, budget: Budget, most: int | None = None
    ) -> int | None:
        """None if it takes more than about `most` steps. What was found is kept, in any case."""
        known, start = self._known[parameters, values], self._sorted(state)
        if start in known:
            return known[start]
        work = self._value if values else self._outcome
        last = most and self.steps + most
        line = {start: work(start, parameters, known, budget)}
        while line:
            budget.check()
            if last and self.steps > last:
                return None
            needed = next(next(reversed(line.values())), False)
            if needed is False:
                line.popitem()
            elif isinstance(needed, tuple):
                if needed in line:
                    raise self._endless([*line][[*line].index(needed) :], parameters)
                line[needed] = work(needed, parameters, known, budget)
        return known[start]

    def _value(
        self, state: State, parameters: State, known: dict[State, int], budget: Budget
    ) -> Working:
        seen, split = set(), self._model.signature.heaps
        for option in self._begun(
            self._model.options_within(state, parameters, budget, True), STRETCH
        ):
            value, self.steps = 0, self.steps + 1
            for heap in split(self._sorted(option)):
                if heap not in known:
                    yield heap
                value ^= known[heap]
            seen.add(value)
            if not self.steps % STRETCH:
                yield None
        known[state] = next(value for value in count() if value not in seen)

    def _outcome(
        self, state: State, parameters: State, known: dict[State, int], budget: Budget
    ) -> Working:
        wins = self._misere
        for option in self._begun(self._options(state, parameters, budget), FEW):
            self.steps += 1
            if option not in known:
                yield option
            if wins := not known[option]:
                break
            if not self.steps % STRETCH:
                yield None
        known[state] = int(wins)

    def _begun(self, options: Iterable[State], few: int) -> Iterable[State]:
        """A few are listed at once, since on a long line of play lists take far less memory."""
        rest = iter(options)
        first = [*islice(rest, few)]
        self.steps += len(first)
        return first if len(first) < few else chain(first, rest)

    def _options(self, state: State, parameters: State, budget: Budget) -> Iterable[State]:
        if self._apart:
            return self._options_of_heaps(state, parameters, budget)
        options = self._model.options_within(state, parameters, budget)
        return map(self._sorted, options) if self._symmetric else options

    def _options_of_heaps(self, state: State, parameters: State, budget: Budget) -> Iterator[State]:
        """Heaps are sorted, and those with no move are left out."""
        model, split = self._model, self._model.signature.heaps

        def can_move(heap: State) -> bool:
            if (heap, parameters) not in self._can_move:
                options = model.options_within(heap, parameters, budget)
                self._can_move[heap, parameters] = any(True for _ in options)
            return self._can_move[heap, parameters]

        heaps = sorted(filter(can_move, split(state)))
        for heap in dict.fromkeys(heaps):
            others = heaps.copy()
            others.remove(heap)
            for option in model.options_within(heap, parameters, budget):
                after = sorted([*others, *filter(can_move, split(option))])
                yield tuple(size for each in after for size in each)

    @cached_property
    def _symmetric(self) -> bool:
        return self._model.definition is not None and is_symmetric(self._model.definition)

    def _sorted(self, state: State) -> State:
        if not self._symmetric:
            return state
        signature = self._model.signature
        end = len(state) - len(signature.names) * (signature.layout is Layout.ROW)
        return (*sorted(state[:end]), *state[end:])

    def _endless(self, loop: list[State], parameters: State) -> EndlessError:
        signature = self._model.signature
        play = [shown(signature, loop[0], parameters)]
        play += [shown(signature, state) for state in (*loop[1:], loop[0])]
        line = " → ".join(play if len(play) <= 8 else [*play[:4], "…", *play[-2:]])
        return EndlessError(
            say("This game can go on for ever: {play}, and so on in the same way.", play=line)
        )
