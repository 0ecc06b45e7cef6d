"""The sizes that the kernels of this folder and their callers agree on."""

TILE = 64  # consecutive heaps whose options are gathered together
WORD = 64  # consecutive values whose presence is kept in one integer
PAGE = 128  # consecutive values that are gathered together
ROWS_A_PAGE = PAGE // WORD
