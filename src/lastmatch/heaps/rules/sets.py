"""Sets of amounts: finite ones as people type them, and infinite ones by name."""

import re
from collections.abc import Callable, Iterable
from itertools import chain, groupby, islice
from math import isqrt

import numpy as np

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.text.numbers import check_numbers
from lastmatch.core.text.ranges import lone_dashes, read_ranges, unbracketed
from lastmatch.heaps.arrays import Array

MOST_MEMBERS = 100_000
LARGEST_MEMBER = 10**15


def read_set(text: str) -> tuple[int, ...]:
    """Numbers and ranges such as `1,3,5..8` or `1,2,3,...,10`, perhaps in braces."""
    body = unbracketed(text)
    if not body.strip(" ,;"):
        return ()
    ranges = read_ranges(body)
    for dash in lone_dashes(body):
        ends = [end.strip() for end in dash.group().split("-")]
        raise UnreadableError(
            say(
                "“{text}” could be two numbers or a range. Write {pair} or {span}.",
                text=excerpt(dash.group()),
                pair=excerpt(",".join(ends)),
                span=excerpt("..".join(ends)),
            )
        )
    return as_set(chain.from_iterable(ranges))


def as_set(numbers: Iterable[int]) -> tuple[int, ...]:
    """Whole numbers in order, each once, held to the limits of a set."""
    listed = list(islice(numbers, MOST_MEMBERS + 1))
    if len(listed) > MOST_MEMBERS:
        raise NotAllowedError(say("A set can have at most {most} numbers.", most=MOST_MEMBERS))
    members = tuple(sorted(set(check_numbers(listed)))) if listed else ()
    if members and members[-1] > LARGEST_MEMBER:
        raise NotAllowedError(say("A number in a set can be at most {most}.", most=LARGEST_MEMBER))
    return members


def as_moves(numbers: Iterable[int]) -> tuple[int, ...]:
    """A set that gives a game: not empty, and without 0."""
    members = as_set(numbers)
    if not members:
        raise NotAllowedError(say("The set is empty, so nobody could move. Try a set like 1,3,4."))
    if members[0] == 0:
        raise NotAllowedError(
            say("The set cannot hold 0: that move changes nothing, so the game would never end.")
        )
    return members


def runs(members: tuple[int, ...]) -> list[str]:
    """The members as text, with long runs as ranges."""
    written: list[str] = []
    for _, group in groupby(enumerate(members), lambda pair: pair[1] - pair[0]):
        run = [str(member) for _, member in group]
        written += [f"{run[0]}..{run[-1]}"] if len(run) > 5 else run
    return written


def _squares(limit: int) -> Array:
    return np.arange(1, isqrt(limit) + 1) ** 2


def _cubes(limit: int) -> Array:
    return np.arange(1, int(limit ** (1 / 3)) + 2) ** 3


def _primes(limit: int) -> Array:
    is_prime = np.ones(limit, bool)
    is_prime[:2] = False
    for number in range(2, isqrt(limit) + 1):
        if number < limit and is_prime[number]:
            is_prime[number * number :: number] = False
    return np.flatnonzero(is_prime)


def _fibonacci(limit: int) -> Array:
    numbers = [1, 2]
    while numbers[-1] < limit:
        numbers.append(numbers[-1] + numbers[-2])
    return np.array(numbers)


def _moser_de_bruijn(limit: int) -> Array:
    return np.array([int(f"{n:b}", 4) for n in range(1, 2 * isqrt(limit) + 2)])


#: The members in order (all below a limit, and perhaps a few more), and the rule in words.
NAMED: dict[str, tuple[Callable[[int], Array], Message]] = {
    "squares": (_squares, say("On your turn, take a square from one heap: 1, 4, 9, 16 and so on.")),
    "cubes": (_cubes, say("On your turn, take a cube from one heap: 1, 8, 27 and so on.")),
    "primes": (_primes, say("On your turn, take a prime from one heap: 2, 3, 5, 7, 11 and so on.")),
    "fibonacci": (
        _fibonacci,
        say("On your turn, take a Fibonacci number from one heap: 1, 2, 3, 5, 8 and so on."),
    ),
    "moser-de-bruijn": (
        _moser_de_bruijn,
        say(
            "On your turn, take a sum of different powers of 4 from one heap: "
            "1, 4, 5, 16, 17 and so on."
        ),
    ),
}

_OTHER_NAMES = {
    "square": "squares",
    "cube": "cubes",
    "prime": "primes",
    "fib": "fibonacci",
    "moser": "moser-de-bruijn",
    "moserdebruijn": "moser-de-bruijn",
}


def set_name(text: str) -> str:
    """The name of an infinite set, in any letter case and with any dashes."""
    letters = re.sub(r"[\s_-]", "", unbracketed(text).lower())
    name = _OTHER_NAMES.get(letters, letters)
    if name not in NAMED:
        raise UnreadableError(
            say(
                "“{text}” is not a set. Give numbers such as 1,3,4, or one of: {names}.",
                text=excerpt(text),
                names=list(NAMED),
            )
        )
    return name
