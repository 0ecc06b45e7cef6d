"""The flags that describe a Mastermind board, and rows as command-line words."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click

from lastmatch.cli.options import F
from lastmatch.core.errors import InputError
from lastmatch.core.text.numbers import plain
from lastmatch.mastermind.rules.board import BLANK_RULES, BULLS_AND_COWS, CLASSIC, Board
from lastmatch.mastermind.rules.notation import ROW_SEPARATOR, pegs_in, read_palette, readings_of
from lastmatch.mastermind.solving.strategies import STRATEGIES

MOST_REPLY_WORDS = 16

_SPACE_BEFORE_REPLY = re.compile(r"(?<![-+]\d)\s+(?=(\d,\d|([-+]\d,?){1,2}),?(\s|$))")
_FLAGS = (
    click.option(
        "--pegs",
        type=int,
        default=CLASSIC.pegs,
        metavar="N",
        help="How many pegs a code has, from 1 to 8 (default 4).",
    ),
    click.option(
        "--colours",
        "--colors",
        "colours",
        type=int,
        metavar="N",
        help="How many colours there are, from 2 to 10 (default 6).",
    ),
    click.option("--no-repeats", is_flag=True, help="No code may use a colour twice."),
    click.option(
        "--bulls-and-cows", is_flag=True, help="Play with the digits 0 to 9, and no repeats."
    ),
    click.option(
        "--blanks",
        type=click.Choice(BLANK_RULES, case_sensitive=False),
        default="none",
        help="Allow an empty hole, written _, in any code (secret) or only in guesses.",
    ),
    click.option(
        "--palette",
        metavar="NAMES",
        help="The names of your pegs, with commas between them, as in red,black,white.",
    ),
)

consistent_option = click.option(
    "--consistent", is_flag=True, help="Only make guesses that can be the secret."
)
strategy_option = click.option(
    "--strategy",
    default="minmax",
    metavar="NAME",
    help=f"How to choose each guess: {', '.join(STRATEGIES)} (default minmax).",
)


def rule_options(command: F) -> F:
    """The flags that a whole strategy must keep to."""
    first = click.option("--first", metavar="CODE", help="Open with this guess.")
    limit = click.option(
        "--max-guesses", type=int, metavar="N", help="Find every secret within N guesses."
    )
    return consistent_option(first(limit(command)))


def board_options(command: Callable[..., None]) -> Callable[..., None]:
    """The flags of a board; the command gets it as `board`."""

    @wraps(command)
    def with_board(
        *arguments: Any,
        pegs: int,
        colours: int | None,
        no_repeats: bool,
        bulls_and_cows: bool,
        blanks: str,
        palette: str | None,
        **others: Any,
    ) -> None:
        usual = BULLS_AND_COWS if bulls_and_cows else CLASSIC
        names = read_palette(palette or "")
        if colours is None:
            colours = len(names) or usual.colours
        board = Board(pegs, colours, usual.repeats and not no_repeats, blanks, names)
        command(*arguments, board=board, **others)

    decorated: Callable[..., None] = with_board
    for flag in reversed(_FLAGS):
        decorated = flag(decorated)
    return decorated


def rows_in(words: Sequence[str], board: Board, lang: str) -> list[str]:
    """The rows among words that the shell has parted, as in `red red blue = +1 -1 1134=0,2`."""
    words = [word.strip() for word in words]
    if not any(map(ROW_SEPARATOR.search, words)):  # as in `1122 1,1 1134 0,2`
        words = _SPACE_BEFORE_REPLY.sub("=", plain(" ".join(words))).split()
    # Between two separators stand the reply of one row and the code of the next.
    stretches: list[list[str]] = [[]]
    for word in words:
        for piece in word.split() if word.count("=") > 1 else [word]:
            before, *after = ROW_SEPARATOR.split(piece, maxsplit=1)
            stretches[-1] += filter(None, [before])
            stretches += [[*filter(None, [reply])] for reply in after]
    rows, code = [], stretches[0]
    for number, stretch in enumerate(stretches[1:], 2):
        pegs = board.pegs if number < len(stretches) else 0
        end = _end_of_reply(stretch, pegs, board, lang)
        rows.append(f"{' '.join(code)}={' '.join(stretch[:end])}")
        code = stretch[end:]
    return [*rows, " ".join(code)] if code else rows


def _end_of_reply(words: list[str], pegs: int, board: Board, lang: str) -> int:
    """How many of the words are the reply, if the others should be a code of so many pegs.

    Where nothing fits, they are parted so that the error falls on the part that is wrong.
    """

    def is_reply(end: int) -> bool:
        try:
            return bool(readings_of(" ".join(words[:end])))
        except InputError:
            return False

    def leaves(end: int, count: int) -> bool:
        try:
            return len(pegs_in(board, " ".join(words[end:]), lang)) == count
        except InputError:
            return False

    ends = range(min(len(words), MOST_REPLY_WORDS), 0, -1)
    if not pegs:
        forgotten = [end for end in ends if leaves(end, board.pegs) and is_reply(end)]
        return len(words) if is_reply(len(words)) or not forgotten else forgotten[0]
    return max(
        ends, key=lambda end: (leaves(end, pegs), is_reply(end), end < len(words)), default=0
    )
