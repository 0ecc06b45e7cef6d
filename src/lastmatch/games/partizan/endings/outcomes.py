"""The outcomes of ending-partizan subtraction, heap by heap, until they provably repeat."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from threading import Lock

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, OutOfBudgetError
from lastmatch.core.repeats import Repeat, least_repeat
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.verdict import Json
from lastmatch.games.partizan.divisible.number_sets import read_set

LARGEST_AMOUNT = 10_000
MOST_HEAPS = 50_000_000
HEAPS_AT_A_TIME = 4096
MOST_LETTERS_SHOWN = 300

# By whether Left wins when moving first, and whether Right does.
LETTERS = {(True, False): "L", (False, True): "R", (True, True): "N", (False, False): "P"}


def legend() -> Message:
    """What the four outcomes mean."""
    return say(
        "L means that Left wins whoever moves, and R that Right does. "
        "N means that the player to move wins, and P that the player to move loses."
    )


def read_amounts(text: str) -> tuple[int, ...]:
    """A subtraction set, such as `2,3` or `2..12`."""
    numbers = read_set(text.strip().strip("{}"))
    if numbers.runs[0].first < 2 or numbers.runs[-1].last > LARGEST_AMOUNT:
        raise NotAllowedError(
            say("The amounts that can be taken must be from 2 to {most}.", most=LARGEST_AMOUNT)
        )
    return tuple(reversed(list(numbers.descending())))


class Endings:
    """The outcomes found so far, as a string of L, R, N and P from heap 0.

    The last max(amounts) outcomes fix the next, so a repeat of that window proves the period.
    Brent's method finds one while remembering a single window.
    """

    def __init__(self, amounts: tuple[int, ...]) -> None:
        self.amounts = amounts
        self.repeat: Repeat | None = None
        self._letters = bytearray(b"LR"[heap % 2] for heap in range(amounts[0]))
        # Bit n - 1 is set if that side wins when the other must move from n heaps back.
        left, right = (
            sum(1 << back for back, letter in enumerate(self._letters[::-1]) if letter == side)
            for side in b"LR"
        )
        self._now = self._saved = (len(self._letters), left, right)
        self._lock = Lock()

    def __len__(self) -> int:
        return self._now[0]

    def letter(self, heap: int) -> str:
        """The outcome of a heap that has been reached."""
        return chr(self._letters[self.repeat.reduce(heap) if self.repeat else heap])

    def reach(self, heap: int, budget: Budget) -> None:
        """Go on to that heap, or until the period is proved."""
        while self.repeat is None and len(self) <= heap:
            if len(self) >= MOST_HEAPS:
                raise OutOfBudgetError(
                    say("No period was found up to heap {heap}.", heap=len(self))
                )
            budget.check(lambda: say("Positions solved: {count}.", count=len(self)))
            with self._lock:
                self._extend()

    def _extend(self) -> None:
        moves, window = sum(1 << n - 1 for n in self.amounts), (1 << self.amounts[-1]) - 1
        done, left, right = now = self._now
        saved, letters = self._saved, self._letters
        del letters[done:]  # left by a call that was interrupted
        for heaps in range(done + 1, done + HEAPS_AT_A_TIME + 1):
            left_wins, right_wins = bool(left & moves), bool(right & moves)
            letters.append(ord(LETTERS[left_wins, right_wins]))
            left = (left << 1 | (not right_wins)) & window
            right = (right << 1 | (not left_wins)) & window
            now = (heaps, left, right)
            if now[1:] == saved[1:]:
                self.repeat = least_repeat(letters, heaps - saved[0])
                return
            if heaps == 2 * saved[0]:
                saved = now
        self._now, self._saved = now, saved

    def pattern(self, budget: Budget) -> OutcomePattern:
        """All outcomes, with their proved period."""
        self.reach(MOST_HEAPS + HEAPS_AT_A_TIME, budget)
        assert self.repeat
        start, stop = self.repeat.preperiod, self.repeat.preperiod + self.repeat.period
        text = self._letters[:stop].decode()
        return OutcomePattern(self.amounts, text[:start], text[start:])


@dataclass(frozen=True)
class OutcomePattern:
    """The outcomes of a subtraction set: `start`, then `cycle` for ever."""

    amounts: tuple[int, ...]
    start: str
    cycle: str

    def __str__(self) -> str:
        return f"{self.start}({self.cycle})"

    def describe(self) -> Message:
        """The pattern in words, cut short if it is long."""
        return say(
            "From heap 0 the outcomes are {outcomes}, where the bracket repeats for ever. "
            "The preperiod is {preperiod} and the period is {period}.",
            outcomes=excerpt(self, MOST_LETTERS_SHOWN),
            preperiod=len(self.start),
            period=len(self.cycle),
        )

    def to_json(self) -> Json:
        """The pattern as the command line gives it."""
        return {
            "set": list(self.amounts),
            "status": "proved",
            "outcomes": str(self),
            "preperiod": len(self.start),
            "period": len(self.cycle),
        }


@lru_cache(maxsize=4)
def endings_of(amounts: tuple[int, ...]) -> Endings:
    """The outcomes of a subtraction set, kept between questions."""
    return Endings(amounts)
