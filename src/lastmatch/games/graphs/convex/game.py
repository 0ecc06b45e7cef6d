"""The achievement game on a convex geometry: choose points until their closure holds the goal."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from lastmatch.core.boards.basic import Board
from lastmatch.core.boards.graph import (
    Edge,
    GraphBoard,
    Mark,
    Place,
    Vertex,
    too_large_to_draw,
    written_board,
)
from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.game import Game
from lastmatch.core.presentation import Preset
from lastmatch.core.search import Search
from lastmatch.core.solver import CHEAP_STEPS
from lastmatch.core.steps import Cell, Step, Table, advise, outcome_word
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.verdict import Basis, Claim, Outcome, Verdict, win_if
from lastmatch.games.graphs.bit_graph import first, members, set_of
from lastmatch.games.graphs.convex import geometry as geometries
from lastmatch.games.graphs.convex.classes import EXCEPTIONS, StructureClass, StructureClasses
from lastmatch.games.graphs.convex.geometry import Geometry, largest, write_points
from lastmatch.games.graphs.names import WORD, no_vertex, normalised
from lastmatch.games.graphs.reading import notation
from lastmatch.games.graphs.reading.families import FORMS
from lastmatch.games.graphs.reading.sketch import Sketch, no_graph
from lastmatch.games.graphs.reading.structures import is_network

KINDS = {
    "line": geometries.line,
    "tree": geometries.tree,
    "plane": geometries.plane,
    "sets": geometries.closed_sets,
}
USUAL = ("plane", "0,0;6,0;7,4;3,7;-1,4;2,2;4,2;3,4;3,0", "6,7,8")
MOST_ROWS = 12
POINTS_A_ROW = 7


class Chosen(int):
    """The set of points chosen so far. It has its own type, since a plain 3 means the point 3."""


@dataclass(frozen=True)
class Convex(Game[int]):
    """The game of McCoy and Sieben (2020)."""

    geometry: Geometry
    wanted: int

    @property
    def name(self) -> str:
        graph = self.geometry.graph
        goal = "all" if self.wanted == graph.everything else write_points(graph, self.wanted, ",")
        return f"convex:{self.geometry.text}:{goal}"

    @cached_property
    def _blocks(self) -> tuple[int, ...]:
        copoints = (c for point in members(self.wanted) for c in self.geometry.copoints[point])
        return tuple(self.geometry.graph.everything ^ copoint for copoint in largest(copoints))

    @cached_property
    def _classes(self) -> StructureClasses:
        return StructureClasses(misere=self.misere)

    @cached_property
    def _search(self) -> Search[StructureClass]:
        return Search(self._classes, Budget(), theory=self._classes)

    def _free(self, position: int) -> int:
        return self.geometry.graph.everything ^ position

    def _class(self, position: int) -> StructureClass:
        untouched = tuple(block for block in self._blocks if not block & position)
        return StructureClass.of(untouched, self._free(position).bit_count())

    def parse(self, text: str) -> int:
        return Chosen(_read_points(self.geometry, text, {notation.EMPTY: 0}))

    def from_python(self, value: object) -> int:
        """A position, a point's name, or a collection of names."""
        if isinstance(value, Chosen) and value <= self.geometry.graph.everything:
            return value
        if isinstance(value, set | frozenset | list | tuple):
            names = (_word_for(p) if isinstance(p, tuple) else str(p) for p in value)
            return self.parse(" ".join(names) or notation.EMPTY)
        return self.parse(str(value))

    def format(self, position: int) -> str:
        return write_points(self.geometry.graph, position, " ") or notation.EMPTY

    def is_over(self, position: int) -> bool:
        return all(block & position for block in self._blocks)

    def options(self, position: int) -> Iterator[int]:
        if not self.is_over(position):
            yield from (Chosen(position | 1 << point) for point in members(self._free(position)))

    def theorem(self, position: int, budget: Budget) -> Claim | None:
        return self._classes.theorem(self._class(position), budget)

    def own_search(self, position: int, claim: Claim | None, budget: Budget) -> Claim:
        if claim:
            return claim
        search, structure = self._search, self._class(position)
        search.budget = budget
        outcome, value = search.outcome(structure), None
        if not self.misere:
            lost = outcome is Outcome.LOSS
            value = 0 if lost else search.if_cheap(search.grundy, structure, CHEAP_STEPS // 10)
        source = say("Positions of one structure class count as one.")
        return Claim(outcome, value, basis=Basis.SEARCH, source=source)

    def rules(self) -> Message:
        return say("Take turns to choose a new point. {rule}", rule=self.geometry.closure_words)

    def goal(self) -> Message:
        points = excerpt(write_points(self.geometry.graph, self.wanted, ", "), 60)
        if self.misere:
            return say(
                "The goal is {points}: whoever first has it all covered loses.", points=points
            )
        return say("The goal is {points}: whoever first has it all covered wins.", points=points)

    def taps(self, position: int, option: int) -> tuple[str, ...]:
        return (self.geometry.graph.names[first(position ^ option)],)

    def describe(self, position: int, option: int) -> Message:
        return say("choose point {name}", name=self.taps(position, option)[0])

    def explain(self, position: int, verdict: Verdict[int]) -> Iterator[Step]:
        structure = self._class(position)
        yield say(
            "The game ends when each of these blocks has a chosen point. All that matters is "
            "which blocks are untouched, and whether the number of free points is odd."
        )
        rows: list[tuple[Cell, ...]] = [
            (self._shown(block), block.bit_count()) for block in structure.blocks[:MOST_ROWS]
        ]
        rows += [("…", "…")] * (len(structure.blocks) > MOST_ROWS)
        yield Table((say("Untouched block"), say("Size")), tuple(rows))
        if (census := structure.census()) and not self.misere:
            yield say(
                "The blocks do not overlap. Even blocks: {even}. Odd blocks: {odd}. "
                "Free points: {free}.",
                even=census[0],
                odd=census[1],
                free=self._free(position).bit_count(),
            )
            if census in EXCEPTIONS:
                yield say(
                    "So few blocks make a special case, of value {value}.", value=verdict.grundy
                )
            else:
                yield say("With such blocks you win just when the number of free points is odd.")
        if verdict.all_moves_listed:
            yield self._choices(position, verdict)
        yield from advise(verdict)

    def _choices(self, position: int, verdict: Verdict[int]) -> Table:
        winning = set_of(first(move.to ^ position) for move in verdict.winning_moves)
        groups = ((winning, True), (self._free(position) ^ winning, False))
        rows = tuple((self._shown(ps), outcome_word(win_if(wins))) for ps, wins in groups if ps)
        return Table((say("Choose"), say("For you")), rows)

    def _shown(self, points: int) -> str:
        return excerpt(self.format(points))

    def in_words(self, position: int) -> None:
        return None

    def why_over(self, position: int) -> Message:
        return say("The whole goal is covered.")

    def board(self, position: int) -> Board:
        geometry, graph = self.geometry, self.geometry.graph
        if too_large_to_draw(len(graph.names)):
            return written_board(self.format(position))
        marks: dict[Mark, int] = {
            "goal": self.wanted,
            "chosen": position,
            "covered": geometry.closure(position) ^ position,
        }
        vertices = tuple(
            Vertex(
                name,
                marks=tuple(mark for mark, points in marks.items() if points >> point & 1),
                place=self._place(point),
            )
            for point, name in enumerate(graph.names)
        )
        edges = tuple(Edge(*link) for link in graph.links(graph.everything))
        return GraphBoard(
            vertices, edges, tuple(graph.names[p] for p in geometry.outline(position))
        )

    def _place(self, point: int) -> Place | None:
        if points := self.geometry.coordinates:
            (x, y), (left, low) = points[point], map(min, zip(*points, strict=True))
            span = max(max(p[0] - left, p[1] - low) for p in points) or 1
            return (x - left) / span, (y - low) / span
        if self.geometry.text.startswith("line:"):
            row, column = divmod(point, POINTS_A_ROW)
            return POINTS_A_ROW - 1 - column if row % 2 else column, -1.3 * row
        return None

    def start(self) -> int:
        return Chosen(0)

    def presets(self) -> tuple[Preset, ...]:
        """The usual game, with a triangle already covered."""
        return (Preset(say("Halfway through"), "1 3 4", "convex", pictured=True),)

    def random_start(self, rng: Random) -> int:
        return rng.choice([self.start(), *(o for o in self.options(0) if not self.is_over(o))])

    def stall(self, position: int) -> int:
        return max(self.options(position), key=lambda option: len(self._class(option).blocks))

    def move_prompt(self, position: int) -> Message:
        return say("Type the point to choose.")

    def parse_move(self, position: int, text: str) -> int:
        return Chosen(position | self.parse(text))

    def why_illegal(self, position: int, option: int) -> Message:
        return say("Choose one point that has not been chosen yet.")


def _read_points(geometry: Geometry, text: str, words: dict[str, int]) -> int:
    """A set from its points' names, or from a word that stands for one."""
    names = re.findall(r"[^\s,;()\[\]{}]+", normalised(text).lower())
    if not names:
        raise UnreadableError(say("No points were given."))
    if len(names) == 1 and names[0] in words:
        return words[names[0]]
    return set_of(map(geometry.graph.vertex, names))


def _checked(geometry: Geometry) -> Geometry:
    for word in {"all", notation.EMPTY}.intersection(geometry.graph.names):
        raise NotAllowedError(say("A point cannot be called “{name}”.", name=word))
    return geometry


def convex(*arguments: str) -> Convex:
    """`convex:KIND:POINTS[:GOAL]`. With no goal, it is all the points."""
    kind, points, goal, *_ = (*(arguments or USUAL), "all", "all")
    if kind not in KINDS or len(arguments) == 1:
        raise UnreadableError(
            say(
                "Write this game as {usage}, such as {example}.",
                usage="convex:line|tree|plane|sets:POINTS[:GOAL]",
                example="convex:line:7:2,5",
            )
        )
    if kind == "tree" and any(form.startswith(f"{points}:") for form in FORMS):
        raise UnreadableError(say("Write a tree by its edges, such as convex:tree:a-b-c,b-d."))
    geometry = _checked(KINDS[kind](points))
    return Convex(geometry, _read_points(geometry, goal, {"all": geometry.graph.everything}))


def convex_on_tree(network: Any, goal: Iterable[Hashable] | None = None) -> Convex:
    """The game on a networkx tree. With no goal, it is all the nodes."""
    if not is_network(network):
        raise no_graph()
    names, sketch = _point_names(network.nodes), Sketch()
    for name in names.values():
        sketch.add(name)
    for start, end, *_ in network.edges:
        sketch.join(names[start], names[end], both_ways=not network.is_directed())
    geometry = _checked(geometries.tree_of(sketch))
    nodes = list(names if goal is None else goal)
    for node in nodes:
        if not isinstance(node, Hashable) or node not in names:
            raise no_vertex(node)
    return Convex(geometry, _read_points(geometry, " ".join(names[node] for node in nodes), {}))


def _word_for(node: object) -> str:
    return "_".join(re.findall(r"\w+", str(node).lower()))


def _point_names(nodes: Iterable[Hashable]) -> dict[Hashable, str]:
    """Plain words, since they become part of the game's name: 1, 2, 3… if those clash."""
    names = {node: _word_for(node) for node in nodes}
    distinct = len(set(names.values())) == len(names)
    if distinct and all(re.fullmatch(WORD, name) for name in names.values()):
        return names
    return {node: str(number) for number, node in enumerate(names, 1)}
