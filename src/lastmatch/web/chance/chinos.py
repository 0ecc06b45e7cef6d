"""Chinos: the API."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query
from pydantic import BaseModel, Field

from lastmatch.chance.chinos import Chinos, report
from lastmatch.chance.chinos.versions import MOST_COINS
from lastmatch.core.verdict import Json
from lastmatch.web.chance import jobs
from lastmatch.web.chance.reporting import Exact, Explained, answer
from lastmatch.web.language import Lang

router = APIRouter(tags=["chance and puzzles"])


Name = Literal["classical", "semiclassical", "quantum"]
Objective = Annotated[
    Literal["difference", "score"],
    Query(description="The first player's score minus the second's, or that score alone"),
]
Coins = Annotated[int, Query(ge=1, le=MOST_COINS, description="More than 1 only if classical")]
Opening = Annotated[dict[str, Exact], Field(description="The chance of each DRAW:CALL")]


class ChinosTables(Explained):
    version: Name
    draws: list[int]
    calls: list[int]
    scores: dict[str, list[Exact]] = Field(description="By both draws, for each call")
    against_random: dict[str, list[Exact]] = Field(description="By one draw, for each call")
    legal_replies: dict[str, list[int]]


class ChinosDefence(BaseModel):
    first: Exact
    second: Exact
    replies: dict[str, int]


class ChinosScore(Explained):
    version: Name
    objective: str
    strategy: Opening
    against: dict[str, ChinosDefence] = Field(description="By the second player's draw")
    against_random: Exact = Field(description="The first player's score against a random draw")
    best_draw: int
    guarantee: Exact


class ChinosAnswer(BaseModel):
    draws: dict[str, Exact]
    replies: dict[str, dict[str, Exact]] = Field(description="By DRAW:CALL heard")


class ChinosMinimax(Explained):
    version: Name
    objective: str
    value: Exact
    optimal: Opening
    optimal_answer: ChinosAnswer


@router.get("/api/v1/chinos/table", response_model=ChinosTables)
async def chinos_table(lang: Lang, version: Name, coins: Coins = 1) -> Json:
    """What each call scores, and the legal replies."""
    return await answer(lang, report.tables, Chinos(version, coins))


@router.get("/api/v1/chinos/score", response_model=ChinosScore)
async def chinos_score(
    lang: Lang,
    version: Name,
    strategy: Annotated[str | None, Query(max_length=1000, examples=["2:22 3:33"])] = None,
    coins: Coins = 1,
    objective: Objective = "difference",
) -> Json:
    """A first player's strategy, by default the paper's, against the best replies."""
    return await answer(lang, report.score, Chinos(version, coins), strategy, objective)


@router.get("/api/v1/chinos/solve", response_model=ChinosMinimax)
async def chinos_solve(
    lang: Lang, version: Name, coins: Coins = 1, objective: Objective = "difference"
) -> Json:
    """The minimax value, with an optimal strategy for each player."""
    return await answer(lang, report.optimal, Chinos(version, coins), objective)


@router.post("/ui/chinos/round", include_in_schema=False)
async def chinos_round(
    lang: Lang,
    version: Annotated[Name, Body()],
    coins: Annotated[int, Body()],
    draw: Annotated[int, Body()],
    seed: Annotated[str, Body(pattern=r"^[\d.]{1,40}$")],
    reply: Annotated[int | None, Body()] = None,
) -> Json:
    return await answer(lang, jobs.chinos_round, version, coins, draw, seed, reply)
