"""What `discover` and `verify` share."""

from __future__ import annotations

import click

heaps_option = click.option(
    "--heaps",
    type=int,
    metavar="N",
    help="How many heaps, for a catalogue game that can have any number.",
)
