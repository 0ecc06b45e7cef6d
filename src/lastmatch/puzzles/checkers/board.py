"""Boards and moves. Places count from 1."""

import re
from collections.abc import Iterable

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.text.alphabets import check_latin
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.text.numbers import plain

BLACK, WHITE, GAP = "B", "W", "_"
STEPS = (-2, 2, -1, 1)


def read_board(text: str) -> str:
    """A board in any letter case. The gap is `_`, `.` or `-`; spaces and commas are ignored."""
    board = re.sub(r"[-.]", GAP, re.sub(r"[\s,]", "", plain(text).upper()))
    if not re.fullmatch("[BW]*_[BW]*", board):
        check_latin(text)
        raise UnreadableError(
            say("“{text}” is not a board of B, W and one gap, like BWB_W.", text=excerpt(text))
        )
    return board


def gap_of(board: str) -> int:
    """The place of the gap."""
    return board.index(GAP) + 1


def moves(board: str) -> list[int]:
    """The places from which a checker can slide or jump into the gap."""
    gap = gap_of(board)
    return [gap + step for step in STEPS if 1 <= gap + step <= len(board)]


def moved(board: str, place: int) -> str:
    """The board after the checker at `place` has gone into the gap."""
    filled = board.replace(GAP, board[place - 1])
    return filled[: place - 1] + GAP + filled[place:]


def replay(board: str, gaps: Iterable[int]) -> str:
    """The board after these moves. An illegal one is refused by its number."""
    for number, place in enumerate(gaps, 1):
        if place not in moves(board):
            raise NotAllowedError(
                say(
                    "Move {number} is illegal: no checker at place {place} can reach the gap.",
                    number=number,
                    place=excerpt(place),
                )
            )
        board = moved(board, place)
    return board
