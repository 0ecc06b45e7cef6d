"""One guess by a strategy that searches: exact if the budget allows, or else from a sample."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from lastmatch.core.budget import Budget
from lastmatch.core.errors import OutOfBudgetError
from lastmatch.mastermind.rules.board import Row
from lastmatch.mastermind.rules.codes import Codes, CodeSet, indices
from lastmatch.mastermind.solving.heuristics import HEURISTICS, cheapest_guess
from lastmatch.mastermind.solving.stored_trees import stored_tree

# Up to here plain Python chooses in about the time that loading a kernel takes.
FEW_GUESSES = 6000
SAMPLE = 2000


class ChosenGuess(NamedTuple):
    """A guess, and the number of secrets that it was chosen from if that was only a sample."""

    guess: str
    sample: int = 0


def choose(
    name: str,
    codes: Codes,
    secrets: CodeSet,
    rows: Sequence[Row],
    consistent: bool,
    budget: Budget,
    seed: int | None = None,
) -> ChosenGuess:
    """The guess of `first`, a heuristic or `optimal` for the secrets that some rows leave."""
    if name == "first" or secrets.bit_count() <= 2:
        return ChosenGuess(codes.lowest(secrets))
    if name in HEURISTICS and codes.count <= FEW_GUESSES:
        return ChosenGuess(cheapest_guess(codes, secrets, HEURISTICS[name], consistent))
    if name == "optimal":
        tree = stored_tree(codes.board, consistent, None)
        if node := tree and tree.after(rows):
            return ChosenGuess(node.guess)
    try:
        return ChosenGuess(
            _search(name, codes, secrets, [row.guess for row in rows], consistent, budget)
        )
    except OutOfBudgetError:
        return _from_sample(name, codes, secrets, seed)


def _search(
    name: str, codes: Codes, secrets: CodeSet, played: list[str], consistent: bool, budget: Budget
) -> str:
    budget.check()
    from lastmatch.mastermind.solving.searches import Greedy, Optimal

    room = secrets.bit_count()
    if name in HEURISTICS:
        return Greedy(codes, HEURISTICS[name], room, consistent, 1, budget).choose(secrets, played)
    guess = Optimal(codes, room, consistent, None, None, budget).choose(secrets, played)
    assert guess, "with no limit on guesses, every set can be solved"
    return guess


def _from_sample(name: str, codes: Codes, secrets: CodeSet, seed: int | None) -> ChosenGuess:
    """The member of a sample that splits the sample best."""
    members = list(indices(secrets))
    drawn = random.Random(seed or 0).sample(members, min(SAMPLE, len(members)))
    sample = Codes(codes.board, only=map(codes.__getitem__, drawn))
    heuristic = HEURISTICS.get(name, HEURISTICS["entropy"])
    return ChosenGuess(cheapest_guess(sample, sample.guesses, heuristic, True), len(drawn))
