"""The winning move as a function of the state, generalised from single winning moves."""

from collections.abc import Iterator
from math import gcd

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.discover.check import smt
from lastmatch.discover.check.obligations import succeeds
from lastmatch.discover.check.proof import ReplyFormula
from lastmatch.discover.guess.table import FITS_A_WORD, OutcomeTable
from lastmatch.discover.logic.conditions import (
    FALSE,
    All,
    Formula,
    Not,
    NotNegative,
    Some,
    Zero,
    both,
    holds,
    leaves,
    names_in,
    put,
    solve_for,
    some,
)
from lastmatch.discover.logic.game_rules import GameRules, State
from lastmatch.discover.logic.linear import Linear, Values, number, variable

MOST_CELLS = 30_000
MOST_STUCK = 10


class ReplyFinder:
    """A growing list of moves into a target set of states."""

    def __init__(self, rules: GameRules, target: Formula, budget: Budget) -> None:
        self.rules, self.target, self.budget = rules, target, budget
        self.found: dict[ReplyFormula, Formula] = {}
        self._wanted = [both(a.guard, put(target, rules.changes(a))) for a in rules.actions]

    def learn_from(self, whole: OutcomeTable, losing: bool) -> None:
        """Answer the table's losing or winning states first: that is quicker than asking Z3."""
        if self.rules.largest_number() > FITS_A_WORD:
            return
        table = whole.cropped(MOST_CELLS)
        wanted = table.legal & (table.losing == losing)
        left, answers, stuck = wanted.copy(), {}, 0
        while left.any():
            state = np.unravel_index(np.flatnonzero(left)[-1], left.shape)
            left[state] = False
            if reply := self._learn(tuple(map(int, state))):
                answers[reply] = wanted & table.where(self.found[reply])
                left &= ~answers[reply]
            elif (stuck := stuck + 1) > MOST_STUCK:
                break
        counts = sum(answers.values(), np.zeros(left.shape, np.int32))
        for reply in sorted(answers, key=lambda reply: np.count_nonzero(answers[reply])):
            if (counts[answers[reply]] > 1).all():
                counts -= answers[reply]
                del self.found[reply]

    def complete(self, needy: Formula) -> State | None:
        """Learn until each needy state is answered. Returns one that has no answer, if any."""
        while True:
            open_case = both(needy, Not(some(self.found.values())))
            found = smt.example(open_case, self.budget, self.rules.variables)
            if found is None:
                return None
            state = tuple(found[name] for name in self.rules.variables)
            if self._learn(state) is None:
                return state

    def _learn(self, state: State) -> ReplyFormula | None:
        self.budget.check()
        values = self.rules.values(state)
        if holds(self.rules.over, values):
            return None
        here = {name: number(value) for name, value in values.items()}
        for index, (action, wanted) in enumerate(
            zip(self.rules.actions, self._wanted, strict=True)
        ):
            amounts = _solution(put(wanted, here), action.amounts, self.budget)
            if amounts is not None:
                model = values | amounts
                facts = list(_reasons(wanted, model))
                reply = ReplyFormula(
                    index, *_as_function(facts, action.amounts, model, self.budget)
                )
                self.found[reply] = succeeds(self.rules, reply, self.target)
                return reply
        return None


def _solution(formula: Formula, names: tuple[str, ...], budget: Budget) -> dict[str, int] | None:
    """Numbers that meet the condition. Z3 is asked only if equations do not give them all."""
    rest, values, free = solve_for(formula, names, tuple(map(variable, names)))
    if free and rest != FALSE:
        return smt.example(formula, budget, names)
    pairs = zip(names, values, strict=True)
    return {name: value.constant for name, value in pairs} if holds(rest, {}) else None


def _reasons(formula: Formula, model: Values) -> Iterator[Formula]:
    """Comparisons that hold in the model, and that together imply the condition."""
    match formula:
        case All(parts):
            for part in parts:
                yield from _reasons(part, model)
        case Some(parts):
            yield from _reasons(next(part for part in parts if holds(part, model)), model)
        case _:
            yield formula


def _as_function(
    facts: list[Formula], amounts: tuple[str, ...], model: dict[str, int], budget: Budget
) -> tuple[tuple[Linear, ...], int]:
    """Cooper's elimination, along the model: each amount is the least that the facts allow."""
    results, divisor = tuple(map(variable, amounts)), 1
    for name in amounts:
        about = [fact for fact in facts if name in names_in(fact)]
        equation = _pinned(about, name, model, budget)
        factor = abs(equation.factor(name))
        value = {name: equation.without(name) * (-1 if equation.factor(name) > 0 else 1)}
        facts = [part for fact in facts for part in _reasons(put(fact, value, factor), model)]
        facts.append(leaves(value[name], factor, [0]))
        results, divisor = tuple(r.put(value, factor) for r in results), divisor * factor
    common = gcd(divisor, *(n for r in results for n in (r.constant, *dict(r.terms).values())))
    return tuple(result // common for result in results), divisor // common


def _pinned(facts: list[Formula], name: str, model: dict[str, int], budget: Budget) -> Linear:
    """A sum that is 0 in the model, once the amount has been moved down as far as it can go."""
    for fact in facts:
        if isinstance(fact, Zero):
            return fact.sum
    bounds = [f.sum for f in facts if isinstance(f, NotNegative) and f.sum.factor(name) > 0]
    if not bounds:
        return variable(name) - model[name]
    tightest = min(
        bounds, key=lambda bound: (bound.at(model) // bound.factor(name), len(bound.terms))
    )
    model[name] -= tightest.at(model) // tightest.factor(name)
    while not all(holds(fact, model) for fact in facts):
        budget.check()
        model[name] += 1
    return tightest - tightest.at(model)
