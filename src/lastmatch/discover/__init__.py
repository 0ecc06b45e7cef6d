"""Give it a game: it finds the winning rule, and proves it.

A game is rules as text, a `pathlib.Path` to a rules or PDDL file, a name from the catalogue, a
Game, or a function that gives a position's options. A string is never opened as a file.
Each function imports its own code when called, so `verify` loads nothing that guesses.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from lastmatch.core.budget import Budget, as_budget

if TYPE_CHECKING:
    from lastmatch.discover.discovery import Discovery
    from lastmatch.discover.evolution.report import Evolution
    from lastmatch.discover.verification import Verification
    from lastmatch.resolver import GameLike

__all__ = ["discover", "evolve", "score", "verify"]

SECONDS = 60.0


def discover(
    game: GameLike,
    *,
    misere: bool = False,
    heaps: int | None = None,
    budget: Budget | float = SECONDS,
) -> Discovery:
    """The rule that says who wins: proved, conjectured or unknown.

    `heaps` is for a catalogue game that can have any number, or a function that takes a tuple.
    Rules that make no game raise an InputError, with a move that shows why.
    """
    allowed = as_budget(budget)
    from lastmatch.discover.pipeline import find
    from lastmatch.discover.subjects import subject_of

    return find(subject_of(game, misere, heaps), allowed)


def verify(
    certificate: str | Path,
    game: GameLike,
    *,
    misere: bool = False,
    heaps: int | None = None,
    budget: Budget | float = SECONDS,
) -> Verification:
    """Check a certificate, given as text or by Path. Raises OutOfBudgetError if it cannot tell."""
    from lastmatch.discover.verification import verified

    return verified(certificate, game, misere, heaps, as_budget(budget))


def evolve(
    game: GameLike,
    position: object,
    *,
    misere: bool = False,
    seed: int | None = None,
    runs: int = 50,
    population: int = 100,
    generations: int = 100,
    genes: int = 15,
    best_gene: bool = False,
    budget: Budget | float = SECONDS,
) -> Evolution:
    """Evolve a formula that is 0 just where the mover loses, by Oltean's method, and test it.

    Runs are made until one gives a formula that also fits larger positions.
    """
    from lastmatch.discover.evolution.runs import EvolutionSettings, evolved

    settings = EvolutionSettings(runs, population, generations, genes, best_gene)
    return evolved(game, position, misere, settings, seed, as_budget(budget))


def score(
    game: GameLike,
    position: object,
    formula: str,
    *,
    misere: bool = False,
    budget: Budget | float = SECONDS,
) -> Evolution:
    """Test a formula of your own as `evolve` tests its own, and list where it fails."""
    from lastmatch.discover.evolution.trial import scored

    return scored(game, position, misere, formula, as_budget(budget))
