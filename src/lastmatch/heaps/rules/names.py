"""Rules from the names that the catalogue and the command line use."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.function_game import FunctionGame
from lastmatch.core.game import Game
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.text.numbers import clean, read_number
from lastmatch.heaps.rules.cut import Cut
from lastmatch.heaps.rules.heap_rule import Rule
from lastmatch.heaps.rules.octal import MEANT_AS_CODE, Grundy, Octal
from lastmatch.heaps.rules.own_game import Searched
from lastmatch.heaps.rules.sets import NAMED
from lastmatch.heaps.rules.subtraction import AnyAmount, Subtraction


def _take(limit: str) -> Rule:
    return Subtraction(range(1, read_number(limit) + 1), alias=f"take:{read_number(limit)}")


_RULES: dict[str, Callable[..., Rule]] = {
    "subtract:SET": Subtraction,
    "subtract:SET:HOTSPOTS": Subtraction,
    "octal:CODE": Octal,
    "kayles": lambda: Octal("0.77", alias="kayles"),
    "dawson": lambda: Octal("0.137", alias="dawson"),
    "officers": lambda: Octal("0.6", alias="officers"),
    "grundy": Grundy,
    "cut:SET": Cut,
    "nim": AnyAmount,
    "take:K": _take,
    "21": lambda: Subtraction((1, 2, 3), alias="21"),
}


def read_rule(text: str) -> Rule:
    """The rule of `NAME[:ARGUMENT...]`. An octal code or a subtraction set may stand alone."""
    name, *arguments = (part.strip() for part in clean(text).lower().split(":"))
    for usage, make in _RULES.items():
        if usage.split(":")[0] == name and usage.count(":") == len(arguments):
            return make(*arguments)
    if MEANT_AS_CODE.fullmatch(name) and not arguments:
        return Octal(name)
    if (re.match(r"[\d{(\[]", name) or name in NAMED) and len(arguments) <= 1:
        return Subtraction(name, *arguments)
    raise UnreadableError(
        say(
            "“{text}” is not a game on one heap. Write one of: {games}.",
            text=excerpt(text),
            games=list(_RULES),
        )
    )


def as_rule(game: object) -> Rule:
    """The rule of a name, a game or an options function; or the rule itself."""
    rule = getattr(game, "rule", game)
    if isinstance(rule, Rule):
        return rule
    if isinstance(game, range):
        return Subtraction(game)
    if isinstance(game, Path):
        raise UnreadableError(say("Read a rules file with lastmatch.game first."))
    if callable(game) and not isinstance(game, type):
        return Searched(FunctionGame(game))
    if not isinstance(game, Game):
        return read_rule(str(game))
    # Anyone's game may be called "kayles". Only in the catalogue does a name fix the rules.
    if type(game).__module__.startswith("lastmatch.games."):
        return read_rule(game.name)
    if not game.impartial:
        raise NotAllowedError(
            say("The game {game} is not impartial, so it has no values.", game=excerpt(game.name))
        )
    return Searched(game)
