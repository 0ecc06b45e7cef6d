"""Reading whole numbers as people type them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Set

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.messages import excerpt, say

MOST_DIGITS = 2_000
MOST_HEAPS = 100_000

_TOO_LARGE = 10**MOST_DIGITS
_DASHES = "-−–—"
_NO_BREAK = "\u00a0\u2007\u2009\u202f"
_TYPESET = str.maketrans(dict.fromkeys("‐‑‒–—―−﹣－", "-") | dict.fromkeys(_NO_BREAK, " "))
_WORD = re.compile(rf"[^\s,;+{re.escape(_DASHES)}]+")
_THOUSANDS = re.compile(r"0\d\d")
# A dash between numbers is a separator (3-5, 3 - 5); one that clings to a number only is a minus.
_MINUS = re.compile(
    rf"^[{_DASHES}]\s*\S*|(?<=[,;+{re.escape(_DASHES)}])\s?[{_DASHES}]\s?\d+|(?<=\s)[{_DASHES}]\d+"
)


def clean(text: str) -> str:
    """Text without a byte order mark or the space around it."""
    return text.lstrip("\ufeff").strip()


def plain(text: str) -> str:
    """Clean text, with the dashes and spaces of a word processor as a keyboard has them."""
    return clean(text).translate(_TYPESET)


def read_number(text: str) -> int:
    """One whole number, zero or more."""
    word = clean(text)
    if word[:1] in tuple(_DASHES) and word[1:].isdecimal():
        raise _negative(word)
    if not word.isdecimal():
        raise UnreadableError(say("“{text}” is not a whole number.", text=excerpt(word)))
    if len(word) > MOST_DIGITS:
        raise _too_many_digits()
    return int(word)


def read_numbers(text: str) -> tuple[int, ...]:
    """Whole numbers split by spaces, commas, semicolons, `+` or `-`, in optional brackets."""
    body = clean(text.replace('"', " "))  # a spreadsheet may quote its cells
    if body[:1] + body[-1:] in ("()", "[]"):
        body = body[1:-1].strip()
    if minus := _MINUS.search(body):
        raise _negative(minus.group().strip())
    numbers: list[int] = []
    for word in _WORD.finditer(body):
        if len(numbers) == MOST_HEAPS:
            raise _too_many_heaps()
        if numbers and _THOUSANDS.fullmatch(word.group()):
            raise UnreadableError(say("Write a large number with no separators, such as 1000."))
        numbers.append(read_number(word.group()))
    if not numbers:
        raise UnreadableError(say("No numbers were given."))
    return tuple(numbers)


def check_numbers(value: object) -> tuple[int, ...]:
    """Whole numbers given in Python, alone or in a sequence, held to the same limits as text."""
    unordered = isinstance(value, Set | Mapping | bytes | bytearray)
    items = value if hasattr(value, "__len__") and not unordered else [value]
    if len(items) > MOST_HEAPS:
        raise _too_many_heaps()
    numbers = tuple(map(_check_number, items))  # type: ignore[call-overload]
    if not numbers:
        raise UnreadableError(say("No numbers were given."))
    return numbers


def _check_number(value: object) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise UnreadableError(say("“{text}” is not a whole number.", text=excerpt(repr(value))))
    number: int = value.__index__()
    if abs(number) >= _TOO_LARGE:
        raise _too_many_digits()
    if number < 0:
        raise _negative(str(number))
    return number


def _negative(text: str) -> NotAllowedError:
    return NotAllowedError(say("“{text}” is negative: use 0 or more.", text=excerpt(text)))


def _too_many_digits() -> NotAllowedError:
    return NotAllowedError(say("A number can have at most {most} digits.", most=MOST_DIGITS))


def _too_many_heaps() -> NotAllowedError:
    return NotAllowedError(say("A position can have at most {most} heaps.", most=MOST_HEAPS))
