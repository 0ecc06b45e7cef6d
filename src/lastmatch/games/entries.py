"""The catalogue's lines. Each family of games lists its own, as `ENTRIES`."""

from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from lastmatch.core.errors import UnreadableError
from lastmatch.core.game import Game
from lastmatch.core.presentation import has_start
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Json


@dataclass(frozen=True)
class Entry:
    """One line of the catalogue.

    `usage` shows the arguments, with optional ones in brackets. `maker` is a function or class
    in the family's folder that takes them as strings. `usual` is one complete game, where the name
    alone does not say which. `variants` are others, each with a few words on how it differs.
    """

    usage: str
    maker: str
    title: Message
    usual: str = ""
    variants: dict[str, Message] = field(default_factory=dict, compare=False)

    @property
    def name(self) -> str:
        """The word before the arguments."""
        return self.usage.replace("[", "").partition(":")[0]

    @property
    def example(self) -> str:
        """One complete game of this entry."""
        return self.usual or self.name

    @property
    def examples(self) -> tuple[str, ...]:
        """All its complete games, for the listings and the contract test."""
        return (self.example, *self.variants)

    @property
    def required(self) -> int:
        """How many arguments must be given."""
        return self.usage.partition("[")[0].count(":")

    def make(self, arguments: list[str]) -> Game[Any]:
        """The game with these arguments, in normal play."""
        if arguments and ":" not in self.usage:
            raise UnreadableError(
                say("The game {name} takes nothing after its name.", name=self.name)
            )
        if not self.required <= len(arguments) <= self.usage.count(":"):
            raise UnreadableError(
                say(
                    "Write this game as {usage}, such as {example}.",
                    usage=self.usage,
                    example=self.example,
                )
            )
        module, _, function = self.maker.rpartition(".")
        game: Game[Any] = getattr(import_module(f"lastmatch.games.{module}"), function)(*arguments)
        return game

    def to_json(self, lang: str) -> Json:
        """The entry, with the rules and the start of its example, if that has one."""
        game = self.make(self.example.split(":")[1:])
        return {
            "name": self.name,
            "usage": self.usage,
            "title": self.title.render(lang),
            "example": self.example,
            "rules": game.rules().render(lang),
            "goal": game.goal().render(lang),
            "start": game.format(game.start()) if has_start(game) else None,
        }


class ListEntry(Entry):
    """An entry with any number of arguments. Its maker gets them as one string."""

    def make(self, arguments: list[str]) -> Game[Any]:
        return super().make([":".join(arguments)] if arguments else [])
