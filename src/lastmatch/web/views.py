"""A position as a page needs it: the board, the words, and the cells to tap for each move."""

from __future__ import annotations

from lastmatch.core.game import Game
from lastmatch.core.messages import show
from lastmatch.core.verdict import Json, Move, P

MOST_MOVES = 600
MOST_CHARACTERS = 300_000


def listed_moves(game: Game[P], position: P) -> tuple[list[Move[P]], bool]:
    """As many legal moves as a page can hold, and whether those are all."""
    moves: dict[P, Move[P]] = {}
    room = MOST_CHARACTERS
    for move in game.moves(position):
        if len(moves) == MOST_MOVES or room < 0:
            return list(moves.values()), False
        moves[move.to] = move
        room -= len(move.notation)
    return list(moves.values()), True


def words_for(game: Game[P], position: P, lang: str) -> str | None:
    """A position as players read it, if it can be put into words."""
    words = game.in_words(position)
    return None if words is None else show(words, lang)


def move_view(game: Game[P], position: P, move: Move[P], lang: str) -> Json:
    """A move with its taps."""
    return {**move.to_json(lang), "taps": list(game.taps(position, move.to))}


def position_view(game: Game[P], position: P, lang: str) -> Json:
    """What `board.js` draws. `result` is for the player to move, once the game is over."""
    moves, complete = listed_moves(game, position)
    return {
        "position": game.format(position),
        "words": words_for(game, position, lang),
        "board": game.board(position).to_json(),
        "rules": game.rules().render(lang),
        "goal": game.goal().render(lang),
        "has_both_conventions": game.has_both_conventions(),
        "prompt": game.move_prompt(position).render(lang),
        "moves": [move_view(game, position, move, lang) for move in moves],
        "all_moves_listed": complete,
        "result": None if moves else game.ending(position),
        "why_over": None if moves else game.why_over(position).render(lang),
    }
