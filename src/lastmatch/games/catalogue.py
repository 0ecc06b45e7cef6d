"""Every game by name. A game's module is imported only when that game is asked for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib import import_module
from random import Random
from typing import Any

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.game import Game
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.text.numbers import clean
from lastmatch.games.entries import Entry

LONGEST_NAME = 10_000


@dataclass(frozen=True)
class Shelf:
    """Games that are listed under one title."""

    title: Message
    entries: tuple[Entry, ...]


def _shelf(title: Message, *families: str) -> Shelf:
    entries = (
        replace(entry, maker=f"{family}.{entry.maker}")
        for family in families
        for entry in import_module(f"lastmatch.games.{family}").ENTRIES
    )
    return Shelf(title, tuple(entries))


SHELVES = (
    _shelf(say("The classics"), "classics"),
    _shelf(say("Take and break"), "heap_rules"),
    _shelf(
        say("Published games on heaps and numbers"),
        "two_heaps",
        "chomp",
        "nim_variants",
        "delete",
        "partizan",
    ),
    _shelf(say("Graphs, points and patterns"), "graphs", "domino"),
)
CATALOGUE = tuple(entry for shelf in SHELVES for entry in shelf.entries)
ALIASES = {"heaps": "nim", "limit": "take", "twenty-one": "21", "counting": "count"}


def _in_full(spec: str) -> str:
    """An octal code may stand alone, as it does in the literature."""
    text = clean(spec)
    return f"octal:{text}" if re.fullmatch(r"\d*[.·]\d+|0[.·][\da-fA-F]+", text) else text


def find_entry(spec: str) -> Entry:
    """The entry that `NAME[:ARGUMENT...]` belongs to, in any letter case."""
    name = _in_full(spec).partition(":")[0].strip().lower()
    entries = {entry.name: entry for entry in CATALOGUE}
    if entry := entries.get(ALIASES.get(name, name)):
        return entry
    from difflib import get_close_matches

    for close in get_close_matches(excerpt(name), [*entries, *ALIASES], n=1):
        raise UnreadableError(
            say(
                "There is no game called “{name}”. Did you mean {suggestion}?",
                name=excerpt(name),
                suggestion=entries[ALIASES.get(close, close)].example,
            )
        )
    raise UnreadableError(
        say(
            "There is no game called “{name}”. The games are: {names}.",
            name=excerpt(name),
            names=list(entries),
        )
    )


def find_game(spec: str, misere: bool = False) -> Game[Any]:
    """The catalogue game that the text names. It never reads a file."""
    if len(spec) > LONGEST_NAME:
        raise NotAllowedError(
            say("A game's name can have at most {most} characters.", most=LONGEST_NAME)
        )
    arguments = [argument.strip().lower() for argument in _in_full(spec).split(":")[1:]]
    return replace(find_entry(spec).make(arguments), misere=misere)


def draw_game(spec: str, rng: Random) -> str:
    """For a bare family name, such as `limit`, one of its examples. Other text stays as it is."""
    name = clean(spec).lower()
    for entry in CATALOGUE:
        if entry.required and entry.name == ALIASES.get(name, name):
            return rng.choice(entry.examples)
    return spec


def example_games() -> Iterator[str]:
    """The names of some complete games that between them cover the catalogue."""
    for entry in CATALOGUE:
        yield from entry.examples
