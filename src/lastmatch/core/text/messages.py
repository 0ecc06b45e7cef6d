"""Sentences as data, so that any face can show them in any language.

A message's id is its English template, as in gettext. Never join messages to make a sentence.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from lastmatch.core.text.languages import ENGLISH, translate


@dataclass(frozen=True)
class Message:
    """A template and its values. A value may be a message, or a list to join with commas."""

    id: str
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    plural: str | None = None

    def render(self, lang: str = ENGLISH) -> str:
        """The sentence in that language. Values are inserted as they are, never expanded."""
        count = self.values.get("n")
        template = translate(lang, self.id, self.plural, count if isinstance(count, int) else 1)
        return template.format_map(self.shown_values(lang))

    def shown_values(self, lang: str) -> dict[str, str]:
        """Each value as it stands in the sentence."""
        return {name: show(value, lang) for name, value in self.values.items()}

    def __str__(self) -> str:
        return self.render()


def say(template: str, /, **values: object) -> Message:
    """A message. The template must be a literal, so that translators find it."""
    return Message(template, values)


def say_n(singular: str, plural: str, n: int, /, **values: object) -> Message:
    """A message whose grammar follows the number `{n}`."""
    return Message(singular, {"n": n, **values}, plural)


def show(value: object, lang: str = ENGLISH) -> str:
    """A message, a list or a plain value as text."""
    if isinstance(value, Message):
        return value.render(lang)
    if isinstance(value, list | tuple):
        return ", ".join(show(item, lang) for item in value)
    return str(value)


def excerpt(text: object, width: int = 40) -> str:
    """A user's text made fit to quote: short, and free of control characters."""
    whole = str(text)
    short = whole if len(whole) <= width else whole[: width - 1] + "…"
    return "".join(char if char.isprintable() else "?" for char in short)
