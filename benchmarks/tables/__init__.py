"""Tables from rules files."""
