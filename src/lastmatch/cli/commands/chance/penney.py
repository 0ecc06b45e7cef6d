"""`lastmatch penney`."""

import click

from lastmatch.chance.penney import Race, report
from lastmatch.chance.simulation import simulated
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


@click.command("penney", cls=Command)
@click.argument("words", nargs=-1, required=True)
@click.option("--heads", default="1/2", metavar="P", help="The chance of heads: 1/3, 0.6 or 60%.")
@click.option("--reply", is_flag=True, help="Add a player who picks the best word against these.")
@click.option("--reply-length", type=int, metavar="N", help="Do the same, with a word of N tosses.")
@click.option(
    "--lengths",
    type=int,
    metavar="N",
    help="Also give the chance that the game ends on each of the first N tosses.",
)
@simulate_option
@seed_option
@budget_option(30)
@answer_options
def command(
    output: Output,
    words: tuple[str, ...],
    heads: str,
    reply: bool,
    reply_length: int | None,
    lengths: int | None,
    games: int | None,
    seed: int | None,
    seconds: float,
) -> None:
    """Give the odds of Penney's coin-tossing game.

    Each player picks a word of heads and tails, such as HHT. A coin is tossed until it spells one
    of the words, and that player wins.

    \b
    Examples:
      lastmatch penney HHT THH
      lastmatch penney HTH --reply
      lastmatch penney THH HTH HHT --heads 1/3 --lengths 10 --json
    """
    refuse_without("--seed", "--simulate")
    budget = output.budget(seconds)
    race, findings = report.analysis(Race(words, heads), reply, reply_length, lengths, budget)
    if games is not None:
        findings += simulated(race.simulate(games, seed, budget))
    show_findings(output, findings)
