"""Reading typed words: one of a few choices, or a move such as “take 2 from heap 1”."""

import re
from collections.abc import Collection

from lastmatch.core.errors import UnreadableError
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.text.numbers import read_numbers

_WORD = re.compile(r"((?<!\w)[^\W\d]+|-*>|[→=:])")


def read_phrase(text: str, *forms: str) -> tuple[int, tuple[int, ...]] | None:
    """Which of the forms the text has, and its numbers; None if its words fit none of them.

    A form is a regular expression over lower-case words, each followed by a space, and `#` for a
    number. So no word is dropped: “7 take 2” is not taken for “7 into 2”.
    """
    shape, numbers = [], list[int]()
    for place, piece in enumerate(_WORD.split(text.lower())):
        if place % 2:
            shape.append(f"{piece} ")
        elif piece.strip(" \t\r\n,;\ufeff"):
            found = read_numbers(piece)
            numbers += found
            shape.append("# " * len(found))
    if not numbers:
        read_numbers(text)  # which names the word that is no number
    for index, form in enumerate(forms):
        if re.fullmatch(form, "".join(shape)):
            return index, tuple(numbers)
    return None


def read_choice(text: str, allowed: Collection[str]) -> str:
    """The word, in lower case. Any other raises an error that lists those allowed."""
    word = text.strip().lower()
    if word not in allowed:
        raise UnreadableError(
            say("“{text}” is not one of: {allowed}.", text=excerpt(text), allowed=list(allowed))
        )
    return word
