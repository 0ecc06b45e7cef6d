"""The chance that the first player wins Grim on a random graph G(n, p)."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from random import Random

from lastmatch.core.budget import Budget, as_budget
from lastmatch.core.errors import NotAllowedError, OutOfBudgetError, UnreadableError
from lastmatch.core.text.fractions import read_fraction
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.text.numbers import check_numbers
from lastmatch.core.verdict import Json
from lastmatch.games.graphs.bit_graph import members, next_to
from lastmatch.games.graphs.grim.table import MOST_VERTICES, SubgraphTable, families_holding

MOST_EXACT = 8
SAMPLES = 1000
Z_95 = 1.96


@dataclass(frozen=True)
class ExactChance:
    """`lost_by_edges[k]` counts the labelled graphs with k edges that the first player loses."""

    vertices: int
    p: Fraction
    misere: bool
    lost_by_edges: tuple[int, ...]

    @property
    def win(self) -> Fraction:
        """The chance of a win."""
        pairs, p = math.comb(self.vertices, 2), self.p
        losses = (lost * p**k * (1 - p) ** (pairs - k) for k, lost in enumerate(self.lost_by_edges))
        return 1 - sum(losses, Fraction(0))

    def summary(self) -> Message:
        """The answer, and how it is known."""
        return say(
            "The first player wins with chance {win}, or about {decimal}. This is exact: every "
            "graph was solved.",
            win=self.win,
            decimal=f"{float(self.win):.4f}",
        )

    def to_json(self) -> Json:
        """The answer as the command line gives it."""
        counts = list(self.lost_by_edges)
        return {**_question(self), "exact": True, "win": str(self.win), "lost_by_edges": counts}


@dataclass(frozen=True)
class EstimatedChance:
    """How many of some random graphs the first player wins."""

    vertices: int
    p: Fraction
    misere: bool
    wins: int
    samples: int

    @property
    def win(self) -> float:
        """The share of wins."""
        return self.wins / self.samples

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval."""
        spread = Z_95 * math.sqrt(self.wins * (1 - self.win) + Z_95**2 / 4)
        centre, total = self.wins + Z_95**2 / 2, self.samples + Z_95**2
        return max(0.0, (centre - spread) / total), min(1.0, (centre + spread) / total)

    def summary(self) -> Message:
        """The answer, and how it is known."""
        low, high = (f"{bound:.3f}" for bound in self.interval)
        return say(
            "The first player wins with a chance of about {win} (95% interval: {low} to {high}). "
            "This is an estimate. Random graphs solved: {count}.",
            win=f"{self.win:.3f}",
            low=low,
            high=high,
            count=self.samples,
        )

    def to_json(self) -> Json:
        """The answer as the command line gives it."""
        estimate = {"win": self.win, "interval": list(self.interval), "samples": self.samples}
        return {**_question(self), "exact": False, **estimate}


def _question(answer: ExactChance | EstimatedChance) -> Json:
    return {"vertices": answer.vertices, "p": str(answer.p), "misere": answer.misere}


def win_chance(
    vertices: int,
    p: Fraction | float | str = "1/2",
    *,
    misere: bool = False,
    samples: int | None = None,
    seed: int | None = None,
    budget: Budget | float | None = None,
) -> ExactChance | EstimatedChance:
    """Exact up to 8 vertices, unless `samples` is given. An estimate stops with its budget."""
    (vertices,), chance, allowance = check_numbers([vertices]), _read_chance(p), as_budget(budget)
    if not 1 <= vertices <= MOST_VERTICES:
        raise NotAllowedError(say("Choose from 1 to {most} vertices.", most=MOST_VERTICES))
    if samples is None and vertices <= MOST_EXACT:
        return ExactChance(vertices, chance, misere, _lost_by_edges(vertices, misere, allowance))
    wanted = SAMPLES if samples is None else check_numbers([samples])[0]
    if not wanted:
        raise NotAllowedError(say("An estimate needs at least one sample."))
    rng, wins, done = Random(seed), 0, 0
    try:
        while done < wanted:
            wins += _wins_a_random_graph(vertices, float(chance), misere, rng, allowance)
            done += 1
    except OutOfBudgetError:
        if not done:
            raise
    return EstimatedChance(vertices, chance, misere, wins, done)


def _read_chance(p: str | Fraction | float) -> Fraction:
    chance = read_fraction(p)
    if not 0 <= chance <= 1:
        raise UnreadableError(
            say("“{text}” is not a chance from 0 to 1, such as 1/2 or 0.3.", text=excerpt(p))
        )
    return chance


def _wins_a_random_graph(count: int, p: float, misere: bool, rng: Random, budget: Budget) -> bool:
    adjacency, everything = [0] * count, (1 << count) - 1
    for u, v in combinations(range(count), 2):
        if rng.random() < p:
            adjacency[u] |= 1 << v
            adjacency[v] |= 1 << u
    return not SubgraphTable(adjacency, everything, misere).loses(everything, budget)


def _lost_by_edges(count: int, misere: bool, budget: Budget) -> tuple[int, ...]:
    """Solve all labelled graphs at once: here a family is of graphs, each a set of edges.

    By symmetry only the degree of the last vertex matters, which saves a factor of 2^count.
    """
    last = count - 1
    pairs = list(combinations(range(last), 2))
    every_graph = (1 << (1 << len(pairs))) - 1
    having = [[0] * count for _ in range(count)]
    for (u, v), family in zip(pairs, families_holding(len(pairs)), strict=True):
        having[u][v] = having[v][u] = family
    sizes = _families_by_size(len(pairs))
    lost = [0] * (math.comb(count, 2) + 1)
    for degree in range(count):
        for vertex in range(degree):
            having[vertex][last] = having[last][vertex] = every_graph
        losing = _losing_graphs(having, every_graph, misere, budget)
        for edges, family in enumerate(sizes):
            lost[edges + degree] += math.comb(last, degree) * (losing & family).bit_count()
    return tuple(lost)


def _losing_graphs(having: list[list[int]], every_graph: int, misere: bool, budget: Budget) -> int:
    """The graphs that lose, where `having[u][v]` is those that have the edge u-v."""
    losing: list[int] = []
    for vertices in range(1 << len(having)):
        budget.check()
        winning = unfinished = 0
        for vertex in members(vertices):
            deletable = next_to(having[vertex], vertices)
            winning |= deletable & losing[vertices ^ 1 << vertex]
            unfinished |= deletable
        losing.append((unfinished if misere else every_graph) ^ winning)
    return losing[-1]


def _families_by_size(count: int) -> list[int]:
    """For each k, the family of the sets with k of `count` things."""
    families = [1]
    for thing in range(count):
        grown = [0, *(family << (1 << thing) for family in families)]
        families = [a | b for a, b in zip([*families, 0], grown, strict=True)]
    return families
