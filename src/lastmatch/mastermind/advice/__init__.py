"""Help for a player: hints, contradictions and the coach."""
