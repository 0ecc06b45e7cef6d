"""What pages are made of: templates, static files, and the cards that lead to each feature."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from lastmatch.core.text.languages import LANGUAGES
from lastmatch.core.text.messages import Message, say
from lastmatch.games.catalogue import ALIASES, SHELVES
from lastmatch.web.language import BY_LANGUAGE, LANGUAGE_COOKIE, language

STATIC_FOLDER = Path(__file__).parent / "static"
YEAR_SECONDS = 365 * 24 * 3600

TEMPLATES = Environment(
    loader=PackageLoader("lastmatch.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals["catalogue"] = {"shelves": SHELVES, "aliases": ALIASES}

# The system's table is not asked: Windows often calls a script plain text, which no browser runs.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


class TypedStaticFiles(StaticFiles):
    """Serves each file with the type that MEDIA_TYPES gives its ending."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        ending = Path(path).suffix.lower()
        response.headers["Content-Type"] = MEDIA_TYPES.get(ending, "application/octet-stream")
        return response


class Section(Enum):
    """The groups of cards on the home page."""

    LEARN = say("Learn and teach")
    PLAY = say("More to play")
    PUZZLES = say("Chance and puzzles")
    EXPLORE = say("Explore")


@dataclass(frozen=True)
class HomeTile:
    """A card on the home page. With a `menu` word it is in every page's menu too."""

    href: str
    title: Message
    blurb: Message
    section: Section
    order: int = 50
    menu: Message | None = None


def page(
    request: Request, template: str, /, status_code: int = 200, **values: object
) -> HTMLResponse:
    """A template in the request's language. In it, `_` translates a template or shows a Message."""
    lang = language(request)

    def translate(text: str | Message, /, **values: object) -> str:
        return (text if isinstance(text, Message) else Message(text, values)).render(lang)

    html = TEMPLATES.get_template(template).render(
        _=translate,
        lang=lang,
        languages=LANGUAGES,
        request=request,
        status_code=status_code,
        tiles=request.app.state.tiles,
        **values,
    )
    response = HTMLResponse(html, status_code, BY_LANGUAGE)
    if request.query_params.get("lang", "").lower() in LANGUAGES:
        # site.js reads it.
        response.set_cookie(LANGUAGE_COOKIE, lang, max_age=YEAR_SECONDS)
    return response
