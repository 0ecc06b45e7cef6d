"""`lastmatch dice`."""

import click

from lastmatch.chance import split_rivals
from lastmatch.chance.dice import report
from lastmatch.cli.options import (
    Command,
    answer_options,
    budget_option,
    refuse_without,
    seed_option,
    simulate_option,
)
from lastmatch.cli.output import Output
from lastmatch.cli.render import show_findings
from lastmatch.core.errors import UnreadableError
from lastmatch.core.text.messages import say

faces_argument = click.argument("faces", nargs=-1, required=True)
sides_argument = click.argument("sides", type=int, default=6)
most_option = click.option(
    "--most", default=report.LISTED, show_default=True, metavar="N", help="List up to N."
)


@click.group("dice")
def command() -> None:
    """Compare dice, or find a die that beats yours.

    Each player picks a die and rolls it, and the higher roll wins. A die with n faces may show
    numbers from 1 to n, and they must add up to the same total as on the standard die. Only `odds`
    takes other dice too.

    \b
    Examples:
      lastmatch dice beat 1 1 4 4 5 6
      lastmatch dice odds 114456 222555
      lastmatch dice replies 114456
      lastmatch dice list 4
      lastmatch dice cycles 5
    """


@command.command(cls=Command)
@faces_argument
@answer_options
def beat(output: Output, faces: tuple[str, ...]) -> None:
    """Find a die that beats yours, and show why it does.

    It is the standard die with one pip moved to another face.
    """
    show_findings(output, report.beat(" ".join(faces)))


@command.command(cls=Command)
@click.argument("words", metavar="FIRST SECOND", nargs=-1, required=True)
@simulate_option
@seed_option
@budget_option(30)
@answer_options
def odds(
    output: Output, words: tuple[str, ...], games: int | None, seed: int | None, seconds: float
) -> None:
    """Give the odds between any two dice.

    Write the dice as 114456 222555. If you put spaces between the faces, put vs between the dice,
    as in 1 3 20 vs 3 4.
    """
    refuse_without("--seed", "--simulate")
    dice = split_rivals(" ".join(words))
    if len(dice) == 1:
        dice = list(words)
    if len(dice) != 2:
        raise UnreadableError(say("Give two dice, like 114456 222555 or 1 3 20 vs 3 4."))
    first, second = dice
    findings = report.odds(first, second)
    if games is not None:
        findings += report.simulation(first, second, games, seed, output.budget(seconds))
    show_findings(output, findings)


@command.command(cls=Command)
@faces_argument
@most_option
@answer_options
def replies(output: Output, faces: tuple[str, ...], most: int) -> None:
    """List the dice that do best against yours."""
    show_findings(output, report.best_replies(" ".join(faces), most))


@command.command("list", cls=Command)
@sides_argument
@most_option
@answer_options
def listing(output: Output, sides: int, most: int) -> None:
    """List the dice of one size, and say which cannot be beaten.

    SIDES is the number of faces, which is 6 unless you give it.
    """
    show_findings(output, report.listing(sides, most))


@command.command(cls=Command)
@sides_argument
@most_option
@answer_options
def cycles(output: Output, sides: int, most: int) -> None:
    """List sets of three dice that beat each other in a circle.

    SIDES is the number of faces, which is 6 unless you give it.
    """
    show_findings(output, report.cycles(sides, most))
