"""Mastermind: a page to play on, and an assistant for a real board."""

from dataclasses import asdict, dataclass, replace
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Depends, Query, Request, Response

from lastmatch.core.errors import InputError
from lastmatch.core.text.messages import say
from lastmatch.core.verdict import Json
from lastmatch.mastermind.rules.board import MOST_COLOURS, MOST_PEGS
from lastmatch.mastermind.rules.makers import USUAL_ROWS, read_day
from lastmatch.mastermind.rules.notation import MOST_ROWS, read_palette
from lastmatch.mastermind.solving.strategies import read_strategy
from lastmatch.web import pool
from lastmatch.web.language import Lang
from lastmatch.web.mastermind import jobs
from lastmatch.web.mastermind.jobs import BoardRef, peg_views
from lastmatch.web.pages import HomeTile, Section, page

router = APIRouter(include_in_schema=False)

TILES = [
    HomeTile(
        "/mastermind",
        say("Mastermind"),
        say("Break a code or hold one, try the daily code, and hear from the coach."),
        Section.PLAY,
        order=30,
    ),
    HomeTile(
        "/mastermind/assistant",
        say("Mastermind assistant"),
        say("At a real board? Enter the guesses and replies, and get the next guess."),
        Section.EXPLORE,
        order=30,
    ),
]

STRATEGY_TITLES = {
    "minmax": say("Smallest worst case"),
    "optimal": say("Optimal on average"),
    "expected": say("Fewest secrets left"),
    "entropy": say("Most information"),
    "parts": say("Most different replies"),
    "first": say("The first code that fits"),
    "pairs": say("By hand: pairs"),
    "two-colours": say("By hand: two colours"),
}
MOST_PAGE_ROWS = 30

Mode = Literal["break", "daily", "adversary", "hold"]
Rows = Annotated[list[str], Body(max_length=MOST_ROWS)]


@dataclass(frozen=True)
class Guessing:
    """How the computer chooses its guesses."""

    strategy: str = "minmax"
    consistent: bool = False


@router.get("/mastermind")
async def play_page(
    request: Request,
    lang: Lang,
    ref: Annotated[BoardRef, Depends()],
    advice: Annotated[Guessing, Depends()],
    mode: Mode = "break",
    day: str = "today",
    limit: Annotated[int, Query(ge=1, le=MOST_PAGE_ROWS)] = USUAL_ROWS,
) -> Response:
    return _page(request, lang, ref, advice, mode, day, limit)


@router.get("/mastermind/assistant")
async def assistant_page(
    request: Request,
    lang: Lang,
    ref: Annotated[BoardRef, Depends()],
    advice: Annotated[Guessing, Depends()],
) -> Response:
    return _page(request, lang, ref, advice, "assistant", "today", MOST_ROWS)


def _page(
    request: Request, lang: str, ref: BoardRef, advice: Guessing, mode: str, day: str, limit: int
) -> Response:
    """The page; or if the settings are bad, the cause beside the form that still holds them."""
    game, cause = None, None
    try:
        if "colours" not in request.query_params:
            ref = replace(ref, colours=len(read_palette(ref.palette)) or ref.colours)
        board = ref.load(lang)
        read_strategy(advice.strategy, board, advice.consistent)
        game = {
            "board": asdict(ref),
            **asdict(advice),
            "mode": mode,
            "day": read_day(day).isoformat(),
            "today": read_day("today").isoformat(),
            "limit": limit,
            "most_rows": MOST_PAGE_ROWS,
            "digits": board.is_bulls_and_cows,
            "pegs": peg_views(board, lang),
        }
    except InputError as error:
        cause = error.message
    return page(
        request,
        "mastermind/mastermind.html",
        status_code=422 if cause else 200,
        game=game,
        cause=cause,
        ref=ref,
        advice=advice,
        mode=mode,
        limit=limit,
        strategies=STRATEGY_TITLES,
        most={"pegs": MOST_PEGS, "colours": MOST_COLOURS, "rows": MOST_PAGE_ROWS},
    )


@router.post("/ui/mastermind/hint")
async def hint(
    lang: Lang,
    board: BoardRef,
    rows: Rows,
    strategy: Annotated[str, Body()],
    consistent: Annotated[bool, Body()],
) -> Json:
    # The optimal search uses every core, so it waits in line with the other heavy work.
    lane = pool.heavy if read_strategy(strategy, board.load()) == "optimal" else pool.quick
    return await lane.run(jobs.hint, board, rows, strategy, consistent, lang)


@router.post("/ui/mastermind/replies")
async def replies(
    board: BoardRef,
    guesses: Rows,
    limit: Annotated[int, Body(ge=1, le=MOST_PAGE_ROWS)],
    seed: Annotated[str | None, Body(pattern="^[ -~]{1,40}$")] = None,
) -> Json:
    return await pool.quick.run(jobs.replies, board, seed, guesses, limit)


@router.post("/ui/mastermind/coach")
async def coach(
    lang: Lang,
    board: BoardRef,
    rows: Rows,
    secret: Annotated[str | None, Body()] = None,
    strategy: Annotated[str, Body()] = Guessing.strategy,
    consistent: Annotated[bool, Body()] = Guessing.consistent,
    hinted: Annotated[list[int] | None, Body(max_length=MOST_ROWS)] = None,
) -> Json:
    return await pool.heavy.run(
        jobs.coach, board, rows, secret, strategy, consistent, hinted or [], lang
    )
