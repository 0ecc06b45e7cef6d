"""The checks that several games make of their own parameters."""

from __future__ import annotations

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.text.messages import say
from lastmatch.core.text.numbers import read_number


def read_positive(text: str) -> int:
    """The number in a game's name, such as the 2 of `moore:2`."""
    if number := read_number(text):
        return number
    raise NotAllowedError(say("The number in this game's name must be 1 or more."))


def refuse_misere(misere: bool) -> None:
    """For a game that has a goal of its own."""
    if misere:
        raise NotAllowedError(
            say("The last move does not decide this game, so it has no misère form.")
        )
