"""What Python and the kernels share: one record of numbers and addresses for each thread.

A code is its index in the list of all guesses. A reply is a key, 16 * black + black + white,
and its slot is its place in `keys`. A block holds 64 codes: a row of 64 bytes for each peg,
with its colour, then a row for each colour, with its count. A level is a depth of recursion.
A mix is the colours of a code, in no order. Mixes are numbered in the order of their lowest codes.
"""

from __future__ import annotations

from typing import NamedTuple

from lastmatch.native.kernels import Bytes, Ints, Longs

CHUNK = 255  # as many secrets as a byte can count
SLOTS = 48  # room for the 44 replies of 8 pegs
LEVELS = 32
SYMMETRY_BYTES = 24  # a permutation of the pegs, then from COLOUR_MAP one of the colours
COLOUR_MAP = 8
FULL_LEVELS = 2  # these have room for every symmetry, and deeper ones for FEW_SYMMETRIES
FEW_SYMMETRIES = 720
NODE_INTS = 5  # depth, the key that leads here, guess, secrets, whether the guess can win
NEVER = 1 << 32  # the total of a set that cannot be solved in the guesses left
TOTAL_SHIFT = 23  # where one number holds both, a cost stands this far above its guess
WORTH_SYMMETRY = 150  # against fewer secrets, a guess is scored sooner than found to be needless
CLAIMS = 256

# Places in `state`.
GUESS, LARGEST, NODES, DONE, STATE_SIZE = range(5)

# Jobs for the kernels.
CHOOSE, GROW, SPLIT = range(3)
MIXES, BLOCKS = range(2)


class Work(NamedTuple):
    """The board, the question and one thread's scratch space. Every field takes 8 bytes."""

    pegs: int = 0
    colours: int = 0
    repeats: int = 0
    guesses: int = 0
    replies: int = 0  # the winning reply has the last slot
    fixed: int = 0  # a bit for each colour that no symmetry may move
    orders: int = 0  # pegs factorial
    codes: Bytes = 0
    earlier: Bytes = 0  # for each peg of each code, the pegs of its colour before it
    everything: Ints = 0  # 0, 1, 2, ...; this and the next are only in `board_in_blocks`
    table: Bytes = 0  # every guess, in blocks
    keys: Bytes = 0
    slots: Bytes = 0
    all_symmetries: Bytes = 0
    mixes: int = 0
    mix_of: Ints = 0  # only while the tables are made
    mix_colours: Longs = 0  # a bit for each colour
    mix_table: Bytes = 0  # for 64 mixes, a row for each colour and k: 1 if they have more than k
    mix_starts: Ints = 0  # where a mix's guesses start in `by_mix`
    by_mix: Ints = 0
    columns: Bytes = 0  # for each mix and peg, the colours of its guesses

    consistent: int = 0
    lowest: int = 0  # play the lowest secret, whatever it costs
    minmax: int = 0  # a guess costs its largest part; otherwise the sum of its parts' weights
    weights: Longs = 0
    margin: int = 0  # costs this close count as equal
    win_bonus: int = 0  # taken off the cost of a guess that can win
    stride: int = 0  # between rows of weights, one for each number of guesses left
    memo: Longs = 0
    memo_mask: int = 0
    claims: Longs = 0  # the marks of what threads are working on
    stop: Longs = 0

    room: int = 0  # the most secrets on a level
    levels: int = 0  # how many have room for their secrets and candidates
    question: Longs = 0  # guesses left, threads, then the guesses played so far, ended by -1
    opening: int = -1  # the guess to make on level 0, if it is given
    state: Longs = 0
    secrets: Ints = 0  # by level, as are the next six
    members: Bytes = 0
    edges: Longs = 0
    known: Longs = 0
    candidates: Longs = 0
    symmetries: Bytes = 0
    groups: Longs = 0  # how many symmetries, and a bit for each colour played
    names: Longs = 0  # by slot, the two hashes of a part
    marks: Bytes = 0
    sizes: Ints = 0  # by slot and lane
    counts: Bytes = 0  # the same for one chunk
    hits: Bytes = 0  # of each secret, for one mix
    shares: Longs = 0  # by hits, the least cost of the secrets that have so many
    prices: Longs = 0  # by lane
    short_list: Ints = 0
    short_table: Bytes = 0
    nodes: Ints = 0
