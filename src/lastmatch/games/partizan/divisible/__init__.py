"""The competition game: erase numbers until two are left."""
