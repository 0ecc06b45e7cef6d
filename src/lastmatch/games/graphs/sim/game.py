"""n-Sim: colour the edges of a complete graph, and avoid a triangle of your own colour."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import ClassVar

from lastmatch.core.boards.graph import Colour, Edge, GraphBoard, Vertex
from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.game import Game
from lastmatch.core.presentation import Preset
from lastmatch.core.rules import refuse_misere
from lastmatch.core.steps import Step
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.text.numbers import read_number
from lastmatch.core.verdict import Basis, Claim, Outcome, Verdict
from lastmatch.games.graphs.bit_graph import components, first, members
from lastmatch.games.graphs.reading.notation import EMPTY, tidy
from lastmatch.games.graphs.sim.search import (
    DRAW,
    LEAST_WITHOUT_DRAWS,
    LOSS,
    WIN,
    PlayerEdges,
    SimSearch,
)

MOST_VERTICES = 16
OUTCOMES = {WIN: Outcome.WIN, DRAW: Outcome.DRAW, LOSS: Outcome.LOSS}


@dataclass(frozen=True)
class Colouring:
    """Each player's set of edges, and whose turn it is."""

    red: int = 0
    blue: int = 0
    turn: Colour = "red"

    @property
    def hands(self) -> tuple[int, int]:
        """The edges of the player to move, and of the other."""
        return (self.red, self.blue) if self.turn == "red" else (self.blue, self.red)

    def colour_of(self, edge: int) -> Colour:
        """Who has an edge."""
        return "red" if self.red >> edge & 1 else "blue" if self.blue >> edge & 1 else "free"

    def after(self, edge: int) -> Colouring:
        """The position once the player to move has coloured this edge."""
        if self.turn == "red":
            return Colouring(self.red | 1 << edge, self.blue, "blue")
        return Colouring(self.red, self.blue | 1 << edge, "red")


def _triangle(hand: PlayerEdges) -> tuple[int, ...]:
    """The corners of one triangle, or nothing."""
    for u, v in hand.edges:
        if common := hand.near[u] & hand.near[v]:
            return (u, v, first(common))
    return ()


@dataclass(frozen=True)
class Sim(Game[Colouring]):
    """Sim on n vertices. A full board with no triangle is a draw."""

    n: int = 6

    impartial: ClassVar[bool] = False
    sides: ClassVar[tuple[str, ...]] = ("red", "blue")

    def __post_init__(self) -> None:
        refuse_misere(self.misere)
        if not 3 <= self.n <= MOST_VERTICES:
            raise NotAllowedError(say("Sim takes from 3 to {most} vertices.", most=MOST_VERTICES))

    @cached_property
    def _search(self) -> SimSearch:
        return SimSearch(self.n)

    @property
    def name(self) -> str:
        return f"sim:{self.n}"

    def _hands(self, position: Colouring) -> tuple[PlayerEdges, PlayerEdges]:
        mine, theirs = position.hands
        return self._search.hand(mine, mine | theirs), self._search.hand(theirs, mine | theirs)

    def _ends(self, edge: int) -> tuple[str, str]:
        u, v = self._search.pairs[edge]
        return str(u + 1), str(v + 1)

    def _read_edge(self, word: str) -> int:
        ends = re.fullmatch(r"(\d+)[- ,;](\d+)", word)
        if ends is None:
            raise UnreadableError(
                say("“{text}” is not an edge. Write one as 1-2.", text=excerpt(word))
            )
        u, v = sorted(read_number(end) - 1 for end in ends.groups())
        if not 0 <= u < v < self.n:
            raise NotAllowedError(
                say("An edge joins two different vertices from 1 to {most}.", most=self.n)
            )
        return self._search.pairs.index((u, v))

    def _drawn_k5s(self, count: int) -> Colouring:
        """On each five vertices in turn, a red pentagon and a blue pentagram."""
        if 5 * count > self.n:
            raise NotAllowedError(say("Each drawn K5 needs five vertices of its own."))
        red, blue = (
            sum(
                self._search.edge(base + corner, base + (corner + step) % 5)
                for base in range(0, 5 * count, 5)
                for corner in range(5)
            )
            for step in (1, 2)
        )
        return Colouring(red, blue)

    def _read_words(self, text: str) -> tuple[dict[str, int], str | None]:
        """Each colour's edges, and whose turn it is if the text says so."""
        edges, colour, turns = {"red": 0, "blue": 0}, None, set()
        words = re.findall(r"k5:\d+|[^ ,;:]+:?", tidy(text)) or [""]
        # In `red EDGES blue EDGES @SIDE` a colour with no edge is an empty list, and not a turn.
        both_listed = all(words.count(side) == 1 for side in self.sides) and words[-1][:1] == "@"
        for word, following in pairwise([*words, ""]):
            if word.rstrip(":") in self.sides:
                colour = word.rstrip(":")
                if colour == word and not (both_listed or following[:1].isdecimal()):
                    raise UnreadableError(
                        say(
                            "“{colour}” is followed by no edge. To say whose turn it is, "
                            "write @{colour}.",
                            colour=colour,
                        )
                    )
            elif word in ("@red", "@blue"):
                turns.add(word[1:])
            elif word.startswith("k5:"):
                drawn = self._drawn_k5s(read_number(word[3:]))
                edges["red"] = self._adding(edges["red"], drawn.red)
                edges["blue"] = self._adding(edges["blue"], drawn.blue)
            elif colour:
                edges[colour] = self._adding(edges[colour], 1 << self._read_edge(word))
            elif word != EMPTY or sum(other[0] != "@" for other in words) > 1:
                raise UnreadableError(
                    say(
                        "“{text}” has no place here. List each colour's edges after its name, "
                        "such as red 1-2 3-4 blue 1-3.",
                        text=excerpt(word),
                    )
                )
        if len(turns) > 1:
            raise NotAllowedError(say("Only one player can be the one to move."))
        return edges, next(iter(turns), None)

    def _adding(self, edges: int, more: int) -> int:
        if edges & more:
            edge = "-".join(self._ends(first(edges & more)))
            raise NotAllowedError(say("Edge {edge} is already coloured.", edge=edge))
        return edges | more

    def parse(self, text: str) -> Colouring:
        edges, turn = self._read_words(text)
        red, blue = edges["red"], edges["blue"]
        self._adding(red, blue)
        if all(map(_triangle, self._hands(Colouring(red, blue)))):
            raise NotAllowedError(
                say("The game ends at the first triangle, so only one player can have one.")
            )
        by_count = "red" if red.bit_count() <= blue.bit_count() else "blue"
        return self.with_turn(Colouring(red, blue), turn or by_count)

    def format(self, position: Colouring) -> str:
        words = []
        for colour, edges in zip(self.sides, (position.red, position.blue), strict=True):
            words += [colour] * bool(edges) + ["-".join(self._ends(e)) for e in members(edges)]
        return " ".join([*(words or [EMPTY]), f"@{position.turn}"])

    def with_turn(self, position: Colouring, side: str) -> Colouring:
        return replace(position, turn="red" if side == "red" else "blue")

    def options(self, position: Colouring) -> Iterator[Colouring]:
        if not any(map(_triangle, self._hands(position))):
            everything = (1 << len(self._search.pairs)) - 1
            yield from map(position.after, members(everything & ~position.red & ~position.blue))

    def ending(self, position: Colouring) -> Outcome:
        me, other = self._hands(position)
        return Outcome.WIN if _triangle(other) else Outcome.LOSS if _triangle(me) else Outcome.DRAW

    def canonical(self, position: Colouring) -> Hashable:
        return self._search.key(*self._hands(position))

    def _is_stolen(self, position: Colouring) -> bool:
        """Whether the coloured edges are drawn K5s that cover all vertices, or all but one."""
        me, other = self._hands(position)
        if self.n < LEAST_WITHOUT_DRAWS or not len(me.edges) == len(other.edges) >= self.n - 1:
            return False
        coloured = [a | b for a, b in zip(me.near, other.near, strict=True)]
        sizes = [piece.bit_count() for piece in components(coloured, (1 << self.n) - 1)]
        return len(me.edges) == 5 * sizes.count(5) and set(sizes) <= {1, 5}

    def theorem(self, position: Colouring, budget: Budget) -> Claim | None:
        if not self._is_stolen(position) or self.is_over(position):
            return None
        return Claim(
            Outcome.LOSS,
            source=say(
                "The proof, in the manual, is our own reconstruction of a strategy-stealing "
                "argument of Malekshahian (2020)."
            ),
        )

    def own_search(self, position: Colouring, claim: Claim | None, budget: Budget) -> Claim:
        if self.is_over(position):
            return Claim(self.ending(position), length=0, basis=Basis.SEARCH)
        return claim or Claim(
            OUTCOMES[self._search.result(*position.hands, budget)],
            basis=Basis.SEARCH,
            source=say("Positions that differ only in the names of the vertices count as one."),
        )

    def rules(self) -> Message:
        return say(
            "Red and Blue take turns to colour one of the lines between {count} points.",
            count=self.n,
        )

    def goal(self) -> Message:
        if self.n < LEAST_WITHOUT_DRAWS:
            return say(
                "Whoever closes a triangle of their own colour loses; with none it is a draw."
            )
        return say("Whoever closes a triangle of their own colour loses.")

    def taps(self, position: Colouring, option: Colouring) -> tuple[str, ...]:
        return self._ends(first(option.hands[1] & ~position.hands[0]))

    def describe(self, position: Colouring, option: Colouring) -> Message:
        edge = "-".join(self.taps(position, option))
        if position.turn == "red":
            return say("colour {edge} red", edge=edge)
        return say("colour {edge} blue", edge=edge)

    def why_lost(self, position: Colouring) -> Message:
        return say("Whatever they colour, they can be made to run out of safe lines first.")

    def in_words(self, position: Colouring) -> None:
        return None

    def why_over(self, position: Colouring) -> Message:
        corners = self._triangle_corners(position)
        if not corners:
            return say("Every line is coloured, and nobody has closed a triangle.")
        if _triangle(self._search.hand(position.red, position.red | position.blue)):
            return say("Red has closed the triangle {corners}.", corners=corners)
        return say("Blue has closed the triangle {corners}.", corners=corners)

    def _triangle_corners(self, position: Colouring) -> tuple[str, ...]:
        triangle = max(map(_triangle, self._hands(position)))
        return tuple(str(corner + 1) for corner in sorted(triangle))

    def explain(self, position: Colouring, verdict: Verdict[Colouring]) -> list[Step] | None:
        if not self._is_stolen(position):
            return None
        me, other = self._hands(position)
        x, y = next(
            (x, y)
            for pair in map(self._search.pairs.__getitem__, members(me.safe))
            for x, y in (pair, pair[::-1])
            if other.near[y]
        )
        z = first(other.near[y])
        return [
            say(
                "The coloured lines form drawn K5s: five points with a ring of each colour. "
                "Renaming the points swaps the colours, so the two players stand alike."
            ),
            say(
                "Suppose that {opening} won for you. The other player replies {reply}. As {held} "
                "is already theirs, they could never have taken {opening} safely.",
                opening=f"{x + 1}-{y + 1}",
                reply=f"{x + 1}-{z + 1}",
                held=f"{y + 1}-{z + 1}",
            ),
            say(
                "So they can ignore your move, and steal your winning plan as if they had opened. "
                "You cannot both win, and every free line can be answered in this way."
            ),
            say(
                "There are no draws on six points or more, so you lose. The argument shows that "
                "a winning reply exists; only a search shows which it is."
            ),
        ]

    def board(self, position: Colouring) -> GraphBoard:
        angles = [2 * math.pi * vertex / self.n for vertex in range(self.n)]
        vertices = tuple(
            Vertex(str(number), place=(math.sin(angle), math.cos(angle)))
            for number, angle in enumerate(angles, 1)
        )
        edges = tuple(
            Edge(*self._ends(edge), colour=position.colour_of(edge))
            for edge in range(len(self._search.pairs))
        )
        corners = self._triangle_corners(position)
        return GraphBoard(vertices, edges, corners, position.turn, self.is_over(position))

    def start(self) -> Colouring:
        return Colouring()

    def presets(self) -> tuple[Preset, ...]:
        """The drawn-K5 positions: two that strategy stealing settles, and one that it does not."""
        return (
            Preset(say("A drawn K5 and one point"), "k5:1", "sim:6", pictured=True),
            Preset(say("A drawn K5 and two points"), "k5:1", "sim:7"),
            Preset(say("Two drawn K5s"), "k5:2", "sim:10"),
        )

    def random_start(self, rng: Random) -> Colouring:
        position = self.start()
        for _ in range(rng.randrange(self.n - 1)):
            position = self.random_option(position, rng)
        return position

    def random_option(self, position: Colouring, rng: Random) -> Colouring:
        safe = list(members(self._hands(position)[0].safe))
        return position.after(rng.choice(safe)) if safe else next(self.options(position))

    def stall(self, position: Colouring) -> Colouring:
        safe = self._search.promising(*self._hands(position))
        return position.after(safe[0]) if safe else next(self.options(position))

    def move_prompt(self, position: Colouring) -> Message:
        return say("Type the line to colour, such as 1-2.")

    def parse_move(self, position: Colouring, text: str) -> Colouring:
        if any(side in text.lower() for side in self.sides):
            return self.parse(text)
        edge = self._read_edge(re.sub(r"[,;] ", " ", tidy(text)))
        self._adding(position.red | position.blue, 1 << edge)
        return position.after(edge)


def sim(n: str = "6") -> Sim:
    """`sim:N`."""
    return Sim(read_number(n))
