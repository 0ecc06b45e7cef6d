"""The gallery of games."""

import re
from html import unescape
from urllib.parse import parse_qs

from playwright.sync_api import expect

import lastmatch
from lastmatch.games.catalogue import CATALOGUE
from lastmatch.web.app import create_app
from lastmatch.web.pages import Section
from tests.support.browser import PHONE, assert_accessible
from tests.support.catalogue import position_to_give


def test_every_game_is_played_from_its_card(visit):
    page = visit("/games", PHONE)
    for entry in CATALOGUE:
        address = page.locator(f'[data-game="{entry.name}"] .primary').get_attribute("href")
        assert parse_qs(address.removeprefix("/play?")) == {"game": [entry.example]}


def test_every_game_with_a_start_has_a_picture(visit):
    pictured = [entry for entry in CATALOGUE if entry.to_json("en")["start"]]
    page = visit("/games", PHONE, color_scheme="dark")
    expect(page.locator(".picture:not(:empty)")).to_have_count(len(pictured))
    puzzles = [tile for tile in create_app().state.tiles if tile.section is Section.PUZZLES]
    expect(page.locator(".tile")).to_have_count(len(puzzles))
    assert_accessible(page)


def test_every_preset_is_a_game_to_play(client):
    links = set(re.findall(r'href="/play\?([^"]+)"', client.get("/games").text))
    queries = [parse_qs(unescape(link)) for link in links]
    assert {name for entry in CATALOGUE for name in entry.examples} <= {
        q["game"][0] for q in queries
    }
    assert {"game": ["sim:10"], "position": ["k5:2"]} in queries
    assert {"game": ["divisible:8"], "position": ["1..2017"]} in queries
    for query in queries:
        game = lastmatch.game(query["game"][0])
        assert not game.is_over(game.position(query.get("position", [position_to_give(game)])[0]))


def test_the_gallery_speaks_each_language(client):
    assert "Удалите вершину" in client.get("/games", headers={"Accept-Language": "ru"}).text
    assert "Kustuta tipp" in client.get("/games", headers={"Accept-Language": "et"}).text


def test_presets_are_named_in_words(client):
    labels = re.findall(r'<li><a href="/play[^>]*>([^<]*)', client.get("/games").text)
    assert "On a tree" in labels
    assert [label for label in labels if re.search(r"\w:\S", label)] == []
