"""The connected graphs on which Grim is solved (Adams and others, 2016)."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from lastmatch.core.text.messages import Message, say, say_n
from lastmatch.core.verdict import Basis, Claim, win_if
from lastmatch.games.graphs.bit_graph import Adjacency, first, members, reach

PUBLISHED = say("It is a theorem of Adams and others (2016).")
OFFICERS = say("A path plays as a heap of Officers, whose values were computed.")


@cache
def _officers(count: int) -> list[int]:
    from lastmatch.heaps import table  # NumPy is slow to import, and most graphs do without it

    values: list[int] = table("officers", count).values.tolist()
    return values


def path_value(size: int) -> int:
    """The value of a path on this many vertices: that of the same heap in the octal game 0.6."""
    return _officers(1 << size.bit_length())[size]


def _through_path(size: int, wins: bool, value: int | None) -> Claim:
    """A claim that rests on one path. An odd path is known to win, and an even one is computed."""
    if size % 2:
        return Claim(win_if(wins), value, source=PUBLISHED)
    return Claim(win_if(wins), value, basis=Basis.SEARCH, source=OFFICERS)


class Shape(ABC):
    """A kind of connected graph. Equal shapes are the same graph relabelled."""

    @abstractmethod
    def claim(self) -> Claim | None:
        """What is known of it in normal play."""

    @abstractmethod
    def alike(self) -> list[int]:
        """Its vertices, in sets whose members it is all the same to delete."""

    @abstractmethod
    def reasoning(self) -> Iterator[Message]:
        """Why the claim holds."""


@dataclass(frozen=True)
class PathShape(Shape):
    """Vertices in a row."""

    size: int
    order: tuple[int, ...] = field(compare=False)

    def claim(self) -> Claim:
        value = path_value(self.size)
        return _through_path(self.size, value != 0, value)

    def alike(self) -> list[int]:
        half = self.order[: (self.size + 1) // 2]
        return [1 << vertex | 1 << self.order[-1 - index] for index, vertex in enumerate(half)]

    def values_left(self) -> list[int]:
        """The value that each set of `alike` leaves."""
        halves = range((self.size + 1) // 2)
        return [path_value(left) ^ path_value(self.size - 1 - left) for left in halves]

    def reasoning(self) -> Iterator[Message]:
        yield _path_fact(self.size)
        yield say(
            "Deleting a vertex of a path leaves two shorter paths, just as a move splits a heap "
            "in the game of Officers. The values are those of that game."
        )


def _path_fact(size: int) -> Message:
    return say_n(
        "A path with {n} vertex has value {value}.",
        "A path with {n} vertices has value {value}.",
        size,
        value=path_value(size),
    )


@dataclass(frozen=True)
class CycleShape(Shape):
    """Vertices in a ring."""

    size: int
    vertices: int = field(compare=False)

    def claim(self) -> Claim:
        wins = path_value(self.size - 1) == 0
        return _through_path(self.size - 1, wins, int(wins))

    def alike(self) -> list[int]:
        return [self.vertices]

    def reasoning(self) -> Iterator[Message]:
        yield say("Any move on a cycle leaves a path, so you win just when that path has value 0.")
        yield _path_fact(self.size - 1)


@dataclass(frozen=True)
class WheelShape(Shape):
    """A cycle, and a hub that is joined to all of it."""

    size: int
    hub: int = field(compare=False)
    rim: int = field(compare=False)

    def claim(self) -> Claim:
        wins = path_value(self.size - 2) != 0
        return _through_path(self.size - 2, wins, None if wins else 0)

    def alike(self) -> list[int]:
        return [self.hub, self.rim]

    def reasoning(self) -> Iterator[Message]:
        yield say(
            "In a wheel, deleting the hub and one other vertex leaves a path. If that path has "
            "value 0, the second player can always leave it. If not, delete the hub and win."
        )
        yield _path_fact(self.size - 2)


@dataclass(frozen=True)
class MultipartiteShape(Shape):
    """Parts with no edges inside them, and every edge between them. `sizes` are in rising order."""

    sizes: tuple[int, ...]
    parts: tuple[int, ...] = field(compare=False)

    def _rule(self) -> tuple[bool, Message] | None:
        total = sum(self.sizes)
        match self.sizes:
            case (*_, 1):
                return total % 2 == 0, say("A complete graph wins just when its size is even.")
            case (1, _):
                return True, say("A star always wins: delete its centre.")
            case (1, 1, last):
                return last % 2 == 0, say("Parts of 1, 1 and n win just when n is even.")
            case (1, 2, _):
                return True, say("Parts of 1, 2 and n always win.")
            case (1, _, _):
                return total % 2 == 1, say(
                    "Parts of 1, m and n, both at least 3, win just when m + n is even."
                )
            case (1, *_):
                return None
        return total % 2 == 1, say("Parts of 2 or more win just when their total is odd.")

    def claim(self) -> Claim | None:
        if (rule := self._rule()) is None:
            return None
        wins = rule[0]
        value = int(wins) if self.sizes[-1] == 1 or not wins else None
        if self.sizes[:-1] == (1,):  # a star's options are 0 and the star with one leaf fewer
            value = 2 - self.sizes[-1] % 2
        return Claim(win_if(wins), value, source=PUBLISHED)

    def alike(self) -> list[int]:
        by_size: dict[int, int] = defaultdict(int)
        for part in self.parts:
            by_size[part.bit_count()] |= part
        return list(by_size.values())

    def reasoning(self) -> Iterator[Message]:
        if self.sizes[-1] > 1:
            yield say(
                "The vertices fall into parts of sizes {sizes}, with every edge between "
                "different parts and none inside a part.",
                sizes=self.sizes,
            )
        if rule := self._rule():
            yield rule[1]


def shape_of(adjacency: Adjacency, piece: int) -> Shape | None:
    """The shape of a connected set of two or more vertices, if it has one."""
    near = {vertex: adjacency[vertex] & piece for vertex in members(piece)}
    size, degrees = len(near), [neighbours.bit_count() for neighbours in near.values()]
    if max(degrees) <= 2:
        return PathShape(size, _walk(near)) if 1 in degrees else CycleShape(size, piece)
    parts = sorted({piece ^ neighbours for neighbours in near.values()}, key=int.bit_count)
    if sum(map(int.bit_count, parts)) == size:
        return MultipartiteShape(tuple(map(int.bit_count, parts)), tuple(parts))
    if degrees.count(3) == max(degrees) == size - 1:
        hub = 1 << list(near)[degrees.index(size - 1)]
        rim = piece ^ hub
        if reach(adjacency, first(rim), rim) == rim:
            return WheelShape(size, hub, rim)
    return None


def _walk(near: dict[int, int]) -> tuple[int, ...]:
    """The vertices of a path, from one end to the other."""
    order = [next(vertex for vertex, neighbours in near.items() if neighbours.bit_count() == 1)]
    behind = 0
    while onward := near[order[-1]] & ~behind:
        behind = 1 << order[-1]
        order.append(first(onward))
    return tuple(order)
