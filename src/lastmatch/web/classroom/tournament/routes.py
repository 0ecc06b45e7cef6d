"""What the teacher and the pupils do in a contest. Every request but `start` is safe to repeat."""

import secrets
from collections.abc import Callable
from typing import Annotated, Literal, TypeVar

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from lastmatch.classroom.keys import Member
from lastmatch.classroom.tournament import contest_rows
from lastmatch.classroom.tournament.contest import Contest, Play, Ruleset
from lastmatch.classroom.tournament.contest_rows import Address
from lastmatch.classroom.tournament.rounds import Tournament, Turn
from lastmatch.classroom.tournament.voting import Vote
from lastmatch.core.verdict import Json
from lastmatch.web import pool
from lastmatch.web.arena.identity import arena_of
from lastmatch.web.classroom.access import AsMember, AsPupil, AsTeacher, check_teacher
from lastmatch.web.classroom.tournament import jobs
from lastmatch.web.classroom.tournament.asking import about_game
from lastmatch.web.guards.rates import limits_of

C = TypeVar("C", bound=Contest)

router = APIRouter(prefix="/ui/class/{who}/tournament", include_in_schema=False)

MOST_ROUNDS = 20


class Wish(BaseModel):
    kind: Literal["swiss", "round-robin", "vote"] = "swiss"
    game: str
    misere: bool = False
    rules: str | None = None
    parameters: str | None = None
    position: str | None = None
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] = 5
    seconds: Annotated[int, Field(ge=5, le=600)] = 30
    level: Literal["easy", "medium", "hard"] = "hard"


class Meant(BaseModel):
    """A tap on a page that is out of date must not reach the next contest."""

    contest: str


class AtRound(Meant):
    round: int


class AtPly(Meant):
    ply: int


class Ballot(AtPly):
    to: str


class Move(AtRound, Ballot):
    leg: int


class Attendance(Meant):
    playing: bool
    pupil: str | None = None


async def _change(
    request: Request, member: Member, meant: Meant, kind: type[C], action: Callable[[C, int], None]
) -> Json:
    address = Address(member.class_id, meant.contest)
    await arena_of(request).write(contest_rows.change, address, kind, action)
    return {}


@router.post("/start")
async def start(request: Request, teacher: AsTeacher, wish: Wish) -> Json:
    await limits_of(request).new_matches.spend(teacher.id)
    asked = Ruleset(wish.game, wish.misere, wish.rules, wish.parameters)
    position, seed = (wish.position or "").strip() or None, secrets.token_hex(8)
    ruleset, first = await pool.quick.run(jobs.opening, asked, position, wish.kind == "vote", seed)
    contest: Contest
    if wish.kind == "vote":
        contest = Vote(
            ruleset=ruleset, seconds=wish.seconds, level=wish.level, seed=seed, play=Play([first])
        )
    else:
        contest = Tournament(
            ruleset=ruleset,
            seconds=wish.seconds,
            seed=seed,
            swiss_rounds=wish.rounds if wish.kind == "swiss" else None,
            first_start=first,
            chosen_start=position is not None,
        )
    return {"contest": await arena_of(request).write(contest_rows.add, teacher.class_id, contest)}


@router.post("/pause")
async def pause(request: Request, teacher: AsTeacher, meant: Meant) -> Json:
    return await _change(request, teacher, meant, Contest, Contest.pause)


@router.post("/resume")
async def resume(request: Request, teacher: AsTeacher, meant: Meant) -> Json:
    return await _change(request, teacher, meant, Contest, Contest.resume)


@router.post("/end")
async def end(request: Request, teacher: AsTeacher, meant: Meant) -> Json:
    return await _change(request, teacher, meant, Contest, lambda contest, now: contest.end(now))


@router.post("/end-round")
async def end_round(request: Request, teacher: AsTeacher, at: AtRound) -> Json:
    return await _change(
        request, teacher, at, Tournament, lambda t, now: t.end_round(at.round, now)
    )


@router.post("/close-vote")
async def close_vote(request: Request, teacher: AsTeacher, at: AtPly) -> Json:
    return await _change(request, teacher, at, Vote, lambda vote, now: vote.close_vote(at.ply, now))


@router.post("/attendance")
async def attendance(request: Request, member: AsMember, asked: Attendance) -> Json:
    pupil = asked.pupil or member.id
    if pupil != member.id:
        check_teacher(member)
    deed = Tournament.come_back if asked.playing else Tournament.sit_out
    return await _change(request, member, asked, Tournament, lambda t, now: deed(t, pupil, now))


@router.post("/moves")
async def move(request: Request, pupil: AsPupil, sent: Move) -> Json:
    address, turn = Address(pupil.class_id, sent.contest), Turn(sent.round, sent.leg, sent.ply)
    seen = await arena_of(request).read(contest_rows.load, address, Tournament)
    step = await about_game(jobs.judge, seen.ruleset, seen.before(pupil.id, turn), sent.to)
    return await _change(
        request, pupil, sent, Tournament, lambda t, now: t.move(pupil.id, turn, step, now)
    )


@router.post("/votes")
async def vote(request: Request, pupil: AsPupil, sent: Ballot) -> Json:
    address = Address(pupil.class_id, sent.contest)
    seen = await arena_of(request).read(contest_rows.load, address, Vote)
    step = await about_game(jobs.judge, seen.ruleset, seen.before(sent.ply), sent.to)
    return await _change(
        request, pupil, sent, Vote, lambda vote, now: vote.cast(pupil.id, sent.ply, step, now)
    )
