"""The exact odds of a race between words, from how their ends overlap their beginnings."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import permutations, product
from math import log10
from typing import NamedTuple

from lastmatch.chance import split_rivals
from lastmatch.chance.equations import solve
from lastmatch.chance.simulation import Simulation, simulate
from lastmatch.core.budget import Budget, as_budget
from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.reports import check_range
from lastmatch.core.text.alphabets import check_latin
from lastmatch.core.text.fractions import read_fraction
from lastmatch.core.text.messages import excerpt, say

MOST_WORDS = 64
MOST_LETTERS = 32
MOST_DENOMINATOR = 1_000_000
MOST_DIGITS = 2_000
LONGEST_REPLY = 16

# Russian has letters that look just like H and T, and its own initials for heads and tails.
_RUSSIAN = str.maketrans("НТОР", "HTHT")


@dataclass(frozen=True)
class Odds:
    """Each word's chance, and the number of tosses: its mean, variance and mean by winner."""

    chances: tuple[Fraction, ...]
    mean: Fraction
    variance: Fraction
    mean_given_winner: tuple[Fraction, ...]


class Replies(NamedTuple):
    """The best words to add, if any can be added, and the chance of each."""

    words: tuple[str, ...]
    chance: Fraction


class Race:
    """Words over H and T, none inside another, and the coin's chance of heads."""

    def __init__(self, words: str | Iterable[str], heads: str | Fraction | float = "1/2") -> None:
        self.words = _read_words(words if isinstance(words, str) else " ".join(words))
        self.heads = _read_heads(heads)
        most = int(MOST_DIGITS / log10(self.heads.denominator))
        check_range(say("With this coin, the number of letters"), len("".join(self.words)), 1, most)

    def __repr__(self) -> str:
        return f"Race({' '.join(self.words)!r}, heads={str(self.heads)!r})"

    def correlation(self, first: str, second: str) -> Fraction:
        """The sum of 1 / P(s) over each s that ends `first` and begins `second`."""
        return Fraction(self._column(second, [first])[0], self._weight(second))

    def odds(self) -> Odds:
        """The chances and the moments of the length."""
        matrix = self._equations(self.words)
        *chances, mean = solve(matrix, [0] * len(self.words) + [1])
        # The same equations hold for the generating functions, so differentiate them at 1.
        slopes = [
            sum(map(Fraction.__mul__, chances, self._column(word, self.words, power=1)))
            for word in self.words
        ]
        *tosses_in_wins, half_factorial_moment = solve(matrix, [*slopes, mean])
        return Odds(
            tuple(chances),
            mean,
            2 * half_factorial_moment + mean - mean**2,
            tuple(tosses / chance for tosses, chance in zip(tosses_in_wins, chances, strict=True)),
        )

    def lengths(self) -> Iterator[tuple[Fraction, ...]]:
        """For toss 1, 2, 3 and on for ever: each word's chance to win on just that toss."""
        tails = [
            [
                (rival, len(word) - k, self._weight(word[k:]))
                for rival, other in enumerate(self.words)
                for k in overlaps(other, word)
                if k < len(word)
            ]
            for word in self.words
        ]
        # Both histories have the latest toss first, and count in units of 1 / `scale`.
        running = deque([1] + [0] * MOST_LETTERS, maxlen=MOST_LETTERS + 1)
        won = deque([[0] * len(self.words)] * MOST_LETTERS, maxlen=MOST_LETTERS)
        scale = 1
        while True:
            # A running game goes on to spell the word, unless somebody wins part of the way in.
            wins = [
                running[len(word) - 1] * self._weight(word)
                - sum(won[ago - 1][rival] * weight for rival, ago, weight in tail)
                for word, tail in zip(self.words, tails, strict=True)
            ]
            won.appendleft(wins)
            running.appendleft(running[0] * self.heads.denominator - sum(wins))
            scale *= self.heads.denominator
            yield tuple(Fraction(win, scale) for win in wins)

    def best_replies(
        self, length: int | None = None, budget: Budget | float | None = None
    ) -> Replies:
        """The best words of one length to add, by default the longest in play, and their chance."""
        length = max(map(len, self.words)) if length is None else length
        check_range(say("The length of the reply"), length, 1, LONGEST_REPLY)
        budget = as_budget(budget)
        chances: dict[str, Fraction] = {}
        for word in map("".join, product("HT", repeat=length)):
            budget.check(lambda: say("Words tried: {count}.", count=len(chances)))
            if not any(word in other or other in word for other in self.words):
                matrix = self._equations([*self.words, word])
                chances[word] = solve(matrix, [0] * (len(matrix) - 1) + [1])[-2]
        best = max(chances.values(), default=Fraction(0))
        return Replies(tuple(word for word, chance in chances.items() if chance == best), best)

    def simulate(
        self, games: int, seed: int | None = None, budget: Budget | float | None = None
    ) -> Simulation:
        """Play toss by toss, and count each word's wins."""
        heads = float(self.heads)

        def play(random: Callable[[], float]) -> str:
            latest = ""
            while not latest.endswith(self.words):
                latest = latest[-MOST_LETTERS:] + ("H" if random() < heads else "T")
            return next(filter(latest.endswith, self.words))

        return simulate(play, self.words, self.odds().mean, games, seed, budget)

    def _weight(self, letters: str) -> int:
        """The chance of these tosses, times the coin's denominator to the power of their number."""
        heads, sides = self.heads.as_integer_ratio()
        weight: int = heads ** letters.count("H") * (sides - heads) ** letters.count("T")
        return weight

    def _column(self, word: str, words: Sequence[str], power: int = 0) -> list[int]:
        """Each correlation with `word`, times its weight, with the k-th term times k ** power."""
        sides = self.heads.denominator
        return [
            sum(k**power * sides**k * self._weight(word[k:]) for k in overlaps(other, word))
            for other in words
        ]

    def _equations(self, words: Sequence[str]) -> list[list[int]]:
        """For the chances and the mean: a fair bet on each word, and chances that total 1."""
        bets = [[*self._column(word, words), -self._weight(word)] for word in words]
        return [*bets, [1] * len(words) + [0]]


@lru_cache(maxsize=2 * MOST_WORDS**2)
def overlaps(first: str, second: str) -> tuple[int, ...]:
    """Each k for which the last k letters of `first` are the first k of `second`."""
    return tuple(k for k in range(1, len(second) + 1) if first.endswith(second[:k]))


def _read_words(text: str) -> tuple[str, ...]:
    typed = re.findall(r"[^\s,;+\"'()\[\]]+", " ".join(split_rivals(text)))
    check_range(say("The number of words"), len(typed), 1, MOST_WORDS)
    words = tuple(word.upper().translate(_RUSSIAN) for word in typed)
    for word, as_typed in zip(words, typed, strict=True):
        if word.strip("HT"):
            if not re.search("[А-Я]", word):
                check_latin(word)
            raise UnreadableError(
                say("“{text}” is not a word of H (heads) and T (tails).", text=excerpt(as_typed))
            )
        check_range(say("The length of a word"), len(word), 1, MOST_LETTERS)
    if sum(len(word) == 1 for word in words) > 1 and sorted(words) != ["H", "T"]:
        raise UnreadableError(
            say(
                "Write the letters of a word together, as in HTH. "
                "A comma or a space starts the next player's word."
            )
        )
    for inner, outer in permutations(words, 2):
        if inner == outer:
            raise NotAllowedError(say("Two players have the word {word}.", word=inner))
        if inner in outer:
            raise NotAllowedError(
                say(
                    "{inner} lies inside {outer}, so {outer} could never win alone.",
                    inner=inner,
                    outer=outer,
                )
            )
    return words


def _read_heads(value: str | Fraction | float) -> Fraction:
    heads = read_fraction(value)
    if not 0 < heads < 1:
        raise NotAllowedError(say("The chance of heads must be more than 0 and less than 1."))
    check_range(say("The denominator of a chance"), heads.denominator, 2, MOST_DENOMINATOR)
    return heads
