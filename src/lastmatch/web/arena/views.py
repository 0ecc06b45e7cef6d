"""What the match page needs beside the match: the board, and the words for each move made."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from lastmatch.arena.matches.referee import rules
from lastmatch.core.verdict import Json
from lastmatch.games.catalogue import find_entry
from lastmatch.web.play.views import position_view


def match_view(game: str, misere: bool, positions: list[str], lang: str) -> Json:
    """A job: the last position as `board.js` draws it, with the game's title and moves."""
    played = [_move_words(game, misere, *move, lang) for move in pairwise(positions)]
    return {**_view(game, misere, positions[-1], lang), "played": played}


# Rated games keep meeting the same few positions.
@lru_cache(maxsize=2048)
def _view(name: str, misere: bool, position: str, lang: str) -> Json:
    game = rules(name, misere)
    title = find_entry(name).title.render(lang)
    return {**position_view(game, game.parse(position), lang), "title": title}


@lru_cache(maxsize=32768)
def _move_words(name: str, misere: bool, before: str, after: str, lang: str) -> str:
    game = rules(name, misere)
    return game.describe(game.parse(before), game.parse(after)).render(lang)
