"""The competition game's strategy, in words."""

from collections.abc import Iterator

from lastmatch.core.steps import Step, Table
from lastmatch.core.text.messages import Message, say
from lastmatch.games.partizan.divisible.remainders import Remainders

LARGEST_DIVISOR_SHOWN = 30


def counts(remainders: Remainders) -> Iterator[Step]:
    """How many numbers leave each remainder, beside the remainder that it goes with."""
    divisor, count = remainders.divisor, remainders.count
    yield say(
        "Only the remainders on division by {divisor} matter. "
        "Call two numbers a good pair if their sum is a multiple of {divisor}.",
        divisor=divisor,
    )
    if divisor <= LARGEST_DIVISOR_SHOWN:
        yield Table(
            (say("Remainders of a good pair"), say("How many")),
            tuple(
                (f"{r} + {r}", count(r))
                if r in remainders.own_mates
                else (f"{r} + {divisor - r}", f"{count(r)}, {count(-r)}")
                for r in range(divisor // 2 + 1)
            ),
        )


def pairing(divisor: int) -> Message:
    """Why A wins when B must move and the numbers pair off."""
    return say(
        "Now all the numbers split into good pairs. Whichever number B erases, A erases the other "
        "one of its pair. So the last two are a pair, their sum is a multiple of {divisor}, "
        "and A wins.",
        divisor=divisor,
    )


def plan(a_moves_last: bool) -> Message:
    """What each side must do."""
    if a_moves_last:
        return say(
            "A erases last, and so wins if any good pair is left by then. A can always erase a "
            "number that does not help B. So B wins only by spoiling every good pair alone."
        )
    return say(
        "B erases last, and so wins unless every two of the last three make a good pair. For "
        "that they must all share one remainder that goes with itself, and A must erase all the "
        "others."
    )


def race(remainders: Remainders, a_moves_last: bool, turns: int) -> Message:
    """The count that decides the game."""
    if a_moves_last:
        return say(
            "Numbers that B must erase to spoil every good pair: {needed}. "
            "Turns left to B: {turns}.",
            needed=remainders.cover(),
            turns=turns,
        )
    return say(
        "Numbers that A must erase to leave only good pairs: {needed}. Turns left to A: {turns}.",
        needed=remainders.outsiders(),
        turns=turns,
    )
