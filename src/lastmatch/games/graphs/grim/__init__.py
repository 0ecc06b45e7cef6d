"""Grim."""
