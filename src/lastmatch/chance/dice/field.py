"""All the dice of one size: who is unbeaten, and who beats whom in a circle."""

from collections.abc import Iterator
from itertools import product

from lastmatch.chance.dice.faces import Faces, face_margins
from lastmatch.chance.dice.replies import BestReplies, one_step
from lastmatch.core.reports import check_range
from lastmatch.core.text.messages import say

MOST_SIDES_LISTED = 12
MOST_SIDES_FOR_CYCLES = 8


class Field:
    """Every die of the game with this many faces: `dice`, in dictionary order."""

    def __init__(self, sides: int) -> None:
        self.sides = check_range(say("The number of faces"), sides, 1, MOST_SIDES_LISTED)
        # Every die ties with the standard one, so every die is a best reply to it.
        self.dice = list(BestReplies(range(1, sides + 1)))

    def __repr__(self) -> str:
        return f"Field({self.sides})"

    def pure_equilibria(self) -> list[tuple[Faces, Faces]]:
        """The pairs of dice from which neither player gains by changing: the unbeaten ones."""
        unbeaten = [die for die in self.dice if not one_step(die) and not BestReplies(die).margin]
        return list(product(unbeaten, unbeaten))

    def cycles(self) -> Iterator[tuple[Faces, Faces, Faces]]:
        """Each three dice in which the first beats the second, that the third, that the first."""
        check_range(say("The number of faces"), self.sides, 1, MOST_SIDES_FOR_CYCLES)
        dice = self.dice
        margins = [
            [sum(worth[face] for face in other) for other in dice]
            for worth in map(face_margins, dice)
        ]
        victims = [{j for j, margin in enumerate(row) if margin < 0} for row in margins]
        victors = [{j for j, margin in enumerate(row) if margin > 0} for row in margins]
        return (
            (dice[first], dice[second], dice[third])
            for first in range(len(dice))
            for second in sorted(victims[first])
            if second > first
            for third in sorted(victims[second] & victors[first])
            if third > first
        )
