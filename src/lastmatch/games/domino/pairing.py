"""Pairing strategies, which prove that B holds the whole grid in the Domino game."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from lastmatch.core.budget import Budget
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Json
from lastmatch.games.domino.definition import Cell, Pattern, Ruleset, shifted

FURTHEST_PARTNER = 4
MOST_COLOURS_TRIED = 3  # with more, B's reply is always the same colour


@dataclass(frozen=True)
class Pairing:
    """Each row is cut into runs of `gap` cells, and every other run is paired with the next.

    The cuts move `shift` cells left from one row to the next. With `upright`, read columns for
    rows. When A gives the first cell of a pair colour k, B gives the second `forward[k]`; when A
    takes the second, B gives the first `backward[k]`.
    """

    gap: int
    shift: int
    upright: bool
    forward: tuple[int, ...]
    backward: tuple[int, ...]

    def reasoning(self) -> Iterator[Message]:
        """The strategy in words."""
        if self.upright:
            yield say("B pairs the cells of each column, at a distance of {gap}.", gap=self.gap)
        else:
            yield say("B pairs the cells of each row, at a distance of {gap}.", gap=self.gap)
        if self.shift:
            yield say("The pairs are staggered by {shift}, like bricks.", shift=self.shift)
        yield say(
            "Whenever A colours a cell, B colours its partner, so that the pair reads as one of: "
            "{pairs}. Wherever a target is laid, it needs some pair to read otherwise.",
            pairs=[f"{a}{b}" for a, b in sorted(_readings(self.forward, self.backward))],
        )

    def to_json(self) -> Json:
        """The strategy as the command line gives it."""
        return {**vars(self), "forward": list(self.forward), "backward": list(self.backward)}


def _readings(forward: tuple[int, ...], backward: tuple[int, ...]) -> set[tuple[int, int]]:
    return {*enumerate(forward), *((reply, k) for k, reply in enumerate(backward))}


def _pairs_inside(placed: Pattern, gap: int, shift: int, upright: bool) -> set[tuple[int, int]]:
    """How each pair that lies wholly inside a placement must read."""
    colours: dict[Cell, int] = {((c, r) if upright else (r, c)): k for (r, c), k in placed}
    return {
        (colour, colours[row, column + gap])
        for (row, column), colour in colours.items()
        if (column + shift * row) // gap % 2 == 0 and (row, column + gap) in colours
    }


def find_pairing(rules: Ruleset, budget: Budget) -> Pairing | None:
    """A pairing that blocks every target, if a simple one does. B must get to answer each move."""
    if "aa" in rules.order * 2:
        return None
    colours = range(rules.colours)
    replies = [(k,) * rules.colours for k in colours]
    if rules.colours <= MOST_COLOURS_TRIED:
        replies = list(product(colours, repeat=rules.colours))
    for gap, upright in product(range(1, FURTHEST_PARTNER + 1), (False, True)):
        for shift in range(2 * gap):
            budget.check()
            wanted = [
                _pairs_inside(shifted(pattern, *offset), gap, shift, upright)
                for pattern in rules.targets
                for offset in product(range(2 * gap), repeat=2)
            ]
            for forward, backward in product(replies, repeat=2) if all(wanted) else ():
                readings = _readings(forward, backward)
                if not any(pairs <= readings for pairs in wanted):
                    return Pairing(gap, shift, upright, forward, backward)
    return None
