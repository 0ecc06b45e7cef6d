"""`lastmatch domino`."""

import sys

import click

from lastmatch.cli.options import Command, answer_options, budget_option, to_option
from lastmatch.cli.output import EXIT_NO_ANSWER, Output
from lastmatch.cli.render import show_paragraph
from lastmatch.games.domino.endless_grid import solve_grid


@click.command("domino", cls=Command)
@click.argument("targets", nargs=-1, required=True)
@click.option(
    "--order",
    default="AB",
    show_default=True,
    help="The order of the turns, which repeats for ever.",
)
@click.option("--colours", "--colors", type=int, metavar="N", help="How many colours there are.")
@click.option(
    "--plane",
    is_flag=True,
    help="Play on the plane, and not on a line, even if every target has only one row.",
)
@to_option("The longest side of a box to try (default 12 on a line, 5 on the plane).")
@budget_option()
@answer_options
def command(
    output: Output,
    targets: tuple[str, ...],
    order: str,
    colours: int | None,
    plane: bool,
    to: int | None,
    seconds: float,
) -> None:
    """Say who wins the Domino game on the endless grid.

    Players A and B take turns to colour cells. A wins if a target pattern appears, and B wins by
    preventing that for ever.

    Write a target as rows of the colours 0 to 7, with / between the rows and a dot for a cell that
    may have any colour. To solve the game in a box of a fixed size, use `lastmatch solve
    domino:TARGETS:BOX`.

    \b
    Examples:
      lastmatch domino 110
      lastmatch domino 000 111
      lastmatch domino 11 --order ABB
      lastmatch domino 11/11 --json
    """
    verdict = solve_grid(
        ",".join(targets), order, colours, plane=plane, up_to=to, budget=output.budget(seconds)
    )
    if output.as_json:
        output.json(verdict.to_json())
    else:
        for sentence in verdict.reasoning():
            show_paragraph(output, sentence)
    if verdict.winner == "unknown":
        sys.exit(EXIT_NO_ANSWER)
