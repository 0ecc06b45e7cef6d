"""The ways to judge a position: by a table, by a statement, or by the linear engine's proof."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from lastmatch.core.budget import Budget
from lastmatch.core.text.messages import Message, say
from lastmatch.core.theory import too_many_to_list
from lastmatch.core.verdict import Basis
from lastmatch.discover.logic.moves import moves_of, once
from lastmatch.discover.tables.answers import Answers
from lastmatch.discover.terms.definition import Layout, State
from lastmatch.discover.terms.evaluation import evaluator
from lastmatch.discover.terms.tree import TRUE

if TYPE_CHECKING:
    from lastmatch.discover.strategy import Strategy
    from lastmatch.discover.tactics.player import Player

MOST_OPTIONS_TRIED = 5000
MOST_WINS_LISTED = 200
MANY_HEAPS = 100

PROVED = say("The rule was found from the game's rules, and checked for all sizes.")
GUESSED = say("The rule fits every position that was computed, but this one is too large for that.")


class Source(ABC):
    """Where heaps are played apart, values are asked for one heap at a time."""

    basis: Basis
    note: Message | None = None
    gives_values = False

    @abstractmethod
    def loses(self, state: State, budget: Budget) -> bool:
        """Whether the player to move loses."""

    @abstractmethod
    def winning_options(self, state: State, budget: Budget) -> Iterator[State]:
        """Every winning move, lazily."""

    def value(self, state: State, budget: Budget) -> int:
        """The Grundy value, if this source `gives_values`."""
        raise NotImplementedError

    def values(self, heaps: Sequence[State], budget: Budget) -> list[int]:
        """The same for each of several heaps. The largest go first, so that one table serves."""
        known = {}
        for heap in sorted(set(heaps), reverse=True):
            budget.check()
            known[heap] = self.value(heap, budget)
        return [known[heap] for heap in heaps]

    def options_to(self, value: int, state: State, budget: Budget) -> Iterator[State]:
        """The options with that value, if this source `gives_values`."""
        raise NotImplementedError


class Tabled(Source):
    """By working through all smaller positions."""

    basis = Basis.SEARCH

    def __init__(self, answers: Answers) -> None:
        self.answers, self._model = answers, answers.model
        self.gives_values = self._model.signature.layout is Layout.EACH and not answers.misere

    def loses(self, state: State, budget: Budget) -> bool:
        return self.answers.loses(state, (), budget)

    def value(self, state: State, budget: Budget) -> int:
        return self.answers.value(state, (), budget)

    def winning_options(self, state: State, budget: Budget) -> Iterator[State]:
        if self._model.signature.layout is Layout.EACH:
            options: Iterable[State] = self._options(state, budget)
        else:
            options = self.answers.promising_options(state, (), budget)
        return once(option for option in options if self._checked(option, budget))

    def _checked(self, option: State, budget: Budget) -> bool:
        budget.check()
        return self.loses(option, budget)

    def options_to(self, value: int, state: State, budget: Budget) -> Iterator[State]:
        return once(o for o in self._options(state, budget) if self.value(o, budget) == value)

    def _options(self, state: State, budget: Budget) -> Iterator[State]:
        start = 0
        for heap in self._model.signature.heaps(state):
            before, after = state[:start], state[start + len(heap) :]
            for option in self._model.options_within(heap, (), budget):
                budget.check()
                yield (*before, *option, *after)
            start += len(heap)


class Stated(Source):
    """By a statement, which may be about all values of the game's `parameters`."""

    def __init__(self, player: Player, parameters: State, proved: bool) -> None:
        self.player, self.statement, self.parameters = player, player.statement, parameters
        self.basis, self.note = (Basis.THEOREM, PROVED) if proved else (Basis.CONJECTURE, GUESSED)
        self.gives_values = self.statement.gives_values

    def covers(self, state: State) -> bool:
        """Whether the statement speaks of this position."""
        if self.gives_values and self.statement.scope == TRUE:
            return bool(state)
        return bool(state) and self.statement.covers(state, self.parameters)

    def loses(self, state: State, budget: Budget) -> bool:
        return self.statement.loses(state, self.parameters)

    def value(self, state: State, budget: Budget) -> int:
        return self.statement.value(state, self.parameters)

    def values(self, heaps: Sequence[State], budget: Budget) -> list[int]:
        signature = self.statement.signature
        if len(heaps) < MANY_HEAPS:
            return super().values(heaps, budget)
        formula = evaluator(self.statement.formula, self.statement.functions)
        named, values = dict(signature.values(heaps[0], self.parameters)), []
        for heap in heaps:
            budget.check()
            named.update(zip(signature.names, heap, strict=True))
            values.append(formula(named))
        return values

    def winning_options(self, state: State, budget: Budget) -> Iterator[State]:
        return _capped(self.player.winning_options(state, self.parameters, budget))

    def options_to(self, value: int, state: State, budget: Budget) -> Iterator[State]:
        return _capped(self.player.options_to(value, state, self.parameters, budget))


class LinearProof(Source):
    """By a rule of the linear engine."""

    basis, note = Basis.THEOREM, PROVED

    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy

    def loses(self, state: State, budget: Budget) -> bool:
        return self.strategy.proof.rule.loses(state)

    def winning_options(self, state: State, budget: Budget) -> Iterator[State]:
        options = list(islice(moves_of(self.strategy.rules).options(state), MOST_OPTIONS_TRIED))
        if len(options) < MOST_OPTIONS_TRIED:
            return filter(self.strategy.proof.rule.loses, options)
        return _capped(self.strategy.winning_options(state, budget))


def _capped(options: Iterator[State]) -> Iterator[State]:
    for count, option in enumerate(options):
        if count == MOST_WINS_LISTED:
            raise too_many_to_list()
        yield option
