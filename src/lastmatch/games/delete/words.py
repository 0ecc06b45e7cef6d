"""The sentences and tables that several Delete games explain themselves with."""

from collections.abc import Callable, Iterator

from lastmatch.core.heap_game import Heaps
from lastmatch.core.steps import Step, Table
from lastmatch.core.text.messages import Message, say
from lastmatch.games.bases.nim_sum import MOST_ROWS
from lastmatch.games.delete.base import twos


def odd_secret() -> Message:
    """The strategy where the lost positions are those with only odd heaps."""
    return say(
        "The secret is to leave every heap odd. Splitting an odd heap always makes an even part, "
        "and an even heap can always be split into two odd ones."
    )


def all_odd(position: str) -> Message:
    """Why such a position is lost."""
    return say("In {position} every heap is odd, and any move spoils that.", position=position)


def twos_secret() -> Message:
    """The strategy where the lost positions are those with equal powers of two."""
    return say(
        "Find the largest power of two that divides each heap. The secret is to leave it the same "
        "for every heap: no heap can be split into two parts that both share its power of two."
    )


def same_twos(position: str) -> Message:
    """Why such a position is lost."""
    return say(
        "In {position} every heap has the same power of two, and any move spoils that.",
        position=position,
    )


def heap_table(heaps: Heaps, heading: Message, figure: Callable[[int], int]) -> Iterator[Step]:
    """One figure for each heap, if there is room."""
    if len(heaps) <= MOST_ROWS:
        yield Table((say("Heap"), heading), tuple((size, figure(size)) for size in heaps))


def twos_table(heaps: Heaps) -> Iterator[Step]:
    """The largest power of two that divides each heap."""
    return heap_table(heaps, say("Its power of two"), lambda size: 1 << twos(size))
