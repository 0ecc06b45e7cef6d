"""The `lastmatch` command. Each subcommand is imported only when it is run."""

import atexit
import gc
import os
import sys
from importlib import import_module

import click

from lastmatch import __version__
from lastmatch.cli.output import EXIT_BAD_INPUT, EXIT_INTERRUPTED, EXIT_NO_ANSWER, Output
from lastmatch.cli.streams import AnswerLostError, prepare_streams
from lastmatch.core.budget import CLOCK
from lastmatch.core.errors import InputError, LastmatchError
from lastmatch.core.files.clashes import files_kept_apart

#: The modules in `commands/`, under the headings that --help shows.
_TOPICS = {
    "Play and learn": """server.serve playing.games playing.play playing.solve playing.explain
        playing.review mastermind.mastermind""",
    "Teach": "server.class teaching.drill teaching.worksheet",
    "Solve a game of your own": (
        "discovery.discover discovery.prove discovery.verify discovery.evolve"
    ),
    "Study a game or a family": """playing.value heaps.table heaps.period heaps.quotient
        sweeps.sweep
        published.chart published.endings published.grim published.domino""",
    "Odds and puzzles": """chance.penney chance.dice chance.ruin chance.chinos chance.checkers
        chance.mahjong""",
    "Look after a server": "server.backup server.password",
}
MODULES = {home.partition(".")[2]: home for homes in _TOPICS.values() for home in homes.split()}


def _load(name: str) -> click.Command:
    command: click.Command = import_module(f"lastmatch.cli.commands.{MODULES[name]}").command
    return command


class Commands(click.Group):
    """The modules of `commands/`, with errors turned into one line and an exit code."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(MODULES)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for heading, homes in _TOPICS.items():
            names = [home.partition(".")[2] for home in homes.split()]
            rows = [(name.ljust(width), _load(name).get_short_help_str(200)) for name in names]
            with formatter.section(heading):
                formatter.write_dl(rows)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names = self.list_commands(ctx)
        if cmd_name.lower() not in names:
            from difflib import get_close_matches

            for close in get_close_matches(cmd_name.lower(), names, n=1):
                ctx.fail(f"No such command {cmd_name!r}. Did you mean {close!r}?")
            return None
        return _load(cmd_name.lower())

    def invoke(self, ctx: click.Context) -> object:
        output = ctx.ensure_object(Output)
        try:
            with files_kept_apart():
                return super().invoke(ctx)
        except LastmatchError as error:
            output.error(error.message)
            ctx.exit(EXIT_BAD_INPUT if isinstance(error, InputError) else EXIT_NO_ANSWER)
        except KeyboardInterrupt:
            output.stop_progress()
            click.echo(err=True)
            ctx.exit(EXIT_INTERRUPTED)
        finally:
            output.stop_progress()


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="lastmatch")
def cli() -> None:
    """How to always win at 21, Nim and their relatives.

    \b
    Examples:
      lastmatch explain 21         learn the trick
      lastmatch play 21            try it against a bot
      lastmatch solve nim 3 5 7    list every winning move
      lastmatch serve              do all of this in a browser
    """


def main() -> None:
    """Run the command line."""
    # Nothing here multiplies large matrices, and BLAS's idle threads spin as NumPy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # or imports set off a hundred collections, which free nothing
    atexit.register(gc.freeze)  # a last collection would only walk what the system is to free
    prepare_streams()
    output, colour = Output(), False if os.environ.get("NO_COLOR") else None
    CLOCK.watcher = output.delay
    try:
        try:
            cli(prog_name="lastmatch", obj=output, color=colour)
        finally:
            sys.stdout.flush()
    except AnswerLostError as lost:
        if lost.message:
            output.error(lost.message)
        sys.exit(EXIT_NO_ANSWER)
