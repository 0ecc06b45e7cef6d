"""The games to learn first."""

from lastmatch.core.text.messages import say
from lastmatch.games.entries import Entry

ENTRIES = (
    Entry("21", "take.TwentyOne", say("The game of 21")),
    Entry(
        "take:K",
        "take.take",
        say("Limit"),
        "take:5",
        {
            "take:2": say("Take 1 to {limit}", limit=2),
            "take:4": say("Take 1 to {limit}", limit=4),
            "take:6": say("Take 1 to {limit}", limit=6),
        },
    ),
    Entry(
        "count[:TARGET[:K]]",
        "count.count",
        say("Counting aloud"),
        "count:21:3",
        {"count:9:4": say("A short count")},
    ),
    Entry("nim", "nim.Nim", say("Heaps (Nim)")),
)
