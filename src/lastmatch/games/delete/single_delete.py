"""Single-delete Nim: throw one heap away and split another (Shinoda 2024)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from operator import or_

from lastmatch.core.heap_game import Heaps
from lastmatch.core.steps import Step, Table
from lastmatch.core.text.messages import Message, say
from lastmatch.games.bases.nim_sum import fits_a_table
from lastmatch.games.delete import words
from lastmatch.games.delete.base import Deleting, after_splits, twos

MOST_HEAPS_SOLVED = 4


def first_shared_zero(heaps: Heaps) -> int:
    """The lowest binary place in which all of these heaps, each less one, have a zero."""
    return twos(reduce(or_, (size - 1 for size in heaps), 0) + 1)


def deciding_place(heaps: Heaps) -> int:
    """The lowest place in which all but at most two of the heaps, each less one, have a zero."""
    return min(map(first_shared_zero, combinations(heaps, len(heaps) - 2)))


def case_of(heaps: Heaps) -> int | None:
    """Which of the five cases for four heaps their powers of two select, if any."""
    a, b, c, d = sorted(map(twos, heaps))
    if a == d:
        return 1
    if a == b or b == c < d:
        return None
    if c == d:
        return 2 if b == c else 3
    return 4 if deciding_place(heaps) <= d else 5


@dataclass(frozen=True)
class SingleDelete(Deleting):
    """With up to four heaps you lose when the deciding place is all zeros.

    That one rule is the published ones for two, three and four heaps
    (docs/explanations/heap-proofs.md).
    """

    name = "single-delete"

    def counts(self, heaps: Heaps) -> range:
        return range(1, 2)

    def loses(self, heaps: Heaps) -> bool | None:
        if self.misere or len(heaps) > MOST_HEAPS_SOLVED:
            return None
        return deciding_place(heaps) == first_shared_zero(heaps)

    def value(self, heaps: Heaps) -> int | None:
        return first_shared_zero(heaps) if len(heaps) == 2 else None

    def winning_option(self, heaps: Heaps) -> Heaps:
        piece = 1 << deciding_place(heaps)
        split = max(size for size in heaps if (size - 1) & piece)
        kept = [size for size in heaps if not (size - 1) & piece][: len(heaps) - 2]
        return after_splits(kept, [(split - piece, piece)])

    def source(self, heaps: Heaps) -> Message:
        if len(heaps) < MOST_HEAPS_SOLVED:
            return super().source(heaps)
        case = case_of(heaps)
        if case is None:
            return say("None of the five losing cases for four heaps fits (after Shinoda, 2024).")
        if self.loses(heaps):
            return say(
                "It is losing case {case} of the five for four heaps (after Shinoda, 2024).",
                case=case,
            )
        return say(
            "Of the five losing cases for four heaps (after Shinoda, 2024), "
            "only case {case} could fit, and the digits do not.",
            case=case,
        )

    def rules(self) -> Message:
        return say("On your turn, throw one heap away and split another into two.")

    def start(self) -> Heaps:
        return (5, 6, 7, 8)

    def lost_because(self, heaps: Heaps) -> Message:
        if len(heaps) == 2:
            return words.all_odd(self.format(heaps))
        if len(heaps) == 3:
            return words.same_twos(self.format(heaps))
        return say(
            "{position} is losing case {case} of the five for four heaps, "
            "and no move leads to another.",
            position=self.format(heaps),
            case=case_of(heaps),
        )

    def reasoning(self, heaps: Heaps, left: Heaps | None) -> Iterator[Step]:
        if len(heaps) == 2:
            yield words.odd_secret()
        elif len(heaps) == 3:
            yield words.twos_secret()
            yield from words.twos_table(heaps)
        else:
            yield from _explain_four(heaps)
        if left:
            yield self.lost_because(left)


def _explain_four(heaps: Heaps) -> Iterator[Step]:
    piece = 1 << deciding_place(heaps)
    yield say(
        "Take 1 off each heap and write it in binary. From the right, find the first column with "
        "two or more zeros. You lose exactly when that column is all zeros."
    )
    if fits_a_table(heaps):
        width = max(max(heaps) - 1, piece).bit_length()
        columns = [1 << place for place in reversed(range(width))]
        yield Table(
            (say("Heap"), say("Less 1"), *(say("{column}s", column=c) for c in columns)),
            tuple((size, size - 1, *f"{size - 1:0{width}b}") for size in heaps),
            marked=(2 + columns.index(piece),),
        )
    if any((size - 1) & piece for size in heaps):
        yield say(
            "Here it is the column of {piece}, and it has a 1. Keep two heaps with a zero there, "
            "and split {piece} off a heap with a 1.",
            piece=piece,
        )
    else:
        yield say("Here it is the column of {piece}, and it is all zeros.", piece=piece)
