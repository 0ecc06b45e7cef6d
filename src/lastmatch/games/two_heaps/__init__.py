"""Games on two heaps, and their charts."""

from lastmatch.core.text.messages import say
from lastmatch.games.entries import Entry, ListEntry

ENTRIES = (
    Entry("wythoff", "wythoff.Wythoff", say("Wythoff's game")),
    Entry("wythoff-pass", "wythoff_pass.game.WythoffPass", say("Wythoff's game with a pass")),
    Entry("euclid", "euclid.Euclid", say("Euclid's game")),
    ListEntry(
        "transfer:DX,DY[:DX,DY...]",
        "transfer.game.transfer",
        say("Subtraction and transfer"),
        "transfer:-2,0:0,-2:-1,1",
        {"transfer:0,-3:-1,0:-1,1": say("Other moves")},
    ),
)
