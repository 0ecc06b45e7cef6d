"""Moves on one heap whose options are nearly those of the heap below.

If a move may take up to half, the options of n are those of n - 1, with one more and perhaps one
fewer. So it is with any move in which the heap only bounds the pieces that are left.
"""

from dataclasses import dataclass

from lastmatch.discover.tables.compiled.projections import solved
from lastmatch.discover.tables.compiled.shapes import pieces_of
from lastmatch.discover.tables.defined import always_true
from lastmatch.discover.tables.planning import Plan, Step, Unbounded, parts_of, plan_for
from lastmatch.discover.tables.simplifying import simplified
from lastmatch.discover.tables.sums import Floors, sum_of
from lastmatch.discover.terms.definition import Move, Piece, Signature
from lastmatch.discover.terms.tree import Op, Term, at_most, every, name, negate

#: A bound that is made of these moves with the heap, and does not jump about.
_STEADY = frozenset(
    {Op.AT_MOST, Op.NAME, Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.DIV, Op.POWER, Op.MIN, Op.MAX}
    | {Op.ABS, Op.ISQRT, Op.LOG, Op.BIT_LENGTH}
)


@dataclass(frozen=True)
class Way:
    """One way to the moves that are in no window, and the pieces that they leave."""

    steps: tuple[Step, ...]
    pieces: tuple[Piece, ...]


@dataclass(frozen=True)
class Window:
    """The ways to the moves that a heap has and the one below lacks, and the other way round."""

    pieces: tuple[Piece, ...]
    entering: Plan
    leaving: Plan


def window(move: Move, signature: Signature) -> Window | None:
    """The move as a window on the first of the names, if it is one."""
    heap, old = signature.names[0], pieces_of(move, signature.names)
    if not move.amounts or any(heap in piece.copies.names for piece in old):
        return None
    # A piece that depends on the heap becomes an unknown, in place of an amount.
    new = {p: name(f"piece'{i}") for i, p in enumerate(old) if heap in p.values[0].names}
    equations = [sum_of(piece.values[0] - unknown) for piece, unknown in new.items()]
    amounts, unsolved = solved(equations, [*map(name, move.amounts)])
    pieces = tuple(
        Piece((new.get(p, p.values[0]).put(amounts), *p.values[1:]), p.copies.put(amounts))
        for p in old
    )
    guard = every([move.guard.put(amounts), at_most(0, name(heap))])
    now = [*dict.fromkeys(map(simplified, parts_of(guard)))]
    moving = (term for condition in now for term in condition.walk() if heap in term.names)
    if unsolved or any(term.op not in _STEADY for term in moving):
        return None
    if any(heap in term.names for piece in pieces for term in (*piece.values, piece.copies)):
        return None
    unknowns = [
        *(str(n.label) for n in new.values()),
        *(k for k in move.amounts if k not in amounts),
    ]
    below = [condition.put({heap: name(heap) - 1}) for condition in now]

    def ways(held: list[Term], others: list[Term]) -> Plan:
        """To what meets the first conditions, by the first of the others that it fails."""
        found: Plan = []
        for i, (holds, fails) in enumerate(zip(held, others, strict=True)):
            if heap in holds.names and not Floors([]).show(fails.parts[1] - holds.parts[1]):
                condition = every([*held, *others[:i], negate(fails)])
                found += plan_for(condition, unknowns, always_true(signature))
        return found

    entering, leaving = ways(now, below), ways(below, now)
    bounded = not any(Unbounded() in way for way in entering + leaving)
    return Window(pieces, entering, leaving) if bounded else None
