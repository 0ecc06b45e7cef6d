"""Graphs for the games on them. A *set* of vertices is an int, with bit i for vertex i."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from lastmatch.games.graphs.names import find_name

Arc = tuple[str, str]
Adjacency = Sequence[int]  # for each vertex, the set of those next to it


@dataclass(frozen=True)
class Graph:
    """Named vertices with their successors and predecessors. An edge is an arc each way."""

    names: tuple[str, ...]
    out: tuple[int, ...]
    into: tuple[int, ...]

    @classmethod
    def of(cls, names: Iterable[str], arcs: Collection[Arc]) -> Graph:
        """The graph with its vertices in natural order: 2 before 10, and numbers before words."""
        ordered = tuple(sorted(names, key=lambda name: (not name.isdecimal(), len(name), name)))
        index = {name: vertex for vertex, name in enumerate(ordered)}
        out, into = [0] * len(ordered), [0] * len(ordered)
        for start, end in arcs:
            out[index[start]] |= 1 << index[end]
            into[index[end]] |= 1 << index[start]
        return cls(ordered, tuple(out), tuple(into))

    @property
    def everything(self) -> int:
        """The set of all vertices."""
        return (1 << len(self.names)) - 1

    @property
    def undirected(self) -> bool:
        """Whether every arc has its reverse."""
        return self.out == self.into

    @cached_property
    def loops(self) -> int:
        """The set of vertices with an arc to themselves."""
        return set_of(vertex for vertex, out in enumerate(self.out) if out >> vertex & 1)

    def vertex(self, name: str) -> int:
        """The vertex with a name that a user gave."""
        return self.names.index(name if name in self.names else find_name(name, self.names))

    def links(self, within: int) -> Iterator[tuple[str, str, bool]]:
        """Each edge or lone arc in a set of vertices, once: its ends, and whether it is an arc."""
        for start in members(within):
            out, into = self.out[start] & within, self.into[start]
            for end in members(out & into & -(1 << start)):
                yield self.names[start], self.names[end], False
            for end in members(out & ~into):
                yield self.names[start], self.names[end], True


def members(vertices: int) -> Iterator[int]:
    """The vertices of a set, in order."""
    while vertices:
        lowest = vertices & -vertices
        yield lowest.bit_length() - 1
        vertices ^= lowest


def set_of(vertices: Iterable[int]) -> int:
    """The set of these vertices."""
    result = 0
    for vertex in vertices:
        result |= 1 << vertex
    return result


def first(vertices: int) -> int:
    """The first vertex of a set that is not empty."""
    return (vertices & -vertices).bit_length() - 1


def next_to(adjacency: Adjacency, vertices: int) -> int:
    """Everything one step from a set."""
    result = 0
    for vertex in members(vertices):
        result |= adjacency[vertex]
    return result


def reach(adjacency: Adjacency, vertex: int, within: int) -> int:
    """Everything that can be reached from a vertex without leaving a set."""
    found = fresh = 1 << vertex
    while fresh:
        fresh = next_to(adjacency, fresh) & within & ~found
        found |= fresh
    return found


def components(adjacency: Adjacency, within: int) -> list[int]:
    """The connected pieces of a set, in an undirected graph."""
    pieces = []
    while within:
        pieces.append(reach(adjacency, first(within), within))
        within ^= pieces[-1]
    return pieces


def strong_components(graph: Graph, within: int) -> list[int]:
    """The strongly connected pieces of a set. Arcs between them lead to earlier ones (Kosaraju)."""
    finished, unseen = [], within
    while unseen:
        trail = [first(unseen)]
        while trail:
            unseen &= ~(1 << trail[-1])
            if onward := graph.into[trail[-1]] & unseen:
                trail.append(first(onward))
            else:
                finished.append(trail.pop())
    pieces = []
    for vertex in reversed(finished):
        if within >> vertex & 1:
            pieces.append(reach(graph.out, vertex, within))
            within ^= pieces[-1]
    return pieces
