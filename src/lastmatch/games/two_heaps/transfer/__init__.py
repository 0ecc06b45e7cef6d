"""Subtraction-transfer games."""
