"""Lessons, drills and worksheets."""
