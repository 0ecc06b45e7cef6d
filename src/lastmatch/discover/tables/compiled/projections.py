"""Moves for which one bit can say "this line of options holds a loss".

Taking the same from two heaps keeps their difference, so a position wins by that move exactly when
an earlier loss has the same difference. Such quantities are the move's *keys*.
"""

from dataclasses import dataclass

from lastmatch.discover.tables.compiled.order import Order
from lastmatch.discover.tables.compiled.shapes import after
from lastmatch.discover.tables.defined import always_true
from lastmatch.discover.tables.planning import parts_of
from lastmatch.discover.tables.simplifying import simplified
from lastmatch.discover.tables.sums import Floors, Sum, facts_of, sum_of
from lastmatch.discover.terms.definition import Definition, Move
from lastmatch.discover.terms.tree import Op, Term, at_most, equal, every, name, negate


@dataclass(frozen=True)
class Projection:
    """A position that meets `able` can move to each earlier one that meets `reached`, if its `keys`
    equal that one's `keys_after`. Those two speak of the heaps by their `primed` names.
    """

    keys: tuple[Term, ...]
    able: Term
    keys_after: tuple[Term, ...]
    reached: Term

    def along(self, heap: Term) -> "Projection":
        """The same lines, keyed so that if possible only the last key changes with this heap."""
        pairs = [*zip(map(sum_of, self.keys), map(sum_of, self.keys_after), strict=True)]
        slopes = [key.factors.get(heap, 0) for key, _ in pairs]
        if not any(slopes):
            return self
        least = min(filter(None, slopes), key=abs)
        last = pairs.pop(slopes.index(least))
        slopes.remove(least)
        pairs = [
            (key - last[0] * (slope // least), later - last[1] * (slope // least))
            for (key, later), slope in zip(pairs, slopes, strict=True)
        ]
        pairs.append(last if least > 0 else (-last[0], -last[1]))
        keys, keys_after = (tuple(each.term for each in side) for side in zip(*pairs, strict=True))
        return Projection(keys, self.able, keys_after, self.reached)


def primed(heap: str) -> str:
    """The name of a heap after a move."""
    return f"{heap}'after"


def projection(move: Move, definition: Definition, order: Order) -> Projection | None:
    """The move as a projection, if it is one with fewer keys than there are heaps."""
    names = definition.signature.names
    before, later = [*map(name, names)], [name(primed(heap)) for heap in names]
    new, axes = after(move, names), order.axes or range(len(names))
    equations = [sum_of(new[axis] - later[axis]) for axis in axes]
    conditions = [*parts_of(every([move.guard, negate(definition.over)]))]
    amounts, equations = solved(equations, [*map(name, move.amounts)])
    plain = {*before, *later}
    if len(amounts) < len(move.amounts) or any(not {*e.factors} <= plain for e in equations):
        return None
    conditions += [equal(e.term, 0) for e in equations if not _is_mixed(e, before)]
    equations = [e for e in equations if _is_mixed(e, before)]
    if len(equations) >= len(names):
        return None
    to_later, to_before = solved(equations, before)[0], solved(equations, later)[0]
    always = [*always_true(definition.signature), *(at_most(0, heap) for heap in later)]
    floors = Floors(fact for each in always for fact in facts_of(each))
    able, reached = [], []
    for condition in conditions:
        both = condition.put(amounts)
        if (said := simplified(both.put(to_later))).names.isdisjoint(names):
            reached.append(said)
        elif (said := simplified(both.put(to_before))).names.isdisjoint(map(primed, names)):
            able += [said] * (said.op is not Op.AT_MOST or not floors.show(said.parts[1]))
        elif not _only_says_earlier(condition, move, new, before, order):
            return None
    keys = [Sum({a: f for a, f in e.factors.items() if a in before}) for e in equations]
    rests = [key - e for key, e in zip(keys, equations, strict=True)]
    return Projection(
        tuple(key.term for key in keys), every(able), tuple(r.term for r in rests), every(reached)
    )


def _is_mixed(equation: Sum, before: list[Term]) -> bool:
    return len({atom in before for atom in equation.factors}) == 2


def solved(equations: list[Sum], unknowns: list[Term]) -> tuple[dict[str, Term], list[Sum]]:
    """The unknowns that can be found with no division, and the equations that are left."""
    found: dict[str, Term] = {}
    for unknown in unknowns:
        pivot = next((e for e in equations if abs(e.factors.get(unknown, 0)) == 1), None)
        if pivot is None or any(a.op is not Op.NAME for e in equations for a in e.factors):
            continue
        sign = pivot.factors[unknown]
        value = {str(unknown.label): (pivot.without(unknown) * -sign).term}
        found = {key: term.put(value) for key, term in found.items()} | value
        equations = [
            e - pivot * (sign * e.factors.get(unknown, 0)) for e in equations if e is not pivot
        ]
    return found, equations


def _only_says_earlier(
    condition: Term, move: Move, new: tuple[Term, ...], before: list[Term], order: Order
) -> bool:
    """Whether the move goes along a line, and the condition asks no more than one step of it."""
    if len(move.amounts) != 1:
        return False
    amount = name(move.amounts[0])
    taken = [sum_of(old - value) for old, value in zip(before, new, strict=True)]
    if any(each.without(amount) != Sum() for each in taken):
        return False
    step = [each.factors.get(amount, 0) for each in taken]
    facts = facts_of(condition)
    return (
        order.leads_back(step)
        and bool(facts)
        and all(map(Floors([sum_of(amount) - 1]).show, facts))
    )
