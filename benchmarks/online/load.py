"""Rated games under load, on loopback: `python -m benchmarks.online.load`.

Each table is two players with the page's socket and an HTTP connection each. It makes a move every
two seconds, and a rematch when its game ends. A move is timed from when it was due, not from when
it was sent, until the opponent's socket has it. The CPU of a move is all that the server's
processes use, PostgreSQL's among them, so it has its share of rematches and new sockets.

One server goes through three loads: 1,000 games, the games that it should hold, and a crowd.
"""

from __future__ import annotations

import argparse
import asyncio
import gc
import json
import resource
import statistics
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass
from time import perf_counter, process_time

import psutil
import uvloop
from sqlalchemy import text

from benchmarks.measure import LASTMATCH, Report
from benchmarks.online.tables import MOVE_SECONDS, EchoTable, GameTable, Hall
from benchmarks.online.wire import Http
from benchmarks.tether import serving
from lastmatch.arena.storage.location import locate, make_engine
from tests.support.postgres import running_cluster

GAMES = 1000
PROMPT_MS = 100
SETTLE_SECONDS = 5
#: The hall is filled at this rate, with at most so many tables not yet seated, for at most so long.
TABLES_A_SECOND, MOST_UNSEATED, FILL_SECONDS = 70, 60, 60
CROWD_SECONDS = 24


@dataclass(frozen=True)
class Goal:
    name: str
    times_the_echo: float
    games: int


GOALS = {"sqlite": Goal("SQLite", 3.5, 3500), "postgres": Goal("PostgreSQL", 7, 2000)}


@dataclass(frozen=True)
class Figures:
    """`games` is how many were being played, to judge by their moves."""

    games: int
    median_ms: float
    p99_ms: float
    cpu_ms: float
    database_ms: float
    players_ms: float
    megabytes: float
    turned_away: int

    def __str__(self) -> str:
        database = f" ({self.database_ms:.2f} in PostgreSQL)" if self.database_ms else ""
        return (
            f"{self.games} games: median {self.median_ms:.1f} ms, 99% {self.p99_ms:.1f} ms, "
            f"{self.cpu_ms:.2f} ms of CPU a move{database} and {self.players_ms:.2f} for the "
            f"players, {self.megabytes:.0f} MB, {self.turned_away} requests turned away"
        )


def family(pid: int | None) -> list[psutil.Process]:
    return [root := psutil.Process(pid), *root.children(recursive=True)] if pid else []


def cpu_seconds(pid: int | None) -> float:
    return sum(sum(process.cpu_times()[:4]) for process in family(pid))


def memory(*pids: int | None) -> float:
    """Megabytes, with what the processes share counted once."""
    return sum(each.memory_full_info().pss for pid in pids for each in family(pid)) / 2**20


async def watch(hall: Hall, seconds: float, server: int, database: int | None = None) -> Figures:
    """What the moves that fall due in the next seconds cost, and how late they are."""
    await asyncio.sleep(SETTLE_SECONDS)

    def counters() -> tuple[float, ...]:
        cpu = cpu_seconds(server), cpu_seconds(database), process_time()
        return len(hall.delays), hall.turned_away, *cpu

    before, began = counters(), perf_counter()
    await asyncio.sleep(seconds + MOVE_SECONDS)
    timed = [ms for due, ms in hall.delays if began <= due < began + seconds]
    games = round(len(timed) * MOVE_SECONDS / seconds)
    # A move that has still not arrived is at least as late as it is now.
    unheard = [table.due for table in hall.tables if table.is_waiting]
    timed += [1000 * (perf_counter() - due) for due in unheard if due < began + seconds]
    made, turned_away, *cpu = (now - then for now, then in zip(counters(), before, strict=True))
    own_ms, database_ms, players_ms = (1000 * each / made for each in cpu)
    cuts = statistics.quantiles(timed, n=100)
    megabytes = await asyncio.to_thread(memory, server, database)
    costs = own_ms + database_ms, database_ms, players_ms
    figures = Figures(games, cuts[49], cuts[98], *costs, megabytes, int(turned_away))
    print(f"  {figures}", flush=True)
    return figures


async def echoing(port: int, pid: int, seconds: float) -> Figures:
    hall = Hall(port)
    for _ in range(GAMES):
        await EchoTable(hall).sit_down()
    figures = await watch(hall, seconds, pid)
    hall.close()
    await asyncio.sleep(0.5)
    for table in hall.tables:
        for socket in table.sockets:
            socket.close()
    return figures


async def enrol(hall: Hall, games: int) -> list[Http]:
    """Guests for so many games, made before any clock runs."""
    guests: list[Http] = []

    async def keep_enrolling() -> None:
        while len(guests) < 2 * games:
            guests.append(Http(hall.port))
            (await hall.enrol(guests[-1])).close()

    await asyncio.gather(*(keep_enrolling() for _ in range(8)))
    return guests


async def fill(hall: Hall, guests: list[Http], games: int) -> None:
    """Send guests to the queue until this many games are on."""
    began, hall.is_filling = perf_counter(), True
    sent = (len(hall.players) - len(guests)) // 2
    while len(hall.tables) < games and perf_counter() < began + FILL_SECONDS:
        if sent < min(games, len(hall.tables) + MOST_UNSEATED):
            hall.start(hall.seek(guests.pop()))
            hall.start(hall.seek(guests.pop()))
            sent += 1
        await asyncio.sleep(1 / TABLES_A_SECOND)
    hall.is_filling = False


async def crowd_in(hall: Hall, games: int) -> None:
    """Bring visitors for this many more games. Each gives up when turned away a second time."""
    began = perf_counter()
    for number in range(2 * games):
        hall.start(hall.seek(Http(hall.port), tries=2))
        await asyncio.sleep(began + number * CROWD_SECONDS / (2 * games) - perf_counter())


async def three_loads(
    port: int, pids: tuple[int, int | None], games: int, options: argparse.Namespace
) -> tuple[list[Figures], Hall]:
    hall, figures = Hall(port), []
    loads = [min(GAMES, games // 2), games][: options.loads]
    guests = await enrol(hall, loads[-1])
    for wanted in loads:
        await fill(hall, guests, wanted)
        figures.append(await watch(hall, options.seconds, *pids))
    if options.loads == 3:
        hall.start(crowd_in(hall, (options.crowd - 1) * games))
        figures.append(await watch(hall, CROWD_SECONDS - SETTLE_SECONDS, *pids))
    hall.close()
    return figures, hall


def losses(database: str, tables: list[GameTable]) -> tuple[int, int]:
    """How many moves that an opponent saw are not stored, and how many games were lost on time."""
    with make_engine(locate(database)).connect() as connection:
        rows = connection.execute(text("SELECT id, state FROM matches"))
        stored = {code: json.loads(state) for code, state in rows}
    lost = sum(
        len(set(enumerate(positions)) - set(enumerate(stored[code]["positions"])))
        for table in tables
        for code, positions in table.acknowledged.items()
    )
    return lost, sum(state["reason"] == "time" for state in stored.values())


def load_server(
    report: Report, program: str, kind: str, echoes: list[Figures], options: argparse.Namespace
) -> None:
    """Only our own install is held to the targets."""
    goal, ours = GOALS[kind], program == LASTMATCH
    name = goal.name if ours else f"{goal.name}, the other install"
    games = options.games or goal.games
    with ExitStack() as stack:
        if kind == "postgres":
            cluster = stack.enter_context(running_cluster())
            database, database_pid = cluster.new_database(), cluster.process.pid
            workers = options.workers
        else:
            database = f"{stack.enter_context(tempfile.TemporaryDirectory())}/games.sqlite3"
            database_pid, workers = None, 1
        print(f"{name}, --workers {workers}")
        flags = f"--port 0 --rate-scale 100 --log-level warning --workers {workers}".split()
        with serving(program, "serve", "--database", database, *flags) as (port, pid):
            figures, hall = uvloop.run(three_loads(port, (pid, database_pid), games, options))
        lost, on_time = losses(database, hall.tables)

    def figure(words: str, value: float, detail: str = "", **target: float) -> None:
        report.figure(f"{name}: {words}", value, detail=detail, **(target if ours else {}))

    first, *later = figures
    on_our_stack, bare = (first.cpu_ms / echo.cpu_ms for echo in echoes)
    figure("CPU against the bare echo", bare, at_most=goal.times_the_echo)
    figure("CPU against the echo on the server's stack", on_our_stack)
    for held in later[:1]:
        # A few tables are always between two moves at the edges of the time that is measured.
        figure(f"games held, of {games}", held.games, at_least=0.99 * games)
        figure("99% of their moves within, ms", held.p99_ms, at_most=PROMPT_MS)
        grown = 1024 * (held.megabytes - first.megabytes)
        figure("memory for a game, kB", grown / max(1, held.games - first.games))
    for crowded in later[1:]:
        figure(f"games held, of {options.crowd * games} offered", crowded.games)
        figure("requests turned away", crowded.turned_away)
        figure("99% of moves in the crowd within, ms", crowded.p99_ms, at_most=2 * PROMPT_MS)
    figure("moves lost", lost, at_most=0)
    figure("games lost on time", on_time, at_most=0)
    figure("other mishaps", hall.mishaps.total(), "; ".join(hall.mishaps), at_most=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=8, help="measured at each load")
    parser.add_argument("--games", type=int, help="to hold, in place of 3,500 and 2,000")
    parser.add_argument("--crowd", type=int, default=3, help="how many times as many are offered")
    parser.add_argument("--loads", type=int, choices=[1, 2, 3], default=3, help="stop after these")
    parser.add_argument("--workers", type=int, default=2, help="processes on PostgreSQL")
    parser.add_argument("--only", choices=GOALS)
    parser.add_argument("--beside", metavar="PROGRAM", help="another install's `lastmatch`")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    # A pause of the load's own would be counted against the server.
    gc.disable()
    report, echoes = Report(), []
    for stack in ("the server's stack", "websockets"):
        print(f"A bare WebSocket echo on {stack}")
        with serving(sys.executable, "-m", "benchmarks.online.echo", stack) as (port, pid):
            echoes.append(uvloop.run(echoing(port, pid, options.seconds)))
    for kind in [options.only] if options.only else GOALS:
        for program in filter(None, [LASTMATCH, options.beside]):
            load_server(report, program, kind, echoes, options)
            gc.collect()
    report.finish()


if __name__ == "__main__":
    main()
