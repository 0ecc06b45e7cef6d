"""What the gallery shows of each game. This runs in the pool."""

from urllib.parse import urlencode

from lastmatch.core.presentation import has_start
from lastmatch.core.verdict import Json
from lastmatch.games.catalogue import SHELVES, find_game
from lastmatch.games.entries import Entry


def shelves(lang: str) -> list[Json]:
    """Every shelf, with a card for each of its games."""
    return [
        {
            "title": shelf.title.render(lang),
            "cards": [_card(entry, lang) for entry in shelf.entries],
        }
        for shelf in SHELVES
    ]


def _card(entry: Entry, lang: str) -> Json:
    game = find_game(entry.example)
    presets = [
        {"label": words.render(lang), "query": _query(name)}
        for name, words in entry.variants.items()
    ]
    board = game.board(game.start()) if has_start(game) else None
    for preset in game.presets():
        name = preset.game or entry.example
        presets.append({"label": preset.title.render(lang), "query": _query(name, preset.position)})
        if preset.pictured:
            board = (pictured := find_game(name)).board(pictured.parse(preset.position))
    return {
        "name": entry.name,
        "title": entry.title.render(lang),
        "rules": game.rules().render(lang),
        "goal": game.pictured_goal().render(lang),
        "board": board and board.to_json(),
        "query": _query(entry.example),
        "presets": presets,
    }


def _query(game: str, position: str | None = None) -> str:
    return urlencode({"game": game} | ({"position": position} if position else {}))
