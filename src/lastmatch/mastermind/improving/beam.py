"""What Python and the bounded search's kernel share, besides a `Work`."""

from __future__ import annotations

from typing import NamedTuple

from lastmatch.native.kernels import Ints, Longs

SCALE = 64  # estimates are whole numbers of these parts of a guess
DEEPEST = 16  # the most guesses that any secret may take

# For each effort, how many guesses reach each stage. One takes 2 to 3 times as long as the last.
LOOKED_AT, REHEARSED, PLAYED_OUT, STAGES = range(4)
WIDTHS = (
    (1, 1, 1),
    (32, 1, 1),
    (96, 2, 2),
    (128, 4, 2),
    (256, 8, 3),
    (256, 20, 4),
    (512, 40, 5),
    (1024, 80, 8),
    (2048, 160, 12),
    (4096, 320, 24),
)
BLIND = -1  # the effort that plays some secret, with no search
HASTY = 0  # the effort that tries only some of the secrets as guesses
REHEARSAL = 1
RANKING = 3  # the effort at which second guesses are listed

# Jobs for the kernel.
RANK, WRITE = range(2)


class Beam(NamedTuple):
    """How widely to search. Every field takes 8 bytes."""

    key: int  # of the reply that left the secrets
    effort: int
    widest: int  # the room for each level's candidates
    small: int  # up to this size, a set takes the guess with the best estimate
    large: int  # above this size, guesses are rehearsed before they are played out
    widths: Longs
    floors: Longs  # lower bounds on totals, laid out as the weights are
    plan: Ints  # how many guesses have been followed, then the guesses to follow, ended by -1
