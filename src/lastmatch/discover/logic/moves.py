"""The moves of a game from one state, of any size, listed lazily."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from lastmatch.core.budget import Budget
from lastmatch.discover.check import smt
from lastmatch.discover.logic.conditions import (
    Formula,
    Some,
    at_least,
    at_most,
    both,
    conjuncts,
    equal,
    every,
    holds,
    put,
)
from lastmatch.discover.logic.game_rules import Action, GameRules, State
from lastmatch.discover.logic.linear import Values, number, variable
from lastmatch.discover.logic.solutions import Enumeration, plans

MISSES_BEFORE_ASKING = 500


class Moves:
    """A game's actions, planned once."""

    def __init__(self, rules: GameRules) -> None:
        self.rules = rules
        plain_bounds = every(part for part in conjuncts(rules.legal) if not isinstance(part, Some))
        self.plans = [
            (action, plan)
            for action in rules.actions
            for plan in plans(both(action.guard, plain_bounds), action.amounts, action.after)
        ]

    def options(self, state: State) -> Iterator[State]:
        """The states one move away, each once."""
        values = self.rules.values(state)
        if holds(self.rules.over, values):
            return iter(())
        return once(option for _, plan in self.plans for option in follow(plan, values))

    def into(self, target: Formula, state: State) -> Iterator[State]:
        """The options that meet an arithmetic condition, found without trying them all."""
        return once(option for _, option in self.actions_into(target, state))

    def actions_into(self, target: Formula, state: State) -> Iterator[tuple[Action, State]]:
        """`into`, with the action that leads to each."""
        if holds(self.rules.over, self.rules.values(state)):
            return
        here = {name: number(value) for name, value in self.rules.values(state).items()}
        for action in self.rules.actions:
            after = tuple(value.put(here) for value in action.after)
            arrived = put(target, dict(zip(self.rules.variables, after, strict=True)))
            for plan in plans(both(put(action.guard, here), arrived), action.amounts, after):
                yield from ((action, option) for option in follow(plan, {}))

    def action_between(self, state: State, option: State) -> Action | None:
        """An action that makes this move."""
        there = every(map(equal, map(variable, self.rules.variables), option))
        return next((action for action, _ in self.actions_into(there, state)), None)


@lru_cache(maxsize=32)
def moves_of(rules: GameRules) -> Moves:
    """The moves of a game, planned at most once in a process."""
    return Moves(rules)


def once(states: Iterable[State]) -> Iterator[State]:
    """The states without repeats."""
    seen = set()
    for state in states:
        if state not in seen:
            seen.add(state)
            yield state


def follow(plan: Enumeration, known: Values) -> Iterator[State]:
    """The results of every solution, given the values of the names that are not unknown."""
    if all(need.at(known) >= 0 for need in plan.needs):
        yield from _from_level(plan, 0, known)


def _from_level(plan: Enumeration, level: int, known: Values) -> Iterator[State]:
    if level == len(plan.ranges):
        if holds(plan.fits, known):
            yield tuple(result.at(known) for result in plan.results)
        return
    span = plan.ranges[level]
    value = max(-(rest.at(known) // factor) for factor, rest in span.lower)
    last = min(rest.at(known) // -factor for factor, rest in span.upper)
    misses = 0
    while value <= last:
        misses += 1
        for result in _from_level(plan, level + 1, {**known, span.name: value}):
            misses = 0
            yield result
        value += 1
        if misses == MISSES_BEFORE_ASKING:
            rest = put(plan.formula, {name: number(n) for name, n in known.items()})
            found = _least(
                both(rest, at_least(variable(span.name), value)), span.name, value, Budget()
            )
            value, misses = last + 1 if found is None else found, 0


def _least(formula: Formula, name: str, lowest: int, budget: Budget) -> int | None:
    """The least value of a name in any solution, where none is below `lowest`."""
    found = smt.example(formula, budget, [name])
    if found is None:
        return None
    best = found[name]
    while lowest < best:
        middle = (lowest + best) // 2
        found = smt.example(both(formula, at_most(variable(name), middle)), budget, [name])
        lowest, best = (middle + 1, best) if found is None else (lowest, found[name])
    return best
