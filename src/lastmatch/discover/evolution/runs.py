"""Runs of the evolution, until one finds a formula that survives larger positions."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate
from secrets import randbelow

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, OutOfBudgetError
from lastmatch.core.text.messages import say
from lastmatch.discover.evolution.formula import HEAP, NUMBER, OPERATORS, Expression, Gene
from lastmatch.discover.evolution.graph import Graph, up_to_order
from lastmatch.discover.evolution.report import Evolution
from lastmatch.discover.evolution.trial import Trial
from lastmatch.native.kernels import Kernel
from lastmatch.resolver import GameLike

JUDGE = Kernel("lastmatch.discover.evolution.kernel", "judge")
MATE = Kernel("lastmatch.discover.evolution.kernel", "mate")

MUTATIONS = 2
DRAWS_A_MATING = 6 + 2 * MUTATIONS * 4
LIMITS = {
    "runs": (1, 10**6),
    "population": (2, 10_000),
    "generations": (1, 10**6),
    "genes": (2, 100),
}
WORK_BETWEEN_CHECKS = 20_000_000
LARGEST_HEAP = 2**31


@dataclass(frozen=True)
class EvolutionSettings:
    """A generation is half as many matings as there are individuals."""

    runs: int
    population: int
    generations: int
    genes: int
    best_gene: bool

    def __post_init__(self) -> None:
        for name, (low, high) in LIMITS.items():
            if not low <= getattr(self, name) <= high:
                raise NotAllowedError(
                    say("“{name}” must be {low} to {high}.", name=name, low=low, high=high)
                )


def one_run(
    graph: Graph,
    misere: bool,
    settings: EvolutionSettings,
    rng: np.random.Generator,
    budget: Budget,
) -> tuple[int, Expression]:
    """The fitness and the formula of the best individual, once it is perfect or time is up."""
    numbers, heaps = {state: index for index, state in enumerate(graph)}, len(next(iter(graph)))
    terminals = np.array([(heaps, *state) for state in graph], np.int64).T.copy()
    starts = np.array([*accumulate(map(len, graph.values()), initial=0)], np.int64)
    options = np.array([numbers[option] for row in graph.values() for option in row], np.uint32)
    values, exact = np.zeros((settings.genes, len(graph)), np.int64), np.zeros(settings.genes, "u1")
    problem = (terminals, starts, options, misere, bool(settings.best_gene), values, exact)
    people = np.zeros((settings.population, settings.genes, 3), np.int64)
    children = people[:2].copy()
    scores = np.full(settings.population, len(graph) + 1)
    matings = settings.generations * (settings.population // 2)
    batch = max(
        1, min(settings.population // 2, WORK_BETWEEN_CHECKS // (values.size + options.size))
    )
    for index, genes in enumerate(people):
        budget.check()
        scores[index] = JUDGE(budget, genes, rng.random(genes.shape), *problem) // len(genes)
    with suppress(OutOfBudgetError):
        while matings and scores.min():
            budget.check(lambda: say("Fewest violations so far: {count}.", count=scores.min()))
            draws = rng.random((min(batch, matings), DRAWS_A_MATING))
            MATE(budget, people, scores, children, draws, *problem)
            matings -= len(draws)
    best = people[scores.argmin()]
    count, last = divmod(JUDGE(budget, best, np.empty((0, 3)), *problem), len(best))
    return count, Expression.ending_at([decoded(row, heaps) for row in best.tolist()], last)


def decoded(row: list[int], heaps: int) -> Gene:
    """A row of the kernel's chromosome as a gene. The first terminal is the number of heaps."""
    symbol, first, second = row
    terminal = symbol - len(OPERATORS)
    if terminal >= 0:
        return Gene(HEAP, terminal - 1) if terminal else Gene(NUMBER, heaps)
    kind = list(OPERATORS)[symbol]
    return Gene(kind, first, first if kind == "not" else second)


def evolved(
    source: GameLike,
    position: object,
    misere: bool,
    settings: EvolutionSettings,
    seed: int | None,
    budget: Budget,
) -> Evolution:
    """The first formula that passes every test, or else the best that was found."""
    trial = Trial(source, position, misere, budget)
    if max(map(max, trial.graph)) > LARGEST_HEAP:
        raise NotAllowedError(
            say("“{name}” must be {low} to {high}.", name="a1", low=0, high=LARGEST_HEAP)
        )
    merged = up_to_order(trial.graph)
    seed = randbelow(10**6) if seed is None else seed
    rng = np.random.default_rng([abs(seed), seed < 0])
    best: Evolution | None = None
    runs = 0
    try:
        while runs < settings.runs and not (best and best.passed):
            count, formula = one_run(
                merged or trial.graph, trial.subject.misere, settings, rng, budget
            )
            runs += 1
            if best is None or count <= best.fitness:
                best = trial.judge(formula, merged)
    except OutOfBudgetError:
        if best is None:
            raise
    assert best is not None
    return replace(best, seed=seed, runs=runs)
