"""What each view is told of the class's latest contest. A pupil sees only their own board."""

from dataclasses import dataclass
from functools import lru_cache

from lastmatch.arena.service import Arena
from lastmatch.arena.storage.database import Transaction
from lastmatch.classroom import rooms, roster
from lastmatch.classroom.keys import Member
from lastmatch.classroom.tournament import contest_rows
from lastmatch.classroom.tournament.contest import LESSON_MS, Contest
from lastmatch.classroom.tournament.contest_rows import Stored
from lastmatch.classroom.tournament.rounds import Table, Tournament
from lastmatch.classroom.tournament.standings import Standing
from lastmatch.classroom.tournament.voting import Vote
from lastmatch.core.verdict import Json
from lastmatch.web.classroom.tournament import jobs
from lastmatch.web.classroom.tournament.asking import about_game, remembered

#: What a board that is only looked at does without.
NO_MOVES: Json = {"moves": [], "ways": []}


async def state(arena: Arena, member: Member, view: str, lang: str) -> Json | None:
    """This part of a view's state, or None if there is no contest to show."""
    stored, names = await arena.read(_read, member)
    if stored is None:
        return None
    contest = stored.contest
    viewer = _Viewer(contest, member.pupil, names, lang, contest.clock(arena.now()))
    shown = await remembered(jobs.heading, contest.ruleset, lang) | {
        "id": stored.address.id,
        "ref": vars(contest.ruleset),
        "paused": contest.paused_at is not None,
        "over": contest.over,
    }
    if isinstance(contest, Vote):
        return shown | await _vote(viewer, contest)
    assert isinstance(contest, Tournament)
    return shown | await _tournament(viewer, contest, _standings(stored, frozenset(names)))


def _read(tx: Transaction, member: Member) -> tuple[Stored | None, dict[str, str]]:
    stored = contest_rows.latest(tx, member.class_id)
    if stored is None or (not member.is_teacher and _is_old_news(tx, stored)):
        return None, {}
    return stored, roster.names_of(tx, member.class_id)


def _is_old_news(tx: Transaction, stored: Stored) -> bool:
    """A result leaves the pupils' screens when it leaves the projector, or the lesson ends.

    So does a contest that was left paused, which would otherwise hide next week's work.
    """
    if not stored.contest.over:
        return not stored.contest.closes_help(tx.now)
    is_recent = tx.now - stored.contest.changed_at < LESSON_MS
    return not is_recent or rooms.load(tx, stored.address.class_id).stage != "tournament"


@lru_cache(maxsize=16)
def _standings(stored: Stored, pupils: frozenset[str]) -> list[Standing]:
    assert isinstance(stored.contest, Tournament)
    return stored.contest.standings(pupils)


@dataclass(frozen=True)
class _Viewer:
    contest: Contest
    pupil: str | None
    names: dict[str, str]
    lang: str
    now: int

    def left_ms(self, deadline: int | None) -> int | None:
        return None if deadline is None or self.contest.over else max(0, deadline - self.now)

    async def board(self, positions: list[str], to_play: bool = False) -> Json:
        board = await about_game(jobs.board, self.contest.ruleset, positions, self.lang)
        return board if to_play else board | NO_MOVES


async def _tournament(viewer: _Viewer, tournament: Tournament, table: list[Standing]) -> Json:
    names, me = viewer.names, viewer.pupil
    tables = [each for each in tournament.tables if me is None or me in each.pupils]
    byes = tournament.rounds[-1].byes if tournament.tables else ()
    is_playing = me is not None and any(not each.is_done for each in tables)
    away = dict.fromkeys(tournament.offline, "offline") | dict.fromkeys(
        tournament.sitting_out, "sitting-out"
    )
    return {
        "kind": "swiss" if tournament.swiss_rounds else "round-robin",
        "round": len(tournament.rounds) - 1,
        "rounds": tournament.planned_rounds,
        "seconds": tournament.seconds,
        "in_round": tournament.in_round,
        "break_ms": viewer.left_ms(tournament.next_round_at),
        "tables": [await _table(viewer, each) for each in tables],
        "tables_playing": None if is_playing else sum(not t.is_done for t in tournament.tables),
        "byes": [{"pupil": pupil, "name": names.get(pupil)} for pupil in byes],
        "standings": [
            vars(line) | {"name": names[line.pupil], "away": away.get(line.pupil)}
            for line in table
            if not is_playing
        ],
    }


async def _table(viewer: _Viewer, table: Table) -> Json:
    game, is_live = table.games[-1], not table.is_done
    to_play = is_live and table.mover == viewer.pupil
    finished = zip(table.games, table.endings, strict=False)
    return {
        "pupils": table.pupils,
        "names": [viewer.names.get(pupil) for pupil in table.pupils],
        "points": table.score.points,
        "leg": len(table.games) - 1,
        "ply": game.ply,
        "mover": table.mover if is_live else None,
        "left_ms": viewer.left_ms(table.deadline) if is_live else None,
        "view": await viewer.board(game.positions, to_play) if is_live else None,
        "results": [
            {
                "winner": {1.0: table.pupils[leg], 0.0: table.pupils[1 - leg]}.get(
                    each.points or 0
                ),
                "ending": ending,
                # The next game's board replaces this one at once, so its last move is told.
                "last": (await viewer.board(each.positions))["last"] if viewer.pupil else None,
                "last_by": table.mover_at(leg, each.ply - 1),
            }
            for leg, (each, ending) in enumerate(finished)
        ],
    }


async def _vote(viewer: _Viewer, vote: Vote) -> Json:
    positions, is_open = vote.play.positions, not vote.over and not vote.is_bots_turn

    async def in_words(to: str) -> Json:
        return {"to": to, "text": (await viewer.board([*positions, to]))["last"]}

    shown: Json = {
        "kind": "vote",
        "level": vote.level,
        "ply": vote.play.ply,
        "view": await viewer.board(positions, to_play=is_open),
        "open": is_open,
        "left_ms": viewer.left_ms(vote.due_at) if is_open else None,
        "points": vote.play.points,
        "count": vote.last_count and vars(vote.last_count),
    }
    if viewer.pupil:
        mine = vote.votes.get(viewer.pupil)
        return shown | {"mine": await in_words(mine.position) if mine else None}
    if vote.play.points == 0:
        asked = (vote.ruleset, tuple(positions), viewer.lang)
        shown["turning_point"] = await remembered(jobs.turning_point, *asked)
    return shown | {
        "tally": [await in_words(step.position) | {"votes": n} for step, n in vote.tally()],
        "voters": len({*vote.entrants, *vote.votes}),
    }
