"""Mastermind's pages."""
