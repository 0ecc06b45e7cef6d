"""A board of vertices and edges. Cell `a` is the vertex a, and `weight:2` the new weight 2."""

from dataclasses import dataclass
from typing import Literal

from lastmatch.core.boards.basic import MOST_DRAWN, TextBoard
from lastmatch.core.text.messages import excerpt
from lastmatch.core.verdict import Json

MOST_WEIGHTS_OFFERED = 21
LONGEST_TEXT = 200
PLOT_STEPS = 8

Mark = Literal["token", "goal", "chosen", "covered"]
Colour = Literal["plain", "free", "red", "blue"]
Place = tuple[float, float]

_SIGNS = {"token": "@{}", "goal": "{}*", "chosen": "[{}]", "covered": "({})"}
_STROKES = {"plain": "-", "free": ".", "red": "R", "blue": "B"}


@dataclass(frozen=True)
class Vertex:
    """A vertex. Without a `place`, where y grows upwards, the renderer finds one.

    A tap on a vertex that has a `twin` counts as a tap on that one.
    """

    name: str
    weight: int | None = None
    marks: tuple[Mark, ...] = ()
    place: Place | None = None
    twin: str | None = None

    def text(self) -> str:
        """The vertex for a terminal: `@a=3` has the token, and `[a*]` is a chosen goal."""
        text = self.name if self.weight is None else f"{self.name}={self.weight}"
        for mark in self.marks:
            text = _SIGNS[mark].format(text)
        return text


@dataclass(frozen=True)
class Edge:
    """An edge between two named vertices, or with `arrow` an arc from the first to the second."""

    start: str
    end: str
    arrow: bool = False
    colour: Colour = "plain"


@dataclass(frozen=True)
class GraphBoard:
    """A graph. `region` names the corners of a shaded polygon, and `turn` the colour to move.

    Once the game is `over`, nobody is to move.
    """

    vertices: tuple[Vertex, ...]
    edges: tuple[Edge, ...] = ()
    region: tuple[str, ...] = ()
    turn: Colour | None = None
    over: bool = False

    @staticmethod
    def weight_cell(weight: int) -> str:
        """The cell to tap so that the vertex under the token keeps this weight."""
        return f"weight:{weight}"

    def to_json(self) -> Json:
        under_token = (vertex.weight or 0 for vertex in self.vertices if "token" in vertex.marks)
        return {
            "kind": "graph",
            "vertices": [
                {
                    "name": vertex.name,
                    "weight": None if vertex.weight is None else str(vertex.weight),
                    "marks": list(vertex.marks),
                    "place": vertex.place,
                    "twin": vertex.twin,
                }
                for vertex in self.vertices
            ],
            "edges": [
                {"ends": [edge.start, edge.end], "arrow": edge.arrow, "colour": edge.colour}
                for edge in self.edges
            ],
            "region": list(self.region),
            "turn": None if self.over else self.turn,
            "weights_offered": min(next(under_token, 0), MOST_WEIGHTS_OFFERED),
        }

    def lines(self) -> list[str]:
        if self.turn:
            return self._colour_table()
        if not self.edges:
            return self._scattered() or ["  ".join(vertex.text() for vertex in self.vertices)]
        width = max(len(vertex.text()) for vertex in self.vertices)
        return [
            f"{vertex.text():>{width}}: {' '.join(self._next_to(vertex.name))}"
            for vertex in self.vertices
        ]

    def _scattered(self) -> list[str]:
        """Points with places from 0 to 1, roughly where they lie; nothing if two would collide."""
        texts = {
            (round((1 - y) * PLOT_STEPS), round(x * PLOT_STEPS)): vertex.text()
            for vertex in self.vertices
            if vertex.place
            for x, y in [vertex.place]
        }
        if not texts or len(texts) < len(self.vertices):
            return []
        rows = range(min(row for row, _ in texts), PLOT_STEPS + 1)
        return [
            "".join(
                f"{texts.get((row, column), ''):^5}" for column in range(PLOT_STEPS + 1)
            ).rstrip()
            for row in rows
        ]

    def _next_to(self, name: str) -> list[str]:
        return [
            edge.end if edge.start == name else edge.start
            for edge in self.edges
            if edge.start == name or (edge.end == name and not edge.arrow)
        ]

    def _colour_table(self) -> list[str]:
        names = [vertex.name for vertex in self.vertices]
        strokes = {frozenset((e.start, e.end)): _STROKES[e.colour] for e in self.edges}
        rows = [[a, *(strokes.get(frozenset((a, b)), "") for b in names)] for a in names]
        return ["".join(cell.rjust(3) for cell in row).rstrip() for row in (["", *names], *rows)]


def too_large_to_draw(vertex_count: int) -> bool:
    """Whether a graph gets `written_board` in place of a picture."""
    return vertex_count > MOST_DRAWN


def written_board(notation: str) -> TextBoard:
    """The beginning of a position's text."""
    return TextBoard(excerpt(notation, LONGEST_TEXT))
