"""A user's game as `table` and `period` see it: the values of single heaps, and their pattern."""

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.core.errors import InputError
from lastmatch.core.text.messages import say
from lastmatch.discover.playing.judged_game import JudgedGame
from lastmatch.discover.tables.answers import Answers
from lastmatch.discover.tables.model import ILLEGAL, Model
from lastmatch.discover.terms.definition import Layout, Signature
from lastmatch.heaps.arrays import Array
from lastmatch.heaps.cycles import Cycle
from lastmatch.heaps.rules.heap_rule import Law, Rule

SECONDS_TO_RECOGNISE = 10.0


def _has_one_number(signature: Signature) -> bool:
    return signature.layout is not Layout.ROW and len(signature.names) == 1


def heap_values(game: JudgedGame, answers: Answers, count: int, budget: Budget) -> Array:
    """The values of the heaps below `count`."""
    if _has_one_number(answers.model.signature):
        return answers.box((count,), (), True, budget)
    values = np.full(count, ILLEGAL, np.int32)
    for size in range(count):
        budget.check()
        try:
            position = game.position(size)
        except InputError:
            continue
        values[size] = answers.value(position, (), budget)
    return values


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
