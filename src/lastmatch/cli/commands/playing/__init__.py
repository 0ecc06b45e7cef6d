"""Solving, explaining, playing and reviewing a game."""
