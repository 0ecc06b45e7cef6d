"""Guesses that must split the secrets alike, of which only the lowest needs a look.

A symmetry reorders the pegs and renames the colours played so far, and leaves every guess so
far as it was. Besides, unplayed colours are interchangeable, and so are ruled-out ones.
"""

from __future__ import annotations

from numba import int64

from lastmatch.mastermind.kernels.work import (
    COLOUR_MAP,
    FEW_SYMMETRIES,
    FULL_LEVELS,
    SYMMETRY_BYTES,
    Work,
)
from lastmatch.native.compiling import typed_kernel
from lastmatch.native.kernels import Bytes, Ints
from lastmatch.native.vectors import advance, lowest_bit


@typed_kernel
def symmetries_at(w: Work, level: int) -> Bytes:
    """Where a level keeps its symmetries."""
    full = min(level, FULL_LEVELS)
    before = full * w.orders + (level - full) * min(w.orders, FEW_SYMMETRIES)
    return advance(w.symmetries, before * SYMMETRY_BYTES)


@typed_kernel
def narrow(w: Work, source: Bytes, level: int, to_level: int, guess: int) -> None:
    """Give `to_level` those of a level's symmetries that also leave a guess as it is."""
    code = advance(w.codes, guess * w.pegs)
    played = named = w.groups[2 * level + 1]
    kept = 0
    for index in range(w.groups[2 * level]):
        symmetry = advance(symmetries_at(w, to_level), kept * SYMMETRY_BYTES)
        for byte in range(SYMMETRY_BYTES):
            symmetry[byte] = source[index * SYMMETRY_BYTES + byte]
        named = taken = played
        fits = True
        for peg in range(w.pegs):
            old, new = code[symmetry[peg]], code[peg]
            if named >> old & 1:
                fits &= symmetry[COLOUR_MAP + old] == new
            else:
                fits &= not taken >> new & 1
                symmetry[COLOUR_MAP + old] = new
            named |= 1 << old
            taken |= 1 << new
        kept += fits
        if kept == FEW_SYMMETRIES and to_level >= FULL_LEVELS:
            break  # with fewer symmetries more guesses get a look, and the choice is the same
    w.groups[2 * to_level] = kept
    w.groups[2 * to_level + 1] = named


@typed_kernel
def start_symmetries(w: Work) -> None:
    """Give level 0 the symmetries of the guesses played so far."""
    w.groups[0] = w.orders
    w.groups[1] = w.fixed
    for byte in range(w.orders * SYMMETRY_BYTES):
        w.symmetries[byte] = w.all_symmetries[byte]
    played = advance(w.question, 2)
    while played[0] >= 0:
        narrow(w, w.symmetries, 0, 0, played[0])
        played = advance(played, 1)


@typed_kernel
def absent_colours(w: Work, secrets: Ints, n: int) -> int:
    """A bit for each colour that no secret has."""
    absent = (1 << w.colours) - 1
    for i in range(n):
        for peg in range(w.pegs):
            absent &= ~(1 << w.codes[secrets[i] * w.pegs + peg])
    return absent


@typed_kernel
def unplayed_colours(w: Work, level: int, absent: int) -> int:
    """A bit for each colour that is neither played nor ruled out."""
    unplayed: int = (1 << w.colours) - 1 & ~w.groups[2 * level + 1] & ~absent
    return unplayed


@typed_kernel
def has_symmetry(w: Work, level: int, absent: int) -> bool:
    """Whether `is_lowest` can be false."""
    unplayed = unplayed_colours(w, level, absent)
    several: bool = w.groups[2 * level] > 1
    return several or absent & (absent - 1) != 0 or unplayed & (unplayed - 1) != 0


@typed_kernel
def is_lowest(w: Work, level: int, absent: int, guess: int) -> bool:
    """Whether no symmetry turns a guess into a lower one."""
    code = advance(w.codes, guess * w.pegs)
    unplayed = unplayed_colours(w, level, absent)
    for index in range(w.groups[2 * level]):
        symmetry = advance(symmetries_at(w, level), index * SYMMETRY_BYTES)
        spare_absent, spare_unplayed = absent, unplayed
        named = names = 0  # the new names of unplayed colours, in four bits each
        for peg in range(w.pegs):
            colour = int64(symmetry[COLOUR_MAP + code[symmetry[peg]]])
            if absent >> colour & 1:
                colour = lowest_bit(spare_absent)
                if not w.repeats:
                    spare_absent &= spare_absent - 1
            elif unplayed >> colour & 1:
                if not named >> colour & 1:
                    named |= 1 << colour
                    names |= lowest_bit(spare_unplayed) << 4 * colour
                    spare_unplayed &= spare_unplayed - 1
                colour = names >> 4 * colour & 15
            if colour < code[peg]:
                return False
            if colour > code[peg]:
                break
    return True


@typed_kernel
def keep_lowest(w: Work, level: int, absent: int, guesses: Ints, count: int) -> int:
    """Copy the guesses that are the lowest of their kind to `short_list`, and count them."""
    kept = 0
    for i in range(count):
        w.short_list[kept] = guesses[i]
        kept += is_lowest(w, level, absent, guesses[i])
    return kept


@typed_kernel
def has_lowest(w: Work, colours: int, absent: int, unplayed: int) -> bool:
    """Whether a guess with these colours, given as bits, can be the lowest of its kind."""
    spare_absent = absent & (absent - 1 if w.repeats else ~colours)
    spare_unplayed = unplayed & ~colours
    # Nothing may be taken from above a spare colour of the same kind.
    return not colours & (
        absent & -(spare_absent & -spare_absent) | unplayed & -(spare_unplayed & -spare_unplayed)
    )
