"""The names of vertices. A plain word needs no quotes, and its letter case is ignored."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Hashable, Iterable

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.text.alphabets import TWINS, named, to_latin
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.text.numbers import plain

LONGEST_NAME = 100

WORD = r"\w{1,20}"
QUOTED = r'"(?:[^"\n]|"")*"'

_AS_LATIN = to_latin(TWINS)


def normalised(text: str) -> str:
    """Text with one spelling for each dash, space, line ending and accented letter."""
    return unicodedata.normalize("NFC", "\n".join(map(plain, text.splitlines())))


def checked_name(text: str) -> str:
    """Any text as a name, if it can be shown."""
    name = " ".join(normalised(text).split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable() or "\ufffd" in name:
        raise UnreadableError(
            say(
                "“{text}” cannot name a vertex: use from 1 to {most} visible characters.",
                text=excerpt(text),
                most=LONGEST_NAME,
            )
        )
    return name


def unquoted(spelling: str) -> str:
    """The text inside quotes, where two quotes stand for one. A word stays as it is."""
    if re.fullmatch(QUOTED, spelling):
        return checked_name(spelling[1:-1].replace('""', '"'))
    return spelling


def written(name: str) -> str:
    """A name as the notation writes it."""
    if name == name.lower() and re.fullmatch(WORD, name):
        return name
    return '"' + name.replace('"', '""') + '"'


def look(name: str) -> str:
    """What names that cannot be told apart on a screen have in common."""
    shapes = unicodedata.normalize("NFKC", name).translate(_AS_LATIN).lower()
    return shapes if shapes.isascii() else re.sub(r"\d", lambda digit: str(int(digit[0])), shapes)


def refuse_look_alikes(spellings: Iterable[str]) -> None:
    """Refuse two names that look the same and are not, such as a Latin and a Cyrillic a."""
    seen: dict[str, str] = {}
    for spelling in sorted(spellings):
        for form in (spelling, spelling.lower()):
            other = seen.setdefault(look(form), spelling)
            if other.lower() != spelling.lower():
                raise _alike(other, spelling)


def _alike(one: str, other: str) -> UnreadableError:
    pairs = zip(one, other, strict=False)
    odd = next((max(a, b) for a, b in pairs if a.lower() != b.lower()), max(one + other))
    return UnreadableError(
        say(
            "“{one}” and “{other}” look alike, but one of them has the character {code}. "
            "Type both in the same way.",
            one=excerpt(one),
            other=excerpt(other),
            code=named(odd),
        )
    )


def node_text(node: object) -> str:
    """A node of a data structure as text, so that (0, 1) is `0_1`."""
    return "_".join(map(node_text, node)) if isinstance(node, tuple) else str(node)


def node_names(nodes: Iterable[Hashable]) -> dict[Hashable, str]:
    """A name for each node: its own text, in lower case if it is a word that stays distinct."""
    texts = {node: checked_name(node_text(node)) for node in nodes}
    for text, count in Counter(texts.values()).items():
        if count > 1:
            raise NotAllowedError(
                say("Two different vertices are both written “{name}”.", name=excerpt(text))
            )
    refuse_look_alikes(texts.values())
    lowered = Counter(map(str.lower, texts.values()))
    return {
        node: text.lower() if lowered[text.lower()] == 1 and re.fullmatch(WORD, text) else text
        for node, text in texts.items()
    }


def find_name(typed: str, names: Collection[str]) -> str:
    """The name that a user means, with or without quotes, and in any case if only one fits."""
    text = unquoted(" ".join(normalised(typed).split()))
    if text in names:
        return text
    fitting = [name for name in names if name.lower() == text.lower()]
    if len(fitting) == 1:
        return fitting[0]
    for name in names:
        if not fitting and look(name) == look(text):
            raise _alike(text, name)
    raise no_vertex(text)


def no_vertex(name: object) -> NotAllowedError:
    """The error for a name that the graph does not have."""
    return NotAllowedError(say("There is no vertex “{name}”.", name=excerpt(name)))
