"""Mastermind's rows, hints and coaching for a terminal."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from lastmatch.cli.output import Output
from lastmatch.cli.render import show_paragraph
from lastmatch.core.text.messages import Message, say
from lastmatch.mastermind.advice.facts import joined

if TYPE_CHECKING:
    from lastmatch.mastermind import Board, Coaching, Hint, Row
    from lastmatch.mastermind.advice.assistant import Turn


def spelled(board: Board, code: str) -> Message | str:
    """A code, followed by its colours' names if the board has them."""
    if not board.palette:
        return code
    return say("{code} ({names})", code=board.write(code), names=[*map(board.name, code)])


def show_row(output: Output, board: Board, number: int, row: Row) -> None:
    """A guess and its reply."""
    reply = board.describe(row.reply).render(output.lang)
    output.line(f"{number:2}. {board.write(row.guess)}  {reply}", bold=True)


def show_sentences(output: Output, sentences: Iterable[Message], indent: str = "") -> None:
    """Each sentence as a paragraph."""
    for sentence in sentences:
        show_paragraph(output, sentence, indent)


def show_hint(output: Output, board: Board, hint: Hint) -> None:
    """Where the game stands, and what to do next."""
    output.line(hint.headline, colour="red" if hint.contradiction else None)
    if hint.contradiction:
        show_sentences(output, (fix.message for fix in hint.contradiction.corrections), "  ")
    if not hint.guess:
        return
    if len(hint.secrets) > 1:
        show_paragraph(output, say("They are: {codes}.", codes=[*map(board.write, hint.secrets)]))
    if hint.certain:
        show_paragraph(output, say("Certain: {facts}.", facts=joined(hint.certain)))
    output.line(say("Play {code}.", code=spelled(board, hint.guess)), bold=True)
    show_sentences(output, hint.reasons)


def show_assumed_palette(output: Output, board: Board) -> None:
    """The colours that the answer was worked out with, since the user's set may have others."""
    names = [board.name(symbol) for symbol in board.symbols]
    show_paragraph(
        output, say("Colours assumed: {names}. If yours differ, use --palette.", names=names)
    )


def show_turns(output: Output, board: Board, turns: Iterable[Turn]) -> None:
    """A human method at work."""
    for number, turn in enumerate(turns, 1):
        if number > 1:
            output.line()
        show_paragraph(output, turn.why)
        show_row(output, board, number, turn.row)
        show_sentences(output, turn.reading, "    ")
        if turn.learned:
            facts = joined(turn.learned)
            show_paragraph(output, say("Now certain: {facts}.", facts=facts), "    ")


def show_coaching(output: Output, board: Board, coaching: Coaching) -> None:
    """Each row with the coach's remarks, then skill and luck."""
    for number, remark in enumerate(coaching.remarks, 1):
        show_row(output, board, number, remark.row)
        show_sentences(output, remark.sentences(), "    ")
    output.line()
    show_sentences(output, coaching.summary())
