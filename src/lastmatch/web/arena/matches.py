"""The public API for finding and playing matches."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import JSONResponse
from pydantic_core import to_json

from lastmatch.arena.api_json import match_json
from lastmatch.arena.errors import FullError
from lastmatch.arena.ids import read_code
from lastmatch.arena.matches import pairing, referee
from lastmatch.arena.matches.match import Match
from lastmatch.arena.service import DEEDS, bearer
from lastmatch.core.verdict import Json
from lastmatch.web import pool
from lastmatch.web.arena import models
from lastmatch.web.arena.identity import Token, arena_of
from lastmatch.web.guards.rates import limits_of

router = APIRouter(prefix="/api/v1", tags=["matches"])

Code = Annotated[str, Path(description="The match's id, in any letter case")]
Deed = Literal["join", "abort", "resign", "claim", "undo", "allow-undo", "decline", "rematch"]


def _answer(request: Request, match: Match) -> Response:
    # A ready response is not checked against the model again, which every move would pay for.
    return Response(
        to_json(match_json(match, arena_of(request).now())), media_type="application/json"
    )


def _standing(standing: pairing.Whereabouts) -> Json:
    offer_bot = standing.waited_ms >= pairing.BOT_AFTER_MS
    return {"match": standing.match, "waited_ms": standing.waited_ms, "offer_bot": offer_bot}


@router.post("/matches/{code}/moves", response_model=models.Match)
async def move(request: Request, token: Token, code: Code, move: models.Move) -> Response:
    """Make a move. It is on disk when this answers, and is safe to repeat.

    A stale ply or a move out of turn is 409, an illegal move 422, and a stranger's move 403. Each
    of these refusals has the true state as `match`.
    """
    return _answer(
        request, await arena_of(request).move(read_code(code), bearer(token), move.sent())
    )


@router.post("/matches/{code}/{deed}", response_model=models.Match)
async def act(request: Request, token: Token, code: Code, deed: Deed) -> Response:
    """Take the free seat, end the game, or ask for or answer an undo or a rematch."""
    arena, code = arena_of(request), read_code(code)
    if deed == "rematch" and not arena.admits() and not (await arena.match(code)).rematch:
        raise FullError
    return _answer(request, await arena.act(code, bearer(token), DEEDS[deed]))


@router.get("/matches/{code}", response_model=models.Match)
async def match(request: Request, code: Code) -> Response:
    """A match. The WebSocket at `/matches/{code}/live` sends the same after each change."""
    return _answer(request, await arena_of(request).match(read_code(code)))


@router.post("/seeks", response_model=models.Standing)
async def seek(request: Request, token: Token, seek: models.Seek | None = None) -> Json:
    """Wait for an opponent. Repeat this every second or so, until it gives the match."""
    rated = seek is None or seek.rated
    return _standing(await arena_of(request).write(pairing.seek, token, rated))


async def seek_when_full(request: Request, token: str | None) -> Response:
    """What `shortcut.py` answers in place of `seek`, before a visitor is even made a guest.

    A pairing that has been made stands. Anyone else is told to wait, and so must leave the queue.
    """
    arena = arena_of(request)
    if token is not None and await arena.read(pairing.is_queued_or_paired, token):
        standing = await arena.write(pairing.stop_seeking, token)
        if standing.match:
            return JSONResponse(_standing(standing))
    raise FullError


@router.delete("/seeks", response_model=models.Standing)
async def stop_seeking(request: Request, token: Token) -> Json:
    """Leave the queue. It gives the match if the pairing came first."""
    return _standing(await arena_of(request).write(pairing.stop_seeking, token))


@router.post("/invitations", response_model=models.Match)
async def invite(request: Request, token: Token, wish: models.Invitation) -> Response:
    """Set up a casual match of any catalogue game, for a friend to join."""
    arena = arena_of(request)
    arena.check_room()
    await limits_of(request).new_matches.spend(token)
    await arena.read(bearer(token))
    start = await pool.quick.run(referee.chosen_start, wish.game, wish.misere, wish.position)
    match = await arena.write(pairing.invite, token, start, wish.seconds, wish.first)
    return _answer(request, match)


@router.post("/bot-matches", response_model=models.Match)
async def challenge_bot(request: Request, token: Token, wish: models.BotChallenge) -> Response:
    """Begin an unrated match against a bot. It aborts your last one, if that is still on."""
    arena_of(request).check_room()
    await limits_of(request).new_matches.spend(token)
    return _answer(request, await arena_of(request).write(pairing.challenge_bot, token, wish.level))
