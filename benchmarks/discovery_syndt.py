"""`lastmatch discover` beside SynDT, on one sample of games and with one limit.

    python benchmarks/discovery_syndt.py GAMES SYNDT PYTHON [--sample 30 | --only NAME ...]

GAMES has the folders `one` and `two`, of PDDL files with that many unbounded variables. SYNDT is a
copy of github.com/ab649964207/SynDT, and PYTHON an interpreter that has its dependencies.
The --limit and the times are CPU seconds, given both
for the whole process and for solving alone, after start-up. SynDT is stopped as soon as it has
verified its formula, before it looks for a strategy; lastmatch does both, and checks its proof.
"""

from __future__ import annotations

import argparse
import os
import random
import resource
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil
from measure import LASTMATCH, Report

from lastmatch.discover import discover

SYNDT_BEGINS = "Formalization"
SYNDT_DONE = "Winning Fromula"  # as it prints it
LASTMATCH_DONE = '"status": "proved"'
#: Our libraries alone: their imports, one encoding recognised and one question to Z3.
LIBRARIES = """import gc; gc.disable()
import chardet, click, numpy, z3
chardet.detect(b"heaps n")
print(z3.Solver().check(z3.Int("n") > 0))"""
TIMES_AS_FAST = {"whole process": 8, "solving alone": 20}
PATIENCE = 10  # lastmatch's own budget is wall time; the CPU limit is the one that is meant to bind


def run(done: str, command: list[object], limit: int, folder: Path) -> tuple[float, float] | None:
    """The CPU seconds until a line with that text: in all, and since SynDT's first banner."""
    settings = {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "", "PYTHONUTF8": "1"}
    settings["OPENBLAS_NUM_THREADS"] = "1"  # as our command sets it
    process = subprocess.Popen(
        list(map(str, command)),
        cwd=folder,
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (limit, limit)),
    )
    # A program that has crashed may linger in a timer thread, using no CPU.
    watchdog = threading.Timer(PATIENCE * limit, os.kill, (process.pid, signal.SIGKILL))
    watchdog.start()
    solved, start_up = False, 0.0
    with process.stdout:
        for line in process.stdout:
            if SYNDT_BEGINS in line:
                start_up = sum(psutil.Process(process.pid).cpu_times()[:2])
            if solved := done in line:
                break
    watchdog.cancel()
    os.kill(process.pid, signal.SIGKILL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    total = usage.ru_utime + usage.ru_stime
    return (total, total - start_up) if solved else None


def solving_alone(game: Path, limit: int) -> float:
    """The CPU seconds of our library call, from reading the file to the checked proof."""
    began = time.process_time()
    discover(game, budget=PATIENCE * limit)
    return time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("games", "syndt", "python"):
        parser.add_argument(name, type=lambda text: Path(text).absolute())
    parser.add_argument("--sample", type=int, default=30)
    parser.add_argument("--limit", type=int, default=20, help="CPU seconds for each game")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="these games, and times only")
    arguments, report = parser.parse_args(), Report()
    games = sorted(path for name in ("one", "two") for path in (arguments.games / name).glob("*"))
    if arguments.only:
        games = [game for game in games if game.stem in arguments.only]
        if missing := set(arguments.only) - {game.stem for game in games}:
            parser.error(f"no game is called {' or '.join(sorted(missing))}")
    else:
        games = random.Random(0).sample(games, arguments.sample)
    limit, results = arguments.limit, []
    discover("21")  # start-up
    with tempfile.TemporaryDirectory() as scratch:
        sheet = Path(scratch) / "result.xls"
        for game in games:
            shutil.copy(arguments.syndt / "result.xls", sheet)
            ours = [LASTMATCH, "discover", game, "--json", "--budget", PATIENCE * limit]
            theirs = [arguments.python, arguments.syndt / "SynDT.py", game, sheet, "normal"]
            mine = run(LASTMATCH_DONE, ours, limit, Path(scratch))
            mine = mine and (mine[0], solving_alone(game, limit))
            results.append((mine, run(SYNDT_DONE, theirs, limit, Path(scratch))))
            shown = ("{:.2f} ({:.2f})".format(*pair) if pair else "-" for pair in results[-1])
            print("  {}: lastmatch {}, SynDT {}".format(game.stem, *shown), flush=True)
    if not any(map(all, results)):
        raise SystemExit("No game was solved by both. Check that SynDT runs with that Python.")
    counts = [sum(row[side] is not None for row in results) for side in range(2)]
    detail = "({} and {} of {})".format(*counts, len(results))
    if not arguments.only:
        ratio = counts[0] / counts[1]
        report.figure("Times as many proved", ratio, at_least=2, detail=detail)
    for kind, (name, goal) in enumerate(TIMES_AS_FAST.items()):
        both = [(mine[kind], other[kind]) for mine, other in results if mine and other]
        medians = (statistics.median(column) for column in zip(*both, strict=True))
        detail = "({:.2f} s and {:.2f} s, on {count})".format(*medians, count=len(both))
        ratio = statistics.median(slow / quick for quick, slow in both)
        report.figure(f"Times as fast at the median, {name}", ratio, at_least=goal, detail=detail)
    bare = [sys.executable, "-c", LIBRARIES]
    floor = statistics.median(run("sat", bare, limit, Path())[0] for _ in range(5))
    syndt = statistics.median(other[0] for mine, other in results if mine and other)
    report.figure("The most that our libraries allow", syndt / floor, detail=f"({floor:.2f} s)")
    report.finish()


if __name__ == "__main__":
    main()
