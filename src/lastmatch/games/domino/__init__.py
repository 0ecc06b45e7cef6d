"""The two-player Domino game."""

from lastmatch.core.text.messages import say
from lastmatch.games.entries import Entry

ENTRIES = (
    Entry(
        "domino[:TARGETS[:BOX[:ORDER[:COLOURS[:nopass]]]]]",
        "game.domino",
        say("The Domino game"),
        "domino",
        {"domino:110:6": say("On a line"), "domino:111:5:aab": say("A moves twice")},
    ),
)
