"""The achievement game on a convex geometry."""
