"""The tables of a board."""

from __future__ import annotations

from lastmatch.mastermind.kernels.scoring import arrange, pack
from lastmatch.mastermind.kernels.work import MIXES, Work
from lastmatch.native.compiling import typed_kernel
from lastmatch.native.kernels import LANES, Longs
from lastmatch.native.vectors import advance


@typed_kernel
def number_mixes(w: Work, names: Longs) -> None:
    """Fill `earlier` and `mix_of`. A mix is first met with its colours in rising order."""
    met = 0
    for code in range(w.guesses):
        name = 0  # four bits for the count of each colour, so that names fall as mixes rise
        for peg in range(code * w.pegs, (code + 1) * w.pegs):
            shift = 4 * (w.colours - 1 - w.codes[peg])
            w.earlier[peg] = name >> shift & 15
            name += 1 << shift
        if not met or name < names[met - 1]:
            names[met] = name
            met += 1
        mix, span = 0, met
        while span > 1:
            half = span >> 1
            mix += half * (names[mix + half] >= name)
            span -= half
        w.mix_of[code] = mix


@typed_kernel
def sort_by_mix(w: Work) -> None:
    """Fill the tables of the mixes from the list of codes."""
    number_mixes(w, w.mix_colours)
    for code in range(w.guesses):
        w.mix_starts[w.mix_of[code]] += 1
    for mix in range(w.mixes):
        w.mix_starts[mix + 1] += w.mix_starts[mix]
    for code in range(w.guesses - 1, -1, -1):
        w.mix_starts[w.mix_of[code]] -= 1
        w.by_mix[w.mix_starts[w.mix_of[code]]] = code
    for mix in range(w.mixes):
        start, lane = w.mix_starts[mix], mix % LANES
        guesses, columns = advance(w.by_mix, start), advance(w.columns, start * w.pegs)
        arrange(w, guesses, w.mix_starts[mix + 1] - start, columns)
        rows = advance(w.mix_table, (mix - lane) * w.pegs * w.colours + lane)
        w.mix_colours[mix] = 0
        for peg in range(guesses[0] * w.pegs, (guesses[0] + 1) * w.pegs):
            rows[(w.codes[peg] * w.pegs + w.earlier[peg]) * LANES] = 1
            w.mix_colours[mix] |= 1 << w.codes[peg]


@typed_kernel
def prepare(w: Work, tables: int) -> int:
    """Fill a board's tables of MIXES, or those of BLOCKS."""
    if tables == MIXES:
        sort_by_mix(w)
        return 0
    for code in range(w.guesses):
        w.everything[code] = code
    pack(w, w.everything, w.guesses, w.table)
    return 0
