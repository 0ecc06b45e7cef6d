"""A sweep's progress: live in a terminal, and a line now and then in a log."""

from __future__ import annotations

import sys
import time

import click

from lastmatch.cli.output import Output
from lastmatch.core.budget import Progress
from lastmatch.core.text.messages import Message

FIRST_LINE_SECONDS = 10.0
NEXT_LINE_SECONDS = 60.0


def sweep_progress(output: Output) -> Progress:
    """Sweeps often run for hours with nobody watching, so a log gets progress too."""
    if sys.stderr.isatty() and not output.as_json:
        return output.progress
    due = time.monotonic() + FIRST_LINE_SECONDS

    def log(status: Message) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + NEXT_LINE_SECONDS
            click.echo(status.render(output.lang), err=True)

    return log
