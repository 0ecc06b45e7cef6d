"""Where to start a catalogue game that is tried out, whether or not it has a usual start."""

from contextlib import suppress

from lastmatch.core.errors import InputError
from lastmatch.core.game import Game
from lastmatch.core.presentation import has_start
from lastmatch.core.verdict import P

PLAIN_POSITIONS = ["5 7", "12", "3 5 7", "2 3 5 7"]


def opening(game: Game[P]) -> P:
    """The usual start, or else a preset, or else a few small numbers that the game accepts."""
    if has_start(game):
        return game.start()
    presets = [preset.position for preset in game.presets() if not preset.game]
    for text in presets + PLAIN_POSITIONS:
        with suppress(InputError):
            if not game.is_over(position := game.parse(text)):
                return position
    raise LookupError(f"The tests know no position of {game.name}. Give it a start or a preset.")
