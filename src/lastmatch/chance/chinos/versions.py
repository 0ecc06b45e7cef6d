"""The three versions of Guinea and Martin-Delgado. Draws and calls are whole numbers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import factorial

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.reports import check_range
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.text.numbers import clean

MOST_COINS = 10

# The first player's strategy: the chance of each (draw, call).
Opening = dict[tuple[int, int], Fraction]
# A state's coefficient of each power of the creation operator, before it is normalised.
State = tuple[int, ...]

OPERATORS = {1: (1, 0), 2: (1, 1), 3: (1, -1), 4: (0, 1)}


class Version(ABC):
    """What can be drawn and called, and what a call scores."""

    name: str
    draws: tuple[int, ...]
    calls: tuple[int, ...]
    _paper: tuple[tuple[int, int], ...]

    @abstractmethod
    def score(self, call: int, first_draw: int, second_draw: int) -> Fraction:
        """The mean score of a call, from 0 to 1."""

    @abstractmethod
    def describe(self) -> Message:
        """The rules in a few sentences."""

    def legal_replies(self, call: int) -> tuple[int, ...]:
        """What the second player may call."""
        return tuple(reply for reply in self.calls if reply != call)

    @property
    def paper_strategy(self) -> Opening:
        """The first player's strategy in the paper."""
        return dict.fromkeys(self._paper, Fraction(1, len(self._paper)))


class Classical(Version):
    name = "classical"

    def __init__(self, coins: int) -> None:
        self.coins = check_range(say("The number of coins"), coins, 1, MOST_COINS)
        self.draws = tuple(range(coins + 1))
        self.calls = tuple(range(2 * coins + 1))
        self._paper = tuple((draw, coins) for draw in self.draws)

    def score(self, call: int, first_draw: int, second_draw: int) -> Fraction:
        return Fraction(call == first_draw + second_draw)

    def describe(self) -> Message:
        return say(
            "Each player secretly draws a number of coins from 0 to {coins}. In turn they call "
            "the total, and the second call must differ from the first. A right call scores 1.",
            coins=self.coins,
        )


class Semiclassical(Version):
    name = "semiclassical"
    draws = tuple(OPERATORS)
    calls = (0, 1, 2)
    _paper = ((1, 0), (4, 2))

    def score(self, call: int, first_draw: int, second_draw: int) -> Fraction:
        counted = tuple(int(power == call) for power in self.calls)
        return _overlap(counted, _state(first_draw, second_draw))

    def describe(self) -> Message:
        return say(
            "Each player secretly draws an operator: 1 adds no coin, 4 adds one, and 2 and 3 are "
            "the sum and the difference of those. In turn they call different totals from 0 to 2. "
            "Then the coins are measured, and a right call scores 1."
        )


class Quantum(Version):
    name = "quantum"
    draws = tuple(OPERATORS)
    calls = tuple(10 * i + j for i, j in combinations_with_replacement(OPERATORS, 2))
    _paper = ((2, 22), (3, 33))

    def score(self, call: int, first_draw: int, second_draw: int) -> Fraction:
        return _overlap(_state(*divmod(call, 10)), _state(first_draw, second_draw))

    def legal_replies(self, call: int) -> tuple[int, ...]:
        return tuple(reply for reply in self.calls if not self.score(reply, *divmod(call, 10)))

    def describe(self) -> Message:
        return say(
            "Each player secretly draws an operator: 1 adds no coin, 4 adds one, and 2 and 3 are "
            "the sum and the difference of those. In turn they call a state, such as 23 for "
            "operators 2 and 3; the second must be orthogonal to the first. A call scores its "
            "squared overlap with the true state."
        )


def read_version(name: str, coins: int) -> Version:
    """Classical, with up to `coins` each; semiclassical; or quantum."""
    wanted = clean(name).lower().replace("-", "")
    if wanted == Classical.name:
        return Classical(coins)
    for game in (Semiclassical(), Quantum()):
        if wanted == game.name:
            if coins != 1:
                raise NotAllowedError(say("Only the classical version has more than one coin."))
            return game
    raise UnreadableError(
        say("“{text}” is not one of classical, semiclassical and quantum.", text=excerpt(name))
    )


def check_choice(choice: int, allowed: tuple[int, ...]) -> int:
    """A draw or a call, if it is among those allowed."""
    if choice not in allowed:
        raise NotAllowedError(
            say(
                "{choice} is not allowed here. Choose from: {allowed}.",
                choice=excerpt(choice),
                allowed=allowed,
            )
        )
    return choice


def _state(one: int, other: int) -> State:
    (a, b), (c, d) = OPERATORS[one], OPERATORS[other]
    return a * c, a * d + b * c, b * d


@cache
def _overlap(one: State, other: State) -> Fraction:
    def inner(left: State, right: State) -> int:
        return sum(a * b * factorial(n) for n, (a, b) in enumerate(zip(left, right, strict=True)))

    return Fraction(inner(one, other) ** 2, inner(one, one) * inner(other, other))
