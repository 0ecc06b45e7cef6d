"""The rule for one heap of each catalogue game that has one."""

from collections.abc import Callable

from lastmatch.core.errors import UnreadableError
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.text.numbers import read_number
from lastmatch.heaps.rules.cut import Cut
from lastmatch.heaps.rules.heap_rule import Rule
from lastmatch.heaps.rules.octal import Grundy, Octal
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
    """The rule of a full name, `NAME[:ARGUMENT...]`."""
    name, *arguments = text.split(":")
    for usage, make in _RULES.items():
        if usage.split(":")[0] == name and usage.count(":") == len(arguments):
            return make(*arguments)
    raise UnreadableError(
        say(
            "“{text}” is not a game on one heap. Write one of: {games}.",
            text=excerpt(text),
            games=list(_RULES),
        )
    )
