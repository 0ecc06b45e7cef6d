"""The gallery of games, and drawing a graph."""
