"""The states where a formula is 0, as an automaton that the checker can take.

Each gene becomes two automata on the heaps and one more track v: one for the value v, and one for
the value -v - 1, whose bits are those of v inverted.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise, permutations, product

from lastmatch.core.budget import Budget
from lastmatch.discover.check.automata import Automaton, live_states
from lastmatch.discover.check.condition_automata import Digits
from lastmatch.discover.evolution.formula import HEAP, OPERATORS, Expression, Gene
from lastmatch.discover.logic.conditions import (
    Formula,
    at_least,
    at_most,
    both,
    equal,
    every,
    leaves,
)
from lastmatch.discover.logic.linear import Linear, variable
from lastmatch.discover.logic.numeration import Numeration
from lastmatch.discover.logic.patterns import NOWHERE, Machine
from lastmatch.discover.logic.winning_rule import WinningRule

BINARY = Numeration(2)
LEFT, RIGHT, VALUE = "the left", "the right", "the value"
BITWISE = ("and", "or", "xor")

#: For "is the value negative?", the automaton of that case.
Signed = dict[bool, Automaton]


def zeros_rule(
    formula: Expression, names: tuple[str, ...], rising: bool, budget: Budget
) -> WinningRule | None:
    """The rule "the formula is 0", of the sorted heaps if `rising`, if an automaton can say so."""
    fixed = _fixed_values(formula, len(names))
    if not all(
        _is_regular(gene, fixed) for index, gene in enumerate(formula.genes) if index not in fixed
    ):
        return None
    digits, graphs = Digits(BINARY, budget), list[Signed]()
    for index, gene in enumerate(formula.genes):
        if index in fixed or gene.kind == HEAP:
            value = Linear((), fixed[index]) if index in fixed else variable(names[gene.first])
            graphs.append(
                {sign: digits.of(equal(_signed(VALUE, sign), value)) for sign in (False, True)}
            )
        elif gene.kind == "not":
            graphs.append({not sign: graph for sign, graph in graphs[gene.first].items()})
        else:
            graphs.append(
                {s: digits.some(*_cases(gene, s, graphs, fixed, digits)) for s in (False, True)}
            )
    zeros = digits.exists(
        [VALUE], digits.every(graphs[-1][False], digits.of(equal(variable(VALUE))))
    )
    zeros = digits.every(zeros, digits.anything(tuple(sorted(names))))
    if rising:
        order = every(at_most(variable(low), variable(high)) for low, high in pairwise(names))
        zeros = digits.every(zeros, digits.of(order))
        zeros = digits.some(
            *(zeros.renamed(dict(zip(names, p, strict=True))) for p in permutations(names))
        )
    numbers = {state: index for index, state in enumerate(live_states(zeros))}
    table = tuple(tuple(numbers.get(to, NOWHERE) for to in zeros.rows[s].tolist()) for s in numbers)
    final = tuple(index for state, index in numbers.items() if zeros.final[state])
    return WinningRule(names, Machine(zeros.names, BINARY, table, final))


def _fixed_values(formula: Expression, heaps: int) -> dict[int, int]:
    """The genes that use no heap, with their values."""
    values, fixed = formula.values((0,) * heaps), dict[int, int]()
    for index, gene in enumerate(formula.genes):
        inputs = (gene.first, gene.second) if gene.kind in OPERATORS else ()
        cancels = gene.kind in ("-", "xor", "mod") and gene.first == gene.second
        if gene.kind != HEAP and (cancels or all(place in fixed for place in inputs)):
            fixed[index] = values[index]
    return fixed


def _is_regular(gene: Gene, fixed: dict[int, int]) -> bool:
    if gene.kind == "*":
        return gene.first in fixed or gene.second in fixed
    return gene.kind not in ("div", "mod") or gene.second in fixed


def _signed(track: str, negative: bool) -> Linear:
    return -variable(track) - 1 if negative else variable(track)


def _cases(
    gene: Gene, negative: bool, graphs: list[Signed], fixed: dict[int, int], digits: Digits
) -> Iterator[Automaton]:
    for signs in product((False, True), repeat=2):
        if gene.kind in BITWISE:
            relation = _bitwise(gene.kind, signs[0], signs[1], negative, digits)
        else:
            x, y, z = map(_signed, (LEFT, RIGHT, VALUE), (*signs, negative))
            relation = digits.of(_arithmetic(gene, x, y, z, fixed))
        for track, place, sign in ((LEFT, gene.first, signs[0]), (RIGHT, gene.second, signs[1])):
            operand = graphs[place][sign].renamed({VALUE: track})
            relation = digits.exists([track], digits.every(relation, operand))
        yield relation


def _bitwise(kind: str, left: bool, right: bool, result: bool, digits: Digits) -> Automaton:
    def fits(column: tuple[int, ...]) -> bool:
        return OPERATORS[kind](column[0] ^ left, column[1] ^ right) == column[2] ^ result

    # The endless zeros in front must fit too.
    return digits.shop.build(
        (LEFT, RIGHT, VALUE), fits((0, 0, 0)), lambda ok, fit: ok and fit, bool, fits
    )


def _arithmetic(gene: Gene, x: Linear, y: Linear, z: Linear, fixed: dict[int, int]) -> Formula:
    if gene.kind in ("+", "-"):
        return equal(z, x + y if gene.kind == "+" else x - y)
    if gene.kind == "*":
        return equal(z, x * fixed[gene.second] if gene.second in fixed else y * fixed[gene.first])
    divisor = fixed[gene.second]
    if divisor == 0:
        return equal(z)
    rest = (x - z * divisor if gene.kind == "div" else z) * (1 if divisor > 0 else -1)
    in_range = both(at_least(rest), at_most(rest, abs(divisor) - 1))
    return in_range if gene.kind == "div" else both(in_range, leaves(x - z, abs(divisor), [0]))
