"""`lastmatch sweep`."""

from __future__ import annotations

import sys
import textwrap
from pathlib import Path

import click

from lastmatch.cli.commands.sweeps.game_lists import game_sources
from lastmatch.cli.file_options import output_option
from lastmatch.cli.options import (
    Command,
    answer_options,
    budget_option,
    heaps_option,
    misere_option,
    refuse_together,
    set_option,
    to_option,
)
from lastmatch.cli.output import EXIT_BAD_INPUT, Output
from lastmatch.core.budget import DEFAULT_MEGABYTES
from lastmatch.core.steps import LINE_WIDTH
from lastmatch.core.text.settings import HeapCount, Parameters
from lastmatch.sweep import Summary, sweep
from lastmatch.sweep.settings import OPEN_STATUSES


@click.command("sweep", cls=Command)
@click.argument("question", type=click.Choice(list(OPEN_STATUSES), case_sensitive=False))
@click.argument("games", metavar="GAME...", nargs=-1, required=True)
@output_option("--out", "Add each game's row to this file.", metavar="FILE.jsonl", required=True)
@click.option(
    "--workers",
    type=int,
    metavar="N",
    help="How many games to run at a time. By default, one for each core.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster: tcp://HOST:PORT.")
@budget_option()
@click.option(
    "--memory",
    type=click.IntRange(min=1),
    default=DEFAULT_MEGABYTES,
    metavar="MB",
    help=f"The most memory that a game may take (default {DEFAULT_MEGABYTES}).",
)
@to_option("For period and quotient: look no further than this heap.")
@misere_option
@heaps_option
@set_option
@click.option("--csv", is_flag=True, help="Print the rows as CSV, in place of the summary.")
@answer_options
def command(
    output: Output,
    question: str,
    games: tuple[str, ...],
    out: Path,
    workers: int | None,
    scheduler: str | None,
    seconds: float,
    memory: int,
    to: int | None,
    misere: bool,
    heaps: HeapCount | None,
    parameters: Parameters | None,
    csv: bool,
) -> None:
    """Run period, quotient or discover over a whole family of games.

    GAME is a name, a pattern, a rules file, a Python file, a folder of rules files, or @FILE for
    a file that lists one game on each line. With --set K=3..40, a game is run for each K. The
    budget applies to each run.

    If a sweep is stopped, run the same command again to finish it. Give a larger budget to retry
    the games that were not proved.

    \b
    Examples:
      lastmatch sweep period "octal:0.???" --out octal.jsonl --budget 2
      lastmatch sweep period subtract:subsets:1..12 --out sets.jsonl --csv
      lastmatch sweep quotient "octal:0.??" --out misere.jsonl --budget 2
      lastmatch sweep discover "take:<2..9>" examples --out rules.jsonl
      lastmatch sweep discover my-game.rules --set K=3..40 --out each-k.jsonl
      lastmatch sweep period @list --out rows.jsonl --scheduler tcp://HOST:8786
    """
    refuse_together("--csv", "--json")
    summary = sweep(
        question,
        game_sources(games),
        out,
        budget=seconds,
        memory=memory,
        to=to,
        misere=misere,
        heaps=heaps,
        parameters=parameters,
        workers=workers,
        scheduler=scheduler,
        lang=output.lang,
        csv=sys.stdout if csv else None,
        progress=output.lasting_progress(),
    )
    if output.as_json:
        output.json(summary.to_json())
    elif not csv:
        _show(output, summary)
    if summary.counts["error"] == summary.games and not summary.open:
        sys.exit(EXIT_BAD_INPUT)


def _show(output: Output, summary: Summary) -> None:
    for message in summary.messages():
        lines = textwrap.wrap(
            message.render(output.lang), LINE_WIDTH, break_long_words=False, break_on_hyphens=False
        )
        output.line("\n  ".join(lines))
