"""Boards, codes and replies, and how they are written."""
