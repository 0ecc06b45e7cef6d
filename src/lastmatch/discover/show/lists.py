"""Several things in one sentence."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from lastmatch.core.text.messages import Message, say

Words = Message | str
W = TypeVar("W", bound=Words)


def all_of(items: Sequence[W]) -> W | Message:
    """As in "a, b and c"."""
    if len(items) == 1:
        return items[0]
    return say("{first} and {second}", first=items[:-1], second=items[-1])


def one_of(items: Sequence[W]) -> W | Message:
    """As in "a, b or c"."""
    if len(items) == 1:
        return items[0]
    return say("{first} or {second}", first=items[:-1], second=items[-1])


def chained(items: Sequence[W], join: Callable[[list[W | Message]], W | Message]) -> W | Message:
    """With `join` between each two. It goes by halves, so that a long list nests only a little."""
    if len(items) == 1:
        return items[0]
    middle = len(items) // 2
    return join([chained(items[:middle], join), chained(items[middle:], join)])


def in_turn(items: Sequence[W]) -> W | Message:
    """As in "a; b; c"."""
    return chained(items, lambda pair: say("{first}; {second}", first=pair[0], second=pair[1]))
