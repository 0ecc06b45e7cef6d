"""VertexNim: lower the weight under the token, then move the token to a neighbour."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from math import prod
from random import Random
from string import ascii_lowercase

from lastmatch.core.boards.basic import Board
from lastmatch.core.boards.graph import Edge, GraphBoard, Vertex, too_large_to_draw, written_board
from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.presentation import Preset
from lastmatch.core.steps import Cell, Step, Table, advise, outcome_word
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.text.numbers import check_numbers, read_number
from lastmatch.core.theory import too_many_to_list
from lastmatch.core.verdict import Claim, Verdict, win_if
from lastmatch.games.graphs.base import GraphGame
from lastmatch.games.graphs.bit_graph import Graph, first, members, reach
from lastmatch.games.graphs.names import find_name, normalised, written
from lastmatch.games.graphs.reading import notation
from lastmatch.games.graphs.reading.sketch import Sketch
from lastmatch.games.graphs.reading.structures import is_network, read_value
from lastmatch.games.graphs.vertexnim.theory import VertexMarks, marking

MOST_MARKS_SHOWN = 12
MOST_WEIGHTS_LISTED = 10_000  # of a longer range of winning weights, only the least is listed
MOST_WEIGHT_VALUED = 16
MOST_POSITIONS_VALUED = 1500


@dataclass(frozen=True)
class TokenGraph:
    """A weighted graph, and the vertex under the token (0 once the graph is empty)."""

    graph: Graph
    weights: tuple[int, ...]
    token: int

    def lowered(self, weight: int) -> list[TokenGraph]:
        """The options that leave this weight under the token: one for each place it can go."""
        graph, token = self.graph, self.token
        before, after = self.weights[:token], self.weights[token + 1 :]
        if weight:
            weights = (*before, weight, *after)
            return [TokenGraph(graph, weights, end) for end in members(graph.out[token])]
        rest, weights = _bypass(graph, token), before + after
        ends = list(members(_without(graph.out[token], token))) or [0]
        return [TokenGraph(rest, weights, end) for end in ends]

    def options(self) -> Iterator[TokenGraph]:
        """Every option, from the lowest weight up."""
        for weight in range(self.choices):
            yield from self.lowered(weight)

    @property
    def choices(self) -> int:
        """How many weights can be left. A token with nowhere to go must empty its vertex."""
        if not self.weights:
            return 0
        return self.weights[self.token] if self.graph.out[self.token] else 1

    @property
    def here(self) -> str:
        """The name of the vertex under the token."""
        return self.graph.names[self.token]

    def weight_of(self, name: str) -> int:
        """A vertex's weight, which is 0 once it is gone."""
        return self.weights[self.graph.names.index(name)] if name in self.graph.names else 0


def _without(vertices: int, gone: int) -> int:
    """A set after one vertex is dropped, and the later ones are renumbered."""
    return vertices & (1 << gone) - 1 | vertices >> gone + 1 << gone


def _bypass(graph: Graph, gone: int) -> Graph:
    """The graph without a vertex, each of whose predecessors is joined to each successor."""

    def mended(adjacency: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(
            _without(near | adjacency[gone] if near >> gone & 1 else near, gone)
            for near in adjacency[:gone] + adjacency[gone + 1 :]
        )

    names = graph.names[:gone] + graph.names[gone + 1 :]
    return Graph(names, mended(graph.out), mended(graph.into))


def _checked(sketch: Sketch) -> TokenGraph:
    graph = sketch.graph()
    if not graph.names and sketch.token is None:
        return TokenGraph(graph, (), 0)
    for name in graph.names:
        if not sketch.weights.get(name):
            raise NotAllowedError(
                say(
                    "Vertex {name} needs a weight of 1 or more, such as {name}=2.",
                    name=written(name),
                )
            )
    if sketch.token is None:
        raise NotAllowedError(
            say("Say where the token is, such as @{name}.", name=written(graph.names[0]))
        )
    if sketch.token not in graph.names:
        raise NotAllowedError(
            say("The token is on {name}, which is not a vertex.", name=excerpt(sketch.token))
        )
    for adjacency, order in ((graph.out, 1), (graph.into, -1)):
        if cut_off := graph.everything & ~reach(adjacency, 0, graph.everything):
            start, end = (graph.names[0], graph.names[first(cut_off)])[::order]
            raise NotAllowedError(
                say(
                    "The graph must be connected, but no way leads from {start} to {end}.",
                    start=start,
                    end=end,
                )
            )
    weights = tuple(sketch.weights[name] for name in graph.names)
    return TokenGraph(graph, weights, graph.vertex(sketch.token))


@dataclass(frozen=True)
class VertexNim(GraphGame[TokenGraph]):
    """The game of Duchêne and Renault (2014), on a graph with edges, arcs and loops."""

    def checked(self, sketch: Sketch) -> TokenGraph:
        for name, weight in sketch.weight_attributes.items():
            sketch.weigh(name, check_numbers([weight])[0])
        if sketch.token_attribute is not None:
            sketch.put_token(sketch.name_of(sketch.token_attribute))
        return _checked(sketch)

    def from_python(self, value: object) -> TokenGraph:
        """A networkx graph comes as `(graph, token)`, or with `graph.graph["token"]`."""
        if isinstance(value, tuple) and len(value) == 2 and is_network(value[0]):
            return self.checked(replace(read_value(value[0]), token_attribute=value[1]))
        return value if isinstance(value, TokenGraph) else super().from_python(value)

    def format(self, position: TokenGraph) -> str:
        graph = position.graph
        if not graph.names:
            return notation.EMPTY
        weights = map("{}={}".format, map(written, graph.names), position.weights)
        links = notation.write_links(graph, graph.everything)
        return " ".join([*weights, *links, f"@{written(position.here)}"])

    def options(self, position: TokenGraph) -> Iterator[TokenGraph]:
        return position.options()

    def is_over(self, position: TokenGraph) -> bool:
        return not position.weights

    def allows(self, position: TokenGraph, option: TokenGraph, budget: Budget) -> bool:
        if self.is_over(position):
            return False
        weight = option.weight_of(position.here)
        return weight < position.choices and option in position.lowered(weight)

    def _marking(self, position: TokenGraph) -> VertexMarks | None:
        return marking(position.graph, position.weights, position.token, self.misere)

    def theorem(self, position: TokenGraph, budget: Budget) -> Claim | None:
        marks = self._marking(position)
        if marks is None:
            return None
        wins = not marks.loses(position.token)
        return Claim(win_if(wins), None if wins or self.misere else 0, source=marks.source())

    def is_small(self, position: TokenGraph) -> bool:
        weights = position.weights
        if sum(weights) > MOST_WEIGHT_VALUED:
            return False
        return len(weights) * prod(weight + 1 for weight in weights) <= MOST_POSITIONS_VALUED

    def winning_options(self, position: TokenGraph, budget: Budget) -> Iterable[TokenGraph] | None:
        marks = self._marking(position)
        if marks is None or not marks.covers_options():
            return None
        return self._winning_options(position, marks.threshold(position.token))

    def _winning_options(self, position: TokenGraph, threshold: int) -> Iterator[TokenGraph]:
        """Weights that play alike lie in at most five ranges, so one of each is judged."""
        bounds = {min(n, position.choices) for n in (0, 1, 2, threshold, threshold + 1)}
        complete = True
        for low, high in pairwise(sorted({*bounds, position.choices})):
            sample = position.lowered(low)
            marks = self._marking(sample[0])
            assert marks is not None
            ends = {option.token for option in sample if marks.loses(option.token)}
            if ends and high - low > MOST_WEIGHTS_LISTED:
                high, complete = low + 1, False
            for weight in range(low, high) if ends else ():
                yield from (option for option in position.lowered(weight) if option.token in ends)
        if not complete:
            raise too_many_to_list()

    def rules(self) -> Message:
        return say(
            "Lower the weight under the token, then move the token to a neighbour. A vertex that "
            "reaches 0 disappears, and every way through it becomes a direct link."
        )

    def goal(self) -> Message:
        if self.misere:
            return say("Whoever empties the last vertex loses.")
        return say("Whoever empties the last vertex wins.")

    def describe(self, position: TokenGraph, option: TokenGraph) -> Message:
        name, weight = position.here, option.weight_of(position.here)
        if self.is_over(option):
            return say("empty {name}", name=name)
        if not weight:
            return say("empty {name} and go to {end}", name=name, end=option.here)
        if option.here == name:
            return say("lower {name} to {weight} and stay", name=name, weight=weight)
        return say(
            "lower {name} to {weight} and go to {end}", name=name, weight=weight, end=option.here
        )

    def why_lost(self, position: TokenGraph) -> Message:
        marks = self._marking(position)
        if marks is None:
            return super().why_lost(position)
        return say(
            "The token is then on {name}, a losing vertex ({reason}).",
            name=position.here,
            reason=marks.reason(position.token),
        )

    def why_over(self, position: TokenGraph) -> Message:
        return say("The last vertex has been emptied.")

    def explain(self, position: TokenGraph, verdict: Verdict[TokenGraph]) -> list[Step] | None:
        marks = self._marking(position)
        if marks is None:
            return None
        marked = marks.marked(position.token)
        rows: list[tuple[Cell, ...]] = [
            (
                say("{name} (the token)", name=position.here)
                if vertex == position.token
                else position.graph.names[vertex],
                position.weights[vertex],
                outcome_word(win_if(not marks.loses(vertex))),
                marks.reason(vertex),
            )
            for vertex in sorted(marked[:MOST_MARKS_SHOWN], key=position.weights.__getitem__)
        ]
        rows += [("…",) * 4] * (len(marked) > MOST_MARKS_SHOWN)
        return [
            say("Mark each vertex with the result for a player who has the token there."),
            *marks.rule(),
            Table((say("Vertex"), say("Weight"), say("Mark"), say("Why")), tuple(rows)),
            *advise(verdict),
        ]

    def board(self, position: TokenGraph) -> Board:
        graph = position.graph
        if too_large_to_draw(len(graph.names)):
            return written_board(f"@{position.here} {self.format(position)}")
        vertices = tuple(
            Vertex(name, weight, ("token",) if name == position.here else ())
            for name, weight in zip(graph.names, position.weights, strict=True)
        )
        return GraphBoard(vertices, tuple(Edge(*link) for link in graph.links(graph.everything)))

    def taps(self, position: TokenGraph, option: TokenGraph) -> tuple[str, ...]:
        weight = GraphBoard.weight_cell(option.weight_of(position.here))
        return (weight,) if self.is_over(option) else (weight, option.here)

    def start(self) -> TokenGraph:
        return self.parse("a=4 b=3 c=2 d=3 e=2 a-b-c-d-e-a b-d @a")

    def presets(self) -> tuple[Preset, ...]:
        """One position of each family, and one that only search can answer."""
        return (
            Preset(say("A path"), "a=2 b=3 c=4 d=4 a-b-c-d @b"),
            Preset(say("A directed cycle"), "a=3 b=2 c=2 d=2 a>b>c>d>a @a"),
            Preset(say("Arcs and loops"), "a=1 b=1 c=3 d=1 a>b>c>d>a b>d a-a b-b c-c d-d @c"),
            Preset(say("No theorem known"), "a=3 b=2 c=3 d=2 a>b>c>d>a a>c @a"),
        )

    def random_start(self, rng: Random) -> TokenGraph:
        names = ascii_lowercase[: rng.randint(4, 5)]
        links = [f"{a}{rng.choice('-->')}{b}" for a, b in pairwise(names + "a")]
        chord = "-".join(rng.choices(names, k=2))
        weights = [f"{name}={rng.randint(1, 4)}" for name in names]
        return self.parse(" ".join([*weights, *links, chord, "@a"]))

    def random_option(self, position: TokenGraph, rng: Random) -> TokenGraph:
        return rng.choice(position.lowered(rng.randrange(position.choices)))

    def stall(self, position: TokenGraph) -> TokenGraph:
        options = position.lowered(position.choices - 1)
        return max(options, key=lambda option: option.choices)

    def move_prompt(self, position: TokenGraph) -> Message:
        return say("Type the new weight and the vertex to go to, such as 2 b.")

    def parse_move(self, position: TokenGraph, text: str) -> TokenGraph:
        typed = re.fullmatch(r"(\d+)(?:[\s,;@>]+(.+))?", normalised(text).strip())
        if typed is None or self.is_over(position):
            if "=" in text or notation.tidy(text) == notation.EMPTY:
                return self.parse(text)
            raise NotAllowedError(self.move_prompt(position))
        weight, end = read_number(typed[1]), typed[2] and find_name(typed[2], position.graph.names)
        if weight >= position.choices:
            raise NotAllowedError(
                say("The new weight can be at most {most}.", most=position.choices - 1)
            )
        options = position.lowered(weight)
        for option in options:
            if self.is_over(option) or option.here == end or (not end and len(options) == 1):
                return option
        ends = [option.here for option in options[:MOST_MARKS_SHOWN]]
        raise NotAllowedError(say("The token can go to: {names}.", names=ends))
