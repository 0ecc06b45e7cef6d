"""Ending-partizan subtraction: what is left at the end decides (Inoue and others 2026)."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from lastmatch.core.boards.basic import Board
from lastmatch.core.boards.cut_heaps import EndingBoard
from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.steps import Step, Table, advise
from lastmatch.core.text.messages import Message, say
from lastmatch.core.text.numbers import read_number, read_numbers
from lastmatch.core.verdict import Basis, Claim, Outcome, Verdict, win_if
from lastmatch.games.bases.two_sides import StateOnTurn, TwoSides
from lastmatch.games.partizan.divisible.number_sets import Numbers
from lastmatch.games.partizan.endings.outcomes import Endings, endings_of, legend, read_amounts

LEFT, RIGHT = "left", "right"
WON_BY = {LEFT: "LN", RIGHT: "RN"}
HEAPS_FOR_A_PERIOD = 20_000  # tried for any heap, however small
MOST_SHOWN = 12

Heap = StateOnTurn[int]


@dataclass(frozen=True)
class EndingPartizan(TwoSides[int]):
    """Both sides take the same amounts. Left wants an even remainder, and Right an odd one."""

    amounts: tuple[int, ...]

    sides: ClassVar[tuple[str, ...]] = (LEFT, RIGHT)

    @property
    def name(self) -> str:
        return "ending-partizan:" + str(Numbers.of(self.amounts)).replace(" ", ",")

    @property
    def endings(self) -> Endings:
        """The outcomes found so far."""
        return endings_of(self.amounts)

    def parse_state(self, text: str) -> int:
        heap, *others = read_numbers(text)
        if others:
            raise NotAllowedError(say("This game has just one heap."))
        return heap

    def format_state(self, state: int) -> str:
        return str(state)

    def from_python(self, value: object) -> Heap:
        return self.parse(str(value)) if isinstance(value, int) else super().from_python(value)

    def options(self, position: Heap) -> Iterator[Heap]:
        heap = position.state
        return (self.after(position, heap - amount) for amount in self.amounts if amount <= heap)

    def ending(self, position: Heap) -> Outcome:
        return win_if(position.side == self.sides[position.state % 2])

    def theorem(self, position: Heap, budget: Budget) -> Claim:
        endings, heap = self.endings, position.state
        endings.reach(max(heap, HEAPS_FOR_A_PERIOD), budget)
        letter = endings.letter(heap)
        return Claim(
            win_if(letter in WON_BY[position.side]),
            basis=Basis.PERIOD if endings.repeat else Basis.SEARCH,
            source=say("The outcome of this heap is {letter}.", letter=letter),
        )

    def rules(self) -> Message:
        return say(
            "Left and Right take turns to take one of these amounts from the heap: {amounts}.",
            amounts=self.amounts,
        )

    def goal(self) -> Message:
        return say("When no move is left, Left wins if the heap is even, and Right if it is odd.")

    def in_words(self, position: Heap) -> Message:
        if position.side == LEFT:
            return say("{heap} (Left to move)", heap=position.state)
        return say("{heap} (Right to move)", heap=position.state)

    def why_over(self, position: Heap) -> Message:
        if position.state % 2:
            return say("No move is left, and {heap} is odd, so Right wins.", heap=position.state)
        return say("No move is left, and {heap} is even, so Left wins.", heap=position.state)

    def describe(self, position: Heap, option: Heap) -> Message:
        return say("take {amount}", amount=position.state - option.state)

    def board(self, position: Heap) -> Board:
        return EndingBoard((position.state,), position.side)

    def taps(self, position: Heap, option: Heap) -> tuple[str, ...]:
        return (EndingBoard.cell(0, option.state),)

    def move_prompt(self, position: Heap) -> Message:
        return say("Type how many you take.")

    def parse_move(self, position: Heap, text: str) -> Heap:
        amount = read_number(text.lower().replace("take", " "))
        if amount > position.state:
            raise NotAllowedError(
                say("You cannot take {amount} from {size}.", amount=amount, size=position.state)
            )
        return self.after(position, position.state - amount)

    def start(self) -> Heap:
        return StateOnTurn(6 * self.amounts[-1] + 1, LEFT)

    def random_start(self, rng: Random) -> Heap:
        most = self.amounts[-1]
        return StateOnTurn(rng.randint(4 * most, 7 * most), rng.choice(self.sides))

    def explain(self, position: Heap, verdict: Verdict[Heap]) -> Iterator[Step]:
        endings = self.endings
        yield legend()
        if endings.repeat:
            yield endings.pattern(Budget()).describe()
        if position.side == LEFT:
            yield say("Left is to move, and needs to leave an L or a P.")
        else:
            yield say("Right is to move, and needs to leave an R or a P.")
        moves = list(dict.fromkeys([*verdict.winning_moves[:1], *self.moves(position)]))
        yield Table(
            (say("Move"), say("Leaves"), say("Outcome")),
            tuple((m.message, m.to.state, endings.letter(m.to.state)) for m in moves[:MOST_SHOWN]),
        )
        yield from advise(verdict)


def ending_partizan(amounts: str) -> EndingPartizan:
    """The game `ending-partizan:SET`."""
    return EndingPartizan(read_amounts(amounts))
