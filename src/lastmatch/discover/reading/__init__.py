"""From the text of a game to its rules. The text is parsed, and never executed."""

import re
from dataclasses import replace
from pathlib import Path, PurePath

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.files.reading import read_text
from lastmatch.core.text.messages import excerpt, say
from lastmatch.discover.logic.game_rules import MOST_CHARACTERS, GameRules
from lastmatch.discover.terms.definition import Definition


def read_rules(text: str) -> GameRules | Definition:
    """The game in a text of either format. PDDL opens with a bracket or with its comment sign.

    It is GameRules if its heaps are fixed, it has no parameter, and its arithmetic is linear.
    """
    text = text.lstrip("\ufeff")
    if re.match(r'\s*\{\s*"', text):
        raise UnreadableError(say("This looks like a certificate, not the rules of a game."))
    if len(text) > MOST_CHARACTERS:
        raise NotAllowedError(
            say("Rules can have at most {most} characters.", most=MOST_CHARACTERS)
        )
    if re.match(r"\s*[(;]", text):
        from lastmatch.discover.reading.pddl import read_pddl

        return read_pddl(text)
    from lastmatch.discover.reading.rules_file import read_rules_file

    return read_rules_file(text)


def read_file(path: Path) -> GameRules | Definition:
    """The game in a file."""
    return read_named(read_text(path, MOST_CHARACTERS), path)


def read_named(text: str, path: PurePath) -> GameRules | Definition:
    """The game in a file's text. One with no name of its own takes the file's."""
    rules = read_rules(text)
    return rules if rules.name else replace(rules, name=excerpt(path.stem, 80))
