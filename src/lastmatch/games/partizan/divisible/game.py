"""The competition game: erase numbers until two are left, whose sum A wants divisible."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import chain, islice
from random import Random
from typing import ClassVar

from lastmatch.core.boards.basic import MOST_DRAWN, Board
from lastmatch.core.boards.numbers import NumbersBoard, NumberTile
from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.presentation import Preset
from lastmatch.core.steps import Advice, Step, advise
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.text.numbers import check_numbers, read_number, read_positive
from lastmatch.core.theory import too_many_to_list
from lastmatch.core.verdict import Claim, Outcome, Verdict, win_if
from lastmatch.games.bases.two_sides import StateOnTurn, TwoSides
from lastmatch.games.partizan.divisible import words
from lastmatch.games.partizan.divisible.number_sets import Numbers, Run, read_set
from lastmatch.games.partizan.divisible.remainders import Remainders, remainders_of

A, B = "a", "b"
COMPETITION = {8: 2017}  # Bundeswettbewerb Mathematik 2017
MOST_MOVES_LISTED = 5000
MOVES_LISTED_OTHERWISE = 50

Position = StateOnTurn[Numbers]


def a_moves_last(position: Position) -> bool:
    """Whether A will erase the last number."""
    return (position.side == A) == (position.state.size % 2 == 1)


def others_turns(size: int) -> int:
    """The turns left to the side that will not move last."""
    return (size - 2) // 2


@dataclass(frozen=True)
class Divisible(TwoSides[Numbers]):
    """Decided by how many numbers leave each remainder (docs/explanations/heap-proofs.md)."""

    divisor: int

    sides: ClassVar[tuple[str, ...]] = (A, B)

    @property
    def name(self) -> str:
        return f"divisible:{self.divisor}"

    def parse_state(self, text: str) -> Numbers:
        return _at_least_two(read_set(text))

    def format_state(self, state: Numbers) -> str:
        return str(state)

    def from_python(self, value: object) -> Position:
        if isinstance(value, StateOnTurn):
            return value
        if isinstance(value, range) and value.step == 1 and value:
            return self.parse(f"{value[0]}..{value[-1]}")
        listed = check_numbers(tuple(value) if isinstance(value, Set) else value)
        return StateOnTurn(_at_least_two(Numbers.of(listed)), A, assumed=True)

    def _remainders(self, position: Position) -> Remainders:
        return remainders_of(position.state, self.divisor)

    def _erase(self, position: Position, number: int) -> Position:
        return self.after(position, position.state.without(number))

    def _erased(self, position: Position, option: Position) -> int:
        return position.state.total - option.state.total

    def _on_tiles(self, position: Position) -> list[int]:
        """The numbers that the board offers: all of a few, or one for each remainder."""
        if position.state.size <= MOST_DRAWN:
            return list(position.state.descending())
        return self._remainders(position).largest_of_each() if self.divisor <= MOST_DRAWN else []

    def is_over(self, position: Position) -> bool:
        return position.state.size == 2

    def options(self, position: Position) -> Iterator[Position]:
        if not self.is_over(position):
            offered = self._on_tiles(position)
            others = (number for number in position.state.descending() if number not in offered)
            yield from (self._erase(position, number) for number in chain(offered, others))

    def allows(self, position: Position, option: Position, budget: Budget) -> bool:
        number = self._erased(position, option)
        legal = not self.is_over(position) and position.state.copies(number) > 0
        return legal and option == self._erase(position, number)

    def ending(self, position: Position) -> Outcome:
        return win_if((position.state.total % self.divisor == 0) == (position.side == A))

    def _a_wins(self, position: Position) -> bool:
        remainders, turns = self._remainders(position), others_turns(position.state.size)
        if a_moves_last(position) or self.is_over(position):
            return remainders.cover() > turns
        return remainders.outsiders() <= turns

    def theorem(self, position: Position, budget: Budget) -> Claim:
        return Claim(
            win_if(self._a_wins(position) == (position.side == A)),
            length=position.state.size - 2,
            source=say("It follows from counting the numbers with each remainder."),
        )

    def winning_options(self, position: Position, budget: Budget) -> Iterator[Position]:
        remainders, size = self._remainders(position), position.state.size
        cover, turns = remainders.cover(), others_turns(size - 1)

        def wins(number: int) -> bool:
            budget.check()
            if a_moves_last(position) or size == 3:
                a_wins = cover - remainders.lowers_cover(number) > turns
            else:
                a_wins = remainders.outsiders(number) <= turns
            return a_wins == (position.side == A)

        numbers = remainders.descending(wins) if size > 2 else iter(())
        most = size if size <= MOST_MOVES_LISTED else MOVES_LISTED_OTHERWISE
        yield from (self._erase(position, number) for number in islice(numbers, most))
        if next(numbers, None) is not None:
            raise too_many_to_list()

    def stall(self, position: Position) -> Position:
        return next(self.options(position))

    def random_option(self, position: Position, rng: Random) -> Position:
        # Only the remainder matters, and erasing its largest number keeps the notation short.
        if offered := self._on_tiles(position):
            return self._erase(position, rng.choice(offered))
        first, last, _ = rng.choice(position.state.runs)
        return self._erase(position, rng.randint(first, last))

    def rules(self) -> Message:
        return say("A and B take turns to erase one number, until two are left.")

    def goal(self) -> Message:
        return say(
            "A wins if the sum of the last two is a multiple of {divisor}, and B wins if not.",
            divisor=self.divisor,
        )

    def in_words(self, position: Position) -> None:
        return None

    def why_over(self, position: Position) -> Message:
        high, total = next(position.state.descending()), position.state.total
        facts = {"sum": f"{total - high} + {high} = {total}", "divisor": self.divisor}
        if total % self.divisor:
            return say("{sum}, which is not a multiple of {divisor}, so B wins.", **facts)
        return say("{sum}, which is a multiple of {divisor}, so A wins.", **facts)

    def describe(self, position: Position, option: Position) -> Message:
        return say("erase {number}", number=self._erased(position, option))

    def board(self, position: Position) -> Board:
        grouped = position.state.size > MOST_DRAWN
        count = self._remainders(position).count if grouped else position.state.copies
        tiles = [NumberTile(n, n % self.divisor, count(n)) for n in self._on_tiles(position)]
        tiles.sort(key=lambda tile: tile.remainder if grouped else tile.number)
        text = self.format(position)
        return NumbersBoard(text, tuple(tiles), grouped, self.divisor, position.side)

    def taps(self, position: Position, option: Position) -> tuple[str, ...]:
        return (str(self._erased(position, option)),)

    def move_prompt(self, position: Position) -> Message:
        return say("Type the number that you erase.")

    def parse_move(self, position: Position, text: str) -> Position:
        number = read_number(text.lower().replace("erase", " "))
        if not position.state.copies(number):
            raise NotAllowedError(say("{number} is not on the board.", number=excerpt(number)))
        return self._erase(position, number)

    def start(self) -> Position:
        """The competition's own numbers, or else a short range that A wins by pairing."""
        twice = 2 * self.divisor
        (last,) = check_numbers(COMPETITION.get(self.divisor, twice * -(-8 // twice) + 1))
        return StateOnTurn(Numbers((Run(1, last),)), A)

    def presets(self) -> tuple[Preset, ...]:
        """The problem as it was set."""
        return tuple(
            Preset(say("The competition: 1 to {last}", last=last), f"1..{last}", f"divisible:{by}")
            for by, last in COMPETITION.items()
        )

    def random_start(self, rng: Random) -> Position:
        count = rng.choice((7, 9, 11))
        numbers = rng.sample(range(1, 2 * min(self.divisor, MOST_DRAWN) + count), count)
        return self.from_python(numbers)

    def why_lost(self, position: Position) -> Message:
        turns = others_turns(position.state.size)
        return words.race(self._remainders(position), a_moves_last(position), turns)

    def explain(self, position: Position, verdict: Verdict[Position]) -> Iterator[Step]:
        yield from words.counts(self._remainders(position))
        if position.side == B and self._remainders(position).pair_off():
            yield words.pairing(self.divisor)
            return
        for move in verdict.winning_moves[:MOST_DRAWN] if position.side == A else ():
            if self._remainders(move.to).pair_off():
                yield say("A starts by erasing {number}.", number=self._erased(position, move.to))
                yield words.pairing(self.divisor)
                yield Advice(move.message, move.notation)
                return
        yield words.plan(a_moves_last(position))
        yield self.why_lost(position)
        yield from advise(verdict)


def _at_least_two(numbers: Numbers) -> Numbers:
    if numbers.size < 2:
        raise NotAllowedError(say("Give at least two numbers, or a range such as 1..2017."))
    return numbers


def divisible(divisor: str) -> Divisible:
    """The game `divisible:D`."""
    return Divisible(read_positive(divisor))
