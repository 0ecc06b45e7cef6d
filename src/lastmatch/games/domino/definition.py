"""What defines a Domino game: its targets, its colours and its turn order."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.text.numbers import clean, read_number

MOST_COLOURS = 8
MOST_TARGETS = 64
MOST_ACROSS = 24
MOST_CELLS = 144
LONGEST_ORDER = 12
BLANK = "."

Cell = tuple[int, int]  # a row from the top, and a column
Pattern = tuple[tuple[Cell, int], ...]  # coloured cells, in reading order


@dataclass(frozen=True)
class CellBox:
    """A rectangle of cells."""

    rows: int
    columns: int

    def __post_init__(self) -> None:
        if max(self.rows, self.columns) > MOST_ACROSS or not 1 <= self.size <= MOST_CELLS:
            raise NotAllowedError(
                say(
                    "A box has from 1 to {most} cells, and at most {across} along a side.",
                    most=MOST_CELLS,
                    across=MOST_ACROSS,
                )
            )

    @property
    def size(self) -> int:
        """How many cells it has."""
        return self.rows * self.columns

    def __str__(self) -> str:
        return str(self.columns) if self.rows == 1 else f"{self.rows}x{self.columns}"


def read_box(text: str) -> CellBox:
    """`5` for a line of five cells, or `3x4` for three rows of four."""
    sides = re.fullmatch(r"(?:(\d+) ?[x×х*] ?)?(\d+)", clean(text).lower())
    if sides is None:
        raise UnreadableError(say("“{text}” is not a box, such as 5 or 3x4.", text=excerpt(text)))
    return CellBox(read_number(sides[1] or "1"), read_number(sides[2]))


def extent(pattern: Pattern) -> CellBox:
    """The smallest box that holds a pattern."""
    return CellBox(*(max(cell[axis] for cell, _ in pattern) + 1 for axis in (0, 1)))


def _read_pattern(text: str) -> Pattern:
    cells = [
        (row, column, int(sign))
        for row, signs in enumerate(text.split("/"))
        for column, sign in enumerate(signs)
        if sign in "01234567"
    ]
    if not cells or re.search(r"[^0-7./]", text):
        raise UnreadableError(
            say(
                "“{text}” is not a target. Use the colours 0 to 7, a dot for a hole and / between "
                "rows, such as 11/1.",
                text=excerpt(text),
            )
        )
    top, left = cells[0][0], min(column for _, column, _ in cells)
    return tuple(((row - top, column - left), colour) for row, column, colour in cells)


def _write_pattern(pattern: Pattern) -> str:
    box, colours = extent(pattern), dict(pattern)
    return "/".join(
        "".join(str(colours.get((row, column), BLANK)) for column in range(box.columns))
        for row in range(box.rows)
    )


@dataclass(frozen=True)
class Ruleset:
    """Targets count under translation only. `order` is a word in a and b that repeats for ever."""

    targets: tuple[Pattern, ...]
    order: str
    colours: int

    @classmethod
    def read(cls, targets: str, order: str = "ab", colours: int | None = None) -> Ruleset:
        """Check the rules. Unless given, the colours are those up to the highest used, or two."""
        words = re.findall(r"[^\s,;]+", clean(targets)) or [""]
        if len(words) > MOST_TARGETS:
            raise NotAllowedError(say("Give at most {most} targets.", most=MOST_TARGETS))
        patterns = tuple(dict.fromkeys(map(_read_pattern, words)))
        for pattern in patterns:
            extent(pattern)  # refuses one that no box could hold
        word = clean(order).lower()
        if not re.fullmatch(f"[ab]{{1,{LONGEST_ORDER}}}", word):
            raise UnreadableError(
                say(
                    "“{text}” is not a turn order: use up to {most} letters A and B, such as AAB.",
                    text=excerpt(order),
                    most=LONGEST_ORDER,
                )
            )
        used = 1 + max(colour for pattern in patterns for _, colour in pattern)
        count = max(2, used) if colours is None else colours
        if not used <= count <= MOST_COLOURS:
            raise NotAllowedError(
                say(
                    "These targets take from {least} to {most} colours.",
                    least=used,
                    most=MOST_COLOURS,
                )
            )
        return cls(patterns, word, count)

    @property
    def written_targets(self) -> list[str]:
        """Each target as text."""
        return [_write_pattern(pattern) for pattern in self.targets]

    def placements(self, box: CellBox) -> Iterator[Pattern]:
        """Every way to lay a target inside a box."""
        for pattern in self.targets:
            size = extent(pattern)
            for down in range(box.rows - size.rows + 1):
                for across in range(box.columns - size.columns + 1):
                    yield shifted(pattern, down, across)


def shifted(pattern: Pattern, down: int, across: int) -> Pattern:
    """A pattern moved."""
    return tuple(((row + down, column + across), colour) for (row, column), colour in pattern)
