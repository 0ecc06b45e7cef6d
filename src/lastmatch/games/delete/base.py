"""What the Delete games share: throw some heaps away, and split as many of the others in two."""

from __future__ import annotations

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product, starmap
from random import Random

from lastmatch.core.boards.basic import Board
from lastmatch.core.boards.cut_heaps import CutsBoard, drawn_heaps, pieces
from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.heap_game import Heaps
from lastmatch.core.text.messages import Message, say
from lastmatch.games.bases.by_theorem import ByTheorem, lazy_product

MOST_HEAPS = 200
MOST_HEAPS_DESCRIBED = 12  # finding which parts came from which heap is a search

Split = tuple[int, int]  # the two parts of a heap, the larger first


def twos(size: int) -> int:
    """How many times 2 divides a positive number."""
    return (size & -size).bit_length() - 1


def without(heaps: Heaps, gone: Sequence[int]) -> Heaps:
    """The heaps in rising order, less one for each size in `gone`."""
    return tuple(sorted((Counter(heaps) - Counter(gone)).elements()))


def after_splits(kept: Sequence[int], splits: Sequence[Heaps]) -> Heaps:
    """The position made of these heaps and parts."""
    return tuple(sorted([*kept, *(part for split in splits for part in split)]))


def selections(heaps: Heaps, count: int) -> Iterator[tuple[Heaps, Heaps]]:
    """Each different way to pick `count` of these rising heaps, with the heaps not picked."""
    if count == 0:
        yield (), heaps
        return
    for index in range(len(heaps) - count + 1):
        if index == 0 or heaps[index] != heaps[index - 1]:
            for picked, rest in selections(heaps[index + 1 :], count - 1):
                yield (heaps[index], *picked), heaps[:index] + rest


@dataclass(frozen=True)
class DeleteGame(ByTheorem):
    """A game of the family that one paper covers."""

    def source(self, heaps: Heaps) -> Message:
        return say(
            "See Abuku, Sakai, Shinoda and Suetsugu, “Some extensions of Delete Nim” (2023)."
        )


@dataclass(frozen=True)
class Cutting(DeleteGame):
    """Two or more heaps, none of them empty, kept in rising order."""

    def check(self, heaps: Heaps) -> Heaps:
        if not 2 <= len(heaps) <= MOST_HEAPS:
            raise NotAllowedError(say("This game needs from 2 to {most} heaps.", most=MOST_HEAPS))
        if 0 in heaps:
            raise NotAllowedError(say("No heap can be empty in this game."))
        return tuple(sorted(heaps))

    def random_start(self, rng: Random) -> Heaps:
        return tuple(sorted(rng.randint(4, 12) for _ in self.start()))


@dataclass(frozen=True)
class Deleting(Cutting):
    """Throw k heaps away and split k others, for any k that `counts` allows."""

    @abstractmethod
    def counts(self, heaps: Heaps) -> range:
        """How many heaps a move may split."""

    def options(self, position: Heaps) -> Iterator[Heaps]:
        ones = position.count(1)
        for count in self.counts(position):
            for chosen, others in selections(position[ones:], count):
                for _, kept in selections(position[:ones] + others, count):
                    for parts in lazy_product([range(1, size // 2 + 1) for size in chosen]):
                        rests = (size - part for size, part in zip(chosen, parts, strict=True))
                        yield tuple(sorted((*kept, *parts, *rests)))

    def allows(self, position: Heaps, option: Heaps, budget: Budget) -> bool:
        return self._splits(position, option, budget.check) is not None

    def _splits(
        self, position: Heaps, option: Heaps, check: Callable[[], None] = lambda: None
    ) -> tuple[Split, ...] | None:
        """The fewest splits that make this move, if it is one."""
        unused, dead_ends = Counter(position), set()

        def trace(parts: Heaps, count: int) -> tuple[Split, ...] | None:
            """The largest part is either a heap as it was, or goes with a smaller part."""
            if not parts or 2 * count > len(parts):
                return None if count else ()
            state = (parts, count, tuple(unused.values()))
            if state in dead_ends:
                return None
            check()
            largest, rest = parts[-1], parts[:-1]
            for (mate,), left in [((0,), rest), *(selections(rest, 1) if count else ())]:
                if unused[largest + mate]:
                    unused[largest + mate] -= 1
                    found = trace(left, count - bool(mate))
                    unused[largest + mate] += 1
                    if found is not None:
                        return ((largest, mate), *found) if mate else found
            dead_ends.add(state)
            return None

        counts = self.counts(position) if len(option) == len(position) else ()
        return next(filter(None, (trace(option, count) for count in counts)), None)

    def _read_move(self, position: Heaps, option: Heaps) -> tuple[Heaps, tuple[Split, ...]]:
        """The heaps thrown away and the splits; neither where there are too many to tell."""
        if len(position) > MOST_HEAPS_DESCRIBED:
            return (), ()
        splits = self._splits(position, option) or ()
        kept = without(option, after_splits((), splits))
        return without(position, [*kept, *map(sum, splits)]), splits

    def describe(self, position: Heaps, option: Heaps) -> Message:
        thrown, splits = self._read_move(position, option)
        if not splits:
            return say("move to {position}", position=self.format(option))
        return say(
            "throw away {thrown} and split {splits}",
            thrown=thrown,
            splits=[f"{large + small} = {large} + {small}" for large, small in splits],
        )

    def board(self, position: Heaps) -> Board:
        return CutsBoard(position, throws=True)

    def taps(self, position: Heaps, option: Heaps) -> tuple[str, ...]:
        thrown, splits = self._read_move(position, option)
        if not splits:
            return ()
        free, cells = list(position), []
        for size, left in [*((size, 0) for size in thrown), *((sum(s), s[0]) for s in splits)]:
            index = free.index(size)
            free[index] = 0
            cells.append(CutsBoard.cell(index, left))
        return tuple(cells)

    def all_taps(self, position: Heaps) -> Iterator[tuple[tuple[str, ...], Heaps]]:
        drawn = drawn_heaps(position) if len(position) <= MOST_HEAPS_DESCRIBED else []
        for count in self.counts(position):
            for split in combinations([index for index in drawn if position[index] > 1], count):
                for thrown in combinations([index for index in drawn if index not in split], count):
                    kept = without(position, [position[index] for index in thrown + split])
                    for lefts in product(*(range(1, position[index]) for index in split)):
                        cuts = list(zip(split, lefts, strict=True))
                        places = [(index, 0) for index in thrown] + cuts
                        parts = [pieces(position[index], [left]) for index, left in cuts]
                        yield tuple(starmap(CutsBoard.cell, places)), after_splits(kept, parts)

    def why_over(self, position: Heaps) -> Message:
        if max(position) == 1:
            return say("Every heap has just one match, so none can be split.")
        return say("Too few heaps can be split to make a move.")
