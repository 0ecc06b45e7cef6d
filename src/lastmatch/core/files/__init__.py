"""Reading a user's files, and saving files whole."""
