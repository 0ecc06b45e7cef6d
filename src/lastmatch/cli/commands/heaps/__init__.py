"""Tables and periods of games on one heap."""
