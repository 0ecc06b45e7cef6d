"""Seeing that rules make a game, where the order that a sieve would use shows it."""

from itertools import islice, product

from lastmatch.discover.tables.compiled.order import Order
from lastmatch.discover.tables.defined import always_true
from lastmatch.discover.tables.model import NotCompiledError
from lastmatch.discover.tables.planning import Unbounded, plan_for
from lastmatch.discover.terms.definition import Definition
from lastmatch.discover.terms.evaluation import evaluator

MOST_CHANGES_EXAMINED = 64


def is_plainly_sound(definition: Definition) -> bool:
    """Whether it is quickly seen that the game has a position, that each has only so many moves,
    and that play stays legal and ends. That spares loading Z3.
    """
    signature, width = definition.signature, len(definition.signature.names)
    if signature.parameters or len(definition.moves) * width > MOST_CHANGES_EXAMINED:
        return False
    small = islice(product(range(width + 1), repeat=width), 300)
    legal, given = evaluator(definition.legal), always_true(signature)
    try:
        Order(definition, False)
        has_position = any(legal(signature.values(state)) for state in small)
    except (NotCompiledError, OverflowError):
        return False
    ways = (way for move in definition.moves for way in plan_for(move.guard, move.amounts, given))
    return has_position and not any(Unbounded() in way for way in ways)
