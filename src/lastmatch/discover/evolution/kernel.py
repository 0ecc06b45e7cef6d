"""Multi Expression Programming, compiled. Chance comes in as an array, so a seed fixes a run.

A chromosome has a row (symbol, first, second) for each gene. Symbols 0 to 8 are the OPERATORS of
formula.py, and symbol 9 + t is the terminal in row t of `terminals`. A `problem` is the terminals,
the moves as `starts` into `options`, two flags, and scratch space for each gene's `values` and for
whether they are `exact`.
"""

from __future__ import annotations

from typing import Any

from lastmatch.native.compiling import kernel

OPERATORS = 9
CROSSOVER = 0.9
LARGEST = 2**31


@kernel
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


@kernel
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


@kernel
def _fitness(genes: Any, problem: Any) -> tuple[int, int]:
    """The violations of the chromosome, and the gene that it stands for.

    A gene whose numbers could overflow, or that uses such a gene, is worse than any other.
    """
    terminals, starts, options, misere, best_gene, values, exact = problem
    positions = terminals.shape[1]
    best, chosen = positions + 1, len(genes) - 1
    for gene in range(len(genes)):
        symbol, first, second = genes[gene, 0], genes[gene, 1], genes[gene, 2]
        fits = True
        if symbol < OPERATORS:
            fits = bool(exact[first] and (symbol == OPERATORS - 1 or exact[second]))
        for at in range(positions if fits else 0):
            if symbol < OPERATORS:
                values[gene, at] = _apply(symbol, values[first, at], values[second, at])
            else:
                values[gene, at] = terminals[symbol - OPERATORS, at]
            fits &= abs(values[gene, at]) <= LARGEST
        exact[gene] = fits
        if fits and (best_gene or gene == len(genes) - 1):
            count = _violations(values[gene], starts, options, misere)
            if count < best:
                best, chosen = count, gene
    return best, chosen


@kernel
def _draw_gene(genes: Any, gene: int, terminals: int, chance: Any) -> None:
    """Any symbol and any earlier operands, from three numbers below 1. The first is a terminal."""
    lowest = OPERATORS if gene == 0 else 0
    genes[gene, 0] = lowest + int(chance[0] * (OPERATORS + terminals - lowest))
    genes[gene, 1] = int(chance[1] * gene)
    genes[gene, 2] = int(chance[2] * gene)


@kernel
def judge(genes: Any, draws: Any, *problem: Any) -> int:
    """Draw a gene anew for each row of draws, and give violations * len(genes) + chosen gene."""
    for gene in range(len(draws)):
        _draw_gene(genes, gene, len(problem[0]), draws[gene])
    violations, chosen = _fitness(genes, problem)
    return violations * len(genes) + chosen


@kernel
def _tournament(scores: Any, one: float, other: float) -> int:
    first, second = int(one * len(scores)), int(other * len(scores))
    return first if scores[first] <= scores[second] else second


@kernel
def mate(people: Any, scores: Any, children: Any, draws: Any, *problem: Any) -> int:
    """One mating for each row of draws. The better child replaces the worst, if it beats it.

    A row has six draws for the parents and the cut, and four for each mutation of each child.
    """
    length = people.shape[1]
    mutations = (draws.shape[1] - 6) // 8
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
            for mutation in range(mutations):
                at = 6 + 4 * (child * mutations + mutation)
                _draw_gene(
                    children[child], int(chance[at] * length), len(problem[0]), chance[at + 1 :]
                )
            score = _fitness(children[child], problem)[0]
            if score < best:
                best, better = score, child
        worst, highest = 0, scores[0]
        for person, score in enumerate(scores):
            if score > highest:
                worst, highest = person, score
        if best < highest:
            scores[worst] = best
            for gene in range(length):
                for part in range(3):
                    people[worst, gene, part] = children[better, gene, part]
    return 0
