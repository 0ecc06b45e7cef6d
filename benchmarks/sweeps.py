"""Every three-digit octal code against published periods; two workers against one; Dask's cost.

The reference is a JSON file in which `octal_short` and `octal_long` each have `games`, and
`octal_beyond_reach` may list more: objects with `code`, `period` and perhaps `preperiod`.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import psutil

from benchmarks.loopback_cluster import LoopbackCluster
from benchmarks.measure import LASTMATCH, Cost, Report, measure, median

FAMILY = "octal:0.???"
# Flammenkamp's tables give these a period that takes millions of heaps to prove, or 400 million.
LONG = ("0.354", "0.376")
FAR = ("0.054", "0.056", "0.104", "0.454", "0.455", "0.456", "0.457")
FAR += ("0.474", "0.475", "0.476", "0.477")
Rows = dict[str, dict[str, Any]]


def sweep(out: Path, *arguments: object) -> Cost:
    return measure([LASTMATCH, "sweep", "period", *arguments, "--out", out])


def rows_of(out: Path) -> Rows:
    return {row["game"]: row for row in map(json.loads, out.read_text().splitlines())}


def published(reference: Path) -> Rows:
    """The listed games that are in the family, by their three-digit names."""
    values = json.loads(reference.read_text())
    games = [*values["octal_short"]["games"], *values["octal_long"]["games"]]
    games += values.get("octal_beyond_reach", [])
    ours = (game for game in games if game["code"].startswith("0.") and len(game["code"]) <= 5)
    return {f"octal:{game['code']:0<5}": game for game in ours}


def census(report: Report, out: Path, budget: float, deeper: tuple[str, ...]) -> Rows:
    """Every code gets the budget, and then the `deeper` ones get what they need."""
    cost = sweep(out, FAMILY, "--budget", budget)
    report.figure(f"proved in {budget:g} s each", _proved(out), detail=f"({cost.seconds:.0f} s)")
    cost = sweep(out, *(f"octal:{code}" for code in deeper), "--budget", 3600, "--memory", 4096)
    report.figure("proved in all", _proved(out), detail=f"({cost.seconds:.0f} s more)")
    rows = rows_of(out)
    report.figure("games", len(rows), at_least=512, at_most=512)
    report.figure("errors", sum("error" in row for row in rows.values()), at_most=0)
    for code in deeper:
        print("  {game}: period {period} from {preperiod}".format(**rows[f"octal:{code}"]))
    still_open = sorted(game for game, row in rows.items() if row.get("status") != "proved")
    reached = min(rows[game].get("checked_to", 0) for game in still_open)
    report.figure("open", len(still_open), detail=f"(to {reached} or more) {_codes(still_open)}")
    return rows


def _proved(out: Path) -> int:
    return sum(row.get("status") == "proved" for row in rows_of(out).values())


def compare(report: Report, rows: Rows, known: Rows) -> None:
    """Wrong means a period, proved or only observed, that differs from the published one."""
    found = [game for game in known if rows[game].get("period")]
    wrong = [
        game
        for game in found
        for key in ("period", "preperiod")
        if rows[game][key] != known[game].get(key, rows[game][key])
    ]
    report.figure("compared with the reference", len(found), at_least=1)
    report.figure("disagreements", len(wrong), at_most=0, detail=" ".join(wrong))
    unreached = [game for game in known if rows[game].get("status") != "proved"]
    report.figure("listed there, but open here", len(unreached), detail=_codes(unreached))


def _codes(games: list[str]) -> str:
    return " ".join(game.removeprefix("octal:") for game in games)


def ratios(report: Report, folder: Path, to: int, repeats: int) -> None:
    """The work is fixed by --to. Games that run out a budget would speed up even on one core."""
    work = (FAMILY, "--to", to, "--budget", 600)
    load_before = os.getloadavg()[0]
    costs: dict[str, list[Cost]] = {"one": [], "two": [], "dask": []}
    for repeat in range(repeats):
        place = folder / str(repeat)
        place.mkdir()
        costs["one"].append(sweep(place / "one", *work, "--workers", 1))
        costs["two"].append(sweep(place / "two", *work, "--workers", 2))
        with LoopbackCluster(place) as cluster:
            cluster.add_workers(2)
            costs["dask"].append(sweep(place / "dask", *work, "--scheduler", cluster.address))
    one, two, dask = (median(runs).seconds for runs in costs.values())
    first, *others = (rows_of(folder / "0" / name) for name in costs)
    report.figure("runs whose rows differ", sum(rows != first for rows in others), at_most=0)
    report.figure(
        "two workers against one", one / two, at_least=1.7, detail=f"{two:.1f} s, {one:.1f} s"
    )
    report.figure("Dask's cost, %", 100 * (dask / two - 1), at_most=15, detail=f"{dask:.1f} s")
    report.figure("load average", os.getloadavg()[0], detail=f"({load_before:.2f} before)")


def memory(report: Report, folder: Path, games: int) -> None:
    """The higher peak of a first run and of resuming it, over games that cost next to nothing."""
    peaks = []
    for count in (1000, games):
        arguments = (f"subtract:<1..{count}>", "--to", "0", "--out", folder / f"memory-{count}")
        peaks.append(max(_own_peak([LASTMATCH, "sweep", "period", *arguments]) for _ in range(2)))
    detail = f"{peaks[1]:.1f} MB, {peaks[0]:.1f} MB"
    report.figure(f"memory, {games} games to 1000", peaks[1] / peaks[0], at_most=1.2, detail=detail)


def _own_peak(command: list[Any]) -> float:
    """Megabytes of the sweep's own process. Its solvers are larger, and would hide its growth."""
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reference", type=Path, help="published periods, for the census")
    parser.add_argument("--only", choices=("census", "ratios", "memory"))
    parser.add_argument("--budget", type=float, default=2, help="seconds a game, in the census")
    parser.add_argument("--far", action="store_true", help="prove the longest periods too")
    parser.add_argument("--out", type=Path, help="keep the census's rows here, or resume them")
    parser.add_argument("--to", type=int, default=1 << 16, help="heaps a game, for the ratios")
    parser.add_argument("--repeats", type=int, default=1, help="take the median of so many ratios")
    parser.add_argument("--games", type=int, default=100_000, help="games for the memory figure")
    options = parser.parse_args()
    report = Report()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sweep(folder / "warm", "octal:0.6", "octal:0.007", "--to", 1 << 17)  # compiles the kernels
        if options.only in (None, "census"):
            deeper = LONG + FAR if options.far else LONG
            rows = census(report, options.out or folder / "census", options.budget, deeper)
            if options.reference:
                compare(report, rows, published(options.reference))
        if options.only in (None, "ratios"):
            ratios(report, folder, options.to, options.repeats)
        if options.only in (None, "memory"):
            memory(report, folder, options.games)
    report.finish()


if __name__ == "__main__":
    main()
