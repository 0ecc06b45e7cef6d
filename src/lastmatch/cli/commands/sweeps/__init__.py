"""Runs over a family of games."""
