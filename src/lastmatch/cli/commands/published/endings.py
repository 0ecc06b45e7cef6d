"""`lastmatch endings`."""

import sys
from random import Random

import click

from lastmatch.cli.options import (
    Command,
    answer_options,
    budget_option,
    refuse_together,
    refuse_without,
    seed_option,
)
from lastmatch.cli.output import EXIT_NO_ANSWER, Output
from lastmatch.cli.render import show_paragraph
from lastmatch.core.text.messages import say
from lastmatch.games.partizan.endings.outcomes import Endings, legend, read_amounts
from lastmatch.games.partizan.endings.survey import Survey, all_subsets, random_subsets, survey


@click.command("endings", cls=Command)
@click.argument("amounts", nargs=-1, required=True)
@click.option(
    "--subsets",
    is_flag=True,
    help="Solve the game for every subset of the amounts, and sum up the results.",
)
@click.option(
    "--samples", type=click.IntRange(min=1), metavar="N", help="Do the same for N random subsets."
)
@seed_option
@budget_option()
@answer_options
def command(
    output: Output,
    amounts: tuple[str, ...],
    subsets: bool,
    samples: int | None,
    seed: int | None,
    seconds: float,
) -> None:
    """Say who wins each heap in ending-partizan subtraction.

    Left and Right take turns to take one of the AMOUNTS from a heap. When no move is left, Left
    wins if the heap is even, and Right wins if it is odd.

    In the answer, L or R means that this side wins whoever starts. N means that the player to move
    wins, and P that they lose.

    \b
    Examples:
      lastmatch endings 2,3
      lastmatch endings 2..12 --subsets
      lastmatch endings 2..50 --samples 300 --seed 1
    """
    refuse_together("--subsets", "--samples")
    refuse_without("--seed", "--samples")
    chosen = read_amounts(" ".join(amounts).lower().removeprefix("ending-partizan:"))
    budget = output.budget(seconds)
    if subsets or samples:
        sets = random_subsets(chosen, samples, Random(seed)) if samples else all_subsets(chosen)
        _show_survey(output, survey(sets, budget))
        return
    pattern = Endings(chosen).pattern(budget)
    if output.as_json:
        output.json(pattern.to_json())
    else:
        show_paragraph(output, legend())
        show_paragraph(output, pattern.describe())


def _show_survey(output: Output, found: Survey) -> None:
    if output.as_json:
        output.json(found.to_json())
    elif found.longest:
        output.line(
            say(
                "Sets with a proved period: {sets}. Of these, {left} end in L for ever ({share}%).",
                sets=found.sets,
                left=found.eventually_left,
                share=f"{100 * found.eventually_left / found.sets:.1f}",
            )
        )
        output.line(
            say(
                "The longest period is {period}, for the amounts {amounts}.",
                period=len(found.longest.cycle),
                amounts=found.longest.amounts,
            )
        )
    if found.stopped:
        output.error(found.stopped)
        sys.exit(EXIT_NO_ANSWER)
