"""The pages as one site: where its links lead, and what every page has."""

import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from fastapi import FastAPI, Request

from lastmatch.core.text.messages import say
from lastmatch.games.catalogue import CATALOGUE, find_entry
from lastmatch.teach.lessons import PATH
from lastmatch.web.app import route_modules
from lastmatch.web.guards.problems import refuse
from tests.support.browser import PHONE

# These answer a program or a form, and no link leads to them.
NOT_PAGES = ("/api/", "/ui/", "/healthz")
FORM_TARGETS = {"/m"}


def fixed_pages():
    """The address of every page that takes no name or code in its path."""
    for module in route_modules():
        for route in module.router.routes:
            is_fixed = "GET" in getattr(route, "methods", ()) and "{" not in route.path
            if is_fixed and not route.path.startswith(NOT_PAGES) and route.path not in FORM_TARGETS:
                yield route.path


def links(html):
    """The addresses on this site that a page's links lead to, in order."""
    return [unescape(href) for href in re.findall(r'<a\b[^>]* href="(/[^"#]*)', html)]


@pytest.fixture(scope="module")
def within_two_clicks(client):
    """Every such address, with its response."""
    found = {"/": client.get("/")}
    for _ in range(2):
        linked = {link for response in found.values() for link in links(response.text)}
        found |= {link: client.get(link) for link in linked - set(found)}
    return found


@pytest.mark.parametrize("lang", ["en", "ru", "et"])
def test_the_whole_menu_shows_on_a_phone(visit, lang):
    for link in visit(f"/?lang={lang}", PHONE).locator(".masthead nav a").all():
        box = link.bounding_box()
        assert box["x"] + box["width"] <= PHONE["viewport"]["width"]


def test_the_home_page_leads_with_21(client):
    main = client.get("/").text.partition("<main")[2]
    assert re.search("<h1>(.*)</h1>", main)[1] == "Never lose at 21 again"
    assert links(main)[0] == "/play?game=21"


def test_every_page_lesson_and_game_is_within_two_clicks(within_two_clicks):
    addresses = list(map(urlsplit, within_two_clicks))
    paths = {address.path for address in addresses}
    assert {*fixed_pages(), *(f"/learn/{slug}" for slug in PATH)} - paths == set()
    played = {
        find_entry(game).name
        for address in addresses
        if address.path == "/play"
        for game in parse_qs(address.query).get("game", [])
    }
    assert played == {entry.name for entry in CATALOGUE}


def test_no_link_is_broken_and_every_page_has_the_menu_and_one_heading(within_two_clicks):
    menu = links(within_two_clicks["/"].text.partition("<main")[0])
    for address, response in within_two_clicks.items():
        assert response.status_code == 200, address
        if response.headers["content-type"].startswith("text/html"):
            assert links(response.text.partition("<main")[0]) == menu, address
            assert response.text.count("<h1") == 1, address


@pytest.mark.parametrize("path", ["/learn", "/learn/21", "/drill", "/worksheets"])
def test_the_menu_marks_where_you_are(client, path):
    header = client.get(path).text.partition("<main")[0]
    assert re.findall(r'href="([^"]*)" aria-current', header) == ["/learn"]


@pytest.mark.parametrize(("status", "offered"), [(503, True), (429, True), (404, False)])
def test_a_refused_page_offers_another_try_if_that_may_help(status, offered):
    app = FastAPI()
    app.state.tiles = []
    asked = {"type": "http", "method": "GET", "path": "/m", "query_string": b"code=7", "app": app}
    request = Request(asked | {"headers": [(b"accept", b"text/html")]})
    html = refuse(request, status, say("That did not work")).body.decode()
    assert ('href="?code=7">Try again' in html) == offered
