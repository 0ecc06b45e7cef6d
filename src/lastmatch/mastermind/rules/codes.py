"""Sets of codes as the bits of one integer, so that plain Python scores all secrets at once."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import compress, permutations, product

from lastmatch.mastermind.rules.board import BLANK, Board, Reply, Row

CodeSet = int  # bit i stands for the i-th guess in rising order


class Codes:
    """A board's guesses (all, or `only` some) in rising order, and sets to state rules with."""

    def __init__(self, board: Board, only: Iterable[str] = ()) -> None:
        self.board = board
        symbols, pegs = board.symbols, board.pegs
        every = product(symbols, repeat=pegs) if board.repeats else permutations(symbols, pegs)
        self.text = "".join(sorted(only) or map("".join, every))
        self.count = len(self.text) // pegs
        self.guesses: CodeSet = (1 << self.count) - 1

    def __getitem__(self, index: int) -> str:
        return self.text[index * self.board.pegs : (index + 1) * self.board.pegs]

    def index(self, code: str) -> int:
        """The place of a code among all guesses."""
        return bisect_left(range(self.count), code, key=self.__getitem__)

    @cached_property
    def at(self) -> list[dict[str, CodeSet]]:
        """By peg and symbol, the codes that have that symbol there."""
        symbols = self.board.symbols
        digits = {s: str.maketrans({t: "01"[s == t] for t in symbols}) for s in symbols}
        columns = (self.text[peg :: self.board.pegs][::-1] for peg in range(self.board.pegs))
        return [{s: int(column.translate(digits[s]), 2) for s in symbols} for column in columns]

    @cached_property
    def having(self) -> dict[str, list[CodeSet]]:
        """By symbol and number, the codes that have exactly so many of it."""
        return {s: by_count(self.guesses, (at[s] for at in self.at)) for s in self.board.symbols}

    @cached_property
    def _at_least(self) -> dict[str, list[CodeSet]]:
        return {s: [sum(sets[k:]) for k in range(len(sets))] for s, sets in self.having.items()}

    @cached_property
    def secrets(self) -> CodeSet:
        """The codes that can be the secret before any reply."""
        return self.having[BLANK][0] if self.board.blanks == "guesses" else self.guesses

    def split(self, secrets: CodeSet, guess: str) -> dict[Reply, CodeSet]:
        """The secrets by their reply to a guess, with no empty parts."""
        blacks = by_count(secrets, (at[s] for at, s in zip(self.at, guess, strict=True)))
        # The k-th peg of a colour earns a mark from the secrets that have k of that colour.
        marks = (self._at_least[s][guess.count(s, 0, peg + 1)] for peg, s in enumerate(guess))
        hits = by_count(secrets, marks)
        return {
            reply: part
            for reply in self.board.replies
            if (part := blacks[reply.black] & hits[reply.black + reply.white])
        }

    def fitting(self, rows: Iterable[Row]) -> CodeSet:
        """The secrets that fit every row."""
        secrets = self.secrets
        for guess, reply in rows:
            secrets = self.split(secrets, guess).get(reply, 0)
        return secrets

    def holds(self, codes: CodeSet, code: str) -> bool:
        """Whether a code is in a set."""
        return bool(codes >> self.index(code) & 1)

    def lowest(self, codes: CodeSet) -> str:
        """The first code of a set."""
        return self[(codes & -codes).bit_length() - 1]

    def listed(self, codes: CodeSet) -> Iterator[str]:
        """The codes of a set in rising order."""
        return map(self.__getitem__, indices(codes))


def by_count(universe: CodeSet, sets: Iterable[CodeSet]) -> list[CodeSet]:
    """The codes of the universe that are in none of the sets, in exactly one, in two, ..."""
    exactly = [universe]
    for members in sets:
        carried = 0
        for count, codes in enumerate(exactly):
            moving = codes & members
            exactly[count] = codes ^ moving | carried
            carried = moving
        exactly.append(carried)
    return exactly


def indices(codes: CodeSet) -> Iterator[int]:
    """The places of a set's codes among all guesses."""
    bits = f"{codes:b}"[::-1].encode().replace(b"0", b"\0")
    return compress(range(len(bits)), bits)


@lru_cache(maxsize=4)
def codes_of(board: Board) -> Codes:
    """The codes of a board, kept for the next question."""
    return Codes(board)
