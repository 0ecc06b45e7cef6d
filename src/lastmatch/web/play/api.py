"""The public API for games: the same answers as the command line."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from lastmatch.core.verdict import Basis, Json, Outcome
from lastmatch.web import pool
from lastmatch.web.language import Lang
from lastmatch.web.play import jobs
from lastmatch.web.requested_game import GameRef

router = APIRouter(prefix="/api/v1", tags=["games"])

GameName = Annotated[str, Query(description="A name from /games", examples=["nim", "take:5"])]
Position = Annotated[
    str | None, Query(description="By default, the usual start", examples=["3 4 5"])
]


class CatalogueEntry(BaseModel):
    name: str
    usage: str
    title: str
    example: str
    rules: str
    goal: str
    start: str | None


class Catalogue(BaseModel):
    games: list[CatalogueEntry]


class WinningMove(BaseModel):
    text: str
    to: str


class Verdict(BaseModel):
    game: str
    position: str
    misere: bool
    outcome: Outcome
    grundy: int | None
    basis: Basis
    winning_moves: list[WinningMove]
    all_moves_listed: bool
    length: int | None
    note: str | None


class Explanation(Verdict):
    steps: list[dict[str, Any]]


class PlayedGame(BaseModel):
    game: str = Field(examples=["21"])
    positions: list[str] = Field(examples=[["21", "20", "17", "15"]])
    misere: bool = False


class Mistake(BaseModel):
    ply: int
    before: str = Field(alias="from")
    to: str
    threw: Literal["win", "draw"]
    better: list[str]
    all_moves_listed: bool
    text: str
    why: list[str]


class Review(BaseModel):
    game: str
    misere: bool
    mistakes: list[Mistake]
    lost_at: int | None
    loser: int | None
    unjudged: list[int]
    summary: str


@router.get("/games", response_model=Catalogue)
async def games(lang: Lang) -> Json:
    """Every game, with its rules."""
    return await pool.quick.run(jobs.games, lang)


@router.get("/solve", response_model=Verdict)
async def solve(
    lang: Lang, game: GameName, position: Position = None, misere: bool = False
) -> Json:
    """Who wins, and by which moves."""
    return await pool.quick.run(jobs.solve, GameRef(game, misere), position, lang)


@router.get("/explain", response_model=Explanation)
async def explain(
    lang: Lang, game: GameName, position: Position = None, misere: bool = False
) -> Json:
    """The verdict, and the steps that lead to it."""
    return await pool.quick.run(jobs.explain, GameRef(game, misere), position, lang)


@router.post("/review", response_model=Review)
async def review(lang: Lang, played: PlayedGame) -> Json:
    """The moves that threw a win away."""
    ref = GameRef(played.game, played.misere)
    return await pool.quick.run(jobs.review, ref, played.positions, lang)
