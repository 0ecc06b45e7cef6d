"""Each game still plays and speaks as its stored playthrough shows."""

import pytest

from lastmatch.games.catalogue import CATALOGUE
from scripts.playthroughs import FOLDER, path_of, playthrough
from tests.support.catalogue import NEW_GAMES

STORED = [entry for entry in CATALOGUE if path_of(entry).exists()]
ADVICE = "if that is meant, run: python -m scripts.playthroughs"


@pytest.mark.parametrize("entry", STORED, ids=lambda entry: entry.name)
def test_a_game_goes_as_it_is_stored(entry):
    assert playthrough(entry) == path_of(entry).read_text("utf-8"), f"{ADVICE} {entry.name}"


def test_every_released_game_is_stored_and_nothing_else_is():
    assert [entry.name for entry in CATALOGUE if entry not in STORED + NEW_GAMES] == [], ADVICE
    assert set(FOLDER.rglob("*.txt")) == set(map(path_of, STORED))
