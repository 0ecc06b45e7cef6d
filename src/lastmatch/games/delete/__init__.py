"""The Delete games: throw some heaps away, and split others."""

from lastmatch.core.text.messages import say
from lastmatch.games.entries import Entry

ENTRIES = (
    Entry("single-delete", "single_delete.SingleDelete", say("Single-delete Nim")),
    Entry("delete", "delete_nim.Delete", say("Delete Nim")),
    Entry("half-delete", "half_delete.HalfDelete", say("Half-delete Nim")),
    Entry(
        "at-most-half-delete",
        "at_most_half_delete.AtMostHalfDelete",
        say("At-most-half-delete Nim"),
    ),
    Entry(
        "all-but-one-delete",
        "all_but_one_delete.AllButOneDelete",
        say("All-but-one-delete Nim"),
    ),
)
