"""Exact k-Nim: take from exactly k heaps (Boros, Gurvich, Ho, Makino and Mursic 2018)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from lastmatch.core.budget import Budget
from lastmatch.core.heap_game import Heaps, filled
from lastmatch.core.steps import Step
from lastmatch.core.text.messages import Message, say, say_n
from lastmatch.core.text.numbers import read_positive
from lastmatch.core.verdict import Claim, win_if
from lastmatch.games.bases.take_from_several_heaps import (
    TakingFromSeveral,
    jenkyns_mayberry,
    lowered,
)
from lastmatch.games.nim_variants.exact_sieve import sieve_of
from lastmatch.games.nim_variants.moore import Moore

MOST_HEAPS_IN_A_START = 60
MOST_HEAPS_SIFTED = 12


@dataclass(frozen=True)
class Exact(TakingFromSeveral):
    """Solved for up to 2k heaps that are not empty. With more it is an open problem."""

    @property
    def name(self) -> str:
        return f"exact:{self.k}"

    @property
    def fewest(self) -> int:
        return self.k

    @property
    def _nim(self) -> Moore:
        """What this game is when k = 1, where the paper's formula fails."""
        return Moore(1, misere=self.misere)

    def tetris(self, heaps: Heaps) -> int:
        """The most moves that play can last: each heap gives a match to a move at most once."""
        totals = [*accumulate(sorted(heaps))][::-1]
        if len(totals) < self.k:
            return 0
        return min(totals[spared] // (self.k - spared) for spared in range(self.k))

    def loses(self, heaps: Heaps) -> bool | None:
        if self.k == 1:
            return self._nim.loses(heaps)
        if self.misere or len(filled(heaps)) > 2 * self.k:
            return None
        return self.value(heaps) == 0

    def value(self, heaps: Heaps) -> int | None:
        if self.k == 1:
            return self._nim.value(heaps)
        heaps = filled(heaps)
        if len(heaps) < 2 * self.k:
            return self.tetris(heaps)
        return jenkyns_mayberry(heaps, self.tetris)

    def own_search(self, position: Heaps, claim: Claim | None, budget: Budget) -> Claim | None:
        heaps = filled(position)
        if claim or not self.k <= len(heaps) <= MOST_HEAPS_SIFTED:
            return claim
        lost = sieve_of(self.k, self.misere).loses(heaps, budget)
        return Claim.by_search(win_if(not lost))

    def _largest(self, heaps: Heaps) -> list[int]:
        return sorted(range(len(heaps)), key=heaps.__getitem__)[-self.k :]

    def winning_option(self, heaps: Heaps) -> Heaps:
        if self.k == 1:
            return self._nim.winning_option(heaps)
        sizes = filled(heaps)
        level = sizes[0] if len(sizes) == 2 * self.k else 0
        return lowered(heaps, dict.fromkeys(self._largest(heaps), level))

    def stall(self, position: Heaps) -> Heaps:
        return lowered(position, {index: position[index] - 1 for index in self._largest(position)})

    def source(self, heaps: Heaps) -> Message:
        if self.k == 1:
            return say("It is Bouton's theorem (1901).")
        return say(
            "It is Theorem {number} of Boros, Gurvich, Ho, Makino and Mursic (2018).",
            number=1 if len(filled(heaps)) < 2 * self.k else 2,
        )

    def rules(self) -> Message:
        return say_n(
            "On your turn, take one or more matches from exactly {n} heap.",
            "On your turn, take one or more matches from each of exactly {n} heaps.",
            self.k,
        )

    def start(self) -> Heaps:
        if 2 * self.k > MOST_HEAPS_IN_A_START:
            return super().start()
        return tuple(3 + 2 * index // self.k for index in range(2 * self.k))

    def random_start(self, rng: Random) -> Heaps:
        return tuple(sorted(rng.randint(2, 6) for _ in self.start()))

    def lost_because(self, heaps: Heaps) -> Message:
        if self.k == 1:
            return self._nim.lost_because(heaps)
        return say(
            "In {position} more than half of the heaps are equal to the smallest, "
            "and any move spoils that.",
            position=self.format(heaps),
        )

    def reasoning(self, heaps: Heaps, left: Heaps | None) -> Iterator[Step]:
        if self.k == 1:
            yield from self._nim.reasoning(heaps, left)
        elif len(filled(heaps)) < 2 * self.k:
            yield say(
                "So few heaps are left that one move can end the game: empty the largest ones. "
                "The Grundy value is the most moves that play could last, which is {moves}.",
                moves=self.tetris(heaps),
            )
        else:
            yield say(
                "A move takes from just half of these heaps. The secret is to leave more than "
                "half of them equal to the smallest. Any move spoils that, and you can then "
                "bring the larger half down to the smallest heap again."
            )


def exact(k: str) -> Exact:
    """The game `exact:K`."""
    return Exact(read_positive(k))
