"""What the commands on one heap share: their GAME, the flags of a long run, and its notices."""

from __future__ import annotations

from pathlib import Path

import click

from lastmatch.cli.arguments import game_source
from lastmatch.cli.options import F, refuse_together
from lastmatch.cli.output import Output
from lastmatch.core.budget import Budget
from lastmatch.core.files.clashes import claim_output
from lastmatch.core.text.messages import Message
from lastmatch.core.text.settings import HeapCount, Parameters
from lastmatch.heaps.memory import free_megabytes
from lastmatch.resolver import GameLike, is_name, resolve


def long_run_options(command: F) -> F:
    """`--checkpoint`, `--no-checkpoint` and `--threads`."""
    for option in (
        click.option(
            "--threads",
            type=click.IntRange(1, 256),
            metavar="N",
            help="The most threads for a long table. By default, one for each core, up to 8.",
        ),
        click.option(
            "--no-checkpoint", is_flag=True, help="Start afresh, and do not save the work."
        ),
        click.option(
            "--checkpoint",
            type=Path,
            callback=_claim,
            metavar="FILE",
            help="Save the work in this file, and not in your cache folder.",
        ),
    ):
        command = option(command)
    return command


def _claim(ctx: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """No `output_option`, since a checkpoint that has all the values need not be writable."""
    if path:
        claim_output(path)
    return path


def checkpoint_choice(checkpoint: Path | None, no_checkpoint: bool) -> Path | bool:
    """The library's form of the two flags."""
    refuse_together("--checkpoint", "--no-checkpoint")
    return checkpoint or not no_checkpoint


def heap_game(
    spec: str, seconds: float, parameters: Parameters | None, heaps: HeapCount | None
) -> GameLike:
    """A name as it is, so that only its rule is loaded; or the game that a file states."""
    source = game_source(spec)
    if is_name(source) and not (parameters or heaps):
        return source
    return resolve(source, budget=seconds, parameters=parameters, heaps=heaps)


def long_run_budget(output: Output, seconds: float) -> Budget:
    """All the free memory. Notices stay on standard error, even when nobody is watching."""
    from lastmatch.heaps.checkpoints import PASSED_OVER, RESUMING, SAVED
    from lastmatch.heaps.misere.cache import KEPT

    notices = {notice.id for notice in (RESUMING, SAVED, PASSED_OVER, KEPT)}
    told: set[str] = set()

    def progress(status: Message) -> None:
        if status.id not in notices:
            output.progress(status)
        elif (text := status.render(output.lang)) not in told:
            told.add(text)
            output.notice(status)

    return Budget(seconds, free_megabytes(), progress)
