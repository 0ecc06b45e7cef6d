"""The page of values and periods."""
