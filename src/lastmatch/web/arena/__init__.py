"""Online play."""
