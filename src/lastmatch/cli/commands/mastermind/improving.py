"""`lastmatch mastermind improve` and `lastmatch mastermind check`."""

from __future__ import annotations

from pathlib import Path

import click

from lastmatch import mastermind
from lastmatch.cli.commands.mastermind.board_options import board_options, rule_options
from lastmatch.cli.commands.mastermind.files import Files, file_options
from lastmatch.cli.file_options import output_option
from lastmatch.cli.options import Command, answer_options, budget_option, refuse_together
from lastmatch.cli.output import EXIT_NO_ANSWER, Output
from lastmatch.cli.render import show_paragraph, show_steps
from lastmatch.core.budget import Budget, Progress
from lastmatch.core.text.messages import Message, say
from lastmatch.mastermind import Board, improving, reports
from lastmatch.mastermind.rules.notation import with_palette
from lastmatch.mastermind.solving.strategies import TREE_SECONDS


@click.command(cls=Command)
@board_options
@rule_options
@budget_option(improving.SECONDS)
@click.option(
    "--workers",
    type=int,
    metavar="N",
    help="How many jobs to run at a time. By default, one for each core.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster: tcp://HOST:PORT.")
@output_option("--checkpoint", "Save the work in this file, and not in your cache folder.")
@click.option("--no-checkpoint", is_flag=True, help="Start afresh, and do not save the work.")
@file_options
@answer_options
def improve(
    output: Output,
    board: Board,
    consistent: bool,
    first: str | None,
    max_guesses: int | None,
    seconds: float,
    workers: int | None,
    scheduler: str | None,
    checkpoint: Path | None,
    no_checkpoint: bool,
    tree: Path | None,
    sheet: Path | None,
    plot: Path | None,
) -> None:
    """Find the best strategy that the time allows.

    The search keeps its best tree, and improves it until the budget ends, you press Ctrl-C, or
    the tree is proved optimal. Run the same command again to go on from there.

    \b
    Examples:
      lastmatch mastermind improve --pegs 5 --colours 8 --tree 5x8.json
      lastmatch mastermind improve --pegs 5 --colours 6 --budget 3600 --checkpoint 5x6.search
      lastmatch mastermind improve --pegs 6 --colours 6 --scheduler tcp://HOST:8786
    """
    from lastmatch.mastermind.improving.improvement import Interrupted

    refuse_together("--checkpoint", "--no-checkpoint")
    board, files = with_palette(board, [first or ""], output.lang), Files(tree, sheet, plot)
    files.check(board, 1)
    interrupted = None
    try:
        found = mastermind.improve(
            board,
            first=first,
            consistent=consistent,
            max_guesses=max_guesses,
            budget=Budget(seconds, progress=_progress(output)),
            workers=workers,
            scheduler=scheduler,
            checkpoint=checkpoint or not no_checkpoint,
        )
    except Interrupted as stop:
        found, interrupted = stop.improvement, stop
    files.write([found.tree], output.lang)
    if output.as_json:
        output.json(found.to_json())
    else:
        show_steps(output, [*reports.comparison([found.tree], {}), found.message])
        if first or consistent or max_guesses:
            show_paragraph(output, say("Only trees that keep to your flags are counted."))
    if interrupted:
        raise interrupted


def _progress(output: Output) -> Progress:
    """Notices stay on standard error, each once, even when nobody is watching."""
    from lastmatch.mastermind.improving.checkpoint import PASSED_OVER, RESUMING, SAVED

    notices, told = {RESUMING.id, SAVED.id, PASSED_OVER.id}, set()
    show = output.lasting_progress()

    def progress(status: Message) -> None:
        if status.id not in notices:
            show(status)
        elif (text := status.render(output.lang)) not in told:
            told.add(text)
            output.notice(status)

    return progress


@click.command(cls=Command)
@click.argument("file", type=Path)
@budget_option(TREE_SECONDS)
@answer_options
def check(output: Output, file: Path, seconds: float) -> None:
    """Play every secret through a tree in a file.

    FILE is a strategy that --tree wrote. It is checked without the code that found it.

    \b
    Example:
      lastmatch mastermind check 5x8.json
    """
    found = mastermind.check_tree(file, budget=output.budget(seconds))
    if output.as_json:
        output.json(found.to_json(output.lang))
    else:
        output.line(found.message, colour="green" if found else "red")
    if not found:
        raise click.exceptions.Exit(EXIT_NO_ANSWER)
