"""Mastermind's searches beside two C++ solvers, whole process against whole process.

.venv/bin/python -m benchmarks.mastermind.searches --mikemag-5x8 PATH --mmstrat PATH

mikemag/Mastermind fixes its board when it is compiled, so it takes a CPU build for each, set to
play Knuth's strategy once, and left beside its valid_solutions.json. A peer that is not given is
left out. Every run must print the known total.
"""

from __future__ import annotations

import argparse
import contextlib
import json
import re
import sys
import tempfile
import time
from http.client import HTTPConnection
from pathlib import Path

from benchmarks.measure import LASTMATCH, Cost, Report, measure, median, on_cores
from benchmarks.tether import serving

RUNS = 5
SECOND_CORE = 1.7
LEAST_WORK = "minmax --pegs 1 --colours 4", 10
MINMAX_5X8 = "minmax --pegs 5 --colours 8 --first 11223", 183775
MINMAX_6X6 = "minmax --pegs 6 --colours 6 --first 111234", 248146
MINMAX_6X8 = "minmax --pegs 6 --colours 8 --first 112234", 1595582
OPTIMAL_4X7 = "optimal --colours 7", 11228
BULLS_AND_COWS = "optimal --bulls-and-cows", 26274
HARD_5X8_ROWS = [[], ["11223=1,1"], ["11223=0,1"], ["12345=1,2"], ["11223=1,1", "24455=0,1"]]


def checked(command: list[object], total: int) -> Cost:
    """Measure a command that must print a total."""
    with tempfile.TemporaryDirectory() as folder:
        printed = Path(folder) / "printed"
        cost = measure(command, stdout=printed)
        text = printed.read_text()
    # mikemag prints no total, but checks it against its own list, which has ours.
    if not re.search(rf"\b{total}\b|Verified solution", text):
        sys.exit(f"{command} did not give {total}:\n{text}")
    return cost


def ours(work: tuple[str, int], count: int) -> Cost:
    words, total = work
    with on_cores(count):
        command = [LASTMATCH, "mastermind", "strategy", *words.split(), "--fresh", "--json"]
        return checked(command, total)


def compare(
    report: Report,
    work: tuple[str, int],
    peer: list[object] | None = None,
    goal: float | None = None,
    gain: float | None = None,
    runs: int = RUNS,
) -> None:
    """Our time on one core, beside a peer's and beside our own on two."""
    name = work[0]
    pairs = [(ours(work, 1), ours(work, 2)) for _ in range(runs)]
    one, two = map(median, zip(*pairs, strict=True))
    report.figure(f"{name}: CPU seconds", one.cpu)
    if peer:
        with contextlib.chdir(Path(str(peer[0])).parent), on_cores(1):
            theirs = checked(peer, work[1])
        detail = f"({theirs.cpu:.2f} s against {one.cpu:.2f} s of CPU)"
        report.figure(f"{name}: peer / ours", theirs.cpu / one.cpu, at_least=goal, detail=detail)
    detail = f"({one.seconds:.2f} s against {two.seconds:.2f} s of wall time)"
    if one.cpu < 0.9 * one.seconds:
        detail += " UNRELIABLE: the machine was busy"
    ratio = one.seconds / two.seconds
    report.figure(f"{name}: gain from a second core", ratio, at_least=gain, detail=detail)
    report.figure(f"{name}: megabytes", max(one.megabytes, two.megabytes), at_most=1024)


def cold_hint(report: Report) -> None:
    hint = [LASTMATCH, "mastermind", "hint", "1122=1,1"]
    bare = [LASTMATCH, "--version"]
    cold, start = map(median, zip(*((measure(hint), measure(bare)) for _ in range(9)), strict=True))
    detail = f"(wall time {cold.seconds:.2f} s; --version takes {start.cpu:.2f} s of CPU)"
    report.figure("4x6 hint from a cold start, CPU seconds", cold.cpu, at_most=0.5, detail=detail)


def served_hint(report: Report, folder: Path) -> None:
    command = [LASTMATCH, "serve", "--port", "0", "--database", folder / "games.sqlite3"]
    with serving(*command) as (port, _):
        first, *later = [time_hint(f"127.0.0.1:{port}", rows) for rows in HARD_5X8_ROWS]
    detail = f"(the first, which starts a worker, {first:.2f} s)"
    report.figure("slowest 5x8 hint from a server, seconds", max(later), at_most=1, detail=detail)


def time_hint(address: str, rows: list[str]) -> float:
    question = {"board": {"pegs": 5, "colours": 8}, "rows": rows, "strategy": "minmax"}
    body = json.dumps({**question, "consistent": False})
    began = time.perf_counter()
    with contextlib.closing(HTTPConnection(address)) as connection:
        connection.request(
            "POST", "/ui/mastermind/hint", body, {"Content-Type": "application/json"}
        )
        if json.load(connection.getresponse())["sampled"]:
            sys.exit("The hint was not exact.")
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for peer in ("--mikemag-5x8", "--mikemag-6x6", "--mmstrat"):
        parser.add_argument(peer, type=lambda text: Path(text).resolve(), metavar="PATH")
    parser.add_argument("--quick", action="store_true", help="leave out the two longest searches")
    given, report = parser.parse_args(), Report()
    for work in (("optimal", 5625), ("minmax", 5801)):
        ours(work, 1)  # compiles the kernels, if nothing has yet
    start = median([ours(LEAST_WORK, 1) for _ in range(RUNS)])
    report.figure("starting, which no second core shortens: seconds", start.seconds)
    cold_hint(report)
    with tempfile.TemporaryDirectory() as folder:
        served_hint(report, Path(folder))
    mikemag = given.mikemag_5x8 and [given.mikemag_5x8]
    compare(report, MINMAX_5X8, mikemag, goal=10, gain=SECOND_CORE)
    compare(report, MINMAX_6X6, given.mikemag_6x6 and [given.mikemag_6x6], goal=10)
    mmstrat = given.mmstrat and [given.mmstrat, "-r", "p4c7r", "-s", "optimal", "-S"]
    compare(report, OPTIMAL_4X7, mmstrat, goal=15, gain=SECOND_CORE)
    if not given.quick:
        compare(report, MINMAX_6X8, runs=1)
        compare(report, BULLS_AND_COWS, runs=1)
    report.finish()


if __name__ == "__main__":
    main()
