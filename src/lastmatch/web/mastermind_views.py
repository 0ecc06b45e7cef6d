"""What a page needs to draw a Mastermind board."""

from __future__ import annotations

from lastmatch.core.messages import show
from lastmatch.core.verdict import Json
from lastmatch.mastermind.board import BLANK, Board
from lastmatch.mastermind.colours import COLOURS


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
