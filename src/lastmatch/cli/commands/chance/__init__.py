"""Odds and puzzles."""
