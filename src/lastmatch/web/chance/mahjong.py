"""Mahjong deficiency: the API."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from lastmatch.core.verdict import Json
from lastmatch.web.chance import jobs
from lastmatch.web.chance.reporting import Exact, Explained, answer
from lastmatch.web.language import Lang

router = APIRouter(tags=["chance and puzzles"])


class MahjongDiscard(BaseModel):
    tile: str | None = Field(description="Null for a hand that only draws")
    deficiency: int | None
    improving: dict[str, int]
    count: int
    chance: Exact | None


class MahjongHand(Explained):
    hand: str
    declared: int = Field(description="How many melds the size of the hand shows to be declared")
    deficiency: int | None = Field(description="Null if the available tiles complete no hand")
    shanten: int | None
    nearest: str | None
    missing: str | None
    changes: int | None = Field(description="Null unless chances were asked for and found in time")
    discards: list[MahjongDiscard] = Field(description="Best first")


@router.get("/api/v1/mahjong", response_model=MahjongHand)
async def mahjong(
    lang: Lang,
    hand: Annotated[str, Query(max_length=100, examples=["11222233m128p228s"])],
    available: Annotated[str | None, Query(max_length=400)] = None,
    seen: Annotated[str, Query(max_length=400)] = "",
    changes: Annotated[int | None, Query(ge=1, le=3)] = None,
    honours: bool = False,
    seven_pairs: bool = False,
    orphans: bool = False,
) -> Json:
    """The deficiency of 13 or 14 tiles, less three for each declared meld, and the discards."""
    rules = {"honours": honours, "seven_pairs": seven_pairs, "orphans": orphans}
    return await answer(lang, jobs.mahjong, hand, available, seen, changes, rules)
