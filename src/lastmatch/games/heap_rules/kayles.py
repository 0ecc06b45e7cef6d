"""Kayles: the octal game 0.77, with its own picture and words."""

from dataclasses import dataclass

from lastmatch.core.boards.cut_heaps import PinsBoard
from lastmatch.core.heap_game import Heaps
from lastmatch.core.text.messages import Message, say
from lastmatch.games.heap_rules.breaking import Breaking
from lastmatch.heaps.rules.heap_rule import Leftover


@dataclass(frozen=True)
class Kayles(Breaking):
    """Knock down one pin, or two that stand side by side."""

    def rules(self) -> Message:
        return say(
            "On your turn, knock down one pin, or two that stand side by side. "
            "A gap splits a row into two, and each row counts as a heap."
        )

    def board(self, position: Heaps) -> PinsBoard:
        return PinsBoard(position)

    def why_over(self, position: Heaps) -> Message:
        return say("All the pins are down.")

    def _words(self, size: int, leftover: Leftover) -> Message:
        if not leftover:
            return say("knock down the whole row of {size}", size=size)
        return say(
            "knock down {amount} in the row of {size}, leaving {pieces}",
            amount=size - sum(leftover),
            size=size,
            pieces=" + ".join(map(str, leftover)),
        )
