"""What the tests that go through the whole catalogue share.

A game is released once tests/surface.txt has a line for it. Until then it needs no translation,
no place in the manual and no stored playthrough.
"""

from collections import defaultdict
from functools import cache
from importlib import import_module
from pathlib import Path

from fuzz.openings import opening
from lastmatch.core.presentation import has_start
from lastmatch.games.catalogue import CATALOGUE
from lastmatch.web.play.views import position_view
from scripts.messages import messages_by_file

PINNED = (Path(__file__).parents[1] / "surface.txt").read_text("utf-8").splitlines()
NEW_GAMES = [entry for entry in CATALOGUE if f"game {entry.usage}" not in PINNED]


def position_to_give(game):
    """The text of a position for a game that has no usual start, and else None."""
    return None if has_start(game) else game.format(opening(game))


def tappable(game, position):
    """Each set of cells that the page accepts, with the positions that it offers for it."""
    view = position_view(game, position, "en")
    assert view["all_moves_listed"]
    assert view["all_ways_listed"]
    offered = defaultdict(set)
    for move in view["moves"]:
        offered[frozenset(move["taps"])].add(move["to"])
    for way in view["ways"]:
        for taps in way["taps"]:
            offered[frozenset(taps)].add(way["to"])
    return offered


def words_of(entry):
    return {words.id for words in (entry.title, *entry.variants.values())}


def file_of(entry):
    return Path(import_module(f"lastmatch.games.{entry.maker.rpartition('.')[0]}").__file__)


@cache
def optional_sentences():
    """The templates that only new games say, in their own files or in their entries."""
    if not NEW_GAMES:
        return set()
    new_files = {file_of(entry) for entry in NEW_GAMES}
    new_files -= {file_of(entry) for entry in CATALOGUE if entry not in NEW_GAMES}
    said = {path: set(templates) for path, templates in messages_by_file().items()}
    everything = set().union(*said.values())
    for entry in NEW_GAMES:
        family = import_module(f"lastmatch.games.{entry.maker.partition('.')[0]}")
        said[Path(family.__file__)] -= words_of(entry)
    released = [words_of(entry) for entry in CATALOGUE if entry not in NEW_GAMES]
    return everything.difference(*released, *(said[path] for path in said.keys() - new_files))
