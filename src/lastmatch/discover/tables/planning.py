"""How to list the whole numbers that meet a condition: loops, tests and solved equations.

A plan is made once, from the condition alone. It is followed in Python at any size, or compiled.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lastmatch.discover.tables.bounds import Bounds, open_atoms
from lastmatch.discover.tables.sums import Floors, Sum, facts_of, sum_of
from lastmatch.discover.terms.tree import (
    FOLDS,
    Op,
    Term,
    apply,
    at_most,
    equal,
    every,
    less,
    name,
    negate,
    number,
    some,
)

#: A condition is split into more cases than this only where nothing else bounds it.
USUAL_CASES = 16
MOST_CASES = 128
MOST_NEW = 8
#: For each part of an operation, the sizes at which its effect on the other part changes.
_TURNING_SIZES: dict[Op, list[tuple[int, ...]]] = {
    Op.MULTIPLY: [(1, 0), (1, 0)],
    Op.DIV: [(), (1,)],
    Op.POWER: [(2,), ()],
}


@dataclass(frozen=True)
class Check:
    """Go on only if this holds."""

    condition: Term


@dataclass(frozen=True)
class Let:
    """An unknown that has one value."""

    name: str
    value: Term


@dataclass(frozen=True)
class Walk:
    """Each value from `low` to `high`, or those `dividing` a positive number, or `among` a few."""

    name: str
    low: Term
    high: Term
    dividing: Term | None = None
    among: tuple[int, ...] = ()

    @property
    def is_plain(self) -> bool:
        """Whether it takes each value between its ends."""
        return self.dividing is None and not self.among


@dataclass(frozen=True)
class Unbounded:
    """Nothing is seen to limit the unknowns that are left."""


Step = Check | Let | Walk | Unbounded
#: Each solution is reached once, by one of the ways.
Plan = list[tuple[Step, ...]]


def plan_for(condition: Term, unknowns: Sequence[str], given: Iterable[Term] = ()) -> Plan:
    """The ways to all solutions. `given` are conditions that the known numbers always meet."""
    facts = tuple(fact for each in given for part in parts_of(each) for fact in facts_of(part))
    return list(_Case(tuple(parts_of(condition)), tuple(unknowns), facts).ways())


def last_run(
    way: tuple[Step, ...], terms: Sequence[Term]
) -> tuple[tuple[Step, ...], Walk, list[tuple[int, Term]]] | None:
    """If a way ends in a plain walk with no test, along which the terms change steadily: the steps
    before it, the walk, and each term's change at a step and its value at the walk's start.
    """
    *before, last = way or (Unbounded(),)
    while isinstance(last, Let) and before:
        terms = [term.put({last.name: last.value}) for term in terms]
        last = before.pop()
    if not isinstance(last, Walk) or not last.is_plain:
        return None
    sums, unknown = [*map(sum_of, terms)], name(last.name)
    if any(last.name in total.without(unknown).term.names for total in sums):
        return None
    firsts = (term.put({last.name: last.low}) for term in terms)
    return tuple(before), last, [(s.factors.get(unknown, 0), next(firsts)) for s in sums]


def parts_of(condition: Term) -> Iterator[Term]:
    """The conditions that must all hold, with negations moved inwards."""
    op, parts = condition.op, condition.parts
    if op is Op.AND:
        for part in parts:
            yield from parts_of(part)
    elif op is Op.IF:
        yield some([every(parts[:2]), every([negate(parts[0]), parts[2]])])
    elif op is Op.DIVIDES:
        yield from (at_most(1, parts[0]), condition)
    elif op in (Op.LESS, Op.AT_MOST) and (parts[0].op is Op.MAX or parts[1].op is Op.MIN):
        lefts = parts[0].parts if parts[0].op is Op.MAX else parts[:1]
        rights = parts[1].parts if parts[1].op is Op.MIN else parts[1:]
        yield from parts_of(every(apply(op, left, right) for left in lefts for right in rights))
    elif op is not Op.NOT:
        yield condition
    elif (inner := parts[0]).op in (Op.AND, Op.OR):
        yield from parts_of((some if inner.op is Op.AND else every)(map(negate, inner.parts)))
    elif inner.op in (Op.LESS, Op.AT_MOST):
        yield (at_most if inner.op is Op.LESS else less)(inner.parts[1], inner.parts[0])
    else:
        yield equal(*inner.parts) if inner.op is Op.UNEQUAL else condition


@dataclass(frozen=True)
class _Case:
    conditions: tuple[Term, ...]
    unknowns: tuple[str, ...]
    given: tuple[Sum, ...]
    steps: tuple[Step, ...] = ()
    solved: tuple[Let, ...] = ()  # these come last, since no condition names them
    checks: tuple[Term, ...] = ()  # conditions from which nothing more is to be learnt
    next_walk: Walk | None = None  # over divisors or a list, and still without its ends
    cases: int = 1
    fresh: int = 0

    @cached_property
    def facts(self) -> list[Sum]:
        return [fact for condition in self.conditions for fact in facts_of(condition)]

    @cached_property
    def floors(self) -> Floors:
        return Floors([*self.given, *self.facts])

    @cached_property
    def unknown(self) -> frozenset[str]:
        return frozenset(self.unknowns)

    def knows(self, term: Term) -> bool:
        return self.unknown.isdisjoint(term.names)

    def ways(self) -> Iterator[tuple[Step, ...]]:
        waiting = [self]
        while waiting:
            case = waiting.pop()._checked()
            if case is None:
                continue
            if not case.unknowns:
                yield case.steps + case.solved
                continue
            further = (
                case._substituted()
                or case._by_alternatives(USUAL_CASES)
                or case._by_form()
                or (case.cases < USUAL_CASES and case._by_signs())
                or case._walked(False)
                or case._by_signs()
                or case._by_alternatives(MOST_CASES)
                or case._by_choices()
                or case._walked(True)
            )
            waiting += reversed(further)
            if not further:
                needs = Bounds(case.facts, case.unknown, case.floors, True).needs()
                yield (*case.steps, *(Check(at_most(0, n.term)) for n in needs), Unbounded())

    def _checked(self) -> _Case | None:
        """The case once all that can be checked has been, unless it plainly has no solution."""
        given, steps = self.given, self.steps
        for condition in filter(self.knows, self.conditions + self.checks):
            facts, floors = facts_of(condition), Floors(given)
            if any(floors.show(-fact, 1) for fact in facts):
                return None
            if not facts or not all(map(floors.show, facts)):
                given, steps = (*given, *facts), (*steps, Check(condition))
        conditions = tuple(c for c in self.conditions if not self.knows(c))
        checks = tuple(c for c in self.checks if not self.knows(c))
        return replace(self, conditions=conditions, checks=checks, given=given, steps=steps)

    def _with(self, *added: Term, dropped: Term | None = None, cases: int = 1) -> _Case:
        kept = [condition for condition in self.conditions if condition != dropped]
        conditions = tuple(dict.fromkeys([*kept, *parts_of(every(added))]))
        return replace(self, conditions=conditions, cases=self.cases * cases)

    def _alone(self, total: Sum) -> list[str]:
        """The unknowns for which `total = something` is solved without a division."""
        return [
            unknown
            for unknown in self.unknowns
            if abs(total.factors.get(name(unknown), 0)) == 1
            and not any(unknown in atom.names for atom in total.without(name(unknown)).factors)
        ]

    def _substituted(self) -> list[_Case]:
        for condition in self.conditions:
            if condition.op is not Op.EQUAL:
                continue
            total = facts_of(condition)[0]
            for unknown in reversed(self._alone(total)):
                if self.next_walk and unknown == self.next_walk.name:
                    continue
                value = (total.without(name(unknown)) * -total.factors[name(unknown)]).term
                rest = self._with(dropped=condition)
                rest = replace(rest, unknowns=tuple(u for u in self.unknowns if u != unknown))
                if self.knows(value):
                    known = facts_of(equal(name(unknown), value))
                    steps = (*self.steps, Let(unknown, value))
                    return [replace(rest, steps=steps, given=(*self.given, *known))]
                conditions = tuple(c.put({unknown: value}) for c in rest.conditions)
                checks = tuple(c.put({unknown: value}) for c in rest.checks)
                solved = (Let(unknown, value), *self.solved)
                return [replace(rest, conditions=conditions, checks=checks, solved=solved)]
        return []

    def _by_alternatives(self, most: int) -> list[_Case]:
        for condition in (c for c in self.conditions if c.op is Op.OR):
            # Equations that differ only in a constant are a list, and stay together.
            lists: dict[object, list[Term]] = {}
            for way in condition.parts:
                key = facts_of(way)[0].shape if way.op is Op.EQUAL else way
                lists.setdefault(key, []).append(way)
            ways = [*map(some, lists.values())]
            if len(ways) == 1 and condition.parts[0].op is Op.EQUAL:
                if not self.next_walk:
                    return [self._listed(condition)]
            elif self.cases * len(ways) <= most:
                cases = (self._with(way, dropped=condition, cases=len(ways)) for way in ways)
                return [
                    replace(case, checks=(*case.checks, *map(negate, ways[:i])))
                    for i, case in enumerate(cases)
                ]
        return []

    def _listed(self, condition: Term) -> _Case:
        totals = [facts_of(way)[0] for way in condition.parts]
        members = tuple(sorted({total.constant for total in totals}))
        wider, new = self._widened()
        member = equal(new, (-Sum(totals[0].factors)).term)
        ends = at_most(members[0], new), at_most(new, members[-1])
        walk = Walk(str(new.label), new, new, among=members)
        return replace(wider._with(member, *ends, dropped=condition), next_walk=walk)

    def _widened(self) -> tuple[_Case, Term]:
        """The case with a new unknown, and that unknown."""
        new = f"new'{self.fresh}"
        return replace(self, unknowns=(new, *self.unknowns), fresh=self.fresh + 1), name(new)

    def _split(self, term: Term, *floors: int) -> list[_Case]:
        """The cases in which a known term reaches a floor, or does not, unless that is plain."""
        for floor in floors:
            if self.floors.show(term, floor):
                break
            if not self.floors.show(-sum_of(term), 1 - floor) and self.cases < MOST_CASES:
                return [self._with(c, cases=2) for c in (at_most(floor, term), less(term, floor))]
        return []

    def _by_signs(self) -> list[_Case]:
        """Whether a known factor, divisor or base limits an unknown depends on its size."""
        for atom in open_atoms(self.facts, self.unknown):
            for part, floors in zip(atom.parts, _TURNING_SIZES.get(atom.op, []), strict=False):
                if self.knows(part) and (cases := self._split(part, *floors)):
                    return cases
        return []

    def _by_choices(self) -> list[_Case]:
        """Cases in which a least, a greatest or a conditional number is one of its parts."""
        for atom in open_atoms(self.facts, self.unknown) * (self.cases < MOST_CASES):
            if atom.op is Op.IF:
                test, first, second = atom.parts
            elif atom.op in (Op.MIN, Op.MAX) and len(atom.parts) > 1:
                first, *rest = atom.parts
                second = rest[0] if len(rest) == 1 else apply(atom.op, *rest)
                test = at_most(first, second) if atom.op is Op.MIN else at_most(second, first)
            else:
                continue
            return [
                replace(
                    self, conditions=tuple(_swapped(c, atom, part) for c in self.conditions)
                )._with(when, cases=2)
                for when, part in ((test, first), (negate(test), second))
            ]
        return []

    def _by_form(self) -> list[_Case]:
        """Walk divisors, exponents, roots or quotients, and not all the numbers between."""
        if self.next_walk:
            return []
        wider, new = self._widened()
        for condition in self.conditions:
            if (pair := self._divisor_in(condition)) and self.fresh < MOST_NEW:
                part, whole = pair
                if cases := self._split(whole, 1, 0):
                    return cases
                if self.floors.show(-sum_of(whole), 1):
                    whole = number(0) - whole
                elif not self.floors.show(whole, 1):
                    continue
                limits = equal(new, part), at_most(1, new), at_most(new, whole)
                case = wider._with(*limits, dropped=condition)
                kept = case if _remainder_in(condition) else case._with(condition)
                return [replace(kept, next_walk=Walk(str(new.label), new, new, whole))]
        order = {Op.IS_POWER: 0, Op.IS_SQUARE: 1}
        for condition in sorted(self.conditions, key=lambda c: order.get(c.op, 2)):
            op, parts = condition.op, condition.parts
            if op is Op.IS_POWER and self.knows(parts[1]) and self._alone(sum_of(parts[0])):
                if cases := self._split(parts[1], 2):
                    return cases
                if self.floors.show(parts[1], 2):
                    power = equal(parts[0], apply(Op.POWER, parts[1], new))
                    return [wider._with(power, at_most(0, new), dropped=condition)]
                if self.floors.show(-sum_of(parts[1]), -1):
                    return [self._with(equal(parts[0], 1), dropped=condition)]
            if op is Op.IS_SQUARE and self._alone(sum_of(parts[0])):
                square = equal(parts[0], new * new)
                return [wider._with(square, at_most(0, new), dropped=condition)]
            if (found := _remainder_in(condition)) and self._alone(sum_of(found[0])):
                whole, modulus, rest = found
                if self.knows(modulus) and (cases := self._split(modulus, 1)):
                    return cases
                if self.knows(modulus) and self.knows(rest) and self.floors.show(modulus, 1):
                    stride = equal(whole, new * modulus + rest)
                    fits = at_most(0, rest), less(rest, modulus)
                    return [wider._with(stride, *fits, dropped=condition)]
        return []

    def _divisor_in(self, condition: Term) -> tuple[Term, Term] | None:
        """An unknown term that the condition makes a positive divisor of a known one."""
        if (found := _remainder_in(condition)) and found[2] == number(0):
            whole, part, _ = found
            if not self.knows(part) and (condition.op is Op.DIVIDES or self.floors.show(part, 1)):
                rests = ((sum_of(whole) - sum_of(part) * times).term for times in (0, 1, -1))
                return next(((part, rest) for rest in rests if self.knows(rest)), None)
        if condition.op is Op.EQUAL:
            total = facts_of(condition)[0]
            match [atom for atom in total.factors if not self.knows(atom)]:
                case [Term(Op.MULTIPLY, (x, y)) as atom] if x != y and not self.knows(y):
                    if not self.knows(x) and self.floors.show(x, 1):
                        return x, total.without(atom).term
                case [Term(Op.POWER, (x, y)) as atom] if not self.knows(x) and not self.knows(y):
                    if self.floors.show(x, 1) and self.floors.show(y, 1):
                        return x, total.without(atom).term
        return None

    def _walked(self, thorough: bool) -> list[_Case]:
        bounds = Bounds(self.facts, self.unknown, self.floors, thorough)
        places = {
            unknown
            for condition in self.conditions
            for term in condition.walk()
            if term.op is Op.AT
            for unknown in term.names
        }
        order = sorted(self.unknowns, key=lambda u: (not self._is_determined(u), u not in places))
        for unknown in [self.next_walk.name] if self.next_walk else order:
            low, high = bounds.on(name(unknown))
            if low is None or high is None:
                continue
            walk = replace(self.next_walk or Walk(unknown, low, high), low=low, high=high)
            met = [c for c in self.conditions if self._is_bound(c, unknown)]
            case = replace(
                self,
                conditions=tuple(c for c in self.conditions if c not in met),
                unknowns=tuple(u for u in self.unknowns if u != unknown),
                given=(*self.given, *(fact for c in met for fact in facts_of(c))),
                steps=(*self.steps, walk),
                next_walk=None,
            )
            return [case]
        return []

    def _is_bound(self, condition: Term, unknown: str) -> bool:
        """Whether the bounds on the unknown say all that the condition does."""
        facts = facts_of(condition)
        return bool(facts) and [a for a in facts[0].factors if not self.knows(a)] == [name(unknown)]

    def _is_determined(self, unknown: str) -> bool:
        return any(
            c.op is Op.EQUAL and c.names & self.unknown == {unknown} for c in self.conditions
        )


def _remainder_in(condition: Term) -> tuple[Term, Term, Term] | None:
    """A number, a modulus and the remainder that the condition asks for."""
    if condition.op is Op.DIVIDES:
        return condition.parts[1], condition.parts[0], number(0)
    if condition.op is Op.EQUAL:
        for side, other in (condition.parts, condition.parts[::-1]):
            if side.op is Op.MOD:
                return side.parts[0], side.parts[1], other
    return None


def _swapped(term: Term, old: Term, new: Term) -> Term:
    if term == old:
        return new
    if term.op in FOLDS:
        return term
    return Term(term.op, tuple(_swapped(part, old, new) for part in term.parts), term.label)
