"""Graphs by name, such as `cycle:5`: each family gives a vertex count and edges among 0, 1, 2…"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, product
from random import Random

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.text.messages import excerpt, say

MOST_RANDOM_VERTICES = 400
FORMS = (
    "path:N",
    "cycle:N",
    "star:N",
    "wheel:N",
    "grid:ROWS,COLUMNS",
    "complete:N",
    "complete:A,B,…",
    "random:N,PERCENT,SEED",
)

Shape = tuple[int, Iterable[tuple[int, int]]]


def family(name: str, numbers: Sequence[int]) -> Shape:
    """One graph. Its edges come lazily, so that the caller can refuse a huge one first."""
    makers: dict[tuple[str, int], Callable[..., Shape]] = {
        ("path", 1): _path,
        ("cycle", 1): _cycle,
        ("star", 1): _star,
        ("wheel", 1): _wheel,
        ("grid", 2): _grid,
        ("complete", len(numbers)): _complete,
        **{("random", count): _random for count in (1, 2, 3)},
    }
    if (name, len(numbers)) not in makers:
        text = f"{name}:{','.join(map(str, numbers))}"
        raise unknown_family(text)
    return makers[name, len(numbers)](*numbers)


def unknown_family(text: str) -> UnreadableError:
    """The error for text that looks like a named graph, and is none."""
    return UnreadableError(
        say("“{text}” names no graph. The forms are: {forms}.", text=excerpt(text), forms=FORMS)
    )


def _at_least(name: str, size: int, least: int) -> None:
    if size < least:
        raise NotAllowedError(
            say("The smallest graph of this kind is {graph}.", graph=f"{name}:{least}")
        )


def _path(size: int) -> Shape:
    return size, ((vertex, vertex + 1) for vertex in range(size - 1))


def _cycle(size: int) -> Shape:
    _at_least("cycle", size, 3)
    return size, ((vertex, (vertex + 1) % size) for vertex in range(size))


def _star(size: int) -> Shape:
    return size, ((0, leaf) for leaf in range(1, size))


def _wheel(size: int) -> Shape:
    _at_least("wheel", size, 4)
    rim = size - 1
    return size, ((vertex, end) for vertex in range(rim) for end in ((vertex + 1) % rim, rim))


def _grid(rows: int, columns: int) -> Shape:
    size = rows * columns
    return size, (
        (vertex, vertex + step)
        for vertex in range(size)
        for step, fits in ((1, (vertex + 1) % columns), (columns, vertex + columns < size))
        if fits
    )


def _complete(*sizes: int) -> Shape:
    def edges() -> Iterable[tuple[int, int]]:
        if len(sizes) == 1:
            yield from combinations(range(sizes[0]), 2)
        before = 0
        for size in sizes:
            yield from product(range(before), range(before, before + size))
            before += size

    return sum(sizes), edges()


def _random(size: int, percent: int = 50, seed: int = 0) -> Shape:
    if size > MOST_RANDOM_VERTICES or percent > 100:
        raise NotAllowedError(
            say(
                "A random graph takes at most {most} vertices, and a percentage up to 100.",
                most=MOST_RANDOM_VERTICES,
            )
        )
    rng = Random(seed)
    return size, (pair for pair in combinations(range(size), 2) if rng.random() * 100 < percent)
