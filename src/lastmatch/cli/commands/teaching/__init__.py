"""Drills and worksheets."""
