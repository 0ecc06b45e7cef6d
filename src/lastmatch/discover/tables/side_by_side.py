"""So many heaps that are played apart, as one game. In misère play their values do not add."""

from dataclasses import replace

from lastmatch.discover.terms.definition import Definition, Layout, Move
from lastmatch.discover.terms.tree import every, name, negate

MOST_NUMBERS = 8


def side_by_side(definition: Definition, count: int) -> Definition | None:
    """None if a move can change the number of heaps, or they are too many to compile."""
    signature, moves = definition.signature, definition.moves
    if count * len(signature.names) > MOST_NUMBERS or any(move.into is not None for move in moves):
        return None
    # Plans and kernels have names of their own, such as limit'0, which a heap's must not become.
    heaps = [{each: name(f"{each}'heap {i}") for each in signature.names} for i in range(count)]
    names = tuple(str(size.label) for heap in heaps for size in heap.values())
    return Definition(
        replace(signature, layout=Layout.FIXED, names=names),
        tuple(
            Move(
                move.amounts,
                every([move.guard, negate(definition.over)]).put(heap),
                tuple((target.put(heap), value.put(heap)) for target, value in move.changes),
                label=move.label,
            )
            for heap in heaps
            for move in moves
        ),
        definition.allowed,
        every(definition.legal.put(heap) for heap in heaps),
    )
