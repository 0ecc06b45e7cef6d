"""Games whose two sides have goals of their own."""

from lastmatch.core.text.messages import say
from lastmatch.games.entries import Entry

ENTRIES = (
    Entry(
        "ending-partizan:SET",
        "endings.game.ending_partizan",
        say("Ending-partizan subtraction"),
        "ending-partizan:2,3",
        {"ending-partizan:4,5": say("Take 4 or 5")},
    ),
    Entry(
        "divisible:D",
        "divisible.game.divisible",
        say("The competition game"),
        "divisible:5",
        {"divisible:4": say("A multiple of 4")},
    ),
)
