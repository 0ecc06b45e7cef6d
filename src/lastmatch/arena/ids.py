"""Ids that can be read aloud across a classroom."""

import re
import secrets

# No i, l, o, 0 or 1, which look alike.
ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
CODE_LENGTH = 8
PLAYER_ID_LENGTH = 12


def new_id(length: int) -> str:
    """A random id."""
    number = secrets.randbelow(len(ALPHABET) ** length)
    return "".join(ALPHABET[number // len(ALPHABET) ** n % len(ALPHABET)] for n in range(length))


def read_code(text: str) -> str:
    """A match's id from its code or its link, whatever the letter case and the spacing."""
    if text.isalnum() and text.isascii():
        return text.lower()
    last_part = re.split(r"[?#]", text)[0].strip().rstrip("/").rpartition("/")[2]
    return re.sub(r"[^a-z0-9]", "", last_part.lower())
