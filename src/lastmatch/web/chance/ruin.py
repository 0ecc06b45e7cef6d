"""Gambler's ruin for three: the API."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import Field

from lastmatch.core.verdict import Json
from lastmatch.web.chance import jobs
from lastmatch.web.chance.reporting import Exact, Explained, answer
from lastmatch.web.language import Lang

router = APIRouter(tags=["chance and puzzles"])


Value = Annotated[str | float, Field(description="A string if exact, and a number if not")]


class RuinFinish(Explained):
    stacks: list[int]
    orders: dict[str, Value] = Field(description="By first out, second out and winner")
    method: Literal["exact", "fourier", "scaled"]
    error: float = Field(description="An estimate of the largest error in `orders`")
    places: list[list[Value]] = Field(description="By player, from first place down")
    icm: dict[str, Exact]
    icm_error: dict[str, Value]
    corrected_icm: dict[str, float]
    payouts: list[Exact] | None
    prizes: list[Value] | None
    icm_prizes: list[Exact] | None
    mean_first_exit: Exact
    mean_total: Exact
    mean_if_wins: list[Exact] | None
    mean_if_loses: list[Exact] | None


@router.get("/api/v1/ruin", response_model=RuinFinish)
async def ruin(
    lang: Lang,
    stacks: Annotated[str, Query(max_length=100, examples=["169 301 817"])],
    payouts: Annotated[str | None, Query(max_length=100, examples=["50 30 20"])] = None,
) -> Json:
    """The finishing orders from three stacks of 1 to 10^15 chips, beside the chip model's."""
    return await answer(lang, jobs.ruin, stacks, payouts)
