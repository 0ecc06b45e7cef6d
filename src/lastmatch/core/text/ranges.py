"""Reading lists of numbers with dots in them: `1..20 25`, `1, 2, 3, ..., 10` or `1, 3, ..., 99`."""

import re
from itertools import pairwise
from math import isqrt

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.text.numbers import plain_dashes, read_numbers

_DOTS = re.compile(r"(\.{2,3}|…)")
_DASHED = re.compile(r"(?<![^\s,;+\"(\[])[^\s,;+\"(\[-]+(?:(?:-\s*|\s+-\s+)[^\s,;+\")\]-]+)+")


def lone_dashes(text: str) -> list[re.Match[str]]:
    """Each pair such as `1-9`, which may be a range, as `3-5-7` cannot."""
    pairs = _DASHED.finditer(text)
    return [pair for pair in pairs if pair.group().count("-") == 1]


def unbracketed(text: str) -> str:
    """A list without its brackets, and with a keyboard's dashes."""
    body = plain_dashes(text)
    return body[1:-1].strip() if body[:1] + body[-1:] in ("()", "[]", "{}") else body


def read_ranges(body: str) -> list[range]:
    """Everything listed, in rising ranges. A number on its own is a range of one."""
    parts = _DOTS.split(body)
    pieces, dots = parts[::2], parts[1::2]
    if dots and not all(re.search(r"\d", piece) for piece in pieces):
        raise UnreadableError(say("A range needs both of its ends, such as 1..2017."))
    lists = [read_numbers(piece) for piece in pieces]
    ranges = [range(number, number + 1) for number in lists[0]]
    for place, (before, (last, *others)) in enumerate(pairwise(lists)):
        piece = pieces[place]
        if dots[place] == ".." and piece.rstrip()[-1] not in ",;":
            before = before[-1:]
        ranges.append(_following(before, last, clinging=piece[-1].isdigit()))
        ranges += [range(number, number + 1) for number in others]
    return [numbers for numbers in ranges if numbers]


def _following(before: tuple[int, ...], last: int, clinging: bool) -> range:
    """What the dots and `last` add to the numbers before them."""
    first = before[-1]
    steps = {high - low for low, high in pairwise(before)}
    step = first - before[-2] if steps else 1
    span = excerpt(f"{first}..{last}")
    if not steps and last < first:
        raise NotAllowedError(say("The range {text} runs backwards.", text=span))
    if len(steps) > 1 or not step or (last - first) % step or (last - first) * step < 0:
        raise UnreadableError(
            say(
                "The numbers before the dots do not lead to {last} in equal steps. "
                "For every number in between, write {text}.",
                last=excerpt(last),
                text=span,
            )
        )
    if len(before) == 2 and step > 1 and (clinging or _lead_there_otherwise(*before, last)):
        raise UnreadableError(
            say(
                "“{text}” could go on in more than one way. "
                "Give three numbers before the dots, or write a range such as 5..9.",
                text=excerpt(f"{before[0]},{first},...,{last}"),
            )
        )
    return range(first + step, last + 1, step) if step > 0 else range(last, first, -step)


def _lead_there_otherwise(first: int, second: int, last: int) -> bool:
    """Whether they could be powers, as in 2, 4, ..., 64, or squares, as in 1, 4, ..., 100."""
    ratio, rest = divmod(second, first or second)
    power = second * ratio**2  # dots stand for one number at least
    while ratio > 1 and power < last:
        power *= ratio
    squares = all(isqrt(number) ** 2 == number for number in (first, second, last))
    return (power == last and not rest) or squares
