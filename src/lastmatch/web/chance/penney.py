"""Penney's game: the API."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from lastmatch.core.verdict import Json
from lastmatch.web.chance import jobs
from lastmatch.web.chance.reporting import Exact, Explained, answer
from lastmatch.web.language import Lang

router = APIRouter(tags=["chance and puzzles"])


class PenneyReply(BaseModel):
    word: str
    chance: Exact
    equally_good: list[str]


class PenneyOdds(Explained):
    words: list[str]
    heads: Exact
    chances: list[Exact]
    mean: Exact
    variance: Exact
    mean_given_winner: list[Exact]
    lengths: list[Exact] = Field(description="The chance of ending on toss 1, 2, ...")
    reply: PenneyReply | None = Field(description="The word that was added, last in `words`")


@router.get("/api/v1/penney", response_model=PenneyOdds)
async def penney(
    lang: Lang,
    words: Annotated[str, Query(max_length=1000, examples=["HHT THH"])],
    heads: Annotated[str, Query(max_length=50, examples=["1/3"])] = "1/2",
    reply: bool = False,
    reply_length: Annotated[int | None, Query(ge=1, le=jobs.LONGEST_REPLY)] = None,
    lengths: Annotated[int | None, Query(ge=1, le=100)] = None,
) -> Json:
    """The odds of up to 16 words. `reply` adds the best word to at most 6, of up to 10 letters."""
    return await answer(lang, jobs.penney, words, heads, reply, reply_length, lengths)
