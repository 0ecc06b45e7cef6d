"""`lastmatch table`."""

import math
from typing import Any

import click

from lastmatch.cli.arguments import game_source
from lastmatch.cli.commands.heaps.losing_table import has_several_heaps, show_losing
from lastmatch.cli.commands.heaps.options import heap_game, long_run_options
from lastmatch.cli.file_options import output_option, plot_option
from lastmatch.cli.options import (
    Command,
    answer_options,
    budget_option,
    heaps_option,
    misere_option,
    refuse_together,
    refuse_without,
    set_option,
    to_option,
)
from lastmatch.cli.output import Output
from lastmatch.heaps.choices import LARGEST_MODULUS, METHODS
from lastmatch.resolver import is_python_file


@click.command("table", cls=Command)
@click.argument("game")
@to_option("The last heap, such as 5000 or 1e6.", required=True)
@click.option("--summary", is_flag=True, help="Leave out the values.")
@click.option("--csv", is_flag=True, help="Print CSV.")
@click.option(
    "--bfile",
    "--b-file",
    is_flag=True,
    help="Print a b-file for the OEIS: a heap and its value on each line.",
)
@click.option("--latex", is_flag=True, help="Print a LaTeX table.")
@output_option("--npy", "Also save the numbers as a NumPy array.")
@plot_option("the values or the losing positions")
@click.option(
    "--losing",
    is_flag=True,
    help="List only the losing positions: of a game on several heaps, of a game of your own, or "
    "of a subtraction game, where that is much faster. With --misere, of any heap game.",
)
@click.option(
    "--length",
    type=int,
    metavar="N",
    help="With --losing: the number of heaps, in a game that can have any number.",
)
@click.option(
    "--sorted",
    is_flag=True,
    help="With --losing: list only the positions whose heaps are in rising order.",
)
@click.option(
    "--mod",
    "moduli",
    type=click.IntRange(1, LARGEST_MODULUS),
    multiple=True,
    metavar="M",
    help="Count the losing heaps by their remainder on division by M (default: 2, 3, 5, 7 and 13).",
)
@click.option(
    "--method",
    type=click.Choice(METHODS, case_sensitive=False),
    help="Compute every value by this method. By default, the fastest is chosen.",
)
@misere_option
@set_option
@heaps_option
@long_run_options
@budget_option(math.inf)
@answer_options
def command(output: Output, /, game: str, to: int, seconds: float, **flags: Any) -> None:
    """List the Grundy values of the heaps from 0 to N.

    The player to move loses a heap whose value is 0. For a game on several heaps, --losing lists
    the positions that lose.

    A long run saves its work. If it is stopped, run the same command again, and it goes on from
    where it was.

    \b
    Examples:
      lastmatch table kayles --to 100
      lastmatch table officers --to 1e6 --plot officers.png
      lastmatch table my-game.rules --to 100
      lastmatch table grundy --to 10000 --bfile > b002188.txt
      lastmatch table subtract:squares --to 1e8 --losing --summary
      lastmatch table kayles --to 1000 --losing --misere
      lastmatch table wythoff --to 100 --losing --csv
    """
    _check_flags()
    parameters, heaps = flags["parameters"], flags["heaps"]
    if flags["losing"] and isinstance(heaps, int) and not is_python_file(game_source(game)):
        refuse_together("--heaps", "--length")
        heaps, flags["length"] = None, heaps
    subject = heap_game(game, seconds, parameters, heaps)
    if flags["losing"] and has_several_heaps(subject, flags["length"]):
        for flag in ("--bfile", "--mod", "--method", "--checkpoint", "--threads"):
            refuse_together("--losing", flag)
        show_losing(output, subject, to, seconds, flags)
        return
    from lastmatch.cli.commands.heaps.heap_table import show_heaps

    show_heaps(output, subject, to, seconds, flags)


def _check_flags() -> None:
    """Refuse before the work whatever would fail after it, or do nothing."""
    for flag in ("--json", "--summary", "--mod"):
        refuse_together("--csv", "--bfile", "--latex", flag)
    for flag in ("--length", "--sorted"):
        refuse_without(flag, "--losing")
