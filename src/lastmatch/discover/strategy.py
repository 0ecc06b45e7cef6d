"""The winning moves that a proof gives, at any size."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, product

from lastmatch.core.budget import Budget
from lastmatch.discover.check.obligations import arithmetic, succeeds
from lastmatch.discover.check.proof import Proof, ReplyFormula
from lastmatch.discover.logic.conditions import TRUE, holds
from lastmatch.discover.logic.digit_walks import Steps, completions
from lastmatch.discover.logic.game_rules import GameRules, State, primed
from lastmatch.discover.logic.linear import Linear
from lastmatch.discover.logic.moves import moves_of, once
from lastmatch.discover.logic.numeration import Numeration


@dataclass(frozen=True)
class MoveFinder:
    """An automaton on a state and then the new values at `changed`. It accepts winning moves."""

    changed: tuple[int, ...]
    steps: Steps
    final: frozenset[int]


def destination(rules: GameRules, reply: ReplyFormula) -> tuple[Linear, ...]:
    """The state after a reply, times the reply's divisor."""
    action = rules.actions[reply.action]
    amounts = dict(zip(action.amounts, reply.amounts, strict=True))
    return tuple(value.put(amounts, reply.divisor) for value in action.after)


class Strategy:
    """How to win a game whose rule is proved."""

    def __init__(self, rules: GameRules, proof: Proof) -> None:
        self.rules, self.proof = rules, proof
        self._finders: list[MoveFinder] | None = None

    def winning_options(self, state: State, budget: Budget) -> Iterator[State]:
        """Every winning move from a legal state."""
        if holds(self.rules.over, self.rules.values(state)):
            return iter(())
        if self.proof.numeration:
            return once(self._by_digits(state, self.proof.numeration, budget))
        others = moves_of(self.rules).into(arithmetic(self.proof.rule.formula()), state)
        return once(chain(self._by_replies(state), others))

    def _by_replies(self, state: State) -> Iterator[State]:
        values = self.rules.values(state)
        for reply in self.proof.replies:
            if holds(succeeds(self.rules, reply, TRUE), values):
                option = tuple(
                    v.at(values) // reply.divisor for v in destination(self.rules, reply)
                )
                if self.proof.rule.loses(option):
                    yield option

    def _by_digits(self, state: State, system: Numeration, budget: Budget) -> Iterator[State]:
        for finder in self.finders(system, budget):
            for values in completions(finder.steps, finder.final, system.a, system.b, state):
                new = dict(zip(finder.changed, values, strict=True))
                yield tuple(new.get(index, old) for index, old in enumerate(state))

    def finders(self, system: Numeration, budget: Budget) -> list[MoveFinder]:
        """The automata of the proof that show a winning move: one for each action that has any."""
        if self._finders is None:
            self._finders = list(self._make_finders(system, budget))
        return self._finders

    def _make_finders(self, system: Numeration, budget: Budget) -> Iterator[MoveFinder]:
        from lastmatch.discover.check.automata import live_states
        from lastmatch.discover.check.condition_automata import Digits
        from lastmatch.discover.check.digit_proof import legal_states, moves_into

        rules, digits = self.rules, Digits(system, budget)
        legal = legal_states(rules, digits)
        losing = digits.every(legal, digits.of(self.proof.rule.formula()))
        for action in rules.actions:
            automaton = digits.every(moves_into(losing, action, rules, digits), legal)
            if not automaton.final.any():
                continue
            changed = list(rules.changes(action))
            axes = [automaton.names.index(n) + 1 for n in (*rules.variables, *map(primed, changed))]
            rows = automaton.table.transpose(0, *axes).reshape(len(automaton.final), -1).tolist()
            numbers = {state: index for index, state in enumerate(live_states(automaton))}
            columns = list(product(range(system.digits), repeat=len(axes)))
            steps = [
                {
                    c: numbers[to]
                    for c, to in zip(columns, rows[state], strict=True)
                    if to in numbers
                }
                for state in numbers
            ]
            final = frozenset(index for state, index in numbers.items() if automaton.final[state])
            yield MoveFinder(tuple(map(rules.variables.index, changed)), steps, final)
