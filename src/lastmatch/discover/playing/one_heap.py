"""A user's game as `table` and `period` see it: the values of single heaps, and their pattern."""

from contextlib import suppress
from math import prod

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.core.errors import InputError
from lastmatch.core.text.messages import say
from lastmatch.core.verdict import Basis
from lastmatch.discover.playing.judged_game import JudgedGame
from lastmatch.discover.tables.answers import Answers
from lastmatch.discover.tables.model import ILLEGAL, Model, NotCompiledError
from lastmatch.discover.terms.definition import Layout, Signature, State
from lastmatch.discover.terms.tree import Op
from lastmatch.heaps.arrays import Array
from lastmatch.heaps.cycles import Cycle
from lastmatch.heaps.rules.heap_rule import Law, Rule

SECONDS_TO_RECOGNISE = 10.0
FEW_HEAPS = 300
MOST_LINES = 16
MOST_CELLS_BESIDE = 2**25


def _has_one_number(signature: Signature) -> bool:
    return signature.layout is not Layout.ROW and len(signature.names) == 1


def heap_values(
    game: JudgedGame, answers: Answers, count: int, budget: Budget, threads: int | None
) -> tuple[Array, Basis]:
    """The values of the heaps below `count`, and how they are known."""
    line = _line_of(answers.model, count)
    engine = answers.engine(len(line[0]), ()) if line and count > FEW_HEAPS else None
    if engine and (found := engine.taking(count, (), budget)):
        values = np.zeros(count, np.int32)
        return values, found.fill(values, True, budget, threads)
    if _has_one_number(answers.model.signature):
        return answers.box((count,), (), True, budget), Basis.SEARCH
    if line and engine:
        # The box has positions that no single heap leads to, and play from those may not end.
        with suppress(NotCompiledError):
            return engine.box(line[0], (), True, budget)[line[1]], Basis.SEARCH
    values = np.full(count, ILLEGAL, np.int32)
    for size in range(count):
        budget.check()
        try:
            position = game.position(size)
        except InputError:
            continue
        values[size] = answers.value(position, (), budget)
    return values, Basis.SEARCH


def misere_heap_values(answers: Answers, count: int, budget: Budget) -> Array | None:
    """The same in misère play, if machine code is worth making and can give them."""
    line = _line_of(answers.model, count) if count > FEW_HEAPS else None
    if line and (engine := answers.engine(len(line[0]), ())):
        values = engine.misere_values(line[0], budget)
        return None if values is None else values[line[1]]
    return None


def losing_heaps(model: Model, count: int, misere: bool, budget: Budget) -> Array | None:
    """Those below `count`, if there is a quicker way to them than their values."""
    quick = count > FEW_HEAPS and _has_one_number(model.signature)
    engine = Answers(model, misere).engine(1, ()) if quick else None
    return engine.losing_heaps(count, budget) if engine else None


def _line_of(model: Model, count: int) -> tuple[State, tuple[int | slice, ...]] | None:
    """A box, and where the single heaps lie in it, if their other numbers are fixed and small."""
    names, opening = model.signature.names, dict(model.opening)
    if _has_one_number(model.signature):
        return (count,), (slice(None),)
    if model.signature.layout is Layout.ROW or len(opening) + 1 != len(names):
        return None
    if any(term.op is not Op.NUMBER for term in opening.values()):
        return None
    fixed = {heap: int(term.label) for heap, term in opening.items()}
    sides = tuple(fixed[heap] + 1 if heap in fixed else count for heap in names)
    if not 0 < prod(sides) <= min(MOST_LINES * count, count + MOST_CELLS_BESIDE):
        return None
    return sides, tuple(fixed.get(heap, slice(None)) for heap in names)


def known_rule(model: Model) -> Rule | None:
    """The octal or subtraction game that the rules state, however they word it."""
    if model.definition is None or not _has_one_number(model.signature):
        return None
    from lastmatch.discover.proving.digits.periods import octal_rule

    return octal_rule(model.definition, Budget(SECONDS_TO_RECOGNISE))


def law_of(model: Model, cycle: Cycle, budget: Budget) -> Law | None:
    """Put the cycle to the provers, as a formula for the values."""
    if model.definition is None or not _has_one_number(model.signature):
        return None
    from lastmatch.discover.check.theorems import Theorem
    from lastmatch.discover.proving import attempt_proof
    from lastmatch.discover.proving.digits.periods import statement_of

    proof = attempt_proof(model.definition, statement_of(cycle, model.signature), False, budget)
    if not isinstance(proof, Theorem):
        return None
    source = say("The pattern was checked against the rules for all sizes. {how}", how=proof.how)
    return Law(cycle, "formula", source)
