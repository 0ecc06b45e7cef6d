"""Telling the headings of a table from the names of vertices."""

import re
from collections.abc import Sequence, Set

_TERSE = re.compile(r"-?\d+|[^\W\d_]\d*")
_THING = r"(?:node|vertex|id|name|city|person|вершина|узел|город|tipp)"
_STARTS = "source|src|from|origin|откуда|из|от|источник|kust"
_ENDS = "target|dst|dest|destination|to|куда|в|до|цель|kuhu"
# These head a column of numbers, but among other words they may be vertices.
_LOOSE_STARTS = f"{_STARTS}|start|parent|tail|first|left|начало|algus"
_LOOSE_ENDS = f"{_ENDS}|end|child|head|second|right|конец|lõpp"
_OF_THING = rf"[ _.]?{_THING}"
_SURE = rf"(?:{_STARTS})\n(?:{_ENDS})|(?:{_LOOSE_STARTS}){_OF_THING}\n(?:{_LOOSE_ENDS}){_OF_THING}"
_LOOSE = rf"(?:{_LOOSE_STARTS})(?:{_OF_THING})?\n(?:{_LOOSE_ENDS})(?:{_OF_THING})?"
_NUMBERED = rf"({_THING})[ _]?[1a]\n\1[ _]?[2b]"
_VARIABLES = r"u\nv|x\ny|i\nj|([^\W\d_])1\n\1[2]"
_LABELLED = re.compile(r"[^\W\d_]{2}(?:[ _]?\d+|[ _][^\W\d_])$|[a-z][A-Z]$")


def is_terse(*names: str) -> bool:
    """Whether all are like 7, b or v12, which is never one word of a longer name."""
    return all(_TERSE.fullmatch(name) for name in names)


def stem(name: str) -> str:
    """A name without its numbers."""
    return re.sub(r"-?\d+", "", name)


def _shape(name: str) -> str:
    """What `City A` has in common with `City B`, and `a1` with `b2`."""
    lone_letter = r"(?<![^\W\d_])[^\W\d_](?![^\W\d_])|(?<=[a-z])[A-Z]$"
    lettered = re.sub(lone_letter, lambda letter: "A" if letter[0].isupper() else "a", name)
    return re.sub(r"-?\d+", "0", lettered)


def _matches(pattern: str, top: Sequence[str]) -> bool:
    return any(re.fullmatch(pattern, "\n".join(top[::way]), re.IGNORECASE) for way in (1, -1))


def are_vertices(top: Sequence[str], names: Set[str]) -> bool:
    """Whether the words at the top are among the names below, or are of one kind with them."""
    if not names.isdisjoint(top):
        return True
    kind = stem if _matches(_VARIABLES, top) else _shape
    return {*map(kind, top)} <= {*map(kind, names)}


def are_headings(top: Sequence[str], names: Set[str]) -> bool:
    """Whether two words that are not like the names below them can only be a header."""
    if _matches(_NUMBERED, top):
        return not any(map(_LABELLED.search, names))
    if _matches("u\nv", top):
        return {*map(stem, names)} == {""}
    return _matches(_LOOSE if is_terse(*names) else _SURE, top)


def may_be_headings(top: Sequence[str], names: Set[str]) -> bool:
    """Whether the first pair of some data, where a header is rare, still looks like one."""
    known = any(_matches(pattern, top) for pattern in (_LOOSE, _NUMBERED, _VARIABLES))
    stands_out = known or is_terse(*top) != is_terse(*names)
    return bool(names) and stands_out and not are_vertices(top, names)
