"""The sizes that the kernels of this folder and their callers agree on."""

TILE = 64  # consecutive heaps whose options are gathered together
WORD = 64  # in CUT, consecutive values whose presence is kept in one integer
BAND = 16  # consecutive codes that are looked up together
SUSPECTS = 3  # codes for each heap that are compared with every far option

# A pile is a square of probes, whose options are roughly sorted: each row, then each column.
SIDE = 16
PILE = SIDE * SIDE
PITCH = SIDE + 1  # from row to row, so that a column is spread over the sets of the cache
AHEAD = 16  # probes between asking the cache for a line and reading it
# The edges of a four-dimensional cube, and then the seven exchanges that help most.
EXCHANGES = (
    *((low, low | bit) for bit in (1, 2, 4, 8) for low in range(SIDE) if not low & bit),
    *((5, 10), (6, 9), (3, 12), (13, 14), (7, 11), (1, 2), (4, 8)),
)

# Codes of two bytes stay below the sign bit, which the processor's narrowing would misread.
WIDE_FLAG = 1 << 14
