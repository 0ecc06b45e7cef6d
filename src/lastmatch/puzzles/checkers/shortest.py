"""The shortest solution, without search.

It goes in rounds r = 0, 1, 2, ...: a run of jumps by one colour, then a slide. Number each colour
from the middle outwards, from 0. In round r, black i and white j pass each other if i + j = r - 1.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from lastmatch.core.reports import check_range
from lastmatch.core.text.messages import say
from lastmatch.core.text.numbers import check_numbers
from lastmatch.puzzles.checkers.board import BLACK, GAP, WHITE
from lastmatch.puzzles.checkers.search import MOST_CHECKERS_SEARCHED, shortest_ways

MOST_A_SIDE = 10_000


@dataclass(frozen=True)
class Puzzle:
    """Black checkers, a gap and white checkers, which must change sides."""

    black: int
    white: int

    def __post_init__(self) -> None:
        for count in check_numbers((self.black, self.white)):
            check_range(say("The number of checkers of a colour"), count, 0, MOST_A_SIDE)
        check_range(say("The number of checkers"), self.black + self.white, 1, 2 * MOST_A_SIDE)

    @property
    def start(self) -> str:
        """The first board."""
        return BLACK * self.black + GAP + WHITE * self.white

    @property
    def goal(self) -> str:
        """The last board."""
        return self.start[::-1]

    @property
    def length(self) -> int:
        """The fewest moves."""
        pairs, checkers = self.black * self.white, self.black + self.white
        return pairs + checkers if pairs else (checkers + 1) // 2

    @property
    def count(self) -> int:
        """The number of shortest solutions."""
        fewer, more = sorted((self.black, self.white))
        if fewer == 0:
            return self.length if more % 2 else 1
        if fewer > 1:
            return 2
        previous, fibonacci = 1, 1
        for _ in range(more):
            previous, fibonacci = fibonacci, previous + fibonacci
        return fibonacci

    def gaps(self, white_first: bool = False) -> Iterator[int]:
        """The gap's place after each move of a shortest solution, lazily."""
        for gap, way, jumps, slide in self._rounds(white_first):
            landing = gap + 2 * way * jumps
            yield from range(gap + 2 * way, landing + way, 2 * way)
            if slide:
                yield landing + slide

    def solutions(self) -> Iterator[Iterator[int]]:
        """Every shortest solution, lazily."""
        if min(self.black, self.white) > 1:
            return iter([self.gaps(), self.gaps(white_first=True)])
        checkers = self.black + self.white
        check_range(say("The number of checkers"), checkers, 1, MOST_CHECKERS_SEARCHED)
        return shortest_ways(self.start, self.goal)

    def board_after(self, moves: int, white_first: bool = False) -> str:
        """The board after so many moves of that solution, in time linear in the board's size."""
        left = check_range(say("The number of the move"), moves, 0, self.length)
        for number, (gap, way, jumps, _) in enumerate(self._rounds(white_first)):
            if left <= jumps:
                row = self._row(number, way, left)
                before = gap + 2 * way * left - 1
                return row[:before] + GAP + row[before:]
            left -= jumps + 1
        return self.goal

    def _rounds(self, white_first: bool) -> Iterator[tuple[int, int, int, int]]:
        """For each round: the gap's place, which way the jumps take it, how many, and the slide."""
        gap, checkers = self.black + 1, self.black + self.white
        if not self.black * self.white:
            way = -1 if self.black else 1
            yield gap, way, checkers // 2, way * (checkers % 2)
            return
        way = 1 if white_first else -1
        for number in range(checkers):
            jumps = min(number, self.black, self.white, checkers - number)
            slide = way if number < (self.white if way > 0 else self.black) else -way
            yield gap, way, jumps, slide
            gap += 2 * way * jumps + slide
            way = -way

    def _row(self, number: int, way: int, jumps: int) -> str:
        """The checkers without the gap, after so many jumps of a round."""
        in_round = range(max(0, number - self.white), min(self.black, number))
        done = in_round[::-way][:jumps]
        row = [WHITE] * (self.black + self.white)
        for i in range(self.black):
            passed = min(max(number - 1 - i, 0), self.white) + (i in done)
            row[self.black - 1 - i + passed] = BLACK
        return "".join(row)
