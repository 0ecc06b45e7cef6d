"""The gallery of every game, and the page for drawing a graph to play on."""

from fastapi import APIRouter, Request, Response

from lastmatch.core.text.messages import say
from lastmatch.core.verdict import Json
from lastmatch.web import pool
from lastmatch.web.gallery import jobs
from lastmatch.web.language import Lang
from lastmatch.web.pages import HomeTile, Section, page

router = APIRouter(include_in_schema=False)

TILES = [
    HomeTile(
        "/games",
        say("All the games"),
        say("Every game in the catalogue, with a picture and its rules."),
        Section.PLAY,
        order=1,
        menu=say("Games"),
    ),
    HomeTile(
        "/draw",
        say("Draw a graph"),
        say("Draw your own dots and lines, see who wins on them, and play."),
        Section.EXPLORE,
        order=30,
    ),
]

_shelves: dict[str, list[Json]] = {}  # by language: the catalogue never changes


@router.get("/games")
async def gallery_page(request: Request, lang: Lang) -> Response:
    if lang not in _shelves:
        _shelves[lang] = await pool.quick.run(jobs.shelves, lang)
    return page(request, "gallery/gallery.html", shelves=_shelves[lang], puzzles=Section.PUZZLES)


@router.get("/draw")
async def drawing_page(request: Request) -> Response:
    return page(request, "gallery/draw.html")
