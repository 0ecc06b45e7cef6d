"""The first command after an install, for each of the kernels that a command can need.

    python -m benchmarks.first_use

Each command runs twice, with an empty cache and then with what that run left. The difference is
what compiling costs. The budget is what the second run needed, with a little to spare, so a
command fails here if compiling is charged to it.
"""

import os
import subprocess
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.measure import LASTMATCH, Report
from lastmatch.native.kernels import COMPILING

MOST_SECONDS = 10
BUDGET_SECONDS = 3
COMMANDS = (
    "period 0.6 --to 100000 --no-checkpoint",
    "table squares --to 500000 --no-checkpoint",
    "table squares --to 5000000 --losing",
    "table cut:1,2,6 --to 1500 --no-checkpoint",
    "mastermind strategy minmax --pegs 5 --colours 7 --fresh",
    "mastermind strategy optimal --pegs 4 --colours 5 --fresh",
    "mastermind improve --pegs 4 --colours 4 --no-checkpoint",
    "value domineering 4x6",
    "solve token arcs.txt",
    "evolve nim 4 4 4 4 --seed 1 --runs 2",
)


def run(command: str, folder: str) -> tuple[float, bool]:
    """The wall seconds, and whether it said that it was compiling."""
    began = time.perf_counter()
    done = subprocess.run(
        [LASTMATCH, *command.split(), "--budget", str(BUDGET_SECONDS), "--lang", "en"],
        cwd=folder,
        env=os.environ | {"NUMBA_CACHE_DIR": folder},
        capture_output=True,
        encoding="utf-8",
    )
    seconds = time.perf_counter() - began
    if done.returncode > 1 or "ran out" in done.stdout + done.stderr:
        raise SystemExit(f"{command}: {done.stderr or done.stdout[-300:]}")
    return seconds, COMPILING.render("en") in done.stderr


def main() -> None:
    report, random = Report(), Random(0)
    arcs = (f"v{random.randrange(50_000)}>v{random.randrange(50_000)}" for _ in range(200_000))
    graph = "\n".join(["v0>v1", *arcs, "@v0"])
    for command in COMMANDS:
        with TemporaryDirectory() as folder:
            Path(folder, "arcs.txt").write_text(graph, "utf-8")
            (first, told), (second, told_again) = run(command, folder), run(command, folder)
        if told_again or not told:
            raise SystemExit(f"{command}: only the first run should say that it compiles.")
        detail = f"({first:.1f} s, then {second:.1f} s)"
        report.figure(f"{command}, compiling", first - second, at_most=MOST_SECONDS, detail=detail)
    report.finish()


if __name__ == "__main__":
    main()
