"""Flags that name a file to write. What would fail, or do harm, is refused before any work."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from lastmatch.cli.options import F
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.files.clashes import claim_output
from lastmatch.core.files.saving import PLOT_ENDINGS, check_ending, check_paths
from lastmatch.core.text.messages import excerpt, say

#: Files that people write by hand.
SOURCE_ENDINGS = (".py", ".ipynb", ".c", ".cc", ".cpp", ".h", ".java", ".smt2", ".rules", ".pddl")


def output_option(
    flag: str,
    help: str,
    *,
    endings: Sequence[str] = (),
    source: bool = False,
    metavar: str = "FILE",
    **settings: Any,
) -> Callable[[F], F]:
    """`--flag FILE`, with one of these `endings` if any.

    Only a `source` may replace a source file, and the command must then ask `check_replaceable`.
    """

    def check(ctx: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
        if path:
            if endings:
                check_ending(path, endings)
            check_paths([path])
            claim_output(path)
            if not source:
                _spare_source(path)
        return path

    return click.option(flag, type=Path, metavar=metavar, callback=check, help=help, **settings)


def plot_option(what: str) -> Callable[[F], F]:
    """`--plot FILE`."""
    return output_option("--plot", f"Draw {what}, as .png, .svg or .pdf.", endings=PLOT_ENDINGS)


def _spare_source(path: Path) -> None:
    if path.suffix.lower() in SOURCE_ENDINGS and path.exists() and path.stat().st_size:
        raise NotAllowedError(
            say(
                "The file {path} holds rules or code, so it is not written over. "
                "Give the output another name.",
                path=excerpt(path, 200),
            )
        )
