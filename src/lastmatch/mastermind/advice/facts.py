"""What every remaining secret has in common, colour by colour."""

from collections.abc import Iterator, Sequence
from functools import reduce

from lastmatch.core.text.messages import Message, say, say_n
from lastmatch.mastermind.rules.codes import Codes, CodeSet

ORDINALS = (
    *(say("1st"), say("2nd"), say("3rd"), say("4th")),
    *(say("5th"), say("6th"), say("7th"), say("8th")),
)


def certain(codes: Codes, secrets: CodeSet) -> tuple[Message, ...]:
    """Short statements that hold for every one of the secrets."""
    unsettled = open_pegs(codes, secrets)
    symbols = codes.board.secret_symbols if secrets else ""
    return tuple(fact for s in symbols for fact in _about(codes, secrets, s, unsettled))


def newly_certain(codes: Codes, before: CodeSet, after: CodeSet, guess: str) -> tuple[Message, ...]:
    """What the reply to a guess added. Other colours are left out while they may be absent."""
    known, unsettled = certain(codes, before), open_pegs(codes, after)
    symbols = [
        s
        for s in codes.board.secret_symbols
        if s in guess or codes.having[s][0] & after in (0, after)
    ]
    facts = (fact for s in symbols for fact in _about(codes, after, s, unsettled))
    return tuple(fact for fact in facts if fact not in known)


def open_pegs(codes: Codes, secrets: CodeSet) -> list[int]:
    """The places, counted from 0, where the secrets differ."""
    return [
        peg
        for peg, at in enumerate(codes.at)
        if not any(secrets & having == secrets for having in at.values())
    ]


def _about(codes: Codes, secrets: CodeSet, symbol: str, unsettled: list[int]) -> Iterator[Message]:
    board, colour = codes.board, codes.board.name(symbol)
    counts = [count for count, having in enumerate(codes.having[symbol]) if having & secrets]
    least, most = counts[0], counts[-1]
    possible = [peg for peg, at in enumerate(codes.at) if at[symbol] & secrets]
    settled = [peg for peg in possible if peg not in unsettled]
    places = [peg for peg in possible if peg in unsettled]
    if not most:
        yield say("no {colour}", colour=colour)
        return
    for peg in settled:
        yield say("{colour} is {places}", colour=colour, places=ORDINALS[peg])
    if not places:
        if unsettled and board.repeats:
            yield say("no other {colour}", colour=colour)
        return
    if board.repeats:
        yield from _how_many(colour, least, most, len(settled))
    elif least and places == unsettled:
        yield say("{colour} is in the code", colour=colour)
    if places == unsettled:
        return
    if least == len(settled):
        excluded = [peg for peg in unsettled if peg not in places]
        if len(places) == 1 < len(excluded) and not settled:
            yield say("{colour} can only be {places}", colour=colour, places=_either(places))
        else:
            yield say("{colour} is not {places}", colour=colour, places=_either(excluded))
    elif settled:
        yield say("another {colour} is {places}", colour=colour, places=_either(places))
    else:
        yield say("{colour} is {places}", colour=colour, places=_either(places))


def _how_many(colour: Message | str, least: int, most: int, settled: int) -> Iterator[Message]:
    if least == most:
        yield say_n(
            "exactly {n} peg is {colour}", "exactly {n} pegs are {colour}", least, colour=colour
        )
        return
    if least > settled:
        yield say_n(
            "at least {n} peg is {colour}", "at least {n} pegs are {colour}", least, colour=colour
        )
    if most == 1:
        yield say("at most 1 peg is {colour}", colour=colour)


def _either(pegs: list[int]) -> Message:
    *others, last = (ORDINALS[peg] for peg in pegs)
    return say("{others} or {last}", others=others, last=last) if others else last


def joined(facts: Sequence[Message]) -> Message:
    """Facts as one list. They have commas of their own, so semicolons part them."""
    return reduce(lambda rest, fact: say("{facts}; {fact}", facts=rest, fact=fact), facts)
