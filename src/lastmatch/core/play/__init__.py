"""Playing a game: bots, hints and the review afterwards."""
