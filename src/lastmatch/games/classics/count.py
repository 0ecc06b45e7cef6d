"""Counting aloud: Limit seen from the other end, with the numbers still to say as the heap."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

from lastmatch.core.boards.basic import Board, RowBoard
from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.game import Game
from lastmatch.core.steps import Advice, Step
from lastmatch.core.text.messages import Message, say
from lastmatch.core.text.numbers import check_numbers, read_number, read_numbers
from lastmatch.core.verdict import Claim, Verdict
from lastmatch.games.classics import rounds
from lastmatch.games.classics.take import Take


@dataclass(frozen=True)
class Count(Game[int]):
    """Say the next 1 to `limit` numbers, up to `target`. The position is the last number said."""

    target: int = 21
    limit: int = 3

    def __post_init__(self) -> None:
        if self.target < 1:
            raise NotAllowedError(say("The number to count to must be at least 1."))
        Take(self.limit)

    @cached_property
    def _heap(self) -> Take:
        return Take(self.limit, misere=self.misere)

    @property
    def name(self) -> str:
        return f"count:{self.target}:{self.limit}"

    def parse(self, text: str) -> int:
        return self.from_python(read_numbers(text))

    def from_python(self, value: object) -> int:
        said, *others = check_numbers(value)
        if others:
            raise UnreadableError(say("Give one number: the last one said."))
        if said > self.target:
            raise NotAllowedError(say("The count stops at {target}.", target=self.target))
        return said

    def format(self, position: int) -> str:
        return str(position)

    def options(self, position: int) -> range:
        return range(position + 1, min(position + self.limit, self.target) + 1)

    def allows(self, position: int, option: int, budget: Budget) -> bool:
        return option in self.options(position)

    def theorem(self, position: int, budget: Budget) -> Claim:
        return self._heap.theorem((self.target - position,), budget)

    def winning_options(self, position: int, budget: Budget) -> Iterator[int]:
        for (left,) in self._heap.winning_options((self.target - position,), budget):
            yield self.target - left

    def start(self) -> int:
        return 0

    def stall(self, position: int) -> int:
        return position + 1

    def random_option(self, position: int, rng: Random) -> int:
        options = self.options(position)
        return rng.randrange(options.start, options.stop)

    def rules(self) -> Message:
        if self.limit == 1:
            return say("On your turn, say the next number.")
        return say(
            "Count together. On your turn, say the next 1 to {limit} numbers.", limit=self.limit
        )

    def goal(self) -> Message:
        if self.misere:
            return say("Whoever says {target} loses.", target=self.target)
        return say("Whoever says {target} wins.", target=self.target)

    def describe(self, position: int, option: int) -> Message:
        return say("say {numbers}", numbers=rounds.shortened(position + 1, option, 1))

    def board(self, position: int) -> Board:
        return RowBoard(position, self.target)

    def taps(self, position: int, option: int) -> tuple[str, ...]:
        return (str(option),)

    def move_prompt(self, position: int) -> Message:
        return say("Type the numbers that you say, or just the last one.")

    def parse_move(self, position: int, text: str) -> int:
        *earlier, last = read_numbers(text.lower().replace("say", " "))
        if earlier and (
            earlier[0] != position + 1 or earlier != [*range(last - len(earlier), last)]
        ):
            raise NotAllowedError(say("Count on from {next}, in order.", next=position + 1))
        return self.from_python(last)

    def why_illegal(self, position: int, option: int) -> Message:
        options = self.options(position)
        return say(
            "You can stop on {numbers}.", numbers=rounds.shortened(options[0], options[-1], 1)
        )

    def why_over(self, position: int) -> Message:
        return say("The count has reached {target}.", target=self.target)

    def why_lost(self, position: int) -> Message:
        if position == self.target - 1:
            return say("Then only {target} is left, and they must say it.", target=self.target)
        return say(
            "From there you can make every round add up to {round}, and stop on {numbers}.",
            round=self.limit + 1,
            numbers=self._stops(position),
        )

    def _stops(self, first: int) -> list[int | str]:
        return rounds.shortened(first, self.target - self.misere, self.limit + 1)

    def explain(self, position: int, verdict: Verdict[int]) -> Iterator[Step]:
        goal, size = self.target - self.misere, self.limit + 1
        if position == goal:
            yield say("Only the last move is left, and you must make it.")
            yield Advice(self.describe(position, self.target), str(self.target))
            return
        if goal - position < size:
            yield say("You win by stopping on {goal}, and you can reach it now.", goal=goal)
            yield Advice(self.describe(position, goal), str(goal))
            return
        yield say(
            "Start from the end. You win by stopping on {goal}. If you stop {round} before that, "
            "they cannot reach it, and then you can. The same goes for {round} before that, and "
            "so on. Here is how it stands for the player who goes next after each number:",
            goal=goal,
            round=size,
        )
        left = self.target - position
        yield rounds.strip(left, self.limit, self.misere, lambda left: self.target - left)
        yield say(
            "The rule: always stop on one of {numbers}.",
            numbers=self._stops(goal % size or size),
        )
        if not verdict.winning_moves:
            yield say(
                "You cannot reach the next of them. Say just one number and wait for a slip: "
                "a long game gives the other player more chances to go wrong."
            )
            yield Advice(self.describe(position, position + 1), str(position + 1))
            return
        move = verdict.winning_moves[0]
        yield Advice(move.message, move.notation)
        if move.to < goal:
            yield say("After that, make every round add up to {round} numbers.", round=size)
            yield rounds.replies(self.limit, say("They say"), say("You say"))


def count(target: str = "21", limit: str = "3") -> Count:
    """The game `count:TARGET:K`."""
    return Count(read_number(target), read_number(limit))
