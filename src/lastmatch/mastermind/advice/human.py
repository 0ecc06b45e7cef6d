"""Two methods that a person can follow at the table, with the reasoning for each step."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import or_

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.text.messages import Message, say
from lastmatch.mastermind.advice.facts import ORDINALS, open_pegs
from lastmatch.mastermind.rules.board import Board, Reply, Row
from lastmatch.mastermind.rules.codes import Codes, CodeSet

PEGS = 4


@dataclass(frozen=True)
class Plan:
    """A guess, why it is made, and how to read the reply to it."""

    guess: str
    why: Message
    read: Callable[[Reply], Iterator[Message]] = lambda reply: iter(())


def pairs(codes: Codes, secrets: CodeSet, rows: Sequence[Row]) -> Plan:
    """Count one colour, test each other colour as a pair beside it, then arrange the pegs."""
    board, replies = codes.board, dict(rows)
    base, *others = list(board.secret_symbols)
    if base * PEGS not in replies:
        return _count_colour(board, base)
    found = base_count = replies[base * PEGS].black
    for symbol in others:
        if found >= PEGS:
            break
        guess = base * 2 + symbol * 2
        if guess not in replies:
            why = say(
                "Pegs found so far: {found} of 4. Keep {base} on the left, and try a pair of "
                "{colour} on the right.",
                found=found,
                base=board.name(base),
                colour=board.name(symbol),
            )
            return Plan(guess, why, partial(_read_pair, board, base, symbol, base_count))
        found += sum(replies[guess]) - min(base_count, 2)
    why = say("The pairs have told what they can. Try an arrangement that fits every reply.")
    return Plan(codes.lowest(secrets), why, _read_arrangement)


def two_colours(codes: Codes, secrets: CodeSet, rows: Sequence[Row]) -> Plan:
    """Try two new colours at a time, and find the place of each that is there."""
    board, unsettled = codes.board, open_pegs(codes, secrets)
    fresh = _fresh(board, rows)
    if rows and sum(rows[-1].reply) and _was_split(codes, rows):
        return _count_colour(board, rows[-1].guess[0])
    for symbol in board.secret_symbols:
        places = [peg for peg in unsettled if codes.at[peg][symbol] & secrets]
        if reduce(or_, (codes.at[peg][symbol] for peg in places), 0) & secrets == secrets:
            absent = [s for s in board.secret_symbols if codes.having[s][0] & secrets == secrets]
            fillers = [filler for filler in fresh + absent if filler != symbol]
            return (
                _locate(board, symbol, places[0], fillers[0]) if fillers else _try(codes, secrets)
            )
    if len(fresh) < 2:
        return _try(codes, secrets)
    first, second = fresh[:2]
    names = {"first": board.name(first), "second": board.name(second)}
    if len(unsettled) == PEGS:
        why = say(
            "No peg is known yet. Try two new colours at once: {first} and {second}.", **names
        )
        return Plan(first * 2 + second * 2, why, partial(_read_split, names))
    why = say(
        "Try two new colours at once: {first} in the places that are settled, {second} in the "
        "others. Blacks then count {second}, and whites show {first}.",
        **names,
    )
    return Plan("".join(second if peg in unsettled else first for peg in range(PEGS)), why)


METHODS = {"pairs": pairs, "two-colours": two_colours}


def read_method(name: str) -> str:
    """A strategy's name, if it is one that can be told step by step."""
    if name not in METHODS:
        raise NotAllowedError(say("Only these methods are narrated: {names}.", names=[*METHODS]))
    return name


def plan(method: str, codes: Codes, secrets: CodeSet, rows: Sequence[Row]) -> Plan:
    """A method's next step, after any rows that leave these secrets."""
    if secrets.bit_count() == 1:
        return Plan(codes.lowest(secrets), say("Only one code fits every reply. Play it."))
    return METHODS[method](codes, secrets, rows)


def _fresh(board: Board, rows: Sequence[Row]) -> list[str]:
    return [s for s in board.secret_symbols if not any(s in row.guess for row in rows)]


def _was_split(codes: Codes, rows: Sequence[Row]) -> bool:
    """Whether the last guess was two new colours in halves, with no peg settled."""
    *earlier, (guess, _) = rows
    halves = guess[0] == guess[1] != guess[2] == guess[3]
    new = set(guess) <= set(_fresh(codes.board, earlier))
    return halves and new and len(open_pegs(codes, codes.fitting(earlier))) == PEGS


def _try(codes: Codes, secrets: CodeSet) -> Plan:
    why = say("There are no colours left to test with. Try a code that fits every reply.")
    return Plan(codes.lowest(secrets), why, _read_arrangement)


def _count_colour(board: Board, symbol: str) -> Plan:
    colour = board.name(symbol)

    def read(reply: Reply) -> Iterator[Message]:
        yield _count(colour, reply.black)

    why = say("Fill the row with {colour}: the blacks will count its pegs.", colour=colour)
    return Plan(symbol * PEGS, why, read)


def _count(colour: Message | str, count: int) -> Message:
    return say("Pegs of {colour} in the secret: {count}.", colour=colour, count=count)


def _locate(board: Board, symbol: str, peg: int, filler: str) -> Plan:
    names = {"colour": board.name(symbol), "filler": board.name(filler), "place": ORDINALS[peg]}

    def read(reply: Reply) -> Iterator[Message]:
        if reply.white == 0:
            yield say("No white, so {colour} is {place}.", **names)
        elif reply.white == 1:
            yield say("One white, so neither {colour} nor {filler} is {place}.", **names)
        else:
            yield say("Two whites, so {colour} is elsewhere and {filler} is {place}.", **names)
        yield _count(board.name(filler), reply.black + reply.white - 1)

    why = say(
        "A peg of {colour} still needs its place. Try it {place}, and fill the rest with {filler}.",
        **names,
    )
    return Plan("".join(symbol if place == peg else filler for place in range(PEGS)), why, read)


def _read_pair(
    board: Board, base: str, symbol: str, base_count: int, reply: Reply
) -> Iterator[Message]:
    colour, known = board.name(symbol), min(base_count, 2)
    if known:
        yield say("Of these marks, {base} explains {known}.", base=board.name(base), known=known)
    if sum(reply) - known < 2:
        yield _count(colour, sum(reply) - known)
    else:
        yield say("At least two pegs are {colour}: a pair cannot show more.", colour=colour)
    if not known and reply.black:
        yield say("A black means {colour} in the right half.", colour=colour)
    if not known and reply.white:
        yield say("A white means {colour} in the left half.", colour=colour)


def _read_split(names: dict[str, Message | str], reply: Reply) -> Iterator[Message]:
    if sum(reply):
        yield say("So {first} or {second} is there, or both.", **names)
    else:
        yield say("So neither {first} nor {second} is there.", **names)


def _read_arrangement(reply: Reply) -> Iterator[Message]:
    if reply == (2, 2):
        yield say("The colours are right, and two pegs must change places.")
    elif reply == (0, 4):
        yield say("The colours are right, but no peg is in its place.")
