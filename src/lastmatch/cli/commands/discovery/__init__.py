"""Finding, checking and evolving a winning rule."""
