"""Nontransitive dice: the API."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from lastmatch.chance.dice import report
from lastmatch.core.verdict import Json
from lastmatch.web.chance.reporting import Exact, Explained, answer
from lastmatch.web.language import Lang

router = APIRouter(tags=["chance and puzzles"])


Faces = Annotated[str, Query(max_length=500, examples=["1 1 4 4 5 6"])]
Most = Annotated[int, Query(ge=1, le=1000, description="How many to list")]
Die = list[int]


class DiceOdds(Explained):
    dice: list[Die]
    win: Exact
    tie: Exact
    loss: Exact
    payoff: Exact
    margin: int


class BeatingDie(Explained):
    against: Die
    die: Die | None = Field(description="Null when no die beats it")
    margin: int
    raised: int | None
    lowered: int | None
    win: Exact | None
    tie: Exact | None
    loss: Exact | None


class BestDice(Explained):
    margin: int
    count: int
    dice: list[Die]


class AllDice(Explained):
    count: int
    dice: list[Die]
    pure_equilibria: list[list[Die]]


class DiceCycles(Explained):
    count: int
    cycles: list[list[Die]]


@router.get("/api/v1/dice/odds", response_model=DiceOdds)
async def dice_odds(lang: Lang, first: Faces, second: Faces) -> Json:
    """The odds between any two dice."""
    return await answer(lang, report.odds, first, second)


@router.get("/api/v1/dice/beat", response_model=BeatingDie)
async def beat_die(lang: Lang, die: Faces) -> Json:
    """A one-step die that beats a die of n faces from 1 to n with the standard total."""
    return await answer(lang, report.beat, die)


@router.get("/api/v1/dice/replies", response_model=BestDice)
async def best_dice(lang: Lang, die: Faces, most: Most = report.LISTED) -> Json:
    """The best replies to a die of up to 30 faces."""
    return await answer(lang, report.best_replies, die, most)


@router.get("/api/v1/dice/list", response_model=AllDice)
async def list_dice(
    lang: Lang, sides: Annotated[int, Query(ge=1, le=10)] = 6, most: Most = report.LISTED
) -> Json:
    """The dice of one size, and the pure equilibria."""
    return await answer(lang, report.listing, sides, most)


@router.get("/api/v1/dice/cycles", response_model=DiceCycles)
async def dice_cycles(
    lang: Lang, sides: Annotated[int, Query(ge=1, le=8)] = 6, most: Most = report.LISTED
) -> Json:
    """Circles of three dice, in which each beats the next."""
    return await answer(lang, report.cycles, sides, most)
