"""Euclid's game (Cole and Davie, 1969): take a multiple of the smaller heap from the larger.

The game ends when a heap is empty. Grossman's version ends when the heaps are equal, which has the
same winner as misère play here: from equal heaps, the only move is the last one.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from random import Random

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.heap_game import HeapGame, Heaps, changes, replaced
from lastmatch.core.steps import Cell, Step, Table, advise
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Claim, Verdict, win_if

MOST_ROWS_SHOWN = 8


def quotients(heaps: Heaps) -> Iterator[int]:
    """How often the smaller number fits into the larger, at each step of Euclid's algorithm."""
    small, large = sorted(heaps)
    while small:
        times, rest = divmod(large, small)
        yield times
        small, large = rest, small


def leaving(heaps: Heaps, *counts: int) -> Iterator[Heaps]:
    """The moves after which the untouched heap fits into the other one so many times."""
    for index, (size, other) in enumerate([heaps, heaps[::-1]]):
        if other:
            lefts = (size % other + count * other for count in counts)
            yield from (replaced(heaps, index, left) for left in lefts if left < size)


def forced_line(heaps: Heaps) -> list[Heaps]:
    """From two unequal heaps, the positions up to the first one that offers a choice."""
    line = [heaps]
    while max(heaps) < 2 * min(heaps):
        heaps = replaced(heaps, heaps.index(max(heaps)), max(heaps) - min(heaps))
        line.append(heaps)
    return line


@dataclass(frozen=True)
class Euclid(HeapGame):
    """Unless the heaps are equal, the first player who has a choice wins."""

    def check(self, heaps: Heaps) -> Heaps:
        if len(heaps) != 2:
            raise NotAllowedError(say("This game needs exactly two heaps."))
        return heaps

    def options(self, position: Heaps) -> Iterator[Heaps]:
        x, y = position
        if x and y:
            yield from ((left, y) for left in range(x - y, -1, -y))
            yield from ((x, left) for left in range(y - x, -1, -x))

    def allows(self, position: Heaps, option: Heaps, budget: Budget) -> bool:
        match changes(position, option):
            case [(index, amount)] if other := position[1 - index]:
                return 0 < amount <= position[index] and amount % other == 0
        return False

    def canonical(self, position: Heaps) -> Hashable:
        return tuple(sorted(position))

    def theorem(self, position: Heaps, budget: Budget) -> Claim:
        wins, value, length = self.misere, 0, 0
        # From the end of the game backwards. The proof is in the manual.
        for times in reversed(list(quotients(position))):
            length += 2 if wins and times > 1 else 1
            wins = times > 1 or not wins
            value = times if times > value else times - 1
        if self.misere:
            source = say("It is Cole and Davie's theorem (1969), changed for misère play.")
            return Claim(win_if(wins), length=length, source=source)
        source = say("It is Cole and Davie's theorem (1969).")
        return Claim(win_if(wins), value, length, source=source)

    def winning_options(self, position: Heaps, budget: Budget) -> list[Heaps]:
        # Leaving more than these would give the other player a choice.
        options = leaving(position, 0, 1)
        return [option for option in options if self.theorem(option, budget).outcome == "loss"]

    def options_of_value(self, position: Heaps, value: int, budget: Budget) -> list[Heaps]:
        options = leaving(position, *{0, value, value + 1})
        return [option for option in options if self.theorem(option, budget).grundy == value]

    def rules(self) -> Message:
        return say(
            "There are two heaps. On your turn, take from the larger heap as many matches as the "
            "smaller one has, or twice as many, or any other multiple."
        )

    def goal(self) -> Message:
        if self.misere:
            return say("Whoever empties a heap loses.")
        return say("Whoever empties a heap wins.")

    def start(self) -> Heaps:
        return (25, 7)

    def random_start(self, rng: Random) -> Heaps:
        return (rng.randint(11, 25), rng.randint(4, 8))

    def move_prompt(self, position: Heaps) -> Message:
        return say("Type the two heaps that you want to leave, in their order.")

    def why_illegal(self, position: Heaps, option: Heaps) -> Message:
        return say(
            "Take a multiple of {small} from the heap of {large}, and leave the other as it is.",
            small=min(position),
            large=max(position),
        )

    def why_over(self, position: Heaps) -> Message:
        return say("A heap is empty.")

    def why_lost(self, position: Heaps) -> Message:
        if position[0] == position[1]:
            return say("When the heaps are equal, every move empties one of them.")
        return say(
            "From {position} every move is forced, until the other player gets the first choice.",
            position=self.format(position),
        )

    def explain(self, position: Heaps, verdict: Verdict[Heaps]) -> Iterator[Step]:
        if position[0] == position[1]:
            yield self.why_lost(position)
            yield from advise(verdict)
            return
        yield say(
            "See how many times the smaller heap fits into the larger. If it fits only once, the "
            "move is forced. If it fits twice or more, the player has a choice. The first player "
            "who has a choice can win."
        )
        line = forced_line(position)
        if len(line) > 1:
            yield self._table(line)
        yield from self._choice(line[-1])
        yield from advise(verdict)

    def _table(self, line: list[Heaps]) -> Table:
        players = (say("You"), say("The other player"))
        rows: list[tuple[Cell, ...]] = [
            (players[ply % 2], self.format(heaps), max(heaps) // min(heaps))
            for ply, heaps in enumerate(line)
        ]
        if len(rows) > MOST_ROWS_SHOWN:
            rows[MOST_ROWS_SHOWN - 2 : -1] = [("…", "…", 1)]
        return Table((say("Whose turn"), say("Heaps"), say("Times it fits")), tuple(rows))

    def _choice(self, heaps: Heaps) -> Iterator[Step]:
        least, more = leaving(heaps, 0, 1)
        yield say(
            "At {position} there is a choice: take as much as possible and leave {least}, or take "
            "{small} fewer and leave {more}.",
            position=self.format(heaps),
            small=min(heaps),
            least=self.format(least),
            more=self.format(more),
        )
        best = self.format(*self.winning_options(heaps, Budget()))
        if all(least):
            yield say(
                "From {more} the only move is to {least}. So the player with the choice decides "
                "who must move from {least}, and one of the two ways has to win.",
                more=self.format(more),
                least=self.format(least),
            )
            yield say(
                "The way that wins is the one that leaves the larger heap less than 1.618… times "
                "the smaller. That number is the golden ratio. Here it means leaving {best}.",
                best=best,
            )
        elif self.misere:
            yield say("Leaving {best} wins, since the next move must empty a heap.", best=best)
        else:
            yield say("Leaving {best} empties a heap, and wins at once.", best=best)
