"""`lastmatch chinos`."""

from fractions import Fraction
from random import Random

import click

from lastmatch.chance.chinos import Chinos, report
from lastmatch.chance.chinos.strategies import OBJECTIVES
from lastmatch.chance.chinos.versions import check_choice
from lastmatch.cli.commands.playing.session import ask
from lastmatch.cli.options import Command, answer_options, lang_option, pass_output, seed_option
from lastmatch.cli.output import Output
from lastmatch.cli.render import show_findings, show_paragraph
from lastmatch.core.errors import InputError
from lastmatch.core.reports import rounded
from lastmatch.core.text.messages import Message, say
from lastmatch.core.text.numbers import read_number

version_argument = click.argument("name", metavar="VERSION")
coins_option = click.option(
    "--coins",
    default=1,
    show_default=True,
    metavar="N",
    help="How many coins each player has, in the classical game.",
)
objective_option = click.option(
    "--objective",
    type=click.Choice(list(OBJECTIVES), case_sensitive=False),
    default="difference",
    show_default=True,
    help="What the first player wants to make large: their lead over the second player, or "
    "their own score.",
)


@click.group("chinos")
def command() -> None:
    """Play or solve Chinos, a game of guessing hidden coins.

    Each player secretly draws some coins, and then each calls what they think the total is. The
    VERSION of the game is classical, semiclassical or quantum.

    \b
    Examples:
      lastmatch chinos table semiclassical
      lastmatch chinos score quantum 2:22 3:33 --objective score
      lastmatch chinos solve classical --coins 3
      lastmatch chinos play quantum
    """


@command.command(cls=Command)
@version_argument
@coins_option
@answer_options
def table(output: Output, name: str, coins: int) -> None:
    """Show what each call scores, and which replies are legal.

    VERSION is classical, semiclassical or quantum.
    """
    show_findings(output, report.tables(Chinos(name, coins)))


@command.command(cls=Command)
@version_argument
@click.argument("strategy", nargs=-1)
@coins_option
@objective_option
@answer_options
def score(output: Output, name: str, strategy: tuple[str, ...], coins: int, objective: str) -> None:
    """Score a first player's strategy against the best replies.

    Write STRATEGY as a list of DRAW:CALL=CHANCE. For example, 2:22=1/2 means that half of the time
    you draw 2 and call 22. If you leave out the chances, they are all equal. With no STRATEGY, the
    published one is scored.
    """
    show_findings(output, report.score(Chinos(name, coins), " ".join(strategy) or None, objective))


@command.command(cls=Command)
@version_argument
@coins_option
@objective_option
@answer_options
def solve(output: Output, name: str, coins: int, objective: str) -> None:
    """Find the best result that the first player can guarantee.

    The answer includes a strategy that gets it. VERSION is classical, semiclassical or quantum.
    """
    show_findings(output, report.optimal(Chinos(name, coins), objective))


@command.command(cls=Command)
@version_argument
@coins_option
@seed_option
@lang_option
@pass_output
def play(output: Output, name: str, coins: int, seed: int | None) -> None:
    """Play against the published strategy.

    You call second, and the game goes on until you type quit. VERSION is classical, semiclassical
    or quantum.
    """
    game, rng = Chinos(name, coins), Random(seed)
    theirs = yours = Fraction(0)
    show_paragraph(output, game.rules.describe())
    try:
        while True:
            output.line()
            question = say("Your draw ({choices}), or quit:", choices=game.draws)
            played = game.play(_choose(output, question, game.draws), rng.getrandbits(64))
            output.line(say("The computer calls {call}.", call=played.call))
            question = say("Your call ({choices}):", choices=played.legal)
            reply = _choose(output, question, played.legal)
            show_paragraph(output, report.reveal(played, reply))
            gained = played.reply(reply)
            theirs, yours = theirs + gained[0], yours + gained[1]
            totals = {"theirs": rounded(theirs), "yours": rounded(yours)}
            output.line(say("In all: the computer {theirs}, you {yours}.", **totals), bold=True)
    except EOFError:
        output.line()
        output.line(say("Goodbye."))


def _choose(output: Output, question: Message, allowed: tuple[int, ...]) -> int:
    while True:
        try:
            return check_choice(read_number(ask(output, question)), allowed)
        except InputError as error:
            output.line(error.message, colour="red")
