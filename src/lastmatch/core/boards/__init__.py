"""The kinds of board. A face has one renderer for each kind, and none for each game."""
