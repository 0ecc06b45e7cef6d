"""Tournaments and votes on real servers."""

import pytest

from lastmatch.classroom.tournament.contest import IDLE_MS, LESSON_MS, LONG_OUTAGE_MS
from lastmatch.classroom.tournament.contest_rows import LOOK_MS
from lastmatch.classroom.tournament.rounds import FIRST_MOVE_EXTRA_MS, GRACE_MS
from lastmatch.classroom.tournament.voting import BOT_WAITS_MS, LAST_CALL_MS
from tests.arena.world import at_once, eventually, ok
from tests.classroom.school import hold_a_lesson, new_class
from tests.classroom.tournament.playing import Playing
from tests.classroom.tournament.simulation import SimulatedClass

FIRST_TURN_MS = 30_000 + FIRST_MOVE_EXTRA_MS
# The test of a whole lesson kills a server on SQLite.
on_postgres = pytest.mark.parametrize("new_database", ["postgres"], indirect=True)


@on_postgres
def test_a_killed_server_loses_nothing_and_counts_nothing_twice(world):
    playing = Playing(world, "ABC", position="9", rounds=2)
    state = playing.next_round()
    assert state["tables"][0]["view"]["position"] == "9"
    opener, move = playing.next_move()
    both_servers = [lambda s=s: playing.do("moves", opener.on(s), **move) for s in (0, 1)]
    assert [answer.status_code for answer in at_once(*both_servers)] == [200, 200]
    assert playing.do("moves", opener, **move | {"to": "8"}).status_code == 409
    playing.step()
    winner, last_move = playing.next_move()
    ok(playing.do("moves", winner, **last_move))
    before = playing.state
    assert before["tables"][0]["mover"] != opener.id == winner.id

    # Longer than the time for a move.
    with world.outage(60_000):
        pass
    ok(playing.do("moves", winner, **last_move))
    for pupil in playing.pupils.values():
        pupil.state()
    ok(playing.do("moves", winner, **last_move))
    assert playing.state == before

    playing.play_out()
    assert playing.points == {"A": 1, "B": 1, "C": 1}
    second = playing.next_round()
    assert second["tables"][0]["view"]["position"] != "9"
    assert second["byes"] != state["byes"]
    playing.play_out()
    assert playing.state["over"]
    assert playing.points == {"A": 2, "B": 2, "C": 2}
    assert playing.teacher.page("/tournaments.csv").text.splitlines()[1].endswith(',2,1,"A",2,4,4')
    assert world.sql("SELECT id FROM matches") == world.get("/leaderboard")["players"] == []


def test_sleepers_leavers_and_latecomers_never_stall_a_round(laptop):
    playing = Playing(laptop, "ABCD", position="9")
    tables = playing.next_round()["tables"]
    (sleeper, awake), (leaver, _) = ([playing.pupils[p] for p in t["pupils"]] for t in tables)
    late = playing.admit("Late")
    ok(playing.do("attendance", leaver, playing=False))
    assert playing.state["tables"][1]["points"] == [0, 2]

    playing.pass_time(FIRST_TURN_MS + GRACE_MS, [sleeper])
    eventually(lambda: playing.state["tables"][0]["leg"] == 1)
    playing.step()
    playing.pass_time(30_000 + GRACE_MS, [sleeper])
    state = playing.until(in_round=False)
    assert state["tables"][0]["points"] == [0, 2]
    assert {line["pupil"] for line in state["standings"] if line["away"]} == {sleeper.id, leaver.id}

    state = playing.next_round([sleeper])
    [table] = state["tables"]
    assert late.id in table["pupils"]
    assert playing.do("attendance", late, playing=False, pupil=awake.id).status_code == 403
    ok(playing.do("attendance", sleeper, playing=True))
    ok(playing.do("end-round", round=0))
    assert playing.state["in_round"]
    ok(playing.do("end-round", round=1))
    assert playing.state["tables"][0]["points"] == [1, 1]

    points, state = playing.points, playing.next_round()
    assert sleeper.id in [pupil for table in state["tables"] for pupil in table["pupils"]]
    ok(playing.do("end"))
    assert (playing.state["round"], playing.points) == (1, points)


def test_a_removed_pupil_forfeits_and_leaves_the_table(laptop):
    playing = Playing(laptop, "AB")
    playing.next_round()
    ok(playing.teacher.request("DELETE", f"/pupils/{next(iter(playing.pupils))}"))
    laptop.advance(LOOK_MS)
    assert playing.until(in_round=False)["break_ms"] is None
    assert playing.points == {"B": 2}


def test_a_wish_that_cannot_be_played_is_refused_with_its_cause(laptop):
    teacher = new_class(laptop)
    for wish, cause in [
        ({"rounds": "five"}, "Rounds: this must be a whole number"),
        ({"seconds": 0}, "at least 5"),
        ({"game": "nmi"}, "Did you mean nim?"),
        ({"position": "0"}, "No move can be made"),
    ]:
        answer = teacher.post("/tournament/start", {"game": "21", **wish})
        assert answer.status_code == 422
        assert cause in answer.json()["error"]
    assert teacher.state()["tournament"] is None


def test_a_pause_stops_the_clock_and_the_moves(laptop):
    playing = Playing(laptop, "AB", kind="round-robin", position="9")
    playing.next_round()
    mover, move = playing.next_move()
    [other] = set(playing.pupils.values()) - {mover}
    assert playing.do("moves", other, **move).status_code == 409
    assert playing.do("moves", mover, **move | {"to": "1"}).status_code == 422
    assert playing.do("moves", new_class(laptop).admit("A"), **move).status_code == 404
    assert playing.teacher.post("/tournament/start", {"game": "21"}).status_code == 409
    laptop.advance(7000)
    ok(playing.do("pause"))
    laptop.advance(600_000)
    assert playing.do("moves", mover, **move).status_code == 409
    ok(playing.do("resume"))
    assert playing.state["tables"][0]["left_ms"] == FIRST_TURN_MS - 7000
    ok(playing.do("moves", mover, **move))

    # The laptop is shut until the next lesson.
    laptop.sleep_through(LONG_OUTAGE_MS)
    assert playing.until(paused=True)["tables"][0]["results"] == []


def test_the_class_moves_by_vote_and_the_bot_replies(laptop):
    playing = Playing(laptop, "ABC", kind="vote", position="6")
    a, b, c = playing.pupils.values()
    assert playing.do("close-vote", ply=0).status_code == 409
    assert playing.do("votes", a, ply=0, to="1").status_code == 422
    for pupil, to in [(a, "4"), (a, "5"), (a, "5"), (b, "4")]:
        ok(playing.do("votes", pupil, ply=0, to=to))
    assert [(move["to"], move["votes"]) for move in playing.state["tally"]] == [("5", 1), ("4", 1)]
    assert "tally" not in c.state()["tournament"]
    ok(playing.do("votes", c, ply=0, to="5"))
    laptop.advance(LAST_CALL_MS)
    assert playing.until(ply=1)["count"] == {"votes": 2, "voters": 3, "by_lot": False}
    assert playing.do("votes", b, ply=0, to="4").status_code == 409
    laptop.advance(BOT_WAITS_MS)
    assert playing.until(ply=2)["view"]["position"] == "4"
    ok(playing.do("votes", a, ply=2, to="3"))
    ok(playing.do("votes", b, ply=2, to="2"))
    for _ in range(2):
        ok(playing.do("close-vote", ply=2))
    assert playing.state["count"]["by_lot"]
    laptop.advance(BOT_WAITS_MS)
    state = playing.until(over=True)
    assert state["points"] == 0
    assert (state["turning_point"]["position"], state["turning_point"]["played"]) == ("6", "take 1")


def help_given(world, headers):
    """The statuses of every kind of help with the game of 21, under several names."""
    http = world.servers[0].http
    here = {"ref": {"game": "limit:3"}, "position": "9"}
    gets = [
        "/api/v1/solve?game=21",
        "/api/v1/explain?game=subtract:1,2,3",
        "/api/v1/solve?game=nim%2B21",
        "/ui/heaps?game=0.333&to=30",
        "/ui/lessons/21",
        "/ui/worksheets/preview",
        "/worksheets/key.pdf",
    ]
    posts = {
        "/ui/hint": here,
        "/ui/analysis": {"ref": {"game": "take:3"}},
        "/ui/bot-move": {**here, "level": "hard", "seed": ""},
        "/api/v1/review": {"game": "count", "positions": ["0", "1"]},
        "/ui/drill/question": {"drill": {"ref": {"game": "rated"}}},
        "/api/v1/bot-matches": {},
        "/ui/discover": {"rules": "given K\nheaps n\nmove n -= k if k <= K"},
    }
    answers = [http.get(path, headers=headers) for path in gets]
    answers += [http.post(path, json=body, headers=headers) for path, body in posts.items()]
    return {answer.status_code for answer in answers}


def solves(world, headers, game="21"):
    return world.servers[0].http.get(f"/api/v1/solve?game={game}", headers=headers).is_success


def test_on_a_shared_server_help_is_closed_to_the_class(laptop):
    playing = Playing(laptop, "A")
    [pupil], outsider = playing.pupils.values(), new_class(laptop).admit("B")
    assert not solves(laptop, pupil.headers)
    assert all(solves(laptop, h) for h in ({}, outsider.headers, playing.teacher.headers))
    ok(playing.do("end"))
    assert solves(laptop, pupil.headers)


def test_on_the_teachers_server_help_is_closed_to_everyone_else(small_world):
    world = small_world(for_class=True)
    would_be_teacher, _, assignment = hold_a_lesson(world, "Next door", ["Oleg"])
    work = f"/work/{assignment}"
    spot = ok(would_be_teacher.get(work))["traps"][0]["spot"]
    ok(would_be_teacher.request("PUT", f"{work}/shown", {"spot": spot}))
    playing = Playing(world, "A")
    [pupil] = playing.pupils.values()
    assert would_be_teacher.get(f"{work}/solution").status_code == 403
    assert would_be_teacher.post(f"{work}/sheets", {}).status_code == 403
    for headers in (pupil.headers, {}, would_be_teacher.headers):
        assert help_given(world, headers) == {403}
    assert would_be_teacher.post("/tournament/start", {"game": "21"}).status_code == 403
    assert solves(world, playing.teacher.headers)
    assert solves(world, pupil.headers, "wythoff")
    # One that is forgotten pauses, and in the end closes nothing.
    ok(playing.do("pause"))
    world.advance(30_000)
    ok(playing.do("resume"))
    world.advance(IDLE_MS)
    playing.until(paused=True)
    assert not solves(world, {})
    assert pupil.state()["tournament"]["paused"]
    world.advance(LESSON_MS)
    assert solves(world, {})
    # Nor does it keep the pupils from their work, until the teacher goes on with it.
    assert pupil.state()["tournament"] is None
    ok(playing.do("resume"))
    assert pupil.state()["tournament"]["id"] == playing.id


@on_postgres
def test_a_class_joins_at_once_and_plays_over_its_sockets(world):
    """A benchmark does the same with forty pupils and five rounds, on SQLite too."""
    addresses = [server.address for server in world.servers]
    played = SimulatedClass(addresses, 8, {"rounds": 2, "position": "7"}, hurry=world.advance).run()
    assert (played.refusals, played.repeats, played.miscounted) == (0, 0, [])
    assert played.won.total() == 2 * len(played.tables) == 16
