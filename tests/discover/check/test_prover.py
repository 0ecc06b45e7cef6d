"""However Z3 is stopped, the true cause is given."""

import time
from itertools import combinations

import pytest
import z3

from lastmatch import Budget, OutOfBudgetError
from lastmatch.discover.check import smt
from lastmatch.discover.logic.conditions import at_least, at_most, both, equal, every, negate
from lastmatch.discover.logic.linear import variable

PIGEONS = [variable(f"x{index}") for index in range(13)]
TOO_HARD = both(
    every(both(at_least(pigeon, 1), at_most(pigeon, 12)) for pigeon in PIGEONS),
    every(negate(equal(*pair)) for pair in combinations(PIGEONS, 2)),
)


def test_a_timeout_under_a_coarse_clock_is_no_interrupt(monkeypatch):
    budget, clock = Budget(0.3), time.monotonic
    last_tick = clock() + budget.seconds_left - 0.016
    monkeypatch.setattr(time, "monotonic", lambda: min(clock(), last_tick))
    with pytest.raises((OutOfBudgetError, KeyboardInterrupt)) as caught:
        smt.example(TOO_HARD, budget)
    assert str(caught.value) == "The budget of 0.3 s ran out."


def test_the_memory_limit_is_a_spent_budget_and_harms_no_later_question():
    with pytest.raises(OutOfBudgetError, match="1 MB of memory"):
        smt.example(TOO_HARD, Budget(600, 1))
    assert smt.example(equal(PIGEONS[0], 3), Budget(600)) == {"x0": 3}


def test_a_cancel_with_time_left_is_an_interrupt(monkeypatch):
    monkeypatch.setattr(z3.Solver, "check", lambda solver: z3.unknown)
    monkeypatch.setattr(z3.Solver, "reason_unknown", lambda solver: "canceled")
    with pytest.raises(KeyboardInterrupt):
        smt.example(TOO_HARD, Budget(600))
