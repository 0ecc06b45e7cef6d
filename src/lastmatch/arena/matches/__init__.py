"""A match between two players, from its pairing to its end."""
