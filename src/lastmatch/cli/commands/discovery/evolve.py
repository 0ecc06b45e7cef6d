"""`lastmatch evolve`."""

import sys
from typing import Any

import click

from lastmatch import discover as discovering
from lastmatch.cli.arguments import game_source
from lastmatch.cli.options import (
    Command,
    answer_options,
    budget_option,
    misere_option,
    position_argument,
    refuse_beside,
    seed_option,
)
from lastmatch.cli.output import EXIT_NO_ANSWER, Output
from lastmatch.core.errors import UnreadableError
from lastmatch.core.text.messages import say


@click.command("evolve", cls=Command)
@click.argument("game")
@position_argument
@misere_option
@click.option("--formula", metavar="TEXT", help="Test this formula, instead of evolving one.")
@click.option("--runs", type=int, metavar="N", help="The most runs to make (default 50).")
@click.option(
    "--population", type=int, metavar="N", help="How many formulas compete in a run (default 100)."
)
@click.option(
    "--generations", type=int, metavar="N", help="How many generations a run lasts (default 100)."
)
@click.option(
    "--genes",
    type=int,
    metavar="N",
    help="How many genes a formula is built from. Each is a heap or an operation (default 15).",
)
@click.option(
    "--best-gene", is_flag=True, help="Take the formula from the best gene, and not from the last."
)
@seed_option
@budget_option(discovering.SECONDS)
@answer_options
def command(
    output: Output,
    game: str,
    position: str | None,
    misere: bool,
    formula: str | None,
    seconds: float,
    **settings: Any,
) -> None:
    """Evolve a formula that is 0 exactly in the losing positions.

    Formulas are scored on the positions that can be reached from POSITION. One that fits them all
    is tried on larger positions, and then proved if possible.

    \b
    Examples:
      lastmatch evolve nim 4 4 4 4 --seed 1
      lastmatch evolve nim 2 1 --formula "a1 - a1*a2"
    """
    if position is None:
        raise UnreadableError(say("Give a position to start from, such as 4 4 4 4."))
    source, budget = game_source(game), output.budget(seconds)
    if formula is None:
        given = {name: value for name, value in settings.items() if value is not None}
        result = discovering.evolve(source, position, misere=misere, budget=budget, **given)
    else:
        refuse_beside("--formula", *(f"--{name.replace('_', '-')}" for name in settings))
        result = discovering.score(source, position, formula, misere=misere, budget=budget)
    if output.as_json:
        output.json(result.to_json(output.lang))
    else:
        output.line(result.render(output.lang))
    # A typed formula that fails has still had its answer.
    sys.exit(0 if result.passed or formula is not None else EXIT_NO_ANSWER)
