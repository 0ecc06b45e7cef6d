"""How to list the whole solutions of a condition: bounds for each unknown, given those before."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.text.messages import say
from lastmatch.discover.logic.conditions import (
    FALSE,
    Formula,
    NotNegative,
    Some,
    Zero,
    at_least,
    both,
    conjuncts,
    every,
    names_in,
    solve_for,
)
from lastmatch.discover.logic.linear import Linear

MOST_BRANCHES = 300
MOST_BOUNDS = 2000


@dataclass(frozen=True)
class Range:
    """An unknown and its bounds. Each says `factor * unknown + rest >= 0`, as (factor, rest)."""

    name: str
    lower: tuple[tuple[int, Linear], ...]
    upper: tuple[tuple[int, Linear], ...]


@dataclass(frozen=True)
class Enumeration:
    """If no sum in `needs` is negative, try each unknown in its range, and keep what `fits`."""

    formula: Formula
    needs: tuple[Linear, ...]
    ranges: tuple[Range, ...]
    fits: Formula
    results: tuple[Linear, ...]

    @property
    def is_finite(self) -> bool:
        """Whether every range has both ends."""
        return all(span.lower and span.upper for span in self.ranges)


def plans(
    formula: Formula, unknowns: Sequence[str], results: tuple[Linear, ...]
) -> list[Enumeration]:
    """Plans that between them find the `results` of all solutions, some perhaps more than once."""
    found = (_plan(branch, unknowns, results) for branch in _branches(formula, set(unknowns)))
    return [plan for plan in found if plan]


def _branches(formula: Formula, unknowns: set[str]) -> Iterator[Formula]:
    """The condition split at its alternatives, as far as the limit allows."""
    stack, count = [formula], 1
    while stack:
        parts = conjuncts(stack.pop())
        forks = (p for p in parts if isinstance(p, Some) and names_in(p) & unknowns)
        fork = next((p for p in forks if count + len(p.parts) <= MOST_BRANCHES), None)
        if fork is None:
            yield every(parts)
            continue
        count += len(fork.parts) - 1
        rest = [part for part in parts if part is not fork]
        stack += (both(*rest, choice) for choice in reversed(fork.parts))


def _plan(
    formula: Formula, unknowns: Sequence[str], results: tuple[Linear, ...]
) -> Enumeration | None:
    """Fourier and Motzkin's elimination. None if it shows that there is no solution."""
    formula, results, free = solve_for(formula, unknowns, results)
    if formula == FALSE:
        return None
    used = names_in(formula).union(*(result.names for result in results))
    parts = conjuncts(formula)
    bounds = [part.sum for part in parts if isinstance(part, NotNegative | Zero)]
    bounds += [-part.sum for part in parts if isinstance(part, Zero)]
    ranges: list[Range] = []
    for name in reversed([name for name in free if name in used]):
        split = [(bound.factor(name), bound.without(name)) for bound in bounds]
        lower = tuple(pair for pair in split if pair[0] > 0)
        upper = tuple(pair for pair in split if pair[0] < 0)
        if len(lower) * len(upper) > MOST_BOUNDS:
            raise NotAllowedError(
                say("The conditions of a move are too tangled to list its options.")
            )
        ranges.insert(0, Range(name, lower, upper))
        between = [low * -down + high * up for (up, low), (down, high) in product(lower, upper)]
        tight = _tightest([rest for factor, rest in split if not factor] + between)
        if tight is None:
            return None
        bounds = tight
    fits = every(part for part in parts if not isinstance(part, NotNegative | Zero))
    return Enumeration(formula, tuple(bounds), tuple(ranges), fits, results)


def _tightest(bounds: list[Linear]) -> list[Linear] | None:
    least: dict[object, Linear] = {}
    for atom in map(at_least, bounds):
        if atom == FALSE:
            return None
        if isinstance(atom, NotNegative):
            least[atom.sum.terms] = min(atom.sum, least.get(atom.sum.terms, atom.sum))
    return list(least.values())
