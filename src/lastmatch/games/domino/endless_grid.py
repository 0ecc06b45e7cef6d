"""The Domino game on the endless grid, where who wins is undecidable in general.

A win for A on a box is a win on the grid, since B's moves outside the box act as passes. No win on
a box proves nothing, so the answer is "unknown" unless a pairing shows that B holds.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lastmatch.core.budget import Budget, as_budget
from lastmatch.core.errors import OutOfBudgetError
from lastmatch.core.text.messages import Message, say, say_n
from lastmatch.core.text.numbers import check_numbers
from lastmatch.core.verdict import Basis, Json
from lastmatch.games.domino.definition import BLANK, CellBox, Ruleset, extent
from lastmatch.games.domino.pairing import Pairing, find_pairing
from lastmatch.games.domino.search import DominoSearch

USUAL_LONGEST_LINE = 12
USUAL_LONGEST_SIDE = 5


@dataclass(frozen=True)
class GridVerdict:
    """`winner` is "a", "b" or "unknown". `held` lists the boxes on which B holds.

    A wins on `box`, within `turns` of both players: on the grid that is only an upper bound.
    """

    winner: str
    held: tuple[str, ...] = ()
    box: str | None = None
    turns: int | None = None
    pairing: Pairing | None = None
    stopped: Message | None = None

    def reasoning(self) -> Iterator[Message]:
        """The answer, and how it is known."""
        if self.winner == "b":
            yield say("B holds the whole grid for ever. This is proved.")
            yield from self.pairing.reasoning() if self.pairing else [say("A never has a turn.")]
            return
        if self.held:
            yield say("A cannot force a target on these boxes: {boxes}.", boxes=self.held)
        if self.box:
            yield say(
                "A wins on the box {box}, by a complete search. So A wins on the whole grid.",
                box=self.box,
            )
        if self.turns:
            yield turns_needed(self.turns)
        if self.stopped:
            yield self.stopped
        if not self.box:
            yield say(
                "It is not known who wins on the whole grid: a larger box may be enough for A."
            )

    def to_json(self) -> Json:
        """The answer as the command line gives it."""
        return {
            "winner": self.winner,
            "basis": {"a": Basis.SEARCH.value, "b": Basis.THEOREM.value}.get(self.winner),
            "held": list(self.held),
            "box": self.box,
            "turns": self.turns,
            "pairing": self.pairing and self.pairing.to_json(),
        }


def turns_needed(turns: int) -> Message:
    """How soon A wins on a box."""
    return say_n(
        "On this box A needs {n} turn, counting both players'.",
        "On this box A needs {n} turns, counting both players'.",
        turns,
    )


def _growing_boxes(rules: Ruleset, plane: bool, up_to: int | None) -> Iterator[CellBox]:
    """From the smallest that holds a target: lines, or boxes that gain a row or a column."""
    sizes = [extent(pattern) for pattern in rules.targets]
    plane = plane or any(size.rows > 1 for size in sizes)
    usual = USUAL_LONGEST_SIDE if plane else USUAL_LONGEST_LINE
    side = max(usual, *(max(s.rows, s.columns) for s in sizes)) if up_to is None else up_to
    last = CellBox(side if plane else 1, side)
    box = min(sizes, key=lambda size: size.size)
    while box.rows <= last.rows and box.columns <= last.columns:
        yield box
        if box == last:
            return
        taller = plane and box.rows < box.columns
        box = CellBox(box.rows + taller, box.columns + (not taller))


def solve_grid(
    targets: str,
    order: str = "ab",
    colours: int | None = None,
    *,
    plane: bool = False,
    up_to: int | None = None,
    budget: Budget | float | None = None,
) -> GridVerdict:
    """Look for a pairing, then for a win on boxes with sides of up to `up_to` cells.

    Targets of one row are played on a line, unless `plane` is set.
    """
    rules, allowance = Ruleset.read(targets, order, colours), as_budget(budget)
    boxes = list(_growing_boxes(rules, plane, up_to if up_to is None else check_numbers(up_to)[0]))
    if "a" not in rules.order:
        return GridVerdict("b")
    verdict = GridVerdict("unknown")
    try:
        if pairing := find_pairing(rules, allowance):
            return GridVerdict("b", pairing=pairing)
        for box in boxes:
            search = DominoSearch(rules, box)
            needs = search.needs(BLANK * box.size)
            if search.a_wins(needs, 0, allowance):
                verdict = replace(verdict, winner="a", box=str(box))
                return replace(verdict, turns=search.turns_to_win(needs, 0, allowance))
            verdict = replace(verdict, held=(*verdict.held, str(box)))
    except OutOfBudgetError as spent:
        return replace(verdict, stopped=spent.message)
    return verdict
