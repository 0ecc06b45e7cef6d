"""Letters of other alphabets, which can look just like the Latin ones that a notation uses."""

from __future__ import annotations

import unicodedata

from lastmatch.core.errors import UnreadableError
from lastmatch.core.text.messages import excerpt, say


def check_latin(text: str) -> None:
    """Refuse a Cyrillic or Greek letter by name, since the eye may find nothing wrong with it."""
    for letter in text:
        if unicodedata.name(letter, "").startswith(("CYRILLIC", "GREEK")):
            raise UnreadableError(
                say(
                    "In “{text}”, the letter {letter} is not a Latin one. "
                    "Switch the keyboard to English, and type it again.",
                    text=excerpt(text),
                    letter=letter,
                )
            )
