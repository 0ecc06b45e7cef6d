"""Subtraction games and octal games among rules files, for which heaps/ has faster engines."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.core.verdict import Basis
from lastmatch.discover.tables.compiled.code import DONE, Code
from lastmatch.discover.tables.compiled.factors import factor_inputs
from lastmatch.discover.tables.compiled.projections import solved
from lastmatch.discover.tables.compiled.shapes import making, pieces_of
from lastmatch.discover.tables.model import ILLEGAL
from lastmatch.discover.tables.planning import parts_of, plan_for
from lastmatch.discover.tables.simplifying import simplified
from lastmatch.discover.tables.sums import facts_of, sum_of
from lastmatch.discover.terms.definition import Definition, Move
from lastmatch.discover.terms.evaluation import evaluator
from lastmatch.discover.terms.tree import (
    FALSE,
    TRUE,
    Op,
    Term,
    at_most,
    equal,
    every,
    less,
    name,
    negate,
    number,
)
from lastmatch.heaps.arrays import Array
from lastmatch.heaps.rules.octal import MOST_DIGITS, TWO_HEAPS, Grundy, Octal
from lastmatch.heaps.rules.sets import MOST_MEMBERS
from lastmatch.heaps.rules.subtraction import Subtraction
from lastmatch.heaps.tables import losing_heaps, table
from lastmatch.native.running import zeros

HEAPS_COUNTED = 4096

TAKEN = name("taken'")
PIECES = (name("piece'0"), name("piece'1"))
_GAP = sum_of(PIECES[0] - PIECES[1])


@dataclass(frozen=True)
class Taking:
    """A game has the heaps from `first` on. From `shift` on, they play as the rule's from 0."""

    rule: Subtraction | Octal
    first: int
    shift: int = 0

    def options(self, count: int) -> int:
        """About how many the heaps below `count` have between them."""
        return count * (len(self.rule.takes(count)) + len(self.rule.splits) * count // 2) // 2

    def fill(self, values: Array, by_period: bool, budget: Budget, threads: int | None) -> Basis:
        """Set the values, which begin as 0, and say how they are known."""
        # A set is listed only as far as the table goes, so its period need not be the game's.
        method = None if by_period and isinstance(self.rule, Octal) else "tiles"
        last = len(values) - 1 - self.shift
        found = table(self.rule, last, method=method, budget=budget, threads=threads)
        values[self.shift :] = found.values
        values[: self.first] = ILLEGAL
        return found.basis

    def few_losing(self, count: int, budget: Budget) -> Array | None:
        """The losing heaps below `count`, if they are so few that a sieve beats the values."""
        if not isinstance(self.rule, Subtraction):
            return None
        if len(losing_heaps(self.rule, HEAPS_COUNTED, budget=budget)) > HEAPS_COUNTED // 8:
            return None
        later = losing_heaps(self.rule, count - 1 - self.shift, budget=budget)
        return np.append(np.arange(self.first, self.shift), later.astype(np.int64) + self.shift)


@dataclass(frozen=True)
class _Move:
    """Any TAKEN that `allows` for some `amounts`, leaving any `pieces` that `fit`."""

    allows: Term
    amounts: tuple[str, ...]
    pieces: tuple[Term, ...]
    fit: Term

    def leaves(self, *sizes: int) -> bool:
        return bool(evaluator(self.fit)(dict(zip(("piece'0", "piece'1"), sizes, strict=False))))

    @property
    def digit(self) -> int:
        """As in an octal code. Whether pieces fit depends on which are 0, and which is larger."""
        samples = product(range(3), repeat=len(self.pieces))
        return sum({1 << sum(map(bool, sizes)) for sizes in samples if self.leaves(*sizes)})


def taking(
    definition: Definition, count: int, parameters: dict[str, int], budget: Budget
) -> Taking | None:
    """The rule that has just the same moves from the heaps below `count`, if one is plain."""
    (heap,), fixed = definition.signature.names, {k: number(n) for k, n in parameters.items()}
    first = _floor(definition.legal.put(fixed), name(heap))
    moves = [_as_move(move, heap, fixed, first == 0) for move in definition.moves]
    known = [move for move in moves if move]
    if first is None or definition.over != FALSE or not known or len(known) < len(moves):
        return None
    floors = {_floor(m.fit, PIECES[0]) if len(m.pieces) == 1 else None for m in known}
    shift = floors.pop() if len(floors) == 1 else None
    if shift is not None and first <= shift < count:
        marks = _marked([(move, 1) for move in known], count, False, budget)
        if marks is None or marks[0] or not marks.any():
            return None
        if np.count_nonzero(marks) <= MOST_MEMBERS:
            return Taking(Subtraction(np.flatnonzero(marks).tolist()), first, shift)
        allowed = marks.data
        return Taking(Subtraction(lambda take: take < count and allowed[take]), first, shift)
    if first > 1 or not all(_is_octal(move, first) for move in known):
        return None
    marks = _marked([(move, move.digit) for move in known], MOST_DIGITS + 1, True, budget)
    if marks is None or marks[0] not in (0, TWO_HEAPS):
        return None
    rule = Octal(f"{marks[0]}.{''.join(map(str, marks[1:]))}")
    equal_halves = {move.leaves(1, 1) for move in known if move.digit & TWO_HEAPS}
    if equal_halves == {False} and rule.digits == Grundy().digits:
        return Taking(Grundy(), first)
    return None if False in equal_halves else Taking(rule, first)


def _as_move(move: Move, heap: str, fixed: dict[str, Term], has_zero: bool) -> _Move | None:
    """The move, if each of its conditions speaks either of what is taken or of what is left."""
    old = [p for p in pieces_of(move, [heap]) if not (has_zero and p.values[0] == number(0))]
    if len(old) > len(PIECES) or any(piece.copies.put(fixed) != number(1) for piece in old):
        return None
    pieces = PIECES[: len(old)]
    whole = {heap: sum(pieces, TAKEN), **fixed}
    equations = [sum_of(p.values[0].put(whole) - new) for p, new in zip(old, pieces, strict=True)]
    amounts, unsolved = solved(equations, [*map(name, move.amounts)])
    guard = every([move.guard.put(whole).put(amounts), *(equal(e.term, 0) for e in unsolved)])
    allows, fit, left = [], [], {piece.label for piece in pieces}
    conditions, taken = [*map(simplified, parts_of(guard))], {}
    for total in (facts_of(c)[0] for c in conditions if c.op is Op.EQUAL):
        if abs(sign := total.factors.get(TAKEN, 0)) == 1 and left.isdisjoint(total.term.names):
            taken = {"taken'": (total.without(TAKEN) * -sign).term}
    for condition in conditions:
        if left.isdisjoint(condition.names):
            allows.append(condition)
        elif (said := simplified(condition.put(taken))).names <= left:
            fit.append(said)
        else:
            return None
    # Without a floor of its own, a piece could be negative.
    floors = [every(c for c in fit if c.names == piece.names) for piece in pieces]
    if any(floor == TRUE for floor in floors):
        return None
    rest = tuple(amount for amount in move.amounts if amount not in amounts)
    return _Move(every(allows), rest, pieces, every(fit))


def _floor(condition: Term, size: Term) -> int | None:
    """The least size, if the condition says no more than that there is one."""
    floors = [0]
    for facts in map(facts_of, parts_of(condition)):
        if len(facts) != 1 or facts[0].factors != {size: 1}:
            return None
        floors.append(-facts[0].constant)
    return max(floors)


def _is_octal(move: _Move, first: int) -> bool:
    """Whether it asks only that pieces are there, or differ, or come in order."""
    bounds = [sum_of(piece) - n for piece in move.pieces for n in (0, 1)]
    bounds += [gap - n for gap in (_GAP, -_GAP) for n in (0, 1)]
    differ = simplified(Term(Op.UNEQUAL, PIECES))
    if not all(
        part == differ or (part.op is Op.AT_MOST and sum_of(part.parts[1]) in bounds)
        for part in parts_of(move.fit)
    ):
        return False
    if len(move.pieces) == 2 and not (move.leaves(1, 2) or move.leaves(2, 1)):
        return False
    samples = product(range(3), repeat=len(move.pieces))
    return not any(move.leaves(*sizes) for sizes in samples if min(sizes, default=first) < first)


def _marked(
    moves: list[tuple[_Move, int]], count: int, whole: bool, budget: Budget
) -> Array | None:
    """For each amount below `count`, the union of the digits of the moves that may take it.

    If the list must be `whole`, there is none unless those are all the amounts.
    """
    code, marks, listed = Code(), zeros(count), less(TAKEN, name("count'"))

    def mark(digit: int) -> None:
        code.give_up_if(negate(every([at_most(0, TAKEN), listed])))
        held = code.load(name("marks'"), TAKEN, 1)
        code.store(name("marks'"), TAKEN, code.raw("or", held, digit), 1)

    for move, digit in moves:
        condition = move.allows if whole else every([move.allows, listed])
        code.follow(plan_for(condition, ("taken'", *move.amounts)), partial(mark, digit))
    program = code.program()
    inputs = {"marks'": marks, "count'": count, **factor_inputs(program, count, budget)}
    done = program.run(inputs, budget, making(count)) == DONE
    return np.frombuffer(marks, np.uint8, count) if done else None
