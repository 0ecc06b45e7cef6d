"""Octal games, and Grundy's game, which is nearly one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.text.numbers import clean
from lastmatch.heaps.arrays import Array
from lastmatch.heaps.cycles import Cycle
from lastmatch.heaps.rules.heap_rule import Law, Leftover, TakeAndBreak

MOST_DIGITS = 100
NOTHING, ONE_HEAP, TWO_HEAPS = 1, 2, 4

_CODE = re.compile(r"([0-9]*)\s*[.,·•⋅∙]\s*([0-9]*)")
_HEXADECIMAL = re.compile(r"[0-9a-f]?[.,·•⋅∙][0-9a-f]+", re.IGNORECASE)


@dataclass(frozen=True, init=False)
class Octal(TakeAndBreak):
    """The game of a code such as `"0.77"`.

    Digit k says what taking k may leave: add 1 for nothing, 2 for one heap and 4 for two heaps.
    """

    digits: tuple[int, ...]

    def __init__(self, code: str, *, alias: str = "") -> None:
        vars(self).update(digits=_read_code(str(code)), alias=alias)

    @property
    def notation(self) -> str:
        return f"octal:{self.digits[0]}.{''.join(map(str, self.digits[1:])) or 0}"

    @property
    def reach(self) -> int:
        return len(self.digits) - 1

    def _amounts(self, leaving: int) -> list[int]:
        return [take for take, digit in enumerate(self.digits) if digit & leaving]

    def wholes(self, limit: int) -> Array:
        return np.array([take for take in self._amounts(NOTHING) if take < limit], np.int64)

    def takes(self, limit: int) -> Array:
        return np.array([take for take in self._amounts(ONE_HEAP) if take < limit], np.int64)

    @cached_property
    def splits(self) -> tuple[int, ...]:
        return tuple(self._amounts(TWO_HEAPS))

    def unsplit_leftovers(self, size: int) -> Iterator[Leftover]:
        for take, digit in enumerate(self.digits):
            if take == size and digit & NOTHING:
                yield ()
            if take < size and digit & ONE_HEAP:
                yield (size - take,)

    def allows(self, size: int, leftover: Leftover, budget: Budget) -> bool:
        take = size - sum(leftover)
        if self.unequal and len(set(leftover)) < 2:
            return False
        return 0 <= take <= self.reach and bool(self.digits[take] >> len(leftover) & 1)

    def words(self) -> Message:
        moves = [_MOVES[digit](take) for take, digit in enumerate(self.digits) if digit]
        if not moves:
            return say("This code allows no move.")
        if self.digits[0]:
            moves[0] = say("take nothing and split it in two")
        listed = moves.pop()
        for move in reversed(moves):
            listed = say("{move}; or {others}", move=move, others=listed)
        return say("On your turn, choose one heap. Then {moves}.", moves=listed)

    def proof_length(self, cycle: Cycle) -> int | None:
        if cycle.saltus or self.unequal:
            return None
        return 2 * (max(cycle.preperiod, 1) + cycle.period) + self.reach

    def proof(self, cycle: Cycle) -> Law:
        source = say(
            "The values have period {period} from heap {preperiod} to heap {last}, and by the "
            "theorem of Guy and Smith (1956) that is enough for them to repeat for ever.",
            period=cycle.period,
            preperiod=cycle.preperiod,
            last=(self.proof_length(cycle) or 0) - 1,
        )
        return Law(cycle, "guy-smith", source)


class Grundy(Octal):
    """Grundy's game: split one heap into two of different sizes."""

    def __init__(self) -> None:
        super().__init__("4.0")

    @property
    def notation(self) -> str:
        return "grundy"

    @property
    def unequal(self) -> bool:
        return True

    def words(self) -> Message:
        return say("On your turn, split one heap into two heaps of different sizes.")


_MOVES: dict[int, Callable[[int], Message]] = {
    1: lambda take: say("take {take} if that is the whole heap", take=take),
    2: lambda take: say("take {take} if some are left", take=take),
    3: lambda take: say("take {take}", take=take),
    4: lambda take: say("take {take} and split the rest in two", take=take),
    5: lambda take: say("take {take} and leave nothing or two heaps", take=take),
    6: lambda take: say("take {take} and leave one or two heaps", take=take),
    7: lambda take: say("take {take} and, if you like, split the rest in two", take=take),
}


def _read_code(text: str) -> tuple[int, ...]:
    code = clean(text)
    match = _CODE.fullmatch(code + "." * (code in ("0", "4")))
    if _HEXADECIMAL.fullmatch(code) and not match:
        raise NotAllowedError(
            say(
                "{code} is a hexadecimal code, and only octal ones are solved: their digits are "
                "0 to 7, so a move leaves at most two heaps.",
                code=excerpt(code.upper()),
            )
        )
    if not match or not any(match.groups()):
        raise UnreadableError(
            say(
                "“{text}” is not an octal code. Write digits with a point, such as 0.77.",
                text=excerpt(code),
            )
        )
    before, after = match[1].lstrip("0") or "0", match[2].rstrip("0")
    if wrong := re.search("[89]", before + after):
        raise NotAllowedError(
            say(
                "An octal code has only the digits 0 to 7, but {code} has {digit}.",
                code=excerpt(code),
                digit=wrong.group(),
            )
        )
    if before not in ("0", "4"):
        raise NotAllowedError(
            say("Before the point an octal code has 0 or 4: a move that takes nothing must split.")
        )
    if len(after) > MOST_DIGITS:
        raise NotAllowedError(
            say("An octal code can have at most {most} digits.", most=MOST_DIGITS)
        )
    return tuple(map(int, before + after))
