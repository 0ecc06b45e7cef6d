"""`lastmatch penney`."""

from __future__ import annotations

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
@click.option("--reply", is_flag=True, help="Add the best word against these.")
@click.option("--reply-length", type=int, metavar="N", help="Add the best word of this length.")
@click.option("--lengths", type=int, metavar="N", help="The chance of ending on toss 1 to N.")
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
    """Penney's game: whose word will a coin spell first?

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
