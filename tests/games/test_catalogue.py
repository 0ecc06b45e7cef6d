import subprocess
import sys
from random import Random

import pytest

import lastmatch
from lastmatch.core.text.languages import LANGUAGES
from lastmatch.games.catalogue import draw_game


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" NIM ", "nim"),
        ("Heaps", "nim"),
        ("Limit: 4", "take:4"),
        ("count", "count:21:3"),
        ("count:30", "count:30:3"),
    ],
)
def test_names_as_people_type_them(typed, name):
    assert lastmatch.game(typed).name == name


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("nimm", "Did you mean nim"),
        ("zzzzzz", "The games are: 21, take"),
        ("take", "take:K, such as take:5"),
        ("nim:3", "nim takes nothing after its name"),
        ("take:0", "at least 1"),
        ("take:-2", "negative"),
        ("count:0:3", "at least 1"),
        ("count:21:0", "at least 1"),
        pytest.param("take:" + "9" * 20_000, "at most 10000 characters", id="long"),
    ],
)
def test_bad_names_say_why(typed, cause):
    with pytest.raises(lastmatch.InputError, match=cause):
        lastmatch.game(typed)


def test_a_bare_limit_changes_from_game_to_game():
    assert len({draw_game("limit", Random(seed)) for seed in range(30)}) > 2
    assert draw_game("take:3", Random(0)) == "take:3"


def test_the_package_offers_its_names_without_loading_their_games():
    script = """
import sys, lastmatch.games as games
assert {"numpy", "lastmatch.games.sums", "lastmatch.games.graphs.convex"}.isdisjoint(sys.modules)
assert set(games.__all__) <= set(dir(games)) and not hasattr(games, "no_such_name")
print(games.sum_of("nim", "21").name)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "nim + 21\n"


def test_the_list_has_shelves_and_shows_how_variants_are_written(run):
    lines = run("games").stdout.splitlines()
    assert lines[lines.index("The classics") + 1] == "============"
    assert ["convex:line:7:2,5", "On", "a", "line"] in map(str.split, lines)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_list_fits_a_terminal(run, lang):
    assert max(map(len, run("games", "--lang", lang).stdout.splitlines())) <= 80


def test_grim_starts_won_so_that_a_player_gets_the_graph_that_the_gallery_shows():
    assert lastmatch.solve("grim").outcome == "win"
