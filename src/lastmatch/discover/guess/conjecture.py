"""A rule for a game that is known only by its options. Nothing can be proved of such a game."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.core.errors import InputError, OutOfBudgetError
from lastmatch.core.game import Game, search_of
from lastmatch.core.search import Search
from lastmatch.core.verdict import Outcome
from lastmatch.discover.guess.search import FoundSoFar, Shape, first_shape, grown, guesses
from lastmatch.discover.guess.sieve import too_large
from lastmatch.discover.guess.table import OutcomeTable
from lastmatch.discover.logic.game_rules import State

#: A guess is reported once it has foretold a larger table, and must foretell this many to end the
#: search. Beyond that, tables go on growing for as long as they are cheap.
TESTS_WANTED = 2
FAR_ENOUGH = 1000
FEW_STEPS = 20_000


def conjecture(
    game: Game[Any], names: tuple[str, ...], position: Callable[[State], Any], budget: Budget
) -> FoundSoFar:
    """`position` gives the game's position for a state, or raises InputError if it has none."""
    findings, search = FoundSoFar(), search_of(game, budget)
    shape: Shape | None = tuple(side // 2 + 1 for side in first_shape([None] * len(names)))
    guess, passed = None, 0
    try:
        while shape:
            table = findings.table = _table(game, search, names, position, shape)
            passed = passed + 1 if guess and table.fits(guess) else 0
            findings.guess = guess if passed else None
            if not passed and table.legal.any():
                guess = next(guesses(table, budget), None)
            cheap = table.bound < FAR_ENOUGH and search.steps < FEW_STEPS
            shape = grown(table) if passed < TESTS_WANTED or cheap else None
    except OutOfBudgetError as spent:
        findings.stopped = spent.message
    return findings


def _table(
    game: Game[Any],
    search: Search[Any],
    names: tuple[str, ...],
    position: Callable[[State], Any],
    shape: Shape,
) -> OutcomeTable:
    legal, losing = np.zeros(shape, bool), np.zeros(shape, bool)
    for state in np.ndindex(shape):
        search.budget.check(search.status)
        try:
            here = position(state)
        except InputError:
            continue
        if game.is_beyond_search(here):
            raise too_large()
        legal[state], losing[state] = True, search.outcome(here) is Outcome.LOSS
    return OutcomeTable(names, legal, losing, (True,) * len(shape))
