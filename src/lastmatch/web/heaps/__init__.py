"""Values and periods of heap games."""
