"""The games in which a rule for one heap is all there is."""

from lastmatch.core.text.messages import say
from lastmatch.games.entries import Entry

ENTRIES = (
    Entry(
        "subtract:SET[:HOTSPOTS]",
        "from_rule.subtract",
        say("Subtraction game"),
        "subtract:1,3,4",
        {
            "subtract:squares": say("Take a square number"),
            "subtract:1,2,5:7": say("One heap is forbidden"),
        },
    ),
    Entry("kayles", "from_rule.kayles", say("Kayles")),
    Entry("dawson", "from_rule.dawson", say("Dawson's Chess")),
    Entry("officers", "from_rule.officers", say("Officers")),
    Entry(
        "octal:CODE",
        "from_rule.octal",
        say("Octal game"),
        "octal:0.07",
        {"octal:4.3": say("Split, or take one")},
    ),
    Entry("grundy", "from_rule.grundy", say("Grundy's game")),
    Entry(
        "cut:SET", "from_rule.cut", say("CUT"), "cut:1,2", {"cut:1,4": say("Two or five pieces")}
    ),
)
