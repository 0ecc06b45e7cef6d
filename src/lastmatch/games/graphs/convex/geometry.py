"""Convex geometries, each given by its *copoints*: the largest closed sets that miss a point."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from math import lcm

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.text.numbers import read_number
from lastmatch.games.graphs.bit_graph import Graph, members, reach, set_of
from lastmatch.games.graphs.names import WORD, normalised, refuse_look_alikes
from lastmatch.games.graphs.reading.notation import read_notation, write_links
from lastmatch.games.graphs.reading.sketch import Sketch

MOST_POINTS = 500
MOST_PLANE_POINTS = 60
MOST_CLOSED_SETS = 1024
LONGEST_LIST = 300

_COORDINATE = r"[-+]?(?:\d{1,30}/0{0,30}[1-9]\d{0,30}|\d{0,30}\.?\d{1,30})"

Point = tuple[int, int]


@dataclass(frozen=True)
class Geometry:
    """Named points, with each one's copoints. `text` is how a game's name writes it."""

    text: str
    graph: Graph = field(compare=False, repr=False)
    copoints: tuple[tuple[int, ...], ...] = field(compare=False, repr=False)
    closure_words: Message = field(compare=False, repr=False)
    coordinates: tuple[Point, ...] = field(default=(), compare=False, repr=False)

    def closure(self, points: int) -> int:
        """The smallest closed set that holds these points."""
        return set_of(
            point
            for point, copoints in enumerate(self.copoints)
            if all(points & ~copoint for copoint in copoints)
        )

    def outline(self, points: int) -> list[int]:
        """The corners of the convex hull of some plane points, in order (Andrew's method)."""
        if not self.coordinates:
            return []
        at = self.coordinates
        ordered, corners = sorted(members(points), key=at.__getitem__), []
        for side in (ordered, ordered[::-1]):
            chain: list[int] = []
            for point in side:
                while len(chain) > 1 and _turn(at[chain[-2]], at[chain[-1]], at[point]) <= 0:
                    chain.pop()
                chain.append(point)
            corners += chain[:-1]
        return corners


def largest(sets: Iterable[int]) -> tuple[int, ...]:
    """The sets that lie inside no other."""
    kept: list[int] = []
    for candidate in sorted(set(sets), key=int.bit_count, reverse=True):
        if all(candidate & ~other for other in kept):
            kept.append(candidate)
    return tuple(kept)


def _check_count(count: int, most: int) -> None:
    if not 1 <= count <= most:
        raise NotAllowedError(say("This geometry takes from 1 to {most} points.", most=most))


def _branches(graph: Graph) -> tuple[tuple[int, ...], ...]:
    """For each vertex of a tree, the pieces that its removal leaves."""
    order, below = [0], [1 << vertex for vertex in range(len(graph.names))]
    parents = {0: 0}
    for vertex in order:
        for child in members(graph.out[vertex] & ~(1 << parents[vertex])):
            parents[child] = vertex
            order.append(child)
    for vertex in reversed(order):
        below[parents[vertex]] |= below[vertex]
    return tuple(
        tuple(
            graph.everything ^ below[vertex] if other == parents[vertex] else below[other]
            for other in members(near)
        )
        or (0,)
        for vertex, near in enumerate(graph.out)
    )


def line(text: str) -> Geometry:
    """The points 1 to N, in order."""
    count = read_number(text)
    _check_count(count, MOST_POINTS)
    graph = read_notation(f"path:{count}", Sketch()).graph()
    words = say("A point is covered once it is chosen, or lies between two chosen points.")
    return Geometry(f"line:{count}", graph, _branches(graph), words)


def tree(text: str) -> Geometry:
    """The vertices of a tree, given by its edges, or by its name if it has only one."""
    text = normalised(text)
    sketch = Sketch({text}) if re.fullmatch(WORD, text) else read_notation(text, Sketch())
    for name in sorted(sketch.names):
        if not re.fullmatch(WORD, name):
            raise UnreadableError(
                say("A point's name has up to 20 letters or digits: “{text}”.", text=excerpt(name))
            )
    return tree_of(sketch)


def tree_of(sketch: Sketch) -> Geometry:
    """The vertices of a tree. The closure of a set is the smallest subtree that holds it."""
    graph = sketch.graph()
    _check_count(len(graph.names), MOST_POINTS)
    links = write_links(graph, graph.everything)
    plain = graph.undirected and not sketch.weights and sketch.token is None
    connected = reach(graph.out, 0, graph.everything) == graph.everything
    if not (plain and connected and len(links) == len(graph.names) - 1):
        raise NotAllowedError(
            say("That is not a tree: it must be connected, with plain edges and no cycle.")
        )
    words = say(
        "A point is covered once it is chosen, or lies on the way between two chosen points."
    )
    return Geometry(f"tree:{','.join(links or graph.names)}", graph, _branches(graph), words)


def _turn(origin: Point, a: Point, b: Point) -> int:
    """Positive if b is to the left of the ray from the origin through a."""
    return (a[0] - origin[0]) * (b[1] - origin[1]) - (a[1] - origin[1]) * (b[0] - origin[0])


def _half_plane(points: tuple[Point, ...], origin: Point, through: Point) -> int:
    """The points on a ray from the origin, and those to the left of its line."""
    return set_of(
        index
        for index, point in enumerate(points)
        if point != origin
        and (_turn(origin, through, point), (point > origin) == (through > origin)) > (0, False)
    )


def plane(text: str) -> Geometry:
    """Points `x,y;x,y;…` with whole, decimal or fractional coordinates, named 1, 2, 3…"""
    spaced = re.sub(r" ?, ?", ",", " ".join(normalised(text).split()))
    given = []
    for word in re.findall(r"[^ ;()]+", re.sub(r"\),", ")", spaced)):
        if not re.fullmatch(f"{_COORDINATE},{_COORDINATE}", word):
            raise UnreadableError(
                say("“{text}” is not a point. Write points as 0,0;2,0;1/2,1.5.", text=excerpt(word))
            )
        given.append(tuple(map(Fraction, word.split(","))))
    _check_count(len(given), MOST_PLANE_POINTS)
    if len(set(given)) < len(given):
        raise NotAllowedError(say("Two points are in the same place."))
    scale = lcm(*(coordinate.denominator for point in given for coordinate in point))
    points = tuple((int(x * scale), int(y * scale)) for x, y in given)
    copoints = tuple(
        largest([0, *(_half_plane(points, origin, p) for p in points if p != origin)])
        for origin in points
    )
    return Geometry(
        "plane:" + ";".join(f"{x},{y}" for x, y in given),
        Graph.of(map(str, range(1, len(points) + 1)), ()),
        copoints,
        say("A point is covered once a band stretched round the chosen points holds it."),
        points,
    )


def closed_sets(text: str) -> Geometry:
    """A family `a;b;a,b` of closed sets. The empty set need not be listed."""
    listed = [re.findall(r"[^ ,{]+", part) for part in re.split(r"[;}]", normalised(text))]
    names = {name for part in listed for name in part}
    for name in names:
        if not re.fullmatch(WORD, name):
            raise UnreadableError(
                say("“{text}” is not a point. Write sets as a;b;a,b.", text=excerpt(name))
            )
    _check_count(len(names), MOST_POINTS)
    refuse_look_alikes(names)
    graph = Graph.of(names, ())
    family = {0, *(set_of(map(graph.vertex, part)) for part in listed)}
    if len(family) > MOST_CLOSED_SETS:
        raise NotAllowedError(say("List at most {most} closed sets.", most=MOST_CLOSED_SETS))
    ordered = sorted(family, key=lambda closed: (closed.bit_count(), *members(closed)))
    _check_axioms(graph, ordered)
    written = [write_points(graph, closed, ",") for closed in ordered[1:]]
    return Geometry(
        "sets:" + ";".join(written),
        graph,
        tuple(largest(c for c in family if not c >> point & 1) for point in range(len(names))),
        say(
            "The chosen points cover the smallest of these sets that holds them all: {sets}.",
            sets=excerpt(" ".join("{" + closed + "}" for closed in written), LONGEST_LIST),
        ),
    )


def write_points(graph: Graph, points: int, separator: str) -> str:
    """The names of some points."""
    return separator.join(graph.names[point] for point in members(points))


def _check_axioms(graph: Graph, ordered: list[int]) -> None:
    family = set(ordered)

    def shown(points: int) -> str:
        return "{" + excerpt(write_points(graph, points, ",")) + "}"

    def refuse(cause: Message) -> NotAllowedError:
        return NotAllowedError(say("That is not a convex geometry. {cause}", cause=cause))

    if graph.everything not in family:
        raise refuse(
            say("The set of all points, {set}, must be closed.", set=shown(graph.everything))
        )
    for one, other in combinations(ordered, 2):
        if one & other not in family:
            raise refuse(
                say(
                    "{one} and {other} are closed, but their common part is not.",
                    one=shown(one),
                    other=shown(other),
                )
            )
    for closed in ordered[:-1]:
        if not any(closed | 1 << point in family for point in members(graph.everything ^ closed)):
            raise refuse(
                say(
                    "No single point can be added to {set} to give a closed set.", set=shown(closed)
                )
            )
