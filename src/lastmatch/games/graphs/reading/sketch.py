"""A graph as it was given, within the limits, before a game has checked it."""

from dataclasses import dataclass, field

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.text.messages import excerpt, say
from lastmatch.games.graphs.bit_graph import Arc, Graph
from lastmatch.games.graphs.names import no_vertex, node_text

MOST_VERTICES = 5_000
MOST_EDGES = 100_000


@dataclass
class Sketch:
    """Vertices and arcs, and perhaps weights and a token."""

    names: set[str] = field(default_factory=set)
    arcs: set[Arc] = field(default_factory=set)
    weights: dict[str, int] = field(default_factory=dict)
    token: str | None = None
    numbered: int = 0  # vertices that named graphs have brought
    #: For a graph given as data, the name that each node's text has become.
    nodes: dict[str, str] = field(default_factory=dict)
    #: Attributes of such a graph. They may be meant for another program, so a game opts in.
    weight_attributes: dict[str, object] = field(default_factory=dict)
    token_attribute: object = None

    def graph(self) -> Graph:
        """The vertices and arcs."""
        return Graph.of(self.names, self.arcs)

    def add(self, name: str) -> None:
        """Add a vertex."""
        self.names.add(name)
        check_vertex_count(len(self.names))

    def join(self, start: str, end: str, both_ways: bool = True) -> None:
        """Add an edge or an arc, with its ends."""
        self.add(start)
        self.add(end)
        self.arcs.add((start, end))
        if both_ways:
            self.arcs.add((end, start))
        check_edge_count((len(self.arcs) + 1) // 2)

    def weigh(self, name: str, weight: int) -> None:
        """Give a vertex its one weight."""
        if self.weights.setdefault(name, weight) != weight:
            raise NotAllowedError(say("Vertex {name} is given two weights.", name=name))

    def put_token(self, name: str) -> None:
        """Put the one token on a vertex."""
        if self.token not in (None, name):
            raise NotAllowedError(say("There is only one token."))
        self.token = name

    def name_of(self, node: object) -> str:
        """The name of a node of the data that this was read from."""
        if node_text(node) not in self.nodes:
            raise no_vertex(node)
        return self.nodes[node_text(node)]


def check_vertex_count(count: int) -> None:
    """Refuse a graph past the limit."""
    if count > MOST_VERTICES:
        raise NotAllowedError(say("A graph can have at most {most} vertices.", most=MOST_VERTICES))


def check_edge_count(count: int) -> None:
    """Refuse a graph past the limit."""
    if count > MOST_EDGES:
        raise NotAllowedError(say("A graph can have at most {most} edges.", most=MOST_EDGES))


def no_graph() -> UnreadableError:
    """The error for input with nothing of a graph in it."""
    return UnreadableError(say("No graph was given. Write its edges, such as a-b b-c."))


def not_a_pair(text: object) -> UnreadableError:
    """The error for an edge with too few or too many parts."""
    return UnreadableError(
        say(
            "“{text}” is not an edge. An edge is two names, with no weight or other column.",
            text=excerpt(text),
        )
    )
