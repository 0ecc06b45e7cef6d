"""Positions and boxes, as terms for a kernel."""

from collections.abc import Sequence
from typing import TypeVar

from lastmatch.core.text.messages import Message, say
from lastmatch.discover.terms.definition import Move, Piece
from lastmatch.discover.terms.tree import Term, at_most, every, less, name

Size = TypeVar("Size", int, Term)


def making(cells: int) -> Message:
    """What to show while a box is filled."""
    return say("Making a table of {count} positions.", count=cells)


def after(move: Move, names: Sequence[str]) -> tuple[Term, ...]:
    """The position that a move leaves."""
    changes = dict(move.changes)
    return tuple(changes.get(heap, heap) for heap in map(name, names))


def pieces_of(move: Move, names: Sequence[str]) -> tuple[Piece, ...]:
    """The heaps that a move leaves in place of one, or else the whole position as one piece."""
    return (Piece(after(move, names)),) if move.into is None else move.into


def named_sides(sides: Sequence[int]) -> dict[str, int]:
    """A box's sides, as a kernel's inputs."""
    return {f"side'{axis}": side for axis, side in enumerate(sides)}


def inside(state: Sequence[Term], sides: Sequence[Term]) -> Term:
    """The condition that a position is in a box."""
    return every(
        c for x, side in zip(state, sides, strict=True) for c in (at_most(0, x), less(x, side))
    )


def index_of(state: Sequence[Size], sides: Sequence[Size]) -> Size:
    """A position's place in a box whose last heap changes fastest."""
    index = state[0]
    for size, side in zip(state[1:], sides[1:], strict=True):
        index = index * side + size
    return index
