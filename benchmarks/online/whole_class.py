"""A class of 40 from one address, on loopback: `python -m benchmarks.online.whole_class`.

The pupils join in the same instant and play five Swiss rounds of 21, each over a page's socket,
with the teacher's page and the projector open. The server has its default limits.
"""

import argparse
import tempfile
import time

import psutil

from benchmarks.measure import LASTMATCH, Report
from benchmarks.tether import serving
from tests.classroom.tournament.simulation import SimulatedClass
from tests.support.postgres import running_cluster

ROUNDS = 5


def hold_lesson(report: Report, name: str, options: argparse.Namespace, *flags: str) -> None:
    with serving(LASTMATCH, "serve", "--port", "0", "--log-level", "warning", *flags) as served:
        port, pid = served
        began = time.perf_counter()
        played = SimulatedClass(
            [f"http://127.0.0.1:{port}"], options.pupils, {"rounds": ROUNDS}, options.thought
        ).run()
        seconds = time.perf_counter() - began
        server = psutil.Process(pid)
        cpu = sum(sum(each.cpu_times()[:2]) for each in (server, *server.children(recursive=True)))
    report.figure(f"{name}: requests", played.statuses.total())
    report.figure(f"{name}: refused", played.refusals, at_most=0)
    report.figure(f"{name}: games", played.won.total(), at_least=options.pupils * ROUNDS)
    report.figure(f"{name}: pairings repeated", played.repeats, at_most=0)
    report.figure(f"{name}: pupils whose points are wrong", len(played.miscounted), at_most=0)
    report.figure(f"{name}: seconds", seconds)
    report.figure(f"{name}: the server's seconds of CPU, with its start", cpu)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, choices=range(6, 65, 2), default=40)
    parser.add_argument("--thought", type=float, default=0.5, help="the most seconds for a move")
    options, report = parser.parse_args(), Report()
    with tempfile.TemporaryDirectory() as folder:
        hold_lesson(report, "SQLite", options, "--database", f"{folder}/games.sqlite3")
    with running_cluster() as cluster:
        flags = "--database", cluster.new_database(), "--workers", "2"
        hold_lesson(report, "PostgreSQL with 2 workers", options, *flags)
    report.finish()


if __name__ == "__main__":
    main()
