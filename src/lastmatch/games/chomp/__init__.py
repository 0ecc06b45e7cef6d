"""Games on a bar of chocolate."""

from lastmatch.core.text.messages import say
from lastmatch.games.entries import Entry

ENTRIES = (
    Entry("chomp", "chomp.Chomp", say("Chomp")),
    Entry(
        "diet-chomp:K",
        "diet_chomp.diet_chomp",
        say("Diet Chomp"),
        "diet-chomp:2",
        {"diet-chomp:4": say("Up to four squares")},
    ),
)
