"""`lastmatch ruin`."""

import click

from lastmatch.chance.ruin import Ruin, report
from lastmatch.chance.simulation import simulated
from lastmatch.cli.options import (
    ListCommand,
    answer_options,
    budget_option,
    refuse_without,
    seed_option,
    simulate_option,
)
from lastmatch.cli.output import Output
from lastmatch.cli.render import show_findings


@click.command("ruin", cls=ListCommand)
@click.argument("stacks", nargs=-1)
@click.option("--payouts", metavar="LIST", help='The prizes from first place down: "50 30 20".')
@click.option(
    "--regression",
    is_flag=True,
    help="Show how close the chip model (ICM), and our correction to it, come to the true chances.",
)
@simulate_option
@seed_option
@budget_option(30)
@answer_options
def command(
    output: Output,
    stacks: tuple[str, ...],
    payouts: str | None,
    regression: bool,
    games: int | None,
    seed: int | None,
    seconds: float,
) -> None:
    """Give the odds of gambler's ruin for three players.

    STACKS are the three players' numbers of chips. In each round, a random pair of them bets one
    chip on a fair coin. The answer gives the chance of each order of finishing. With --payouts, it
    also says what each stack is worth.

    \b
    Examples:
      lastmatch ruin 1 2 3
      lastmatch ruin 1,500 4k 9,500 --payouts "50 30 20"
      lastmatch ruin --regression
    """
    refuse_without("--seed", "--simulate")
    if regression and not stacks and payouts is None and games is None:
        show_findings(output, report.regression())
        return
    game = Ruin(("; " if len(stacks) == 3 else " ").join(stack.strip(",;") for stack in stacks))
    findings = report.outcome(game, payouts)
    if regression:
        findings += report.regression()
    if games is not None:
        findings += simulated(game.simulate(games, seed, output.budget(seconds)))
    show_findings(output, findings)
