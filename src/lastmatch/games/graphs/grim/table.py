"""Grim on every subgraph of a small graph at once.

A *family* of vertex sets is one long int, with bit s set if the set s belongs to it. One shift then
adds a vertex to every set of the family, so a move is made in all positions together.
"""

from functools import cached_property

from lastmatch.core.budget import Budget
from lastmatch.games.graphs.bit_graph import Adjacency, members, next_to

MOST_VERTICES = 24  # a family then takes 2 MB


def families_holding(count: int) -> list[int]:
    """For each of `count` things, the family of the sets that hold it."""
    holding: list[int] = []
    for thing in range(count):
        sets_so_far = 1 << thing
        holding = [family | family << sets_so_far for family in holding]
        holding.append((1 << sets_so_far) - 1 << sets_so_far)
    return holding


class SubgraphTable:
    """The values of all subsets of `vertices`, found one value at a time as they are needed.

    A vertex with no neighbour in a set counts as gone. In misère play only `loses` has a meaning.
    """

    def __init__(self, adjacency: Adjacency, vertices: int, misere: bool) -> None:
        self.vertices = vertices
        self._misere = misere
        self._local = {vertex: index for index, vertex in enumerate(members(vertices))}
        self._neighbours = [self._renumbered(adjacency[v] & vertices) for v in self._local]
        self._with_value: list[int] = []

    def _renumbered(self, vertices: int) -> int:
        return sum(1 << self._local[vertex] for vertex in members(vertices))

    @cached_property
    def _deletable(self) -> list[int]:
        """For each vertex, the sets that hold it and a neighbour."""
        holding = families_holding(len(self._local))
        return [
            family & next_to(holding, neighbours)
            for family, neighbours in zip(holding, self._neighbours, strict=True)
        ]

    def _moving_into(self, family: int) -> int:
        found = 0
        for vertex, deletable in enumerate(self._deletable):
            found |= family << (1 << vertex) & deletable
        return found

    def _find_next_value(self, budget: Budget) -> None:
        """The next value belongs to the sets without one that have no move to each other."""
        everything = (1 << (1 << len(self._local))) - 1
        candidates = self._moving_into(everything) if self._misere else everything
        for family in self._with_value:
            candidates ^= family
        # Each round settles the sets with one more vertex.
        before, found = None, candidates
        while found != before:
            budget.check()
            before, found = found, candidates ^ candidates & self._moving_into(found)
        self._with_value.append(found)

    def _has_value(self, vertices: int, value: int, budget: Budget) -> bool:
        while len(self._with_value) <= value:
            self._find_next_value(budget)
        return bool(self._with_value[value] >> self._renumbered(vertices) & 1)

    def loses(self, vertices: int, budget: Budget) -> bool:
        """Whether the player to move on this subgraph loses."""
        return self._has_value(vertices, 0, budget)

    def value(self, vertices: int, budget: Budget) -> int:
        """The Grundy value of a subgraph."""
        value = 0
        while not self._has_value(vertices, value, budget):
            value += 1
        return value
