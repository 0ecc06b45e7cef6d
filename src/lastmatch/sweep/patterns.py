"""Patterns that stand for many names: `octal:0.???`, `subtract:subsets:1..12`, `take:<2..9>`."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.text.numbers import read_number

MOST_GAMES = 20_000_000

_SUBSETS = re.compile(r"([a-z-]+)\s*:\s*subsets\s*(?::([^:]*))?(?::(.*))?")
_OCTAL = re.compile(r"(?:octal\s*:\s*)?([04?]?)[.·]([0-7?]+)")
_RANGE = re.compile(r"<\s*(\d+)\s*\.\.\s*(\d+)\s*>")


def expand(text: str) -> Iterator[str]:
    """The names that a pattern stands for, lazily. Any other text stands for itself."""
    if subsets := _SUBSETS.fullmatch(text):
        return _subsets(text, *subsets.groups())
    if "?" in text:
        return _filled(text, _octal_places(text))
    if "<" in text or ">" in text:
        return _filled(text, _range_places(text))
    return iter([text])


def _subsets(text: str, family: str, members: str | None, sizes: str | None) -> Iterator[str]:
    from lastmatch.heaps.rules.sets import as_moves, read_set

    pool = as_moves(read_set(members or ""))
    wanted = range(1, len(pool) + 1) if sizes is None else read_set(sizes)
    possible = [size for size in wanted if 0 < size <= len(pool)]
    count = 0
    for size in possible:
        count += math.comb(len(pool), size)
        _check_count(text, count)
    _check_count(text, count)
    for size in possible:
        for subset in combinations(pool, size):
            yield f"{family}:{','.join(map(str, subset))}"


def _octal_places(text: str) -> list[Sequence[object]]:
    code = _OCTAL.fullmatch(text)
    if code is None:
        raise UnreadableError(
            say(
                "Cannot read the pattern “{text}”. A ? stands for a digit of an octal code, as in "
                "octal:0.???.",
                text=excerpt(text),
            )
        )
    before = "04" if code[1] == "?" else code[1] or "0"
    after = ("01234567" if digit == "?" else digit for digit in code[2])
    return [["octal:"], before, ".", *after]


def _range_places(text: str) -> list[Sequence[object]]:
    pieces = _RANGE.split(text)
    if any("<" in piece or ">" in piece for piece in pieces):
        raise UnreadableError(
            say(
                "Cannot read the pattern “{text}”. Write a range as in take:<2..9>.",
                text=excerpt(text),
            )
        )
    places: list[Sequence[object]] = [pieces[:1]]
    for first, last, rest in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        low, high = sorted(map(read_number, (first, last)))
        _check_count(text, high - low + 1)
        places += [range(low, high + 1), [rest]]
    return places


def _filled(text: str, places: list[Sequence[object]]) -> Iterator[str]:
    """Each way to fill the places. `itertools.product` would first list a long range."""
    count = math.prod(map(len, places))
    _check_count(text, count)
    for number in range(count):
        chosen = []
        for choices in reversed(places):
            number, index = divmod(number, len(choices))
            chosen.append(str(choices[index]))
        yield "".join(reversed(chosen))


def _check_count(text: str, count: int) -> None:
    if not 0 < count <= MOST_GAMES:
        raise NotAllowedError(
            say(
                "A pattern must stand for 1 to {most} games, and “{text}” does not.",
                text=excerpt(text),
                most=MOST_GAMES,
            )
        )
