"""Telling rules from the name of a game, without loading anything that reads rules."""

from lastmatch.core.errors import UnreadableError
from lastmatch.core.text.messages import excerpt, say

SUFFIXES = (".rules", ".pddl", ".txt")


def is_rules_text(text: str) -> bool:
    """No name in the catalogue has a line break or opens with a bracket; all rules do either."""
    text = text.lstrip("\ufeff").strip()
    return len(text.splitlines()) > 1 or text.startswith("(")


def refuse_file_name(name: str) -> None:
    """Say how to give a file to the library, if that is what the name looks like."""
    if name.lower().endswith(SUFFIXES):
        raise UnreadableError(
            say("A string is never opened. Give “{text}” as a pathlib.Path.", text=excerpt(name))
        )
