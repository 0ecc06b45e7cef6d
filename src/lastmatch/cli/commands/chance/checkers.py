"""`lastmatch checkers`."""

import json
from collections.abc import Iterator
from itertools import islice

import click

from lastmatch.cli.options import ListCommand, answer_options, given, refuse_beside
from lastmatch.cli.output import Output
from lastmatch.cli.render import show_findings
from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.reports import Findings, check_range
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.text.numbers import read_numbers
from lastmatch.puzzles.checkers import Puzzle, report

MOVES_A_WRITE = 4096
MOST_SOLUTIONS = 100_000


@click.command("checkers", cls=ListCommand)
@click.argument("words", metavar="BLACK WHITE | BOARD", nargs=-1, required=True)
@click.option("--white-first", is_flag=True, help="Give the solution in which White moves first.")
@click.option("--after", type=int, metavar="K", help="Show only the board after move K.")
@click.option("--most", type=int, metavar="N", help="List up to N of the shortest solutions.")
@click.option(
    "--check", metavar="PLACES", help='Check these moves, such as "3 5 6", and give a hint.'
)
@answer_options
def command(
    output: Output,
    words: tuple[str, ...],
    white_first: bool,
    after: int | None,
    most: int | None,
    check: str | None,
) -> None:
    """Swap two rows of checkers in the fewest moves.

    BLACK and WHITE are the numbers of checkers on each side of one gap. A checker slides into the
    gap, or jumps into it over one other checker. A move is written as the place of the checker
    that moves, counting from 1.

    \b
    Examples:
      lastmatch checkers 3 3
      lastmatch checkers 1000 1000 --after 500000
      lastmatch checkers 4 1 --most 8
      lastmatch checkers BWB_W              a hint from any board
      lastmatch checkers 3 3 --check "3 5 4"
    """
    text = " ".join(words)
    is_board = not next(filter(str.isalnum, text), "").isdecimal()
    if (after is not None) + (most is not None) + (is_board or check is not None) > 1:
        raise NotAllowedError(say("Ask for one at a time: --after, --most, or a hint."))
    if is_board or given("--check", "--most"):
        refuse_beside([*given("--check", "--most"), excerpt(text)][0], "--white-first")
    if is_board or check is not None:
        show_findings(output, report.advice(text if is_board else _puzzle(text).start, check))
        return
    puzzle = _puzzle(text)
    summary = report.summary(puzzle)
    if after is not None:
        show_findings(output, summary + report.after(puzzle, after, white_first))
    elif most is not None:
        check_range(say("The number to list"), most, 1, MOST_SOLUTIONS)
        _stream(output, summary, islice(puzzle.solutions(), most), nested=True)
    else:
        _stream(output, summary, iter([puzzle.gaps(white_first)]), nested=False)


def _puzzle(text: str) -> Puzzle:
    numbers = read_numbers(text)
    if len(numbers) > 2:
        raise UnreadableError(say("Give the number of black checkers and of white ones."))
    return Puzzle(numbers[0], numbers[-1])


def _stream(
    output: Output, summary: Findings, found: Iterator[Iterator[int]], nested: bool
) -> None:
    """Write moves as they come, so that memory stays flat however many there are."""
    if not output.as_json:
        show_findings(output, summary)
        output.line()
        output.line(say("The places of the checkers to move, counted from the left:"))
        for gaps in found:
            _write(gaps, " ")
            click.echo()
        return
    head = json.dumps(summary.to_json(output.lang)).removesuffix("}")
    click.echo(head + (', "listed": [' if nested else ', "gaps": '), nl=False)
    for index, gaps in enumerate(found):
        click.echo(", [" if index else "[", nl=False)
        _write(gaps, ", ")
        click.echo("]", nl=False)
    click.echo("]}" if nested else "}")


def _write(gaps: Iterator[int], separator: str) -> None:
    lead = ""
    while chunk := separator.join(map(str, islice(gaps, MOVES_A_WRITE))):
        click.echo(lead + chunk, nl=False)
        lead = separator
