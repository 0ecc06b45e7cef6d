"""The search for n-Sim. A set of edges is an int, with one bit for each pair of vertices.

An edge is *safe* for a player while it is free and closes no triangle of theirs.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import combinations
from random import Random

from lastmatch.core.budget import Budget
from lastmatch.core.text.messages import Message, say
from lastmatch.games.graphs.bit_graph import members

LEAST_WITHOUT_DRAWS = 6  # the Ramsey number R(3, 3)
MOST_POSITIONS_KEPT = 3_000_000
WIN, DRAW, LOSS = 1, 0, -1

Pair = tuple[int, int]


@dataclass(frozen=True, slots=True)
class PlayerEdges:
    """One player's edges, each vertex's neighbours along them, and the player's safe edges."""

    edges: tuple[Pair, ...]
    near: tuple[int, ...]
    safe: int


class SimSearch:
    """Solves positions on n vertices, and remembers them up to relabelling."""

    def __init__(self, n: int) -> None:
        self.n = n
        self.pairs = list(combinations(range(n), 2))
        self._bit = [[0] * n for _ in range(n)]
        for index, (u, v) in enumerate(self.pairs):
            self._bit[u][v] = self._bit[v][u] = 1 << index
        self._spokes = [_Spokes(row) for row in self._bit]
        # Arbitrary numbers, one for each colour and pair of degrees, that tell vertices apart.
        rng = Random(0)
        self._salt = [[rng.getrandbits(24) for _ in range(n * n)] for _ in range(2)]
        self._known: dict[int, int] = {}

    def edge(self, u: int, v: int) -> int:
        """The set that holds one edge."""
        return self._bit[u][v]

    def hand(self, edges: int, taken: int) -> PlayerEdges:
        """The hand of a player who has these edges, of all those that are taken."""
        hand = PlayerEdges((), (0,) * self.n, (1 << len(self.pairs)) - 1 & ~taken)
        for edge in members(edges):
            hand = self._with(hand, edge)
        return hand

    def result(self, mine: int, theirs: int, budget: Budget) -> int:
        """WIN, DRAW or LOSS for the player to move, in a position that has no triangle."""
        if len(self._known) > MOST_POSITIONS_KEPT:
            self._known.clear()
        taken = mine | theirs
        return self._result(self.hand(mine, taken), self.hand(theirs, taken), budget)

    def _result(self, me: PlayerEdges, other: PlayerEdges, budget: Budget) -> int:
        if not me.safe:
            return DRAW if len(me.edges) + len(other.edges) == len(self.pairs) else LOSS
        if self.n >= LEAST_WITHOUT_DRAWS:
            # With no draws, whoever runs out of safe edges first loses.
            if self._has_reserve(me, other, other.safe.bit_count() + 1):
                return WIN
            if self._has_reserve(other, me, me.safe.bit_count()):
                return LOSS
        key = self.key(me, other)
        if key in self._known:
            return self._known[key]
        budget.check(self._status)
        best = LOSS
        for edge in self.promising(me, other):
            rest = PlayerEdges(other.edges, other.near, other.safe & ~(1 << edge))
            best = max(best, -self._result(rest, self._with(me, edge), budget))
            if best == WIN:
                break
        self._known[key] = best
        return best

    def _with(self, hand: PlayerEdges, edge: int) -> PlayerEdges:
        u, v = pair = self.pairs[edge]
        near = list(hand.near)
        spoiled = self._spokes[u][near[v]] | self._spokes[v][near[u]] | 1 << edge
        near[u] |= 1 << v
        near[v] |= 1 << u
        return PlayerEdges((*hand.edges, pair), tuple(near), hand.safe & ~spoiled)

    def _has_reserve(self, me: PlayerEdges, other: PlayerEdges, moves: int) -> bool:
        """Whether that many safe moves are found among edges that the other cannot take."""
        private = me.safe & ~other.safe
        while private.bit_count() >= moves > 0:
            me = self._with(me, private.bit_length() - 1)
            private &= me.safe
            moves -= 1
        return moves <= 0

    def promising(self, me: PlayerEdges, other: PlayerEdges) -> list[int]:
        """My safe edges. First come those that spoil few others, and that the other could use."""
        pairs, spokes, near, safe, wanted = self.pairs, self._spokes, me.near, me.safe, other.safe

        def cost(edge: int) -> int:
            u, v = pairs[edge]
            spoiled = (spokes[u][near[v]] | spokes[v][near[u]]) & safe
            return (
                2 * spoiled.bit_count() - (spoiled & wanted).bit_count() - 3 * (wanted >> edge & 1)
            )

        return sorted(members(safe), key=cost)

    def key(self, me: PlayerEdges, other: PlayerEdges) -> int:
        """The position with its vertices sorted by their degrees and their neighbours'.

        Equal keys are always the same position relabelled. Ties may give one position a few keys.
        """
        n, bit = self.n, self._bit
        kinds = [
            a.bit_count() * n + b.bit_count() for a, b in zip(me.near, other.near, strict=True)
        ]
        ranks = [kind << 32 for kind in kinds]
        for hand, salt in zip((me, other), self._salt, strict=True):
            for u, v in hand.edges:
                ranks[u] += salt[kinds[v]]
                ranks[v] += salt[kinds[u]]
        labels = [0] * n
        for label, vertex in enumerate(sorted(range(n), key=ranks.__getitem__)):
            labels[vertex] = label
        key = 0
        for hand in (me, other):
            key <<= len(self.pairs)
            for u, v in hand.edges:
                key |= bit[labels[u]][labels[v]]
        return key

    def _status(self) -> Message:
        return say("Positions solved: {count}.", count=len(self._known))


@dataclass
class _Spokes(dict[int, int]):
    """For a set of vertices, the edges that join them to one fixed vertex."""

    bits: list[int] = field(default_factory=list)

    def __missing__(self, vertices: int) -> int:
        self[vertices] = sum(self.bits[vertex] for vertex in members(vertices))
        return self[vertices]
