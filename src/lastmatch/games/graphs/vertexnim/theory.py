"""Who wins VertexNim, in the three families that Duchêne and Renault (2014) solved.

A vertex is *light* if it weighs 1, and *heavy* otherwise. docs/explanations/graph-proofs.md has
the details.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from lastmatch.core.text.messages import Message, say
from lastmatch.games.graphs.bit_graph import (
    Graph,
    components,
    first,
    members,
    next_to,
    set_of,
    strong_components,
)


@dataclass(frozen=True)
class VertexMarks(ABC):
    """For each vertex of a weighted graph, whether the player loses who has the token there."""

    graph: Graph
    weights: tuple[int, ...]
    misere: bool

    @abstractmethod
    def loses(self, token: int) -> bool:
        """Whether the player to move loses."""

    @abstractmethod
    def rule(self) -> Iterator[Message]:
        """How the marks are found."""

    @abstractmethod
    def reason(self, token: int) -> Message:
        """Why this vertex has its mark, in a few words."""

    def marked(self, token: int) -> list[int]:
        """The vertices whose marks explain the token's."""
        near = self.graph.out[token] | 1 << token
        return [token, *members(near ^ 1 << token), *members(self.graph.everything & ~near)]

    def threshold(self, token: int) -> int:
        """Above 1, all that matters of a new weight is how it compares with this one."""
        return 2

    def covers_options(self) -> bool:
        """Whether every option has a marking too."""
        return True

    def source(self) -> Message:
        """Whose theorem it is."""
        return say("It is a theorem of Duchêne and Renault (2014).")

    @cached_property
    def light(self) -> int:
        """The set of vertices that weigh 1."""
        return set_of(vertex for vertex, weight in enumerate(self.weights) if weight == 1)


class AllLight(VertexMarks):
    """Every move empties a vertex."""

    def loses(self, token: int) -> bool:
        return len(self.weights) % 2 == self.misere

    def rule(self) -> Iterator[Message]:
        yield say("Every vertex weighs 1, so each move empties one, and only their number matters.")

    def reason(self, token: int) -> Message:
        return say("vertices left: {count}", count=len(self.weights))

    def marked(self, token: int) -> list[int]:
        return [token]


class Undirected(VertexMarks):
    """Edges only, with or without loops."""

    @cached_property
    def _groups(self) -> list[int]:
        return components(self.graph.out, self.light)

    @cached_property
    def _lost(self) -> int:
        out, weigh = self.graph.out, self.weights.__getitem__
        decided = self.light | self.graph.loops | next_to(out, self.light)
        others = sorted(members(self.graph.everything & ~decided), key=weigh)
        lost = 0
        for _, equals in groupby(others, key=weigh):
            lost |= set_of(vertex for vertex in equals if not out[vertex] & lost)
        return lost | sum(group for group in self._groups if group.bit_count() % 2)

    def loses(self, token: int) -> bool:
        return bool(self._lost >> token & 1)

    def _lightest_lost_neighbour(self, token: int) -> int | None:
        lost = members(self.graph.out[token] & self._lost)
        return min(lost, key=self.weights.__getitem__, default=None)

    def threshold(self, token: int) -> int:
        neighbour = self._lightest_lost_neighbour(token)
        return 2 if neighbour is None else self.weights[neighbour]

    def source(self) -> Message:
        return say(
            "Duchêne and Renault (2014) solved undirected graphs. The marking in this form is "
            "proved in the manual."
        )

    def rule(self) -> Iterator[Message]:
        if self.light:
            yield say(
                "A vertex of weight 1 loses if its connected group of such vertices has odd size."
            )
        if self.light or self.graph.loops:
            yield say("A heavier vertex wins if it has a loop, or a neighbour of weight 1.")
        yield say(
            "Mark the unmarked vertices from the lightest up: each wins if a strictly lighter "
            "neighbour loses, and otherwise it loses."
        )

    def reason(self, token: int) -> Message:
        out, names = self.graph.out[token], self.graph.names
        if self.light >> token & 1:
            size = next(group for group in self._groups if group >> token & 1).bit_count()
            return say("in a group of {count}", count=size)
        if out >> token & 1:
            return say("has a loop")
        if out & self.light:
            return say("next to {name}, of weight 1", name=names[first(out & self.light)])
        neighbour = self._lightest_lost_neighbour(token)
        if neighbour is None or self.loses(token):
            return say("no lighter neighbour loses")
        return say("{name} is lighter and loses", name=names[neighbour])


class Looped(VertexMarks):
    """Arcs, with a loop on every vertex."""

    @cached_property
    def _groups(self) -> list[int]:
        """The strong components of light vertices, as the rule takes them."""
        groups, unmarked = [], self.light
        waiting = strong_components(self.graph, self.light)[::-1]
        while waiting:
            group = waiting.pop()
            if group & ~unmarked:
                waiting += strong_components(self.graph, group & unmarked)[::-1]
                continue
            groups.append(group)
            unmarked &= ~group
            if group.bit_count() % 2:
                unmarked &= ~next_to(self.graph.into, group)
        return groups

    @cached_property
    def _lost(self) -> int:
        return sum(group for group in self._groups if group.bit_count() % 2)

    def loses(self, token: int) -> bool:
        return bool(self._lost >> token & 1)

    def rule(self) -> Iterator[Message]:
        yield say("Every vertex has a loop, so a vertex of weight 2 or more wins.")
        if self.light:
            yield say(
                "Among the unmarked vertices of weight 1, take a strongly connected group with no "
                "arc to the others. If its size is even, it wins. If odd, it loses, and vertices "
                "with an arc into it win. Repeat until all are marked."
            )

    def reason(self, token: int) -> Message:
        if not self.light >> token & 1:
            return say("has a loop")
        for group in self._groups:
            if group >> token & 1:
                return say("in a group of {count}", count=group.bit_count())
        target = first(self.graph.out[token] & self._lost)
        return say("has an arc to {name}, which loses", name=self.graph.names[target])


class DirectedCycle(VertexMarks):
    """One directed cycle in normal play. Only the vertex behind the token may be light."""

    def _place_of_lightest(self, token: int) -> int:
        """Where the first vertex of least weight comes, counting the token's as 1."""
        place, least = 1, min(self.weights)
        while self.weights[token] != least:
            place, token = place + 1, first(self.graph.out[token])
        return place

    def loses(self, token: int) -> bool:
        if len(self.weights) % 2:
            return bool(self.light)
        return self._place_of_lightest(token) % 2 == 1

    def threshold(self, token: int) -> int:
        return min(self.weights[:token] + self.weights[token + 1 :])

    def covers_options(self) -> bool:
        return not self.light

    def marked(self, token: int) -> list[int]:
        return [token]

    def source(self) -> Message:
        return say("The proof is in the manual.") if self.light else super().source()

    def rule(self) -> Iterator[Message]:
        if len(self.weights) % 2:
            yield say(
                "On a directed cycle of odd length with no weight of 1, you win by lowering your "
                "vertex to 1. Whoever then has the token loses."
            )
        else:
            yield say(
                "On a directed cycle of even length, count from the token to the first vertex of "
                "least weight. If it is the 1st, 3rd, 5th and so on, you are the one who plays on "
                "it. You then lose, because you have to break the cycle first."
            )

    def reason(self, token: int) -> Message:
        if len(self.weights) % 2 and self.light:
            return say("the vertex behind it has been lowered to 1")
        if len(self.weights) % 2:
            return say("vertices left: {count}", count=len(self.weights))
        return say("the lightest is in place {place}", place=self._place_of_lightest(token))


def marking(graph: Graph, weights: tuple[int, ...], token: int, misere: bool) -> VertexMarks | None:
    """The theory that fits a position, if any does."""
    if max(weights, default=1) == 1:
        return AllLight(graph, weights, misere)
    if graph.undirected:
        # A lone vertex with no loop can only be emptied, which the theorem does not foresee.
        return Undirected(graph, weights, misere) if any(graph.out) else None
    if graph.loops == graph.everything:
        return Looped(graph, weights, misere)
    if not misere and all(out.bit_count() == 1 for out in graph.out):
        cycle = DirectedCycle(graph, weights, misere)
        return None if cycle.light & ~graph.into[token] else cycle
    return None
