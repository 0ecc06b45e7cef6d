"""Conditions on whole numbers. Rules of games and winning rules are both written in them.

Build conditions with the lower-case functions, which keep them in a normal form.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import gcd

from lastmatch.discover.logic.linear import Linear, Values


@dataclass(frozen=True, slots=True)
class NotNegative:
    """The sum is 0 or more."""

    sum: Linear


@dataclass(frozen=True, slots=True)
class Zero:
    """The sum is 0."""

    sum: Linear


@dataclass(frozen=True, slots=True)
class Remainder:
    """The sum, divided by the modulus, leaves one of these remainders."""

    sum: Linear
    modulus: int
    remainders: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class All:
    """Every part holds."""

    parts: tuple[Formula, ...]


@dataclass(frozen=True, slots=True)
class Some:
    """At least one part holds."""

    parts: tuple[Formula, ...]


@dataclass(frozen=True, slots=True)
class Not:
    """The part does not hold."""

    part: Formula


class Pattern(ABC):
    """A condition beyond linear arithmetic. Only winning rules have these."""

    @abstractmethod
    def holds(self, values: Values) -> bool:
        """Whether these numbers meet the condition."""


Atom = NotNegative | Zero | Remainder
Formula = NotNegative | Zero | Remainder | All | Some | Not | Pattern

TRUE = All(())
FALSE = Some(())


def truth(value: bool) -> Formula:
    """The condition that always, or never, holds."""
    return TRUE if value else FALSE


def at_least(left: Linear, right: Linear | int = 0) -> Formula:
    """left >= right."""
    gap = left - right
    common = gcd(*(factor for _, factor in gap.terms))
    return NotNegative(gap // common) if common else truth(gap.constant >= 0)


def at_most(left: Linear, right: Linear | int = 0) -> Formula:
    """left <= right."""
    return at_least(-left, -right)


def equal(left: Linear, right: Linear | int = 0) -> Formula:
    """left = right."""
    gap = left - right
    common = gcd(*(factor for _, factor in gap.terms))
    if not common or gap.constant % common:
        return truth(not common and gap.constant == 0)
    return Zero(gap // (common if gap.terms[0][1] > 0 else -common))


def leaves(total: Linear, modulus: int, remainders: Iterable[int]) -> Formula:
    """total mod modulus is one of the remainders."""
    half = (modulus - 1) // 2
    form = Linear.of((name, (factor + half) % modulus - half) for name, factor in total.terms)
    common = gcd(modulus, *(factor for _, factor in form.terms))
    sign = -1 if form.terms and form.terms[0][1] < 0 else 1
    shifted = {sign * (r - total.constant) % modulus for r in remainders if 0 <= r < modulus}
    kept = sorted(r // common for r in shifted if r % common == 0)
    if len(kept) in (0, modulus // common):
        return truth(bool(kept))
    return Remainder(form // (sign * common), modulus // common, tuple(kept))


def every(parts: Iterable[Formula]) -> Formula:
    """All of the parts."""
    flat: dict[Formula, None] = {}
    for part in parts:
        if isinstance(part, All):
            flat.update(dict.fromkeys(part.parts))
        elif isinstance(part, Some) and not part.parts:
            return FALSE
        else:
            flat[part] = None
    return next(iter(flat)) if len(flat) == 1 else All(tuple(flat))


def some(parts: Iterable[Formula]) -> Formula:
    """At least one of the parts. Remainders of one sum are gathered in one condition."""
    groups: dict[object, list[Formula]] = {}
    for part in (part for whole in parts for part in cases(whole)):
        key = (part.sum, part.modulus) if isinstance(part, Remainder) else part
        groups.setdefault(key, []).append(part)
    flat = tuple(map(_gathered, groups.values()))
    return TRUE if TRUE in flat else flat[0] if len(flat) == 1 else Some(flat)


def _gathered(alike: list[Formula]) -> Formula:
    first = alike[0]
    if len(alike) == 1 or not isinstance(first, Remainder):
        return first
    remainders = (r for part in alike if isinstance(part, Remainder) for r in part.remainders)
    return leaves(first.sum, first.modulus, remainders)


def both(*parts: Formula) -> Formula:
    """`every`, for parts that are written out."""
    return every(parts)


def either(*parts: Formula) -> Formula:
    """`some`, for parts that are written out."""
    return some(parts)


def negate(formula: Formula) -> Formula:
    """The opposite condition. `Not` remains only around remainders and patterns."""
    match formula:
        case NotNegative(total):
            return at_most(total, -1)
        case Zero(total):
            return either(at_least(total, 1), at_most(total, -1))
        case All(parts):
            return some(map(negate, parts))
        case Some(parts):
            return every(map(negate, parts))
        case Not(part):
            return part
    return Not(formula)


def holds(formula: Formula, values: Values) -> bool:
    """Whether these numbers meet the condition."""
    match formula:
        case NotNegative():
            return formula.sum.at(values) >= 0
        case Zero():
            return formula.sum.at(values) == 0
        case Remainder():
            return formula.sum.at(values) % formula.modulus in formula.remainders
        case All():
            return all(holds(part, values) for part in formula.parts)
        case Some():
            return any(holds(part, values) for part in formula.parts)
        case Not():
            return not holds(formula.part, values)
    return formula.holds(values)


def put(formula: Formula, sums: Mapping[str, Linear], divisor: int = 1) -> Formula:
    """The condition when each name stands for its sum over `divisor`, which must divide it."""
    match formula:
        case NotNegative() | Zero() | Remainder() if sums.keys().isdisjoint(formula.sum.names):
            return formula
        case NotNegative(total):
            return at_least(total.put(sums, divisor))
        case Zero(total):
            return equal(total.put(sums, divisor))
        case Remainder(total, modulus, remainders):
            scaled = (remainder * divisor for remainder in remainders)
            return leaves(total.put(sums, divisor), modulus * divisor, scaled)
        case All(parts):
            return every(put(part, sums, divisor) for part in parts)
        case Some(parts):
            return some(put(part, sums, divisor) for part in parts)
        case Not(part):
            return negate(put(part, sums, divisor))
    raise TypeError(f"{formula} is not arithmetic")


def atoms_of(formula: Formula) -> Iterator[Atom | Pattern]:
    """The comparisons and patterns that a condition is made of."""
    match formula:
        case All(parts) | Some(parts):
            for part in parts:
                yield from atoms_of(part)
        case Not(part):
            yield from atoms_of(part)
        case _:
            yield formula


def names_in(formula: Formula) -> set[str]:
    """The names in the arithmetic of a condition."""
    atoms = (leaf for leaf in atoms_of(formula) if not isinstance(leaf, Pattern))
    return {name for atom in atoms for name in atom.sum.names}


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    """The conditions that must all hold."""
    return formula.parts if isinstance(formula, All) else (formula,)


def cases(formula: Formula) -> tuple[Formula, ...]:
    """The conditions of which one must hold."""
    return formula.parts if isinstance(formula, Some) else (formula,)


def solve_for(
    formula: Formula, unknowns: Iterable[str], results: tuple[Linear, ...] = ()
) -> tuple[Formula, tuple[Linear, ...], list[str]]:
    """Remove each unknown that an equation gives outright, in the condition and in `results`.

    Also returns the unknowns that are left.
    """
    left = []
    for name in unknowns:
        equations = (part.sum for part in conjuncts(formula) if isinstance(part, Zero))
        equation = next((total for total in equations if abs(total.factor(name)) == 1), None)
        if equation is None:
            left.append(name)
            continue
        value = {name: equation.without(name) * -equation.factor(name)}
        formula, results = put(formula, value), tuple(result.put(value) for result in results)
    return formula, results, left
