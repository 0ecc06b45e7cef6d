"""Subtraction games: take from one heap an amount that lies in a set."""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.core.errors import OutOfBudgetError
from lastmatch.core.text.messages import Message, say
from lastmatch.heaps.arrays import Array
from lastmatch.heaps.cycles import Cycle
from lastmatch.heaps.rules.heap_rule import Law, Leftover, TakeAndBreak
from lastmatch.heaps.rules.sets import NAMED, as_moves, as_set, read_set, runs, set_name

Predicate = Callable[[int], object]

MOST_SHOWN = 12
# The members of an infinite set are listed in memory, and a predicate's may have no next one.
LISTED_TO = 1 << 30


@dataclass(frozen=True, init=False)
class Subtraction(TakeAndBreak):
    """Take an amount in a set: numbers, text such as `"1,3,4"` or `"squares"`, or a predicate.

    A move may not leave a heap whose size is among the `hotspots`.
    """

    amounts: tuple[int, ...] | str | Predicate
    forbidden: tuple[int, ...]
    _listed: dict[str, Array] = field(compare=False, repr=False)

    def __init__(
        self,
        amounts: Iterable[int] | str | Predicate,
        hotspots: Iterable[int] | str = (),
        *,
        alias: str = "",
    ) -> None:
        if isinstance(amounts, str):
            named = re.match(r"\W*[^\W\d]", amounts)
            amounts = set_name(amounts) if named else as_moves(read_set(amounts))
        elif not callable(amounts):
            amounts = as_moves(amounts)
        forbidden = read_set(hotspots) if isinstance(hotspots, str) else as_set(hotspots)
        listed = {"members": np.array(amounts if isinstance(amounts, tuple) else (), np.int64)}
        vars(self).update(amounts=amounts, forbidden=forbidden, alias=alias, _listed=listed)

    @property
    def notation(self) -> str:
        name = self.amounts
        if isinstance(name, tuple):
            name = ",".join(runs(name))
        elif not isinstance(name, str):
            name = getattr(name, "__name__", "predicate")
        return f"subtract:{name}" + f":{','.join(runs(self.forbidden))}" * bool(self.forbidden)

    @property
    def hotspots(self) -> tuple[int, ...]:
        return self.forbidden

    @property
    def reach(self) -> int:
        largest = self.amounts[-1] if isinstance(self.amounts, tuple) else 0
        return largest + max(self.forbidden, default=0)

    def takes(self, limit: int) -> Array:
        listed = self._listed
        tried = int(listed.get("tried", 1))
        if limit > tried and not isinstance(self.amounts, tuple):
            if isinstance(self.amounts, str):
                members = NAMED[self.amounts][0](limit).astype(np.int64)
            else:
                more = np.fromiter(filter(self.amounts, range(tried, limit)), np.int64)
                members = np.concatenate([listed["members"], more])
            listed.update(members=members, tried=np.array(limit))
        return listed["members"][: listed["members"].searchsorted(limit)]

    def wholes(self, limit: int) -> Array:
        return self.takes(0 if self._is_hot(0) else limit)

    def _amounts_to(self, most: int) -> Iterator[int]:
        if isinstance(self.amounts, tuple):
            yield from takewhile(lambda amount: amount <= most, self.amounts)
            return
        done, limit = 0, 1
        while limit <= most:
            limit = min(most + 1, 2 * limit + 62)
            if limit > LISTED_TO:
                raise OutOfBudgetError(say("The set is listed only up to {most}.", most=LISTED_TO))
            amounts = self.takes(limit)
            yield from amounts[done:].tolist()
            done = len(amounts)

    def _is_hot(self, size: int) -> bool:
        index = bisect_left(self.forbidden, size)
        return self.forbidden[index : index + 1] == (size,)

    def unsplit_leftovers(self, size: int) -> Iterator[Leftover]:
        for amount in self._amounts_to(size):
            if not self._is_hot(size - amount):
                yield (size - amount,) if amount < size else ()

    def allows(self, size: int, leftover: Leftover, budget: Budget) -> bool:
        amount = size - sum(leftover)
        if len(leftover) > 1 or amount < 1 or self._is_hot(size - amount):
            return False
        if callable(self.amounts):
            return bool(self.amounts(amount))
        for member in self._amounts_to(amount):
            budget.check()
            if member == amount:
                return True
        return False

    def words(self) -> Message:
        if isinstance(self.amounts, str):
            move = NAMED[self.amounts][1]
        else:
            finite = isinstance(self.amounts, tuple)
            known = runs(tuple(self.takes(self.reach + 1 if finite else 100).tolist()))
            move = say(
                "On your turn, take one of these amounts from one heap: {amounts}.",
                amounts=_shortened(known) if finite else [*known[:MOST_SHOWN], "…"],
            )
        if not self.forbidden:
            return move
        return say(
            "{move} You may not leave a heap of these sizes: {sizes}.",
            move=move,
            sizes=_shortened(runs(self.forbidden)),
        )

    def closed_form(self) -> Law | None:
        if self.forbidden or not isinstance(self.amounts, tuple) or self.reach > len(self.amounts):
            return None
        return Law(
            Cycle(0, self.reach + 1, 0, np.arange(self.reach + 1)),
            "remainder-rule",
            say("It is the remainder rule, which holds for any number of matches."),
        )

    def proof_length(self, cycle: Cycle) -> int | None:
        if not isinstance(self.amounts, tuple) or cycle.saltus:
            return None
        past_hotspots = max(self.forbidden, default=-1) + 1
        return max(cycle.preperiod, past_hotspots) + cycle.period + self.amounts[-1]

    def proof(self, cycle: Cycle) -> Law:
        source = say(
            "A value depends only on a window of earlier values, of length {window}, and a whole "
            "window has repeated. So the values repeat for ever, with period {period} from heap "
            "{preperiod}.",
            window=self.reach - max(self.forbidden, default=0),
            period=cycle.period,
            preperiod=cycle.preperiod,
        )
        return Law(cycle, "repeated-window", source)

    def identity(self, count: int) -> str:
        if not callable(self.amounts):
            return self.notation
        members = self.takes(count).astype("<i8").tobytes()
        return f"{hashlib.sha256(members).hexdigest()}:{self.forbidden}"


def _shortened(items: list[str]) -> list[str]:
    return items if len(items) <= MOST_SHOWN else [*items[: MOST_SHOWN - 1], "…", items[-1]]


@dataclass(frozen=True)
class AnyAmount(TakeAndBreak):
    """Nim, so that it has a table and a period like the other games on one heap."""

    @property
    def notation(self) -> str:
        return "nim"

    def takes(self, limit: int) -> Array:
        return np.arange(1, limit, dtype=np.int64)

    def wholes(self, limit: int) -> Array:
        return self.takes(limit)

    def unsplit_leftovers(self, size: int) -> Iterator[Leftover]:
        return ((left,) if left else () for left in reversed(range(size)))

    def allows(self, size: int, leftover: Leftover, budget: Budget) -> bool:
        return len(leftover) <= 1 and sum(leftover) < size

    def words(self) -> Message:
        return say("On your turn, take as many matches as you like from one heap.")

    def closed_form(self) -> Law:
        return Law(Cycle(0, 1, 1, np.arange(1)), "bouton", say("It is Bouton's theorem (1901)."))
