"""Tiles, and the `123m456p` notation. A set of tiles is 34 counts: 1-9m, 1-9p, 1-9s, 1-7z."""

import re
import unicodedata
from collections.abc import Sequence

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.text.alphabets import check_latin
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.text.numbers import clean

KINDS = 34
SUITED = 27
COPIES = 4
FULL_HAND = 14
MELD = 3
MELDS = 4
LONGEST_TEXT = 1_000
SUITS = {"m": slice(0, 9), "p": slice(9, 18), "s": slice(18, 27), "z": slice(27, 34)}
ORPHANS = (0, 8, 9, 17, 18, 26, *range(SUITED, KINDS))
NAMES = [f"{rank}{suit}" for suit in SUITS for rank in range(1, 10)][:KINDS]

Tiles = str | Sequence[int]

_GROUP = re.compile(r"([0-9]+)([mpsz])")
_NOTATION = re.compile(r"(?:[0-9]+[mpsz])*")
_RANKS = {suit: {name[0]: NAMES.index(name) for name in NAMES[at]} for suit, at in SUITS.items()}
for _suit in "mps":
    _RANKS[_suit]["0"] = _RANKS[_suit]["5"]


def read_tiles(tiles: Tiles) -> bytes:
    """Counts, from text (a red five is 0) or from 27 or 34 counts."""
    counts = _parse(tiles) if isinstance(tiles, str) else _from_counts(tiles)
    if max(counts) > COPIES:
        raise fifth_copy(counts.index(max(counts)))
    return counts


def read_hand(tiles: Tiles) -> bytes:
    """The counts of 13 or 14 tiles, less three for each declared meld."""
    counts = read_tiles(tiles)
    if (size := sum(counts)) > FULL_HAND or size % MELD == 0:
        raise NotAllowedError(
            say(
                "A hand has 13 or 14 tiles, less 3 for each declared meld, not {count}.", count=size
            )
        )
    return counts


def melds_to_make(hand: bytes) -> int:
    """How many melds a hand's own tiles must form. The others of the four are declared."""
    return sum(hand) // MELD


def write_tiles(counts: Sequence[int]) -> str:
    """Counts in the usual notation."""
    ranks = {
        suit: "".join(str(rank) * count for rank, count in enumerate(counts[at], 1))
        for suit, at in SUITS.items()
    }
    return "".join(digits + suit for suit, digits in ranks.items() if digits)


def changed(counts: bytes, tile: int, by: int) -> bytes:
    """The counts with copies of one tile added or taken away."""
    copy = bytearray(counts)
    copy[tile] += by
    return bytes(copy)


def fifth_copy(tile: int) -> NotAllowedError:
    """The refusal of too many copies of a tile."""
    return NotAllowedError(say("There are only four copies of {tile}.", tile=NAMES[tile]))


def _parse(text: str) -> bytes:
    if len(text) > LONGEST_TEXT:
        raise _unreadable(text)
    tidy = text
    if not _NOTATION.fullmatch(tidy):
        tidy = re.sub(r"[\s,;+\"]", "", unicodedata.normalize("NFKC", clean(text)).lower())
        if not _NOTATION.fullmatch(tidy):
            check_latin(text)
            raise _unreadable(text)
    counts = bytearray(KINDS)
    for ranks, suit in _GROUP.findall(tidy):
        tile_of = _RANKS[suit]
        for rank in ranks:
            if rank not in tile_of:
                raise UnreadableError(
                    say("Honours run from 1z to 7z: there is no {rank}z.", rank=rank)
                )
            if counts[tile := tile_of[rank]] == COPIES:
                raise fifth_copy(tile)
            counts[tile] += 1
    return bytes(counts)


def _from_counts(counts: Sequence[int]) -> bytes:
    try:
        if len(counts) in (KINDS, SUITED):
            # An array would give its raw memory, not its items.
            items = counts if isinstance(counts, list | tuple | bytes) else list(counts)
            return bytes(items).ljust(KINDS, b"\0")
    except (TypeError, ValueError):
        pass
    raise wrong_counts()


def wrong_counts() -> UnreadableError:
    """The refusal of anything that is not a row of counts."""
    return UnreadableError(say("Give a hand as 27 or 34 whole counts from 0 to 4."))


def _unreadable(text: str) -> UnreadableError:
    return UnreadableError(
        say(
            "“{text}” is not a set of tiles. Write digits and then m, p, s or z, like 123m55p.",
            text=excerpt(text),
        )
    )
