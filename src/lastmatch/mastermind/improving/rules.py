"""The question that a search answers, and what the sizes of sets alone say about it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import log

from lastmatch.core.verdict import Json
from lastmatch.mastermind.improving.beam import DEEPEST, SCALE
from lastmatch.mastermind.kernels.work import NEVER
from lastmatch.mastermind.rules.board import BLANK, Board, Reply
from lastmatch.mastermind.rules.codes import CodeSet, codes_of


@dataclass(frozen=True)
class Rules:
    """A board, and what the strategy must keep to."""

    board: Board
    consistent: bool = False
    max_guesses: int | None = None
    first: str | None = None

    @property
    def deepest(self) -> int:
        """The most guesses that the bounded search lets a secret take."""
        return min(self.max_guesses or DEEPEST, DEEPEST)

    @property
    def limited(self) -> bool:
        """Whether the limit on guesses needs any thought."""
        return self.deepest < DEEPEST

    def to_json(self) -> Json:
        """All that decides the answer."""
        names = ("consistent", "max_guesses", "first")
        return self.board.to_json() | {name: getattr(self, name) for name in names}

    def openings(self) -> list[str]:
        """One first guess of each kind. The others differ only in order and in colours' names."""
        if self.first:
            return [self.first]
        board = self.board
        symbols = board.secret_symbols if self.consistent else board.symbols
        kinds: dict[tuple[int, ...], str] = {}
        choices = combinations_with_replacement if board.repeats else combinations
        for code in choices(symbols, board.pegs):
            scoring = Counter(peg for peg in code if peg != BLANK or board.blanks == "secret")
            if scoring:
                kinds.setdefault(tuple(sorted(scoring.values())), "".join(code))
        return list(kinds.values())

    def estimate(self, size: int, left: int) -> int:
        """In parts of SCALE, the total that a set usually takes with so many guesses left.

        It is exact up to 2 secrets. Beyond, a good guess divides a set about as well as an even
        split into half of the replies would. Sets that strain a limit on guesses are shunned.
        """
        replies = len(self.board.replies)
        if self.limited and size > sum((replies - 1) ** depth for depth in range(left)):
            return NEVER
        if size < 2:
            return size * SCALE
        branching = max(2, replies / 2)
        total = 2 * size - 1 + size * log(1 + (size - 2) / (1.25 * replies), branching)
        if self.limited:
            total += size * (size / branching ** (left - 1)) ** 4
        return min(NEVER, round(total * SCALE))


@lru_cache(maxsize=8)
def parts_after(board: Board, opening: str) -> dict[Reply, CodeSet]:
    """The secrets by their reply to a first guess, the winning reply aside."""
    codes = codes_of(board)
    parts = codes.split(codes.secrets, opening)
    return {reply: part for reply, part in parts.items() if reply != board.win}
