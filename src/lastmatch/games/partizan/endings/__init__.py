"""Ending-partizan subtraction."""
