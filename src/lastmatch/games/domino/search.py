"""The Domino game on a box, with passes, solved exactly.

A *need* is what one placement of a target still lacks: an int with a bit for each cell and colour.
The needs of the placements that are not yet spoilt are all that matters of a board.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from lastmatch.core.budget import Budget
from lastmatch.core.text.messages import Message, say
from lastmatch.games.domino.definition import BLANK, CellBox, Ruleset
from lastmatch.games.graphs.bit_graph import members, set_of

MOST_POSITIONS_KEPT = 1_000_000

Needs = frozenset[int]


class DominoSearch:
    """Who wins on one box, and how soon. A *step* is a place in the turn order."""

    def __init__(self, rules: Ruleset, box: CellBox) -> None:
        self._order, self._colours = rules.order, rules.colours
        self._at_start = frozenset(
            set_of((row * box.columns + column) * rules.colours + k for (row, column), k in placed)
            for placed in rules.placements(box)
        )
        self._wins: dict[tuple[Needs, int], bool] = {}
        self._in_time: dict[tuple[Needs, int, int], bool] = {}

    def needs(self, cells: str) -> Needs:
        """The needs on a board, given as one sign for each cell. A need of 0 is a whole target."""
        needs = self._at_start
        for cell, sign in enumerate(cells):
            if sign != BLANK:
                needs = self._after(needs, cell * self._colours + int(sign))
        return needs

    def _after(self, needs: Needs, move: int) -> Needs:
        bit = 1 << move
        spoilt = ((1 << self._colours) - 1 << move - move % self._colours) ^ bit
        return frozenset([need & ~bit for need in needs if not need & spoilt])

    def _moves(self, needs: Needs, player: str) -> Iterator[Needs]:
        """What a player's sensible moves leave, the likeliest first. The rest are as bad as a pass.

        A only helps some placement. B colours a cell that is needed, in an idle colour if any is.
        """
        urgency: dict[int, float] = defaultdict(float)
        for need in needs:
            for move in members(need):
                urgency[move] += 4.0 ** -need.bit_count()
        scores: dict[int, float] = {}
        for base in {move - move % self._colours for move in urgency}:
            moves = range(base, base + self._colours)
            total = sum(urgency.get(move, 0.0) for move in moves)
            idle = [move for move in moves if move not in urgency]
            if player == "a":
                scores |= {move: 4 * urgency[move] - total for move in moves if move in urgency}
            else:
                scores |= {move: total - 4 * urgency.get(move, 0.0) for move in idle[:1] or moves}
        for move in sorted(scores, key=scores.__getitem__, reverse=True):
            yield self._after(needs, move)

    def _next(self, step: int) -> int:
        return (step + 1) % len(self._order)

    def a_wins(self, needs: Needs, step: int, budget: Budget) -> bool:
        """Whether A can force a target."""
        if 0 in needs or not needs:
            return bool(needs)
        if (needs, step) not in self._wins:
            budget.check(self._status)
            if len(self._wins) > MOST_POSITIONS_KEPT:
                self._wins.clear()
            self._wins[needs, step] = self._first_to_act(needs, step, budget)
        return self._wins[needs, step]

    def _first_to_act(self, needs: Needs, step: int, budget: Budget) -> bool:
        """Players pass until one has a colouring that wins for them. If none has, B has lasted."""
        for _ in self._order:
            player, step = self._order[step], self._next(step)
            for rest in self._moves(needs, player):
                if self.a_wins(rest, step, budget) == (player == "a"):
                    return player == "a"
        return False

    def turns_to_win(self, needs: Needs, step: int, budget: Budget) -> int:
        """The fewest turns, of both players, within which A wins a position that A can win."""
        return next(turns for turns in count() if self.wins_within(needs, step, turns, budget))

    def wins_within(self, needs: Needs, step: int, turns: int, budget: Budget) -> bool:
        """Whether A can force a target in that many turns."""
        order = self._order
        own_turns = sum(order[(step + later) % len(order)] == "a" for later in range(turns))
        if 0 in needs or all(need.bit_count() > own_turns for need in needs):
            return 0 in needs
        # B's turns count too: blocking one placement can help another.
        needs = frozenset([need for need in needs if need.bit_count() <= turns])
        key = (needs, step, turns)
        if key not in self._in_time:
            budget.check(self._status)
            results = (
                self.wins_within(rest, self._next(step), turns - 1, budget)
                for rest in (*self._moves(needs, order[step]), needs)
            )
            self._in_time[key] = any(results) if order[step] == "a" else all(results)
        return self._in_time[key]

    def _status(self) -> Message:
        return say("Positions solved: {count}.", count=len(self._wins) + len(self._in_time))
