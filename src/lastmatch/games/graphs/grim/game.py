"""Grim: delete a vertex, and with it every vertex that is left without an edge."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from random import Random

from lastmatch.core.boards.basic import Board
from lastmatch.core.boards.graph import Edge, GraphBoard, Vertex, too_large_to_draw, written_board
from lastmatch.core.budget import Budget
from lastmatch.core.errors import InputError, NotAllowedError
from lastmatch.core.presentation import Preset
from lastmatch.core.steps import Cell, Step, Table, advise
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.verdict import Claim, Outcome, Verdict
from lastmatch.games.graphs.base import GraphGame
from lastmatch.games.graphs.bit_graph import Graph, first, members, set_of
from lastmatch.games.graphs.grim.search import GrimSearch, after_deleting
from lastmatch.games.graphs.names import checked_name, find_name
from lastmatch.games.graphs.reading import notation
from lastmatch.games.graphs.reading.sketch import Sketch, check_vertex_count

MOST_ROWS = 12


@dataclass(frozen=True, eq=False)
class Remains:
    """The vertices of a graph that are still there. Two are equal if they have the same edges."""

    graph: Graph = field(repr=False)
    alive: int
    #: Shared by all that come from one graph: a search for each play convention.
    searches: dict[bool, GrimSearch] = field(default_factory=dict, repr=False)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names of the vertices."""
        return tuple(self.graph.names[vertex] for vertex in members(self.alive))

    def links(self) -> list[str]:
        """The edges, as text."""
        return notation.write_links(self.graph, self.alive)

    def near(self, vertex: int) -> int:
        """A vertex's neighbours."""
        return self.graph.out[vertex] & self.alive

    def twin(self, vertex: int) -> int | None:
        """For the later end of a lone edge, the earlier: deleting either is the same move."""
        other = first(self.near(vertex))
        lone = self.near(vertex) == 1 << other and self.near(other) == 1 << vertex
        return other if lone and other < vertex else None

    def without(self, vertex: int) -> Remains:
        """The position after deleting a vertex."""
        return Remains(
            self.graph, after_deleting(self.graph.out, self.alive, vertex), self.searches
        )

    def deleted(self, option: Remains) -> int | None:
        """The vertex that a move to this option would delete."""
        kept = set(option.names)
        gone = (v for v in members(self.alive) if self.graph.names[v] not in kept)
        return max(gone, key=lambda vertex: self.near(vertex).bit_count(), default=None)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Remains) or self.names != other.names:
            return False
        return self.graph is other.graph or self.links() == other.links()

    def __hash__(self) -> int:
        return hash(self.names)

    def __repr__(self) -> str:
        return f"<Grim {' '.join(self.links())}>"


def _blown_up(sketch: Sketch) -> Sketch:
    """The weighted form: a vertex of weight t stands for t copies that are not joined."""
    check_vertex_count(sum(sketch.weights.values()))
    copies = {name: [name] for name in sketch.names}
    for name, weight in sketch.weights.items():
        copies[name] = [name] if weight == 1 else [f"{name}_{n + 1}" for n in range(weight)]
        for copy in copies[name]:
            if copy != name and checked_name(copy) in sketch.names:
                raise NotAllowedError(
                    say(
                        "A copy of {name} cannot be called {copy}: rename it.", name=name, copy=copy
                    )
                )
    larger = Sketch()
    for start, end in sketch.arcs:
        for pair in product(copies[start], copies[end]):
            larger.join(*pair)
    return larger


@dataclass(frozen=True)
class Grim(GraphGame[Remains]):
    """The game of Adams, Dixon, Elder, Peabody, Vega and Willis (2016)."""

    def checked(self, sketch: Sketch) -> Remains:
        if sketch.token is not None:
            raise NotAllowedError(say("Grim has no token."))
        graph = sketch.graph()
        if graph.loops or not graph.undirected:
            links = graph.links(graph.everything)
            start, end, arc = next(link for link in links if link[2] or link[0] == link[1])
            raise NotAllowedError(
                say(
                    "Grim is played on edges such as a-b, with no arcs or loops such as {link}.",
                    link=f"{start}{'>' if arc else '-'}{end}",
                )
            )
        for name, near in zip(graph.names, graph.out, strict=True):
            if name in sketch.weights and not near:
                raise NotAllowedError(say("Vertex {name} has a weight, but no edge.", name=name))
        if sketch.weights:
            graph = _blown_up(sketch).graph()
        return Remains(graph, set_of(vertex for vertex, out in enumerate(graph.out) if out))

    def from_python(self, value: object) -> Remains:
        return value if isinstance(value, Remains) else super().from_python(value)

    def format(self, position: Remains) -> str:
        return " ".join(position.links()) or notation.EMPTY

    def options(self, position: Remains) -> Iterator[Remains]:
        return self._deleting(position, members(position.alive))

    def _deleting(self, position: Remains, vertices: Iterable[int]) -> Iterator[Remains]:
        return (position.without(vertex) for vertex in vertices if position.twin(vertex) is None)

    def allows(self, position: Remains, option: Remains, budget: Budget) -> bool:
        vertex = position.deleted(option)
        return vertex is not None and position.without(vertex) == option

    def _search(self, position: Remains) -> GrimSearch:
        if self.misere not in position.searches:
            graph = position.graph
            joined = set_of(vertex for vertex, out in enumerate(graph.out) if out)
            position.searches[self.misere] = GrimSearch(graph.out, joined, self.misere)
        return position.searches[self.misere]

    def theorem(self, position: Remains, budget: Budget) -> Claim | None:
        return self._search(position).theorem(position.alive, budget)

    def own_search(self, position: Remains, claim: Claim | None, budget: Budget) -> Claim:
        return self._search(position).judge(position.alive, budget)

    def winning_options(self, position: Remains, budget: Budget) -> Iterator[Remains]:
        winning = self._search(position).winning_vertices(position.alive, budget)
        return self._deleting(position, winning)

    def rules(self) -> Message:
        return say(
            "Delete a vertex, with its edges. Any vertex that is left without an edge goes too."
        )

    def taps(self, position: Remains, option: Remains) -> tuple[str, ...]:
        vertex = position.deleted(option)
        assert vertex is not None
        return (position.graph.names[vertex],)

    def describe(self, position: Remains, option: Remains) -> Message:
        return say("delete vertex {name}", name=self.taps(position, option)[0])

    def why_lost(self, position: Remains) -> Message:
        if self._search(position).mirror(position.alive):
            return say(
                "What is left is symmetric, so each move can be answered by its mirror image."
            )
        return super().why_lost(position)

    def why_over(self, position: Remains) -> Message:
        return say("The last edge is gone, so no vertex is left to delete.")

    def explain(self, position: Remains, verdict: Verdict[Remains]) -> list[Step] | None:
        search, alive = self._search(position), position.alive
        steps: list[Step] = []
        if search.game.shape_claim(alive) and (shape := search.game.shape(alive)):
            steps += shape.reasoning()
        explained = None
        if verdict.outcome is Outcome.LOSS:
            steps += self._explain_mirror(position)
        for move in verdict.winning_moves[:MOST_ROWS]:
            if mirror := self._explain_mirror(move.to):
                steps += [say("First {move}.", move=move.message), *mirror]
                explained = move
                break
        steps = steps or self._explain_sum(position)
        return [*steps, *advise(verdict, explained)] if steps else None

    def _explain_mirror(self, position: Remains) -> list[Step]:
        image = self._search(position).mirror(position.alive)
        if image is None:
            return []
        names = position.graph.names
        pairs = [f"{names[v]}↔{names[image[v]]}" for v in sorted(image) if v < image[v]]
        return [
            say(
                "The graph looks the same when these vertices swap places: {pairs}.",
                pairs=pairs[: 4 * MOST_ROWS] + ["…"] * (len(pairs) > 4 * MOST_ROWS),
            ),
            say(
                "No vertex is joined to its partner. So whoever moves second can always delete "
                "the partner of the vertex just deleted, and makes the last move."
            ),
        ]

    def _explain_sum(self, position: Remains) -> list[Step]:
        search = self._search(position)
        pieces = search.game.parts(position.alive)
        total = search.value_if_cheap(position.alive) if len(pieces) > 1 else None
        values = [search.value_if_cheap(piece) for piece in pieces[:MOST_ROWS]]
        if total is None or None in values:
            return []
        rows: list[tuple[Cell, ...]] = [
            (excerpt(" ".join(Remains(position.graph, piece).names), 24), str(value))
            for piece, value in zip(pieces, values, strict=False)
        ]
        rows += [("…", "…")] * (len(pieces) > MOST_ROWS)
        return [
            say(
                "A move touches only one piece of the graph, so each piece plays as a Nim heap "
                "of some size, its value. To win, make the XOR of the values 0."
            ),
            Table((say("Piece"), say("Value")), tuple(rows), ("XOR", total)),
        ]

    def board(self, position: Remains) -> Board:
        if too_large_to_draw(len(position.names)):
            return written_board(self.format(position))
        names = position.graph.names
        vertices = tuple(
            Vertex(names[vertex], twin=None if twin is None else names[twin])
            for vertex in members(position.alive)
            for twin in [position.twin(vertex)]
        )
        edges = tuple(Edge(*link) for link in position.graph.links(position.alive))
        return GraphBoard(vertices, edges)

    def start(self) -> Remains:
        return self.parse("a-b-c-d-e-f-a b-e c-g-d f-h a-i")

    def presets(self) -> tuple[Preset, ...]:
        """The named families."""
        return (
            Preset(say("A path"), "path:10"),
            Preset(say("A wheel"), "wheel:8"),
            Preset(say("Three parts"), "complete:1,2,3"),
            Preset(say("A grid"), "grid:3,5"),
            Preset(say("Separate pieces"), "path:3 cycle:5 star:4"),
        )

    def random_start(self, rng: Random) -> Remains:
        return self.parse(f"random:{rng.randint(7, 9)},35,{rng.randrange(10**6)} 1-2-3")

    def random_option(self, position: Remains, rng: Random) -> Remains:
        return position.without(rng.choice(list(members(position.alive))))

    def stall(self, position: Remains) -> Remains:
        return max(self.options(position), key=lambda option: option.alive.bit_count())

    def move_prompt(self, position: Remains) -> Message:
        return say("Type the vertex to delete.")

    def parse_move(self, position: Remains, text: str) -> Remains:
        try:
            return position.without(position.graph.vertex(find_name(text, position.names)))
        except InputError:
            tidied = notation.tidy(text)
            if "-" not in tidied and tidied != notation.EMPTY:
                raise
        return self.parse(text)
