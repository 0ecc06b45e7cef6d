"""`lastmatch mahjong`."""

import sys
from collections.abc import Callable
from functools import partial

import click

from lastmatch.cli.options import ListCommand, answer_options, budget_option
from lastmatch.cli.output import EXIT_BAD_INPUT, EXIT_NO_ANSWER, Output
from lastmatch.cli.render import show_findings
from lastmatch.cli.standard_input import input_lines
from lastmatch.core.errors import InputError, UnreadableError
from lastmatch.core.text.messages import say
from lastmatch.puzzles.mahjong import Hand, deficiency, report


@click.command("mahjong", cls=ListCommand)
@click.argument("tiles", nargs=-1)
@click.option(
    "--available", metavar="TILES", multiple=True, help="The only tiles that can still be drawn."
)
@click.option(
    "--seen",
    metavar="TILES",
    multiple=True,
    help="Tiles outside your hand that can no longer be drawn.",
)
@click.option(
    "--changes",
    type=int,
    metavar="K",
    help="Rank the discards by the chance of completing the hand within K changes.",
)
@click.option("--honours", "--honors", is_flag=True, help="Play with winds and dragons, 1z to 7z.")
@click.option("--seven-pairs", is_flag=True, help="Count seven different pairs as a complete hand.")
@click.option("--orphans", is_flag=True, help="Count thirteen orphans as a complete hand.")
@click.option(
    "--batch",
    is_flag=True,
    help="Read one hand from each line of standard input, and answer each with a line of JSON.",
)
@budget_option(30)
@answer_options
def command(
    output: Output,
    tiles: tuple[str, ...],
    available: tuple[str, ...],
    seen: tuple[str, ...],
    changes: int | None,
    honours: bool,
    seven_pairs: bool,
    orphans: bool,
    batch: bool,
    seconds: float,
) -> None:
    """Rate a Mahjong hand, and choose what to discard.

    The answer says how many tiles must change to complete the hand.

    Write the 13 or 14 tiles as digits followed by their suit, which is m, p, s, or z for honours.
    A red five is 0. If you have declared melds, leave them out of the hand, and give their tiles
    with --seen.

    \b
    Examples:
      lastmatch mahjong 11222233m128p228s
      lastmatch mahjong 123456789m 11p 459s --available 37899s --changes 2
      lastmatch mahjong 1133m0577p2244s11z --seven-pairs
      lastmatch mahjong 2345m11p45s --seen 777p123s
      lastmatch mahjong --batch < hands.txt
    """
    hand = partial(
        Hand,
        available=" ".join(available) if available else None,
        seen=" ".join(seen),
        honours=honours,
        seven_pairs=seven_pairs,
        orphans=orphans,
    )
    if not batch:
        findings = report.analysis(hand(" ".join(tiles)), changes, output.budget(seconds))
        show_findings(output, findings)
        if findings.facts["changes"] != changes:
            sys.exit(EXIT_NO_ANSWER)
    elif tiles or changes is not None:
        raise UnreadableError(
            say("With --batch, the hands come from standard input, and discards are not ranked.")
        )
    elif not available and not seen:
        sys.exit(
            _answer_lines(output, partial(deficiency, seven_pairs=seven_pairs, orphans=orphans))
        )
    else:
        sys.exit(_answer_lines(output, lambda line: hand(line).deficiency))


def _answer_lines(output: Output, measure: Callable[[str], int | None]) -> int:
    """Answer each line. The exit code is that of the worst."""
    worst = 0
    for line in input_lines():
        try:
            found = measure(line)
        except InputError as error:
            output.json({"error": error.message.render(output.lang)})
            worst = EXIT_BAD_INPUT
        else:
            output.json({"deficiency": found, "shanten": None if found is None else found - 1})
    return worst
