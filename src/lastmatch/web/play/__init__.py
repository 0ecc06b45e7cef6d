"""Playing and analysing a game, and the public API for games."""
