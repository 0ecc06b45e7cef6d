"""Strategies, and the searches that find them."""
