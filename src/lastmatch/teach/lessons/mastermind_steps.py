"""The kinds of step in a Mastermind lesson."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Json
from lastmatch.mastermind import Board, Reply, Row
from lastmatch.mastermind.advice.assistant import walk_through
from lastmatch.mastermind.rules.board import reply_to
from lastmatch.mastermind.rules.codes import codes_of
from lastmatch.mastermind.rules.colours import COLOURS
from lastmatch.teach.lessons.steps import Read, choice
from lastmatch.teach.marking import Marking

BOARD = Board(palette=tuple(COLOURS)[:6])
OTHER_REPLIES = 3
OTHER_CODES = 2


def _words(reply: Reply) -> Message:
    return say("black: {black}, white: {white}", black=reply.black, white=reply.white)


@dataclass(frozen=True)
class Score:
    """A guess to give the reply to. A wrong reply is met by pairing the pegs off."""

    text: Message
    secret: str
    guess: str

    def screens(self, lang: str) -> Iterator[Json]:
        right = reply_to(self.secret, self.guess)
        nearest = sorted(
            BOARD.replies, key=lambda r: abs(r.black - right.black) + abs(r.white - right.white)
        )
        choices = []
        for reply in sorted(nearest[: 1 + OTHER_REPLIES]):
            verdict = say("Right!") if reply == right else say("Not quite.")
            marking = Marking(reply == right, (verdict, *self._pairing()))
            choices.append(choice(_words(reply), marking, lang))
        codes = [
            {"name": say("The secret").render(lang), "code": self.secret},
            {"name": say("The guess").render(lang), "code": self.guess},
        ]
        yield {"kind": "choose", "text": self.text.render(lang), "codes": codes, "choices": choices}

    def _pairing(self) -> Iterator[Message]:
        in_place = [peg for peg, other in zip(self.secret, self.guess, strict=True) if peg == other]
        elsewhere = (Counter(self.secret) & Counter(self.guess)) - Counter(in_place)
        blacks, whites = ([BOARD.name(peg) for peg in p] for p in (in_place, elsewhere.elements()))
        none = say("there are none")
        yield say("Pair off the pegs that match in place, for blacks: {pegs}.", pegs=blacks or none)
        yield say("Of the rest, pair off equal colours, for whites: {pegs}.", pegs=whites or none)


@dataclass(frozen=True)
class Deduce:
    """Guesses with the replies that they earn, and codes of which one still fits."""

    text: Message
    secret: str
    guesses: tuple[str, ...]

    def screens(self, lang: str) -> Iterator[Json]:
        rows = [Row(guess, reply_to(self.secret, guess)) for guess in self.guesses]
        yield _which_fits(self.text, rows, (), lang)


@dataclass(frozen=True)
class Follow:
    """A human method's game against a secret. After each reply, the learner says what fits."""

    method: str
    secret: str

    def screens(self, lang: str) -> Iterator[Json]:
        turns = walk_through(self.method, self.secret, BOARD)
        for count, turn in enumerate(turns[:-1], 1):
            text = say("{why} After this reply, which code can still be the secret?", why=turn.why)
            yield _which_fits(text, [t.row for t in turns[:count]], turn.reading, lang)
        text = say("The code is broken. Guesses used: {count}.", count=len(turns))
        for screen in Read(text).screens(lang):
            yield screen | {"rows": [turn.row.to_json() for turn in turns]}


def _which_fits(text: Message, rows: Sequence[Row], reading: Sequence[Message], lang: str) -> Json:
    """One code that fits every row, beside some that fit all but the last."""
    codes, rng = codes_of(BOARD), Random(str(rows))
    fitting = codes.fitting(rows)
    ruled_out = list(codes.listed(codes.fitting(rows[:-1]) & ~fitting))
    offered = [
        rng.choice(list(codes.listed(fitting))),
        *rng.sample(ruled_out, min(OTHER_CODES, len(ruled_out))),
    ]
    choices = [
        {"code": code, "marking": _mark_code(code, rows, reading).to_json(lang)}
        for code in sorted(offered)
    ]
    shown = [row.to_json() for row in rows]
    return {"kind": "choose", "text": text.render(lang), "rows": shown, "choices": choices}


def _mark_code(code: str, rows: Sequence[Row], reading: Sequence[Message]) -> Marking:
    for number, (guess, reply) in enumerate(rows, 1):
        if (would_be := reply_to(code, guess)) != reply:
            clash = say(
                "If that were the secret, guess {number} would have earned “{would_be}”. "
                "It earned “{reply}”.",
                number=number,
                would_be=_words(would_be),
                reply=_words(reply),
            )
            return Marking(False, (clash,))
    return Marking(True, (say("Right: that code fits every reply."), *reading))
