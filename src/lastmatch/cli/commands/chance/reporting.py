"""What the commands for chance and puzzles share."""

from __future__ import annotations

import click

from lastmatch.cli.output import Output
from lastmatch.cli.render import show_steps
from lastmatch.core.reports import Findings

simulate_option = click.option(
    "--simulate", "games", type=int, metavar="N", help="Also play N games at random."
)


def show_findings(output: Output, findings: Findings) -> None:
    """Print one JSON object, or the steps."""
    if output.as_json:
        output.json(findings.to_json(output.lang))
    else:
        show_steps(output, findings.steps)
