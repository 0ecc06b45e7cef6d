"""Moore's Nim: take from up to k heaps at once (Moore 1910)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from random import Random

from lastmatch.core.budget import Budget
from lastmatch.core.heap_game import Heaps, filled, replaced
from lastmatch.core.steps import Step, Table
from lastmatch.core.text.messages import Message, say, say_n
from lastmatch.core.text.numbers import read_positive
from lastmatch.core.verdict import Claim, Outcome
from lastmatch.games.bases.nim_sum import column_table, fits_a_table, nim_sum
from lastmatch.games.bases.take_from_several_heaps import (
    TakingFromSeveral,
    jenkyns_mayberry,
    lowered,
)


def column_counts(heaps: Heaps) -> list[int]:
    """How many heaps have each binary digit, from the 1s upwards."""
    digits = (f"{size:b}"[::-1] for size in heaps)
    return [column.count("1") for column in zip_longest(*digits)]


@dataclass(frozen=True)
class Moore(TakingFromSeveral):
    """You lose when every binary column counts a multiple of k + 1."""

    @property
    def name(self) -> str:
        return f"moore:{self.k}"

    @property
    def fewest(self) -> int:
        return 1

    def _remainders(self, heaps: Heaps) -> list[int]:
        return [count % (self.k + 1) for count in column_counts(heaps)]

    def _is_misere_end(self, heaps: Heaps) -> bool:
        """Whether this is misère play, and one move can leave no heap above 1."""
        return self.misere and sum(size > 1 for size in heaps) <= self.k

    def loses(self, heaps: Heaps) -> bool:
        if self._is_misere_end(heaps):
            return max(heaps) <= 1 and sum(heaps) % (self.k + 1) == 1
        return not any(self._remainders(heaps))

    def value(self, heaps: Heaps) -> int | None:
        heaps = filled(heaps)
        if self.k == 1:
            return nim_sum(heaps)
        if len(heaps) <= self.k:
            return sum(heaps)
        if len(heaps) == self.k + 1:
            return jenkyns_mayberry(heaps, sum)
        ones, *higher = self._remainders(heaps)
        return 1 if ones == 1 and not any(higher) else None

    def theorem(self, position: Heaps, budget: Budget) -> Claim | None:
        claim = super().theorem(position, budget)
        if claim and claim.outcome is Outcome.LOSS and not self.misere:
            return replace(claim, length=2 * sum(position) // (self.k + 1))
        return claim

    def winning_option(self, heaps: Heaps) -> Heaps:
        if self._is_misere_end(heaps):
            return self._leave_single_matches(heaps)
        # A heap that has lost a high digit is free: its lower digits can be anything.
        free: dict[int, int] = {}
        for place, count in reversed(list(enumerate(column_counts(heaps)))):
            piece = 1 << place
            spare = (count - sum(heaps[index] >> place & 1 for index in free)) % (self.k + 1)
            missing = -spare % (self.k + 1)
            if missing <= len(free):
                for index in list(free)[:missing]:
                    free[index] += piece
            else:
                holders = [i for i, size in enumerate(heaps) if size & piece and i not in free]
                free |= {index: heaps[index] & -2 * piece for index in holders[:spare]}
        return lowered(heaps, free)

    def _leave_single_matches(self, heaps: Heaps) -> Heaps:
        large = [index for index, size in enumerate(heaps) if size > 1]
        singles = [index for index, size in enumerate(heaps) if size == 1]
        surplus = (len(large) + len(singles) - 1) % (self.k + 1)
        return lowered(
            heaps, dict.fromkeys(large, 1) | dict.fromkeys((large + singles)[:surplus], 0)
        )

    def stall(self, position: Heaps) -> Heaps:
        size = min(filter(None, position), key=lambda size: size & -size)
        return replaced(position, position.index(size), size - 1)

    def source(self, heaps: Heaps) -> Message:
        if self.misere:
            return say("It is Moore's theorem (1910), with a changed ending for misère play.")
        return say("It is Moore's theorem (1910).")

    def rules(self) -> Message:
        return say_n(
            "On your turn, take as many matches as you like from at most {n} heap.",
            "On your turn, take as many matches as you like from each of at most {n} heaps.",
            self.k,
        )

    def start(self) -> Heaps:
        return (3, 4, 5, 6, 6, 7)[: self.k + 2]

    def random_start(self, rng: Random) -> Heaps:
        return tuple(sorted(rng.randint(1, 6) for _ in self.start()))

    def lost_because(self, heaps: Heaps) -> Message:
        if self._is_misere_end(heaps):
            return say(
                "In {position} the single matches are one more than a multiple of {cycle}.",
                position=self.format(heaps),
                cycle=self.k + 1,
            )
        return say(
            "In {position} every column of 1s, 2s, 4s and so on counts a multiple of {cycle}, "
            "and any move spoils that.",
            position=self.format(heaps),
            cycle=self.k + 1,
        )

    def reasoning(self, heaps: Heaps, left: Heaps | None) -> Iterator[Step]:
        if not self._is_misere_end(heaps):
            yield from self._explain_columns(heaps, left)
        if self.misere:
            yield say(
                "The last match loses, so the ending differs. As soon as you can leave only "
                "single matches, leave one more than a multiple of {cycle} of them.",
                cycle=self.k + 1,
            )

    def _explain_columns(self, heaps: Heaps, left: Heaps | None) -> Iterator[Step]:
        yield say(
            "Split each heap into 1s, 2s, 4s and so on, using each at most once, and count down "
            "each column. The secret is to leave every count a multiple of {cycle}.",
            cycle=self.k + 1,
        )
        if fits_a_table(heaps):
            yield self._table(heaps)
        if left:
            yield say(
                "Mend the columns from the largest down. Once a heap has lost a large piece, "
                "you can give it any smaller pieces that you need."
            )
            if fits_a_table(left) and any(left):
                yield self._table(left)

    def _table(self, heaps: Heaps) -> Table:
        counts = column_counts(heaps)[::-1]
        return replace(
            column_table(heaps, say("Matches")),
            footer=("", say("Count"), *counts),
            marked=tuple(index for index, n in enumerate(counts, 2) if n % (self.k + 1)),
        )


def moore(k: str) -> Moore:
    """The game `moore:K`."""
    return Moore(read_positive(k))
