"""SIGKILL under live rated games, again and again: `python -m benchmarks.online.kills`.

Players behave as the page does: they move over its socket, reconnect, and send a move again when in
doubt. Every state that any of them is shown is held against the database at the end, and every
rating is worked out again from the results.

On SQLite the one server is killed, and its clock is put forward, so that an outage seems to last
for seconds or for minutes. On PostgreSQL one of two is killed, and the other plays on.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, suppress
from itertools import pairwise
from random import Random

import uvloop
from sqlalchemy import text

from benchmarks.measure import Report
from benchmarks.online.wire import Http, Socket
from benchmarks.tether import tethered
from lastmatch.arena.storage.location import locate, make_engine
from tests.arena.world import assert_ratings_replay, take
from tests.support.postgres import running_cluster

PLAYERS = 16
PATIENCE_SECONDS = 60


class Record:
    """What the players have been shown."""

    def __init__(self) -> None:
        self.moves: set[tuple[str, int, str]] = set()
        self.results: dict[str, set[tuple]] = {}
        self.grown = asyncio.Event()

    def note(self, match: dict) -> None:
        self.moves.update((match["id"], *move) for move in enumerate(match["positions"]))
        if match["reason"]:
            winner = match["winner"] and match["players"].index(match["winner"])
            result = match["reason"], winner, *match["rating_changes"], match["ply"]
            self.results.setdefault(match["id"], set()).add(result)
        self.grown.set()


async def play(http: Http, me: str, record: Record, rng: Random) -> None:
    while True:
        with suppress(ConnectionError):
            if code := (await http.ask("POST", "/seeks", {"rated": True}))["match"]:
                await play_match(http, me, code, record, rng)
        await asyncio.sleep(0.03)


async def play_match(http: Http, me: str, code: str, record: Record, rng: Random) -> None:
    """Until the game ends or the socket is cut off."""
    states, sent = asyncio.Queue(), None
    socket = await Socket.open(http.port, f"/ui/matches/{code}/live", http.token, states.put_nowait)
    try:
        while state := await states.get():
            record.note(match := json.loads(state))
            if match["reason"]:
                return
            if match["turn"] == me and (sent != match["ply"] or "error" in match):
                await asyncio.sleep(rng.uniform(0, 0.05))
                sent = match["ply"]
                move = json.dumps({"ply": sent, "to": take(match["position"])}).encode()
                for _ in range(rng.choice([1, 1, 1, 2])):
                    socket.send(move)
    finally:
        socket.close()


async def kill_under_play(parent: subprocess.Popen, kills: int, servers: int) -> Record:
    rng, record = Random(1), Record()
    port = int(parent.stdout.readline())
    async with asyncio.TaskGroup() as group:
        playing = []
        for seed in range(PLAYERS):
            guest = await (http := Http(port)).ask("POST", "/players")
            http.token = guest["token"]
            playing.append(group.create_task(play(http, guest["id"], record, Random(seed))))
        for _ in range(kills):
            # Mostly in the thick of play, but also while it starts and mends the games.
            wanted = len(record.moves) + (rng.randint(1, 30) if rng.random() < 0.85 else 0)
            async with asyncio.timeout(PATIENCE_SECONDS):
                while len(record.moves) < wanted:
                    record.grown.clear()
                    await record.grown.wait()
            await asyncio.sleep(rng.uniform(0, 0.03))
            outage_ms = 90_000 if rng.random() < 0.02 else rng.randrange(8000)
            print(rng.randrange(servers), outage_ms * (servers == 1), file=parent.stdin, flush=True)
            await asyncio.to_thread(parent.stdout.readline)
        for task in playing:
            task.cancel()
    return record


def check(report: Report, name: str, database: str, record: Record) -> None:
    with make_engine(locate(database)).connect() as connection:

        def sql(statement: str) -> list:
            return connection.execute(text(statement)).all()

        stored = {code: json.loads(state) for code, state in sql("SELECT id, state FROM matches")}
        try:
            assert_ratings_replay(sql)
            replay_fails = False
        except (AssertionError, StopIteration):
            replay_fails = True
        is_damaged = name == "SQLite" and sql("PRAGMA integrity_check") != [("ok",)]

    def result(state: dict) -> tuple:
        changes = (seat["rating_change"] for seat in state["seats"])
        return state["reason"], state["winner"], *changes, len(state["positions"]) - 1

    kept = {(code, *move) for code in stored for move in enumerate(stored[code]["positions"])}
    steps = [step for state in stored.values() for step in pairwise(state["positions"])]
    changed = sum(seen != {result(stored[code])} for code, seen in record.results.items())
    reasons = Counter(state["reason"] for state in stored.values())
    report.figure(f"{name}: moves shown", sum(ply > 0 for _, ply, _ in record.moves), at_least=1)
    report.figure(f"{name}: moves lost", len(record.moves - kept), at_most=0)
    report.figure(f"{name}: moves stored twice", sum(take(a) != b for a, b in steps), at_most=0)
    report.figure(f"{name}: games played out", reasons["last_move"], at_least=1)
    report.figure(f"{name}: results lost or changed", changed, at_most=0)
    report.figure(
        f"{name}: ratings that fail the replay, or damage", replay_fails + is_damaged, at_most=0
    )
    report.figure(f"{name}: games lost on time", reasons["time"], at_most=0)
    report.figure(f"{name}: games aborted, as an outage outlasted a clock", reasons["outage"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sqlite", type=int, default=1000, help="how many kills")
    parser.add_argument("--postgres", type=int, default=100, help="how many kills")
    options, report = parser.parse_args(), Report()
    for name, kills, servers in ("SQLite", options.sqlite, 1), ("PostgreSQL", options.postgres, 2):
        if not kills:
            continue
        with ExitStack() as stack:
            if name == "SQLite":
                database = f"{stack.enter_context(tempfile.TemporaryDirectory())}/games.sqlite3"
            else:
                database = stack.enter_context(running_cluster()).new_database()
            command = sys.executable, "-m", "benchmarks.online.forking", database, servers
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            with tethered(command, **pipes) as parent:
                record = uvloop.run(kill_under_play(parent, kills, servers))
            report.figure(f"{name}: kills", kills)
            check(report, name, database, record)
    report.finish()


if __name__ == "__main__":
    main()
