"""What the match page needs beside the match: the board, the sides and each move's words."""

from functools import lru_cache, partial
from typing import Any

from pydantic_core import to_json

from lastmatch.arena.matches.referee import rules
from lastmatch.core.game import Game
from lastmatch.core.text.messages import say, show
from lastmatch.games.catalogue import find_entry
from lastmatch.values import Valued
from lastmatch.web.play.views import position_view

SIDES = {"red": say("Red"), "blue": say("Blue"), "left": say("Left"), "right": say("Right")}


def view_json(game: str, misere: bool, positions: list[str], lang: str) -> bytes:
    """A job: the last position as `board.js` draws it, with the title, sides and moves."""
    words = partial(_move_words, game, misere, lang)
    return b'%s,"played":[%s],"sides":%s}' % (
        _view(game, misere, positions[-1], lang)[:-1],
        b",".join(map(words, positions, positions[1:])),
        _sides(game, misere, positions[0], lang),
    )


def side_names(game: Game[Any], start: str, lang: str) -> list[str]:
    """The sides of the two seats, if they differ: first the one that moves from the start."""
    names = dict(SIDES)
    if isinstance(game, Valued):
        names["left"], names["right"] = game.side_names()
    for sides in (game.sides, game.sides[::-1]):
        if sides and game.with_turn(here := game.parse(start), sides[0]) == here:
            return [show(names.get(side, side.capitalize()), lang) for side in sides]
    return []


# Rated games keep meeting the same few positions.
@lru_cache(maxsize=8192)
def _view(name: str, misere: bool, position: str, lang: str) -> bytes:
    game = rules(name, misere)
    title = find_entry(name).title.render(lang)
    return to_json({**position_view(game, game.parse(position), lang), "title": title})


@lru_cache(maxsize=2048)
def _sides(name: str, misere: bool, start: str, lang: str) -> bytes:
    return to_json(side_names(rules(name, misere), start, lang))


@lru_cache(maxsize=32768)
def _move_words(name: str, misere: bool, lang: str, before: str, after: str) -> bytes:
    game = rules(name, misere)
    return to_json(game.describe(game.parse(before), game.parse(after)).render(lang))
