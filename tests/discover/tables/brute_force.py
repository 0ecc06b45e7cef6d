"""Rules as text, and their tables by the plain definition."""

from functools import cache, reduce
from itertools import count, product
from operator import xor

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.discover.reading import read_rules
from lastmatch.discover.tables.answers import Answers
from lastmatch.discover.tables.defined import DefinedModel
from lastmatch.discover.tables.lookup import losing_rows
from lastmatch.discover.tables.model import ILLEGAL
from lastmatch.discover.terms.definition import Definition
from lastmatch.discover.terms.linear import definition_of


def defined(text):
    rules = read_rules(text.replace("; ", "\n"))
    return rules if isinstance(rules, Definition) else definition_of(rules)


def answers_to(text, misere=False):
    return Answers(DefinedModel(defined(text)), misere)


def by_definition(definition, sides, parameters, values, misere=False):
    model = DefinedModel(definition)

    @cache
    def answer(state):
        options = model.options(state, parameters)
        seen = {reduce(xor, map(answer, model.signature.heaps(option)), 0) for option in options}
        if values:
            return next(value for value in count() if value not in seen)
        return int(0 in seen or (misere and not seen))

    states = product(*map(range, sides))
    cells = [answer(state) if model.is_legal(state, parameters) else ILLEGAL for state in states]
    return np.reshape(cells, sides)


def listed(answers, most, width, **choices):
    """The losing positions, as lists."""
    batches = losing_rows(answers, most, (), Budget(60), **choices)
    return np.reshape([n for numbers in batches for n in numbers], (-1, width)).tolist()
