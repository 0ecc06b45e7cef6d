"""Grim on the subgraphs of one graph: by shapes and mirrors, then by tables, then by search."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from lastmatch.core.budget import Budget
from lastmatch.core.errors import OutOfBudgetError
from lastmatch.core.rules import Rules
from lastmatch.core.search import Search
from lastmatch.core.text.messages import say
from lastmatch.core.theory import Theory
from lastmatch.core.verdict import Basis, Claim, Outcome, win_if
from lastmatch.games.graphs.bit_graph import Adjacency, components, first, members, set_of
from lastmatch.games.graphs.grim.mirrors import find_mirror
from lastmatch.games.graphs.grim.solved_graphs import (
    OFFICERS,
    PathShape,
    Shape,
    path_value,
    shape_of,
)
from lastmatch.games.graphs.grim.table import MOST_VERTICES, SubgraphTable

EXTRA_STEPS = 3000  # for what is only a bonus once the outcome is known
FEWEST_STEPS = 10
MOST_VERTICES_QUICK = 20  # a table of so many takes a fraction of a second
MOST_VERTICES_FOR_MIRROR_MOVES = 400

MIRRORED = say("The second player has a mirror strategy (Adams and others, 2016).")
MIRROR_MOVE = say("One move leaves a graph with a mirror strategy (Adams and others, 2016).")


def after_deleting(adjacency: Adjacency, alive: int, vertex: int) -> int:
    """What is left once a vertex goes, with those that lose their last edge."""
    rest = alive ^ 1 << vertex
    return rest ^ set_of(v for v in members(adjacency[vertex] & rest) if not adjacency[v] & rest)


def _extra_steps(alive: int) -> int:
    """A step costs more on a larger graph, in the end as its size squared, so it gets fewer."""
    size = alive.bit_count()
    return max(FEWEST_STEPS, EXTRA_STEPS // (1 + max(size // 50, size**2 // 5000)))


@dataclass(frozen=True, eq=False)
class Subgraphs(Rules[int], Theory[int]):
    """Grim in which a position is a set of vertices, and alike moves count as one."""

    adjacency: Adjacency
    vertices: int
    _shapes: dict[int, Shape | None] = field(default_factory=dict)

    def shape(self, piece: int) -> Shape | None:
        """The shape of a connected set."""
        if piece not in self._shapes:
            self._shapes[piece] = shape_of(self.adjacency, piece)
        return self._shapes[piece]

    def alike(self, piece: int) -> list[int]:
        """A connected set's vertices, in sets whose members it is all the same to delete."""
        if shape := self.shape(piece):
            return shape.alike()
        twins: dict[int, int] = defaultdict(int)
        for vertex in members(piece):
            twins[self.adjacency[vertex] & piece] |= 1 << vertex
        return list(twins.values())

    def options(self, position: int) -> Iterator[int]:
        for piece in self.parts(position):
            for vertices in self.alike(piece):
                yield after_deleting(self.adjacency, position, first(vertices))

    def parts(self, position: int) -> list[int]:
        return [position] if position in self._shapes else components(self.adjacency, position)

    def canonical(self, position: int) -> Hashable:
        keys = [self.shape(piece) or piece for piece in self.parts(position)]
        return keys[0] if len(keys) == 1 else frozenset(Counter(keys).items())

    @cached_property
    def _tables(self) -> list[SubgraphTable]:
        """One for each small piece of the whole graph; pieces do not add up in misère play."""
        pieces = [self.vertices] if self.misere else self.parts(self.vertices)
        small = (piece for piece in pieces if piece.bit_count() <= MOST_VERTICES)
        return [SubgraphTable(self.adjacency, piece, self.misere) for piece in small]

    def table(self, vertices: int) -> SubgraphTable | None:
        """The table that covers these vertices."""
        return next((table for table in self._tables if not vertices & ~table.vertices), None)

    def shape_claim(self, position: int) -> Claim | None:
        """What is known of a position that is one piece with a shape."""
        if self.misere or len(self.parts(position)) != 1:
            return None
        shape = self.shape(position)
        return shape.claim() if shape else None

    def theorem(self, position: int, budget: Budget) -> Claim | None:
        return self.shape_claim(position)

    def own_search(self, position: int, claim: Claim | None, budget: Budget) -> Claim | None:
        table = self.table(position)
        if table is None or (claim and claim.grundy is not None):
            return claim
        if self.misere:
            return Claim(win_if(not table.loses(position, budget)))
        if len(self.parts(position)) != 1 or (claim and position.bit_count() > MOST_VERTICES_QUICK):
            return claim
        value = table.value(position, budget)
        return Claim(win_if(value != 0), value)


class GrimSearch:
    """All that has been worked out about the subgraphs of one graph."""

    def __init__(self, adjacency: Adjacency, vertices: int, misere: bool) -> None:
        self.game = Subgraphs(adjacency, vertices, misere=misere)
        self._search = Search(self.game, Budget(), theory=self.game)
        self._proved: dict[int, Claim | None] = {}
        self._claims: dict[int, Claim] = {}

    def mirror(self, alive: int) -> dict[int, int] | None:
        """A mirror that wins for the second player."""
        return find_mirror(self.game.adjacency, alive) if alive and not self.game.misere else None

    def mirror_move(self, alive: int, budget: Budget) -> int | None:
        """A vertex whose deletion leaves a mirror."""
        if not self.game.misere and alive.bit_count() <= MOST_VERTICES_FOR_MIRROR_MOVES:
            for vertex in members(alive):
                budget.check()
                if self.mirror(after_deleting(self.game.adjacency, alive, vertex)):
                    return vertex
        return None

    def value_if_cheap(self, alive: int) -> int | None:
        """The Grundy value, if it is known or near at hand."""
        if self.game.misere:
            return None
        return self._search.if_cheap(self._search.grundy, alive, _extra_steps(alive))

    def judge(self, alive: int, budget: Budget) -> Claim:
        """The outcome by theorem or else by search, and its value if that costs little more."""
        self._search.budget = budget
        if alive not in self._claims:
            claim = self.theorem(alive, budget) or self._by_search(alive)
            if claim.grundy is None and not self.game.misere:
                lost = claim.outcome is Outcome.LOSS
                value = 0 if lost else self.value_if_cheap(alive)
                claim = replace(claim, grundy=value, value_searched=not lost)
            self._claims[alive] = claim
        return self._claims[alive]

    def theorem(self, alive: int, budget: Budget) -> Claim | None:
        """What a shape or a mirror proves."""
        if alive not in self._proved:
            self._proved[alive] = self._by_theory(alive, budget)
        return self._proved[alive]

    def _by_theory(self, alive: int, budget: Budget) -> Claim | None:
        if claim := self.game.shape_claim(alive):
            return claim
        if self.mirror(alive):
            return Claim(Outcome.LOSS, source=MIRRORED)
        if all(map(self._is_easy, self.game.parts(alive))):
            return None
        found = self.mirror_move(alive, budget) is not None
        return Claim(Outcome.WIN, source=MIRROR_MOVE) if found else None

    def _is_easy(self, piece: int) -> bool:
        return piece.bit_count() <= MOST_VERTICES_QUICK or isinstance(
            self.game.shape(piece), PathShape
        )

    def _by_search(self, alive: int) -> Claim:
        pieces = self.game.parts(alive)
        source = say("Every subgraph that play can reach was covered.")
        if len(pieces) > 1 and not self.game.misere:
            source = say("The pieces of the graph were solved one by one, and their values added.")
            if all(isinstance(self.game.shape(piece), PathShape) for piece in pieces):
                source = OFFICERS
        return Claim(self._search.outcome(alive), basis=Basis.SEARCH, source=source)

    def winning_vertices(self, alive: int, budget: Budget) -> Iterator[int]:
        """Every vertex that it wins to delete, from a won position.

        Where theory gave the outcome, the moves that it leaves open get only a short search.
        OutOfBudgetError then says that the list is not complete.
        """
        claim, found = self.judge(alive, budget), 0
        if claim.source is MIRROR_MOVE and (vertex := self.mirror_move(alive, budget)) is not None:
            found = 1 << vertex
            yield vertex
        by_theory = claim.source is MIRROR_MOVE or self.game.shape_claim(alive) is not None
        steps, complete = _extra_steps(alive), True
        for piece in self.game.parts(alive):
            shape = self.game.shape(piece)
            if isinstance(shape, PathShape) and claim.grundy is not None:
                wanted = claim.grundy ^ path_value(shape.size)
                for vertices, value in zip(shape.alike(), shape.values_left(), strict=True):
                    yield from members(vertices & ~found if value == wanted else 0)
                continue
            for vertices in self.game.alike(piece):
                budget.check()
                rest = after_deleting(self.game.adjacency, alive, first(vertices))
                if by_theory:
                    outcome = self._search.if_cheap(self._search.outcome, rest, steps)
                else:
                    outcome = self._search.outcome(rest)
                if outcome is None:
                    steps, complete = FEWEST_STEPS, False
                elif outcome is Outcome.LOSS:
                    yield from members(vertices & ~found)
        if not complete:
            raise OutOfBudgetError(self._search.status())
