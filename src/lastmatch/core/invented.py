"""A report on a user's own rules begins with them in words, so that a slip in them shows."""

from __future__ import annotations

from abc import ABC, abstractmethod

from lastmatch.core.text.messages import Message


class Invented(ABC):
    """A game that was read from a user's text."""

    @abstractmethod
    def rules(self) -> Message:
        """The rules in words, as they were read."""


def rules_as_read(game: object) -> Message | None:
    """The rules that a report on this game must repeat, if any."""
    return game.rules() if isinstance(game, Invented) else None


def rules_field(rules: Message | None, lang: str) -> dict[str, str]:
    """What they add to a report's JSON."""
    return {"rules": rules.render(lang)} if rules else {}
