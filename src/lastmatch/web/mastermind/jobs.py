"""What the Mastermind pages ask of the pool. The browser keeps the game."""

from dataclasses import dataclass

from lastmatch import mastermind
from lastmatch.core.budget import Budget
from lastmatch.core.text.languages import ENGLISH
from lastmatch.core.text.messages import show
from lastmatch.core.verdict import Json
from lastmatch.mastermind.rules.board import BLANK, Board
from lastmatch.mastermind.rules.colours import COLOURS
from lastmatch.mastermind.rules.makers import Maker, seeded_secret
from lastmatch.mastermind.rules.notation import read_palette

HINT_SECONDS = 3.0
COACH_SECONDS = 8.0
MEGABYTES = 512


@dataclass(frozen=True)
class BoardRef:
    """A board as a request names it. Pages show colours, except in Bulls and Cows."""

    pegs: int = 4
    colours: int = 6
    repeats: bool = True
    blanks: str = "none"
    palette: str = ""

    def load(self, lang: str = ENGLISH) -> Board:
        """The board, checked, with a language's letters on its pegs."""
        palette = read_palette(self.palette)
        board = Board(self.pegs, self.colours, self.repeats, self.blanks, palette)
        return board if board.is_bulls_and_cows else board.with_colour_names(lang)


def hint(ref: BoardRef, rows: list[str], strategy: str, consistent: bool, lang: str) -> Json:
    """The next guess."""
    budget = Budget(HINT_SECONDS, MEGABYTES)
    advice = mastermind.hint(
        rows, ref.load(lang), strategy=strategy, consistent=consistent, budget=budget
    )
    return advice.to_json(lang)


def replies(ref: BoardRef, seed: str | None, guesses: list[str], limit: int) -> Json:
    """The rows of a game, and its secret once it is over. With no seed the adversary replies."""
    board = ref.load()
    maker = Maker(board, None if seed is None else seeded_secret(board, seed), limit)
    rows = [maker.answer(guess).to_json() for guess in guesses]
    secret = maker.reveal() if maker.is_over else None
    return {"rows": rows, "won": maker.is_beaten, "secret": secret}


def coach(
    ref: BoardRef,
    rows: list[str],
    secret: str | None,
    strategy: str,
    consistent: bool,
    hinted: list[int],
    lang: str,
) -> Json:
    """The coach on a finished game."""
    budget = Budget(COACH_SECONDS, MEGABYTES)
    return mastermind.coach(
        rows,
        ref.load(lang),
        secret=secret,
        budget=budget,
        strategy=strategy,
        consistent=consistent,
        hinted=hinted,
    ).to_json(lang)


def peg_views(board: Board, lang: str) -> list[Json]:
    """Each peg of the board, with its label, name and colour."""
    if board.palette:
        board = board.with_colour_names(lang)
    return [_peg_view(board, symbol, lang) for symbol in board.symbols]


def _peg_view(board: Board, symbol: str, lang: str) -> Json:
    colour = "blank" if symbol == BLANK else "plain"
    if symbol != BLANK and board.palette and board.colour_of(symbol) in COLOURS:
        colour = board.colour_of(symbol)
    name = show(board.name(symbol), lang)
    return {"symbol": symbol, "label": board.write(symbol), "name": name, "colour": colour}
