"""`lastmatch chart`."""

from pathlib import Path

import click

from lastmatch.cli.arguments import load_game
from lastmatch.cli.file_options import plot_option
from lastmatch.cli.options import (
    Command,
    answer_options,
    budget_option,
    misere_option,
    refuse_together,
    to_option,
)
from lastmatch.cli.output import Output
from lastmatch.cli.render import show_paragraph
from lastmatch.core.text.messages import say
from lastmatch.games.bases.two_heaps import table_legend, value_table
from lastmatch.games.two_heaps.charts import ValueChart, chart

LARGEST_PRINTED = 30


@click.command("chart", cls=Command)
@click.argument("game")
@to_option("The largest heap.", default="12", show_default=True)
@plot_option("it")
@click.option(
    "--csv", "as_csv", is_flag=True, help="Print a line of the form x,y,value for each position."
)
@misere_option
@budget_option()
@answer_options
def command(
    output: Output,
    game: str,
    to: int,
    plot: Path | None,
    as_csv: bool,
    misere: bool,
    seconds: float,
) -> None:
    """Show a game on two heaps as a grid, and find its periods.

    \b
    Examples:
      lastmatch chart transfer:-2,0:0,-2:-1,1
      lastmatch chart wythoff --to 200 --csv
      lastmatch chart wythoff-pass --to 60 --plot pass.png
    """
    refuse_together("--csv", "--json")
    budget = output.budget(seconds)
    found = chart(load_game(game, misere, budget), to, budget)
    if plot:
        from lastmatch.cli.commands.published.chart_plot import save_plot

        save_plot(found, plot, output.lang)
    if output.as_json:
        output.json(found.to_json())
    elif as_csv:
        cells = (f"{x},{y},{n}" for y, row in enumerate(found.values) for x, n in enumerate(row))
        output.line("\n".join(["x,y,value", *cells]))
    else:
        _show(output, found)


def _show(output: Output, found: ValueChart) -> None:
    show_paragraph(output, table_legend(found.misere))
    corner = [row[: LARGEST_PRINTED + 1] for row in found.values[: LARGEST_PRINTED + 1]]
    for line in value_table(corner).lines(output.lang):
        output.line(line)
    if len(corner) < len(found.values):
        output.line(say("Only its corner is shown. For the rest, use --csv or --json."))
    for note in found.notes:
        show_paragraph(output, note)
