"""Limit: take 1 to K matches from one heap. The game of 21 is its best-known case."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.heap_game import Heaps
from lastmatch.core.steps import Step
from lastmatch.core.text.messages import Message, say
from lastmatch.core.text.numbers import read_number
from lastmatch.core.verdict import Verdict
from lastmatch.games.bases.nim_sum import explain_columns
from lastmatch.games.bases.take_from_one_heap import Taking
from lastmatch.games.classics import rounds


@dataclass(frozen=True)
class Take(Taking):
    """Take 1 to `limit` from one heap. A heap equals its remainder on division by `limit + 1`."""

    limit: int

    def __post_init__(self) -> None:
        if self.limit < 1:
            raise NotAllowedError(say("The limit must be at least 1, or nobody could move."))

    @property
    def name(self) -> str:
        return f"take:{self.limit}"

    @property
    def round(self) -> int:
        """What a move and its reply can always be made to add up to."""
        return self.limit + 1

    def most(self, heaps: Heaps, index: int) -> int:
        return min(heaps[index], self.limit)

    def value(self, size: int) -> int:
        return size % self.round

    def amount_to(self, size: int, value: int) -> int:
        return (size - value) % self.round if value <= self.limit else 0

    def length(self, heaps: Heaps) -> int | None:
        return rounds.length(heaps[0], self.limit, self.misere) if len(heaps) == 1 else None

    def source(self) -> Message:
        return say("It is the remainder rule, which holds for any number of matches.")

    def rules(self) -> Message:
        if self.limit == 1:
            return say("On your turn, take one match.")
        return say("On your turn, take 1 to {limit} matches from one heap.", limit=self.limit)

    def start(self) -> Heaps:
        return (21,)

    def random_start(self, rng: Random) -> Heaps:
        return (rng.randint(15, 30),)

    def why_lost(self, position: Heaps) -> Message:
        if len(position) > 1:
            return say(
                "That leaves the remainders {values} on division by {round}. Played as Nim with "
                "the same ending, they are lost for the other player.",
                round=self.round,
                values=self.values(position),
            )
        if not self.misere:
            return say(
                "{left} is a multiple of {round}, and from there you can make every round add up "
                "to {round} until the last match is yours.",
                left=position[0],
                round=self.round,
            )
        if position == (1,):
            return say("Then only the last match is left, and they must take it.")
        return say(
            "{left} is one more than a multiple of {round}, and from there you can make every "
            "round add up to {round} until the last match is theirs.",
            left=position[0],
            round=self.round,
        )

    def explain(self, position: Heaps, verdict: Verdict[Heaps]) -> Iterator[Step]:
        if len(position) > 1:
            yield from self._explain_several(position, verdict)
            return
        [left] = position
        yield self._work_backwards()
        yield rounds.strip(left, self.limit, self.misere)
        yield self._state_the_rule()
        yield self._apply_the_rule(left)
        yield from self.advise(position, verdict)
        if verdict.winning_moves and (after := verdict.winning_moves[0].to[0]) > 1:
            yield say(
                "After that, make every round add up to {round}. You will leave {numbers}.",
                round=self.round,
                numbers=rounds.shortened(after, int(self.misere), -self.round),
            )
            yield rounds.replies(self.limit, say("They take"), say("You take"))

    def _work_backwards(self) -> Message:
        if self.misere:
            return say(
                "Start from the end. With 1 match left you must take it, so 1 is a losing number. "
                "With up to {round} you can leave them that 1 and win. With {next} you cannot, "
                "so {next} loses too. And so it goes on:",
                round=self.round,
                next=self.round + 1,
            )
        return say(
            "Start from the end. With {limit} or fewer left, you take them all and win. With "
            "{round} you cannot, and whatever you leave, they take it all. So {round} is a losing "
            "number, and you win if you can leave it to them. And so it goes on:",
            limit=self.limit,
            round=self.round,
        )

    def _state_the_rule(self) -> Message:
        if self.misere:
            return say(
                "The rule: always leave one more than a multiple of {round}.", round=self.round
            )
        return say("The rule: always leave a multiple of {round}.", round=self.round)

    def _apply_the_rule(self, left: int) -> Message:
        whole, spare = divmod(left - self.misere, self.round)
        if not spare:
            return say("{left} is already one of the losing numbers.", left=left)
        total = f"{whole} × {self.round} + 1" if self.misere else f"{whole} × {self.round}"
        return say(
            "{left} is {total}, with {spare} left over. Take what is left over.",
            left=left,
            total=total,
            spare=spare,
        )

    def _explain_several(self, heaps: Heaps, verdict: Verdict[Heaps]) -> Iterator[Step]:
        yield say(
            "Whole groups of {round} do not matter: if one player breaks into a group, the other "
            "can finish it. So divide each heap by {round}, and play Nim with what is left over: "
            "{values}.",
            round=self.round,
            values=self.values(heaps),
        )
        change = self.winning_change(heaps, verdict)
        yield from explain_columns(self.values(heaps), change, self.misere, say("Left over"))
        if change:
            index, value = change
            yield say(
                "Taking {amount} from {size} leaves {value} over.",
                amount=self.amount_to(heaps[index], value),
                size=heaps[index],
                value=value,
            )
        yield from self.advise(heaps, verdict)


@dataclass(frozen=True)
class TwentyOne(Take):
    """Take 1, 2 or 3 from 21."""

    limit: int = 3

    name = "21"

    def rules(self) -> Message:
        return say("On your turn, take 1, 2 or 3 matches.")


def take(limit: str) -> Take:
    """The game `take:K`."""
    return Take(read_number(limit))
