"""The computer as code maker: with a secret drawn from a seed or a date, or as an adversary."""

import hashlib
from dataclasses import dataclass, field
from datetime import UTC, date, datetime

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.text.numbers import clean
from lastmatch.mastermind.rules.board import CLASSIC, Board, Row, is_broken, reply_to
from lastmatch.mastermind.rules.codes import codes_of
from lastmatch.mastermind.rules.notation import read_code

USUAL_ROWS = 10


def seeded_secret(board: Board, seed: object) -> str:
    """The secret that a seed stands for. Shared links rely on this never changing."""
    name = f"{board.pegs} {board.secret_symbols} {board.repeats} {seed}"
    number = int.from_bytes(hashlib.sha256(name.encode()).digest())
    symbols, secret = board.secret_symbols, ""
    for _ in range(board.pegs):
        number, index = divmod(number, len(symbols))
        secret += symbols[index]
        if not board.repeats:
            symbols = symbols.replace(secret[-1], "")
    return secret


def read_day(text: str) -> date:
    """A date such as 2026-03-01, or `today`, which is the same everywhere: the day in UTC."""
    if clean(text).lower() == "today":
        return datetime.now(UTC).date()
    try:
        return date.fromisoformat(clean(text))
    except ValueError:
        message = say("Cannot read “{text}” as a day. Write it as 2026-03-01.", text=excerpt(text))
        raise UnreadableError(message) from None


def daily_secret(day: date, board: Board = CLASSIC) -> str:
    """The code that everyone gets on a day."""
    return seeded_secret(board, date.isoformat(day))  # a datetime stands for its day


@dataclass
class Maker:
    """Holds a secret, and the rows of a game of up to `limit` guesses.

    With no secret it is the adversary, which keeps as many secrets alive as it can, and so never
    gives a reply that no secret fits.
    """

    board: Board = CLASSIC
    secret: str | None = None
    limit: int = USUAL_ROWS
    rows: list[Row] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        if self.secret is not None:
            self.secret = read_code(self.board, self.secret, secret=True)

    @property
    def is_beaten(self) -> bool:
        """Whether the code is broken."""
        return is_broken(self.board, self.rows)

    @property
    def is_over(self) -> bool:
        """Whether the code is broken, or the rows have run out."""
        return self.is_beaten or len(self.rows) >= self.limit

    def answer(self, guess: str) -> Row:
        """Add the row for a guess."""
        if self.is_over:
            raise NotAllowedError(say("The game is already over."))
        guess = read_code(self.board, guess)
        if self.secret:
            reply = reply_to(self.secret, guess)
        else:
            codes = codes_of(self.board)
            parts = codes.split(codes.fitting(self.rows), guess)
            # Of equal parts `max` takes the first, and the win comes last.
            reply = max(parts, key=lambda reply: parts[reply].bit_count())
        self.rows.append(Row(guess, reply))
        return self.rows[-1]

    def reveal(self) -> str:
        """The secret; for the adversary, one that fits all its replies."""
        if self.secret:
            return self.secret
        codes = codes_of(self.board)
        return codes.lowest(codes.fitting(self.rows))
