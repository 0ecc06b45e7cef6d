"""Nim with another rule for which heaps a move may touch."""

from lastmatch.core.text.messages import say
from lastmatch.games.entries import Entry

ENTRIES = (
    Entry(
        "monotonic[:K]",
        "monotonic.monotonic",
        say("Monotonic Nim"),
        "monotonic",
        {"monotonic:2": say("Take 1 to {limit}", limit=2)},
    ),
    Entry("moore:K", "moore.moore", say("Moore's Nim"), "moore:2"),
    Entry("exact:K", "exact.exact", say("Exact k-Nim"), "exact:2"),
)
