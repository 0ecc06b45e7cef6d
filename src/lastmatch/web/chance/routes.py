"""The pages for chance and puzzles. Each has a template, a script and an API of the same name."""

from __future__ import annotations

from fastapi import APIRouter, Request, Response

from lastmatch.core.text.messages import say
from lastmatch.web.pages import HomeTile, Section, page

router = APIRouter(include_in_schema=False)

TILES = [
    HomeTile(
        "/penney",
        say("Penney's game"),
        say("Pick a run of three coin tosses. Whichever you pick, there is a better one."),
        Section.PUZZLES,
        order=10,
    ),
    HomeTile(
        "/dice",
        say("Nontransitive dice"),
        say("Move the pips of a die as you like. A die with the same total will beat it."),
        Section.PUZZLES,
        order=20,
    ),
    HomeTile(
        "/ruin",
        say("Gambler's ruin"),
        say("Three players toss for chips. Who goes out first, and what is a stack worth?"),
        Section.PUZZLES,
        order=30,
    ),
    HomeTile(
        "/chinos",
        say("Chinos"),
        say("Guess the coins hidden in two hands, then try it with quantum coins."),
        Section.PUZZLES,
        order=40,
    ),
    HomeTile(
        "/checkers",
        say("Shifting the checkers"),
        say("Swap the black and white checkers in as few moves as you can."),
        Section.PUZZLES,
        order=50,
    ),
    HomeTile(
        "/mahjong",
        say("Mahjong hands"),
        say("See how far a hand is from complete, and which tile to discard."),
        Section.PUZZLES,
        order=60,
    ),
]


def _add_page(tile: HomeTile) -> None:
    @router.get(tile.href)
    async def subject_page(request: Request) -> Response:
        return page(request, f"chance{tile.href}.html", tile=tile)


for _tile in TILES:
    _add_page(_tile)
