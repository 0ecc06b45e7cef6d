"""The pages of online play."""

from contextlib import suppress

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from lastmatch.arena import api_json
from lastmatch.arena.errors import SignedOutError, UnknownError
from lastmatch.arena.ids import read_code
from lastmatch.arena.players import accounts, player_rows
from lastmatch.core.text.messages import say
from lastmatch.core.verdict import Json
from lastmatch.games.catalogue import CATALOGUE
from lastmatch.web.arena.identity import arena_of, own_cookies, remember, token_of
from lastmatch.web.language import Lang
from lastmatch.web.pages import HomeTile, Section, page

router = APIRouter(include_in_schema=False)

TILES = [
    HomeTile(
        "/online",
        say("Play people online"),
        say("A rated game with 60 seconds each, or any game with a friend."),
        Section.PLAY,
        order=1,
        menu=say("Online"),
    )
]


async def _page(
    request: Request, template: str, status_code: int = 200, **values: object
) -> Response:
    """A page that knows its visitor as `me`. Each visit renews the cookie."""
    arena, token = arena_of(request), await token_of(request)
    me: Json | None = None
    with suppress(SignedOutError):
        me = api_json.player_json(await arena.read(accounts.signed_in, token), arena.now())
    response = page(request, template, status_code, me=me, **values)
    if me and token:
        remember(request, response, token, await own_cookies(request))
    return response


@router.get("/online")
async def lobby(request: Request) -> Response:
    return await _page(request, "arena/lobby.html", code="", cause=None)


@router.get("/m")
async def typed_code(request: Request, code: str = "") -> Response:
    try:
        match = await arena_of(request).match(read_code(code))
    except UnknownError as error:
        # A slip in one letter should not cost the other seven.
        return await _page(request, "arena/lobby.html", 404, code=code, cause=error.message)
    return RedirectResponse(f"/m/{match.id}", 303)


@router.get("/m/{code}")
async def match_page(request: Request, code: str) -> Response:
    match = await arena_of(request).match(read_code(code))
    return await _page(request, "arena/match.html", code=match.id)


@router.get("/players/{player}")
async def profile(request: Request, lang: Lang, player: str) -> Response:
    arena = arena_of(request)
    shown = api_json.player_json(await arena.read(player_rows.load, player), arena.now())
    titles = {entry.name: entry.title.render(lang) for entry in CATALOGUE}
    return await _page(request, "arena/profile.html", player=shown, titles=titles)


@router.get("/leaderboard")
async def leaderboard(request: Request) -> Response:
    leaders = await arena_of(request).read(api_json.leaderboard)
    return await _page(request, "arena/leaderboard.html", leaders=leaders["players"])


@router.get("/account")
async def account(request: Request) -> Response:
    return await _page(request, "arena/account.html")
