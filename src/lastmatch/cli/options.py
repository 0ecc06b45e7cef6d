"""The flags that mean the same in every command."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

from lastmatch.cli.output import Output
from lastmatch.core.budget import DEFAULT_SECONDS
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.text.languages import LANGUAGES
from lastmatch.core.text.messages import say
from lastmatch.core.text.numbers import read_size

F = TypeVar("F", bound=Callable[..., Any])

pass_output = click.make_pass_decorator(Output, ensure=True)


class Command(click.Command):
    """A command that takes `-3` for an argument, so that the error can say it is negative."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(
            ctx, [f" {arg}" if re.match(r"-[\d.]", arg) else arg for arg in args]
        )


def _set_output(ctx: click.Context, option: click.Parameter, value: object) -> None:
    if value:
        setattr(ctx.ensure_object(Output), str(option.name), value)


lang_option = click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    is_eager=True,
    expose_value=False,
    callback=_set_output,
    help="The language of the answer. By default, that of your locale.",
)
json_option = click.option(
    "--json",
    "as_json",
    is_flag=True,
    expose_value=False,
    callback=_set_output,
    help="Print one JSON object.",
)
misere_option = click.option(
    "--misere", "--misère", "misere", is_flag=True, help="The last player to move loses."
)
turn_option = click.option(
    "--turn", metavar="SIDE", help="Who moves first, where the sides differ."
)
seed_option = click.option("--seed", type=int, metavar="N", help="Repeat the same random choices.")


def budget_option(default: float = DEFAULT_SECONDS) -> Callable[[F], F]:
    """`--budget SECONDS`, passed to the command as `seconds`."""
    usual = f"default {default:g}" if math.isfinite(default) else "by default, no limit"
    return click.option(
        "--budget",
        "seconds",
        type=click.FloatRange(min=0, min_open=True),
        default=default,
        metavar="SECONDS",
        help=f"The longest that a search may take ({usual}).",
    )


def to_option(help: str, **settings: Any) -> Callable[[F], F]:
    """`--to N`: how far to go, written as `5000`, `1e6` or `2^20`."""
    return click.option("--to", metavar="N", callback=_read_size, help=help, **settings)


def _read_size(ctx: click.Context, option: click.Parameter, text: object) -> int | None:
    return None if text is None else read_size(str(text))


def refuse_together(flags: dict[str, object]) -> None:
    """Allow at most one of these flags."""
    given = [name for name, value in flags.items() if value]
    if len(given) > 1:
        raise NotAllowedError(say("These cannot be used together: {flags}.", flags=given))


def answer_options(command: F) -> F:
    """`--json` and `--lang`; the command's first argument becomes the Output."""
    return json_option(lang_option(pass_output(command)))  # type: ignore[return-value]


def _join_words(
    ctx: click.Context, argument: click.Parameter, words: tuple[str, ...]
) -> str | None:
    return " ".join(words) if words else None


# A position may come as several words, so that it needs no quotes.
position_argument = click.argument("position", nargs=-1, callback=_join_words)
