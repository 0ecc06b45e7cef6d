"""Multi Expression Programming, compiled. Chance comes in as an array, so a seed fixes a run.

A chromosome has a row (symbol, first, second) for each gene. Symbols 0 to 8 are the OPERATORS of
formula.py, and symbol 9 + t is the terminal in row t of `terminals`.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from lastmatch.native.jit import cached_jit

OPERATORS = 9
CROSSOVER = 0.9
MUTATIONS = 2
DRAWS_A_MATING = 6 + 2 * MUTATIONS * 4
LARGEST = 2**31


@cached_jit
def _apply(symbol: int, x: int, y: int) -> int:
    if symbol == 0:
        return x + y
    if symbol == 1:
        return x - y
    if symbol == 2:
        return x * y
    if symbol == 3:
        return x // y if y else 0
    if symbol == 4:
        return x % y if y else 0
    if symbol == 5:
        return x & y
    if symbol == 6:
        return x | y
    return x ^ y if symbol == 7 else ~x


@cached_jit
def _violations(values: Any, starts: Any, options: Any, misere: bool) -> int:
    count = 0
    for position in range(len(values)):
        wins = misere and starts[position] == starts[position + 1]
        for move in range(starts[position], starts[position + 1]):
            if values[options[move]] == 0:
                wins = True
                break
        count += wins == (values[position] == 0)
    return count


@cached_jit
def fitness(genes: Any, problem: Any, values: Any) -> tuple[int, int]:
    """The violations of the chromosome, and the gene that it stands for.

    A gene whose numbers could overflow, or that uses such a gene, is worse than any other.
    """
    terminals, starts, options, misere, best_gene = problem
    positions = terminals.shape[1]
    best, chosen = positions + 1, len(genes) - 1
    exact = np.ones(len(genes), np.bool_)
    for gene in range(len(genes)):
        symbol, first, second = genes[gene, 0], genes[gene, 1], genes[gene, 2]
        if symbol < OPERATORS:
            exact[gene] = exact[first] and (symbol == OPERATORS - 1 or exact[second])
        for at in range(positions if exact[gene] else 0):
            if symbol < OPERATORS:
                values[gene, at] = _apply(symbol, values[first, at], values[second, at])
            else:
                values[gene, at] = terminals[symbol - OPERATORS, at]
            exact[gene] &= abs(values[gene, at]) <= LARGEST
        if exact[gene] and (best_gene or gene == len(genes) - 1):
            count = _violations(values[gene], starts, options, misere)
            if count < best:
                best, chosen = count, gene
    return best, chosen


@cached_jit
def draw_gene(genes: Any, gene: int, terminals: int, chance: Any) -> None:
    """Any symbol and any earlier operands, from three numbers below 1. The first is a terminal."""
    lowest = OPERATORS if gene == 0 else 0
    genes[gene, 0] = lowest + int(chance[0] * (OPERATORS + terminals - lowest))
    genes[gene, 1] = int(chance[1] * gene)
    genes[gene, 2] = int(chance[2] * gene)


@cached_jit
def _tournament(scores: Any, one: float, other: float) -> int:
    first, second = int(one * len(scores)), int(other * len(scores))
    return first if scores[first] <= scores[second] else second


@cached_jit
def mate(people: Any, scores: Any, problem: Any, values: Any, draws: Any) -> None:
    """One mating for each row of draws. The better child replaces the worst, if it beats it."""
    length = people.shape[1]
    children = np.empty((2, length, 3), np.int64)
    for chance in draws:
        parents = (
            _tournament(scores, chance[0], chance[1]),
            _tournament(scores, chance[2], chance[3]),
        )
        cut = 1 + int(chance[5] * (length - 1)) if chance[4] < CROSSOVER else length
        best, better = 2**62, 0
        for child in range(2):
            for gene in range(length):
                parent = parents[child if gene < cut else 1 - child]
                for part in range(3):
                    children[child, gene, part] = people[parent, gene, part]
            for mutation in range(MUTATIONS):
                at = 6 + 4 * (child * MUTATIONS + mutation)
                draw_gene(
                    children[child], int(chance[at] * length), len(problem[0]), chance[at + 1 :]
                )
            score = fitness(children[child], problem, values)[0]
            if score < best:
                best, better = score, child
        worst = np.argmax(scores)
        if best < scores[worst]:
            scores[worst] = best
            for gene in range(length):
                for part in range(3):
                    people[worst, gene, part] = children[better, gene, part]
