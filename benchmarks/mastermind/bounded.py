"""The bounded search on 5x8, from nothing, beside the best total that was known before.

.venv/bin/python -m benchmarks.mastermind.bounded [--seconds 7000] [--checkpoint FILE]

It runs on one core. Every total is the one that `lastmatch mastermind check` counts. With a
checkpoint, a stopped run resumes, and the CPU time is then that of this run alone.
"""

from __future__ import annotations

import argparse
import json
import lzma
import tempfile
from pathlib import Path

from benchmarks.measure import LASTMATCH, Cost, Report, measure

BEST_KNOWN = 179_274  # from the notes of github.com/supermastermind/playonline
MOST_CPU_SECONDS = 2 * 3600
OPTIMA = {"4x6": 5625, "4x7": 11228}
QUICK_SECONDS = 10
KEPT_TREE = Path(__file__).with_name("best-5x8.json.xz")  # the best that a long run has found


def counted_total(tree: Path) -> int:
    """The total by the checker, which fails on a tree that misses a secret."""
    printed = tree.with_name("checked")
    measure([LASTMATCH, "mastermind", "check", tree, "--json"], stdout=printed)
    return json.loads(printed.read_text())["total"]


def checked(board: str, seconds: float, *flags: object) -> tuple[dict, Cost]:
    """Search a board, and have the checker count the tree's total."""
    pegs, colours = board.split("x")
    with tempfile.TemporaryDirectory() as folder:
        tree, printed = Path(folder, "tree.json"), Path(folder, "printed")
        search = [LASTMATCH, "mastermind", "improve", "--pegs", pegs, "--colours", colours]
        search += ["--workers", 1, "--budget", seconds, "--tree", tree, "--json"]
        cost = measure([*search, *(flags or ["--no-checkpoint"])], stdout=printed)
        found = json.loads(printed.read_text())
        counted = counted_total(tree)
    if counted != found["total"]:
        raise SystemExit(f"{board}: the search says {found['total']}, and the checker {counted}")
    return found, cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=120, help="for the long run on 5x8")
    parser.add_argument("--checkpoint", type=Path, help="for the long run on 5x8")
    arguments, report = parser.parse_args(), Report()
    checked("3x5", 60)  # compiles the kernels

    def show(board: str, known: int, found: dict, cost: Cost) -> None:
        basis = "optimal" if found["optimal"] else f"no tree is below {found['lower_bound']}"
        report.figure(
            f"{board} after {cost.cpu:.0f} s of CPU, guesses above {known}",
            found["total"] - known,
            at_most=0,
            detail=f"checked total {found['total']}, opening {found['first']}, {basis}",
        )

    for board, optimum in OPTIMA.items():
        show(board, optimum, *checked(board, 30))
    show("5x8", BEST_KNOWN, *checked("5x8", QUICK_SECONDS))
    flags = ["--checkpoint", arguments.checkpoint] if arguments.checkpoint else []
    found, cost = checked("5x8", arguments.seconds, *flags)
    show("5x8", BEST_KNOWN, found, cost)
    report.figure("5x8, seconds of CPU", cost.cpu, at_most=MOST_CPU_SECONDS)
    with tempfile.TemporaryDirectory() as folder:
        (tree := Path(folder, "tree.json")).write_bytes(lzma.decompress(KEPT_TREE.read_bytes()))
        total = counted_total(tree)
    name = f"the kept 5x8 tree, guesses above {BEST_KNOWN}"
    report.figure(name, total - BEST_KNOWN, at_most=0, detail=f"checked total {total}")
    report.finish()


if __name__ == "__main__":
    main()
