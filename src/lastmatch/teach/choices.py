"""Reading a word that must be one of a few."""

from __future__ import annotations

from collections.abc import Collection

from lastmatch.core.errors import UnreadableError
from lastmatch.core.text.messages import excerpt, say


def one_of(text: str, allowed: Collection[str]) -> str:
    """The word, in lower case. Any other raises an error that lists those allowed."""
    word = text.strip().lower()
    if word not in allowed:
        raise UnreadableError(
            say("“{text}” is not one of: {allowed}.", text=excerpt(text), allowed=list(allowed))
        )
    return word
