"""The commands that single published games have."""
