"""The rules: boards, codes and replies.

A code is a string with one symbol for each peg, such as "1122". The blank is "_".
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import perm
from typing import NamedTuple

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.text.languages import ENGLISH
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.verdict import Json
from lastmatch.mastermind.rules.colours import (
    COLOURS,
    colour_called,
    folded,
    letters_in,
    own_initials,
)

BLANK = "_"
BLANK_WORDS = {BLANK, ".", "blank", "empty", "пусто", "tühi"}
BLANK_RULES = ("none", "secret", "guesses")
DIGITS = "1234567890"
MOST_PEGS = 8
MOST_COLOURS = len(DIGITS)
MOST_CODES = 2**21
WORD = re.compile(r"[^\s,;/|+()\[\]'\"“”«»-]+")


class Reply(NamedTuple):
    """Pegs right in colour and place, and pegs right in colour only."""

    black: int
    white: int

    def __str__(self) -> str:
        return f"{self.black},{self.white}"


class Row(NamedTuple):
    """A guess and its reply."""

    guess: str
    reply: Reply

    def __str__(self) -> str:
        return f"{self.guess}={self.reply}"

    def to_json(self) -> Json:
        """The guess, `black` and `white`."""
        return {"guess": self.guess, **self.reply._asdict()}


@dataclass(frozen=True)
class Board:
    """Pegs and colours, whether a code may repeat a colour, and where blanks may be used.

    `palette` names the colours 1, 2, ... in order. Without one, sentences call them by digit.
    `initials` has the sign that each colour is written with, if not that of its name.
    """

    pegs: int = 4
    colours: int = 6
    repeats: bool = True
    blanks: str = "none"
    palette: tuple[str, ...] = ()
    initials: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "palette", tuple(map(str.lower, self.palette)))
        if problem := self._problem():
            raise NotAllowedError(problem)

    def _problem(self) -> Message | None:
        if not 1 <= self.pegs <= MOST_PEGS:
            return say("A board has 1 to {most} pegs.", most=MOST_PEGS)
        if not 2 <= self.colours <= MOST_COLOURS:
            return say("A board has 2 to {most} colours.", most=MOST_COLOURS)
        if self.blanks not in BLANK_RULES:
            return say("The rule for blanks is one of: {rules}.", rules=BLANK_RULES)
        if not self.size:
            return say(
                "Without repeats there cannot be more pegs ({pegs}) than colours ({colours}).",
                pegs=self.pegs,
                colours=len(self.secret_symbols),
            )
        if self._count(self.symbols) > MOST_CODES:
            return say(
                "This board has too many codes: {codes}, and the limit is {most}.",
                codes=self._count(self.symbols),
                most=MOST_CODES,
            )
        for name in self.palette:
            if not _can_name_a_peg(name):
                return say(
                    "“{word}” cannot name a colour. Use words, such as red or up: "
                    "digits and the blank have their own meaning.",
                    word=excerpt(name),
                )
        named = {colour_called(name) or folded(name) for name in self.palette}
        if self.palette and not len(named) == len(self.palette) == self.colours:
            return say("The palette must name each of the {n} colours once.", n=self.colours)
        return None

    def _count(self, symbols: str) -> int:
        return int(len(symbols) ** self.pegs) if self.repeats else perm(len(symbols), self.pegs)

    @cached_property
    def symbols(self) -> str:
        """What a guess may use, in rising order."""
        return "".join(sorted(DIGITS[: self.colours])) + BLANK * (self.blanks != "none")

    @property
    def secret_symbols(self) -> str:
        """What a secret may use."""
        return self.symbols if self.blanks == "secret" else self.symbols.rstrip(BLANK)

    @property
    def size(self) -> int:
        """How many secrets there are."""
        return self._count(self.secret_symbols)

    @property
    def is_bulls_and_cows(self) -> bool:
        """Whether codes are distinct digits, and so replies are called bulls and cows."""
        return self.colours == MOST_COLOURS and not self.repeats and not self.palette

    def with_colour_names(self, lang: str = ENGLISH) -> Board:
        """The same board with its own palette or the usual one, and a language's letters for it."""
        palette = self.palette or tuple(COLOURS)[: self.colours]
        if not set(palette) <= set(COLOURS):
            return self
        signs = map(letters_in(lang).get, palette, DIGITS)
        return replace(self, palette=palette, initials="".join(signs))

    @cached_property
    def signs(self) -> str:
        """What each colour is written with: its initial, or its digit if initials would clash."""
        return self.initials or own_initials(self.palette) or DIGITS[: self.colours]

    def describe(self, reply: Reply) -> Message:
        """A reply in words."""
        if self.is_bulls_and_cows:
            return say("bulls: {black}, cows: {white}", **reply._asdict())
        return say("black: {black}, white: {white}", **reply._asdict())

    @property
    def win(self) -> Reply:
        """The reply that ends the game."""
        return Reply(self.pegs, 0)

    @cached_property
    def replies(self) -> tuple[Reply, ...]:
        """Every reply that codes of this length can earn, the winning one last."""
        return tuple(
            Reply(black, white)
            for black in range(self.pegs + 1)
            for white in range(self.pegs + 1 - black)
            if (black, white) != (self.pegs - 1, 1)
        )

    def colour_of(self, symbol: str) -> str:
        """The name of a digit's colour: in English, if it is one that we know."""
        name = (self.palette or tuple(COLOURS))[DIGITS.index(symbol)]
        return colour_called(name) or name

    def name(self, symbol: str) -> Message | str:
        """What a sentence calls a symbol."""
        if symbol == BLANK:
            return say("blank")
        return in_words(self.colour_of(symbol)) if self.palette else symbol

    def write(self, code: str) -> str:
        """A code as people see it: in initials if the board has a palette."""
        return code.translate(str.maketrans(DIGITS[: self.colours], self.signs))

    def key(self) -> list[Message]:
        """Each peg's digit, letter and name."""
        return [
            say("{letter} {colour}", letter=symbol, colour=self.name(symbol))
            if self.write(symbol) == symbol
            else say(
                "{digit} {letter} {colour}",
                digit=symbol,
                letter=self.write(symbol),
                colour=self.name(symbol),
            )
            for symbol in self.symbols
        ]

    def to_json(self) -> Json:
        """The fields that decide the game."""
        return {name: getattr(self, name) for name in ("pegs", "colours", "repeats", "blanks")}


def _can_name_a_peg(name: str) -> bool:
    words = WORD.findall(name)
    if not words or not name.isprintable() or re.search("[=:<>→]", name):
        return False
    first = words[0]
    return name.startswith(first) and not first[0].isnumeric() and not {name, name[0]} & BLANK_WORDS


def in_words(colour: str) -> Message | str:
    """A colour in the reader's language, or a name of the user's own as it is."""
    return COLOURS[colour][1] if colour in COLOURS else colour


CLASSIC = Board()
BULLS_AND_COWS = Board(4, 10, repeats=False)


def reply_to(secret: str, guess: str) -> Reply:
    """The reply that a guess earns."""
    black = sum(map(str.__eq__, secret, guess))
    shared = sum(min(secret.count(symbol), guess.count(symbol)) for symbol in set(guess))
    return Reply(black, shared - black)


def is_broken(board: Board, rows: Iterable[Row]) -> bool:
    """Whether one of the rows has ended the game."""
    return any(row.reply == board.win for row in rows)
