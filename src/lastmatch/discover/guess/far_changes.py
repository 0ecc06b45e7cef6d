"""Games that change their habits at a heap far beyond any table.

The rule so far is right below some heap. It settles a window of states from that heap on, and the
window's own rule takes over from there.
"""

from itertools import islice

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.discover.guess.periodic import periodic_rule
from lastmatch.discover.guess.proving import ProofAttempt, SoundGame
from lastmatch.discover.guess.table import Flags, OutcomeTable
from lastmatch.discover.logic.conditions import (
    Formula,
    NotNegative,
    at_least,
    at_most,
    both,
    cases,
    conjuncts,
    either,
    every,
    put,
    some,
)
from lastmatch.discover.logic.game_rules import State
from lastmatch.discover.logic.linear import variable
from lastmatch.discover.logic.moves import moves_of
from lastmatch.discover.logic.winning_rule import WinningRule

WINDOWS = (48, 192, 768)


def mended(
    problem: SoundGame, rule: WinningRule, wrong: State, table: OutcomeTable, budget: Budget
) -> WinningRule | None:
    """The rule up to its first counterexample, and a new guess from there on."""
    axis = table.open_ended.index(True)
    heap = variable(rule.variables[axis])
    attempt = ProofAttempt(problem, rule, None, budget)
    right_below, edge = 0, wrong[axis]
    while right_below < edge:
        middle = (right_below + edge) // 2
        found = attempt.counterexample(at_most(heap, middle))
        right_below, edge = (middle + 1, edge) if found is None else (right_below, found[axis])
    below = both(attempt.losing, at_most(heap, edge - 1))
    for width in WINDOWS:
        shape = (*table.shape[:axis], width, *table.shape[axis + 1 :])
        window = _window(problem, below, shape, axis, edge, budget)
        tail = periodic_rule(OutcomeTable(rule.variables, *window, table.open_ended), budget)
        if tail is not None:
            later = cases(put(tail.main, {rule.variables[axis]: heap - edge}))
            main = either(
                some(_bounded(case, at_most(heap, edge - 1)) for case in cases(rule.main)),
                some(_bounded(case, at_least(heap, edge)) for case in later),
            )
            losses, wins = (
                (*(s for s in old if s[axis] < edge), *(_moved(s, axis, edge) for s in new))
                for old, new in ((rule.losses, tail.losses), (rule.wins, tail.wins))
            )
            return WinningRule(rule.variables, main, losses, wins)
    return None


def _bounded(case: Formula, bound: Formula) -> Formula:
    """The case within a bound, keeping only the tighter of two bounds on one side."""
    parts = [*conjuncts(case), bound]
    bounds = [part.sum for part in parts if isinstance(part, NotNegative)]
    loose = [NotNegative(a) for a in bounds if any(b.terms == a.terms and b < a for b in bounds)]
    return every(part for part in parts if part not in loose)


def _moved(state: State, axis: int, by: int) -> State:
    return (*state[:axis], state[axis] + by, *state[axis + 1 :])


def _window(
    problem: SoundGame, below: Formula, shape: tuple[int, ...], axis: int, edge: int, budget: Budget
) -> tuple[Flags, Flags]:
    """The legal and losing states from the edge on, given the losing states below it."""
    rules, moves = problem.rules, moves_of(problem.rules)
    legal, losing = np.zeros(shape, bool), np.zeros(shape, bool)
    states = {cell: _moved(cell, axis, edge) for cell in np.ndindex(shape)}
    inside = at_least(variable(rules.variables[axis]), edge)
    lost: set[State] = set()
    for cell in sorted(
        states, key=lambda c: [m.at(rules.values(states[c])) for m in problem.ranking]
    ):
        budget.check()
        state = states[cell]
        legal[cell] = rules.is_legal(state)
        if not legal[cell] or (problem.misere and next(moves.options(state), None) is None):
            continue
        nearby = islice(moves.into(inside, state), len(states))
        if lost.isdisjoint(nearby) and next(moves.into(below, state), None) is None:
            losing[cell] = True
            lost.add(state)
    return legal, losing
