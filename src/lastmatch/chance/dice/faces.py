"""A die is its faces in rising order. Any two dice can be compared; the game allows only some."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.reports import check_range
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.text.numbers import check_numbers, clean, plain, read_numbers

MOST_FACES = 1_000
LARGEST_FACE = 1_000_000

Faces = tuple[int, ...]
GivenFaces = str | Sequence[int]


def read_die(faces: GivenFaces) -> Faces:
    """Any die. Text that is one run of digits has a digit a face."""
    if isinstance(faces, str):
        text = clean(faces)
        _refuse_range(plain(text))
        numbers = read_numbers(" ".join(text) if text.isdecimal() else text)
    else:
        numbers = check_numbers(faces)
    check_range(say("The number of faces"), len(numbers), 1, MOST_FACES)
    check_range(say("Each face"), max(numbers), 0, LARGEST_FACE)
    return tuple(sorted(numbers))


def _refuse_range(text: str) -> None:
    """Dashes may part all the faces, as in 1-3-5. Any other dash may mean a range."""
    dash = r"(?:-| - )"
    pair = re.search(rf"(?<!\d)\d+{dash}\d+", text)
    if pair and not re.fullmatch(rf"[(\[]?\d+({dash}\d+){{2,}}[)\]]?", text):
        raise UnreadableError(
            say(
                "“{text}” may be two faces or a range. List every face, as in 1 2 3 4.",
                text=excerpt(pair.group()),
            )
        )


def write_die(die: Faces) -> str:
    """The faces, with spaces between them."""
    return " ".join(map(str, die))


def legal_die(faces: GivenFaces) -> Faces:
    """A die of the game: n faces from 1 to n that total n(n + 1) / 2."""
    die = read_die(faces)
    for face in (die[0], die[-1]):
        check_range(say("Each face"), face, 1, len(die))
    if sum(die) != pips(len(die)):
        raise NotAllowedError(
            say(
                "The faces total {total}, but a die of this size must total {wanted}.",
                total=sum(die),
                wanted=pips(len(die)),
            )
        )
    return die


def pips(sides: int) -> int:
    """The total of the standard die."""
    return sides * (sides + 1) // 2


def face_margins(die: Faces) -> list[int]:
    """By face from 0 to n: what it adds to the margin of a die that plays against this one."""
    return [
        bisect_left(die, face) + bisect_left(die, face + 1) - len(die)
        for face in range(len(die) + 1)
    ]
