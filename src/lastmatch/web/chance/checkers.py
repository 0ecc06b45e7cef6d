"""Shifting the checkers: the API."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from lastmatch.core.verdict import Json
from lastmatch.puzzles.checkers import report
from lastmatch.web.chance import jobs
from lastmatch.web.chance.reporting import Explained, answer
from lastmatch.web.language import Lang

router = APIRouter(tags=["chance and puzzles"])


MOST_A_SIDE = 100

Side = Annotated[int, Query(ge=0, le=MOST_A_SIDE, examples=[3])]


class CheckersSolution(Explained):
    start: str
    length: int
    solutions: int = Field(description="How many shortest solutions there are")
    gaps: list[int] = Field(description="The gap's place, from 1, after each move")
    listed: list[list[int]]
    board: str | None = Field(None, description="The board after `after` moves")


class CheckersHint(Explained):
    board: str
    solved: bool
    move: int | None = Field(description="The place of the checker to move")
    distance: int | None = Field(description="The fewest moves left, if that is known")
    wasted: int | None


@router.get("/api/v1/checkers", response_model=CheckersSolution)
async def checkers(
    lang: Lang,
    black: Side,
    white: Side,
    white_first: bool = False,
    after: Annotated[int | None, Query(ge=0, le=MOST_A_SIDE * (MOST_A_SIDE + 2))] = None,
    most: Annotated[int, Query(ge=0, le=100, description="How many solutions to list")] = 0,
) -> Json:
    """The shortest solution."""
    return await answer(lang, jobs.checkers, black, white, white_first, after, most)


@router.get("/api/v1/checkers/hint", response_model=CheckersHint)
async def checkers_hint(
    lang: Lang,
    board: Annotated[str, Query(max_length=2 * MOST_A_SIDE + 1, examples=["BWB_W"])],
    played: Annotated[str | None, Query(max_length=4000, examples=["2"])] = None,
) -> Json:
    """Check the moves `played` from a board, if any, and give the next one."""
    return await answer(lang, report.advice, board, played)
