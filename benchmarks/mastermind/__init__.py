"""Mastermind's searches, beside other programs and published totals."""
