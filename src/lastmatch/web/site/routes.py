"""The home page, the translations that scripts need, and the health check."""

import json
from functools import cache

from fastapi import APIRouter, Request, Response

from lastmatch.core.text.languages import catalogue
from lastmatch.web.arena.identity import arena_of
from lastmatch.web.language import BY_LANGUAGE, Lang
from lastmatch.web.pages import STATIC_FOLDER, Section, page

router = APIRouter()


@router.get("/", include_in_schema=False)
async def home(request: Request) -> Response:
    return page(request, "site/home.html", sections=Section)


@router.get("/healthz")
async def health(request: Request) -> dict[str, str]:
    """200 if the server is up and can write to its database, and 503 if it cannot."""
    await arena_of(request).beat()
    return {"status": "ok"}


@router.get("/ui/messages.js", include_in_schema=False)
def script_messages(lang: Lang) -> Response:
    return Response(_script_catalogue(lang), headers=BY_LANGUAGE, media_type="text/javascript")


@cache
def _script_catalogue(lang: str) -> str:
    """The translations that our scripts use, as a module."""
    scripts = "".join(path.read_text("utf-8") for path in STATIC_FOLDER.rglob("*.js"))
    used = {
        template: forms
        for template, forms in catalogue(lang).items()
        if json.dumps(template, ensure_ascii=False) in scripts
    }
    return f"export default {json.dumps(used, ensure_ascii=False)};"
