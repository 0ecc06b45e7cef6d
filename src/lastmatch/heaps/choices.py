"""What may be asked of a table. A command reads this without loading NumPy."""

METHODS = ("tiles", "plain", "sieve", "convolution")
MODULI = (2, 3, 5, 7, 13)
LARGEST_MODULUS = 10_000
