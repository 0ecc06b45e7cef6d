"""Players: their accounts, names and ratings."""
