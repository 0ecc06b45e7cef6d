"""The public API for players and their accounts."""

from fastapi import APIRouter, Request, Response

from lastmatch.arena import api_json
from lastmatch.arena.ids import read_code
from lastmatch.arena.players import accounts, player_rows
from lastmatch.arena.players.names import name_key, read_name
from lastmatch.arena.players.player_rows import PlayerRow
from lastmatch.core.verdict import Json
from lastmatch.web.arena import models
from lastmatch.web.arena.identity import Token, arena_of, forget, own_cookies, remember
from lastmatch.web.guards.rates import address_of, limits_of

router = APIRouter(prefix="/api/v1", tags=["players"])


def _shown(request: Request, player: PlayerRow) -> Json:
    return api_json.player_json(player, arena_of(request).now())


async def _signed_in(request: Request, response: Response, player: PlayerRow, token: str) -> Json:
    remember(request, response, token, await own_cookies(request))
    return {**_shown(request, player), "token": token}


async def _count_guess(request: Request, whose: str | None) -> None:
    limits, address = limits_of(request), address_of(request)
    await limits.guesses.spend(f"{address} {whose}")
    await limits.passwords.spend(address)


@router.post("/players", response_model=models.SignedIn)
async def add_guest(request: Request, response: Response) -> Json:
    """Become a new guest, with a generated name."""
    await limits_of(request).new_players.spend(address_of(request))
    return await _signed_in(
        request, response, *await arena_of(request).write(player_rows.add_guest)
    )


@router.get("/players/{player}", response_model=models.Player)
async def player(request: Request, player: str) -> Json:
    """A player."""
    return _shown(request, await arena_of(request).read(player_rows.load, player))


@router.get("/players/{player}/matches", response_model=models.PastMatches)
async def past_matches(request: Request, player: str, before: str | None = None) -> Json:
    """A player's matches, newest first, 20 at a time."""
    return await arena_of(request).read(
        api_json.past_matches, player, read_code(before or "") or None
    )


@router.get("/players/{player}/ratings", response_model=models.PastRatings)
async def past_ratings(request: Request, player: str) -> Json:
    """A player's rating after each of their last 500 rated games, oldest first."""
    return await arena_of(request).read(api_json.past_ratings, player)


@router.get("/leaderboard", response_model=models.Leaderboard)
async def leaderboard(request: Request) -> Json:
    """The 100 highest of the settled ratings."""
    return await arena_of(request).read(api_json.leaderboard)


@router.get("/account", response_model=models.Player)
async def account(request: Request, token: Token) -> Json:
    """The player who is asking."""
    return _shown(request, await arena_of(request).read(accounts.signed_in, token))


@router.put("/account", response_model=models.Player)
async def set_account(request: Request, token: Token, wish: models.Account) -> Json:
    """Choose a name and a password, and keep the history. Other devices are signed out."""
    await _count_guess(request, token)
    arena = arena_of(request)
    player = await accounts.set_account(arena, token, wish.name, wish.password, wish.old_password)
    return _shown(request, player)


@router.delete("/account", status_code=204)
async def delete_account(request: Request, response: Response, token: Token) -> None:
    """Delete the account for good. Live games are resigned; opponents keep theirs, unnamed."""
    forget(response, await own_cookies(request))
    await accounts.delete(arena_of(request), token)


@router.get("/account/export", response_model=models.Export)
async def export(request: Request, response: Response, token: Token) -> Json:
    """All of the player's games and ratings, as a file."""
    response.headers["Content-Disposition"] = 'attachment; filename="lastmatch-games.json"'
    return await accounts.export(arena_of(request), token)


@router.post("/session", response_model=models.SignedIn)
async def sign_in(request: Request, response: Response, given: models.Credentials) -> Json:
    """Get a new token for a name and its password."""
    await _count_guess(request, name_key(read_name(given.name)))
    player, token = await accounts.sign_in(arena_of(request), given.name, given.password)
    return await _signed_in(request, response, player, token)


@router.delete("/session", status_code=204)
async def sign_out(request: Request, response: Response, token: Token) -> None:
    """Make this token worthless."""
    forget(response, await own_cookies(request))
    await arena_of(request).write(player_rows.drop_token, token)
