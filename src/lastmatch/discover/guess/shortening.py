"""Making a rule short: how its length is counted, and joining cases that differ in one sum."""

from collections.abc import Iterable

from lastmatch.discover.logic.conditions import (
    Formula,
    Pattern,
    Remainder,
    Zero,
    atoms_of,
    cases,
    conjuncts,
    every,
    some,
)
from lastmatch.discover.logic.patterns import Machine
from lastmatch.discover.logic.winning_rule import WinningRule


def length(rule: WinningRule) -> float:
    """Roughly how much there is to remember."""
    return sum(map(atom_length, atoms_of(rule.main))) + 1.5 * len(rule.losses + rule.wins)


def atom_length(atom: Formula) -> float:
    """The share of one comparison or pattern."""
    if isinstance(atom, Machine):
        return 1000.0
    if isinstance(atom, Pattern):
        return 3.0
    terms = [
        term for part in atoms_of(atom) if not isinstance(part, Pattern) for term in part.sum.terms
    ]
    size = 1.5 + sum(0.5 if abs(factor) == 1 else 1.0 for _, factor in terms)
    return size + (0.4 * len(atom.remainders) if isinstance(atom, Remainder) else 0)


def fold(ways: Iterable[Formula]) -> Formula:
    """The cases as one condition, with "x is 1 and C, or x is 2 and C" as "x is 1 or 2, and C"."""
    pending = [conjuncts(case) for case in ways]
    while True:
        groups: dict[object, list[tuple[int, Formula]]] = {}
        for index, parts in enumerate(pending):
            for part in parts:
                if subject := _subject(part):
                    key = (subject, frozenset(parts) - {part})
                    groups.setdefault(key, []).append((index, part))
        largest = max(groups.values(), key=len, default=[])
        if len(largest) < 2:
            return some(map(every, pending))
        (first, old), gone = largest[0], {index for index, _ in largest[1:]}
        joined = some(sorted((p for _, part in largest for p in cases(part)), key=_by_value))
        pending[first] = conjuncts(every(joined if p == old else p for p in pending[first]))
        pending = [parts for index, parts in enumerate(pending) if index not in gone]


def _by_value(part: Formula) -> int:
    return -part.sum.constant if isinstance(part, Zero) else 0


def _subject(part: Formula) -> object:
    """What a condition picks values of, if that is all that it does."""
    first = cases(part)[0] if cases(part) else None
    if isinstance(first, Remainder):
        return first.sum.terms, first.modulus
    return first.sum.terms if isinstance(first, Zero) else None
