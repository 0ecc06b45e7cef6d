"""A hand together with what is known of the other tiles."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import compress

from lastmatch.core.budget import Budget, as_budget
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.reports import check_range
from lastmatch.core.text.messages import say
from lastmatch.puzzles.mahjong.finishing import Finishing
from lastmatch.puzzles.mahjong.nearest import Aim, lacked, nearest
from lastmatch.puzzles.mahjong.tiles import (
    COPIES,
    FULL_HAND,
    KINDS,
    MELD,
    MELDS,
    NAMES,
    SUITED,
    Tiles,
    changed,
    fifth_copy,
    melds_to_make,
    read_hand,
    read_tiles,
    write_tiles,
)

MOST_CHANGES = 8


@dataclass(frozen=True)
class Discard:
    """A discard (None for a hand that only draws), and the deficiency that it leaves.

    `improving` counts the available tiles that then take the deficiency below the whole hand's.
    `chance` is that of finishing within the changes asked for.
    """

    tile: str | None
    deficiency: int | None
    improving: dict[str, int]
    chance: Fraction | None

    @property
    def count(self) -> int:
        """How many improving tiles there are."""
        return sum(self.improving.values())


class Hand:
    """13 or 14 tiles, less three for each `declared` meld.

    Those `available` can be drawn: by default, all neither held nor `seen`. Honours are in play if
    asked for, or if any is named. `deficiency`, `shanten`, `nearest` and `missing` are None if the
    available tiles complete no hand.
    """

    def __init__(
        self,
        tiles: Tiles,
        *,
        available: Tiles | None = None,
        seen: Tiles = "",
        honours: bool = False,
        seven_pairs: bool = False,
        orphans: bool = False,
    ) -> None:
        self._held = read_hand(tiles)
        self._wall = _wall(self._held, available, read_tiles(seen), honours or orphans)
        self._forms = seven_pairs, orphans
        self.tiles = write_tiles(self._held)
        self.declared = MELDS - melds_to_make(self._held)
        self.available = write_tiles(self._wall)
        aim = self._aim(self._held, self._wall)
        self.deficiency = aim[0] if aim else None
        self.shanten = aim[0] - 1 if aim else None
        self.nearest = write_tiles(aim[1]) if aim else None
        self.missing = write_tiles(lacked(self._held, aim[1])) if aim else None

    def __repr__(self) -> str:
        usual = self._wall == _wall(self._held, None, bytes(KINDS), self._forms[1])
        options = [] if usual else [f"available={self.available!r}"]
        options += compress(("seven_pairs=True", "orphans=True"), self._forms)
        return f"Hand({', '.join([repr(self.tiles), *options])})"

    def discards(
        self, changes: int | None = None, budget: Budget | float | None = None
    ) -> list[Discard]:
        """The discards, best first: by the chance within `changes`, then by improving tiles.

        There are none if the hand is complete, or cannot be completed.
        """
        if changes is not None:
            check_range(say("The number of changes"), changes, 1, MOST_CHANGES)
        if not self.deficiency:
            return []
        search = Finishing(self._wall, *self._forms, as_budget(budget))
        found = []
        for tile, kept in self._keeps().items():
            aim = self._aim(kept, self._wall)
            left = aim[0] if aim else None
            improving = self._improving(kept, self.deficiency) if left == self.deficiency else {}
            chance = search.chance(kept, changes) if changes else None
            found.append(Discard(tile, left, improving, chance))
        return sorted(found, key=lambda d: (-(d.chance or 0), -d.count, d.deficiency or FULL_HAND))

    def _keeps(self) -> dict[str | None, bytes]:
        if sum(self._held) % MELD == 1:
            return {None: self._held}
        return {NAMES[t]: changed(self._held, t, -1) for t in range(KINDS) if self._held[t]}

    def _improving(self, kept: bytes, deficiency: int) -> dict[str, int]:
        return {
            NAMES[tile]: left
            for tile, left in enumerate(self._wall)
            if left
            and (aim := self._aim(changed(kept, tile, 1), changed(self._wall, tile, -1)))
            and aim[0] < deficiency
        }

    def _aim(self, held: bytes, wall: bytes) -> Aim | None:
        return nearest(held, wall, *self._forms)


def _wall(held: bytes, available: Tiles | None, seen: bytes, honours: bool) -> bytes:
    if available is not None and any(seen):
        raise NotAllowedError(say("Give the available tiles or the seen ones, not both."))
    others = seen if available is None else read_tiles(available)
    known = [mine + other for mine, other in zip(held, others, strict=True)]
    if max(known) > COPIES:
        raise fifth_copy(known.index(max(known)))
    if available is not None:
        return others
    in_play = KINDS if honours or any(known[SUITED:]) else SUITED
    return bytes(COPIES - count for count in known[:in_play]).ljust(KINDS, b"\0")
