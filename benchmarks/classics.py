"""How quickly the command starts, how a batch scales, and what the play page weighs.

.venv/bin/python -m benchmarks.classics
"""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

from benchmarks.measure import LASTMATCH, Report, measure, median
from benchmarks.tether import serving

STARTS = 40
LINES = 20_000


def start_up(report: Report) -> None:
    solve = [LASTMATCH, "solve", "nim", "3 5 7", "--json"]
    bare = [sys.executable, "-c", "import click"]
    # In turns, so that both meet the same load.
    ours, theirs = map(
        median, zip(*((measure(solve), measure(bare)) for _ in range(STARTS)), strict=True)
    )
    detail = f"({ours.seconds * 1000:.0f} ms against {theirs.seconds * 1000:.0f} ms)"
    report.figure("solve / import click", ours.seconds / theirs.seconds, at_most=3, detail=detail)


def batch(report: Report, folder: Path) -> None:
    rng, costs = Random(0), []
    for count in (LINES, 10 * LINES):
        positions = folder / "positions.txt"
        with positions.open("w") as file:
            for _ in range(count):
                print(*(rng.randrange(10**9) for _ in range(4)), file=file)
        costs.append(
            median([measure([LASTMATCH, "solve", "nim", "--batch"], positions) for _ in range(3)])
        )
    few, many = costs
    detail = f"({10 * LINES / many.seconds:,.0f} lines a second)"
    report.figure(
        "batch time, 10 times the lines", many.seconds / few.seconds, at_most=12, detail=detail
    )
    detail = f"({many.megabytes:.0f} MB)"
    report.figure(
        "batch memory, 10 times the lines",
        many.megabytes / few.megabytes,
        at_most=1.1,
        detail=detail,
    )


def page_weight(report: Report, folder: Path) -> None:
    from playwright.sync_api import sync_playwright

    serve = [LASTMATCH, "serve", "--port", "0"]
    environment = {**os.environ, "XDG_DATA_HOME": str(folder)}
    with serving(*serve, env=environment) as (port, _), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        responses = []
        page.on("response", lambda response: responses.append(response))
        page.goto(f"http://127.0.0.1:{port}/play")
        page.wait_for_selector("button.cell")
        size = sum(len(response.body()) for response in responses)
    report.figure(
        "play page, kB before compression",
        size / 1000,
        at_most=150,
        detail=f"({len(responses)} requests)",
    )


if __name__ == "__main__":
    results = Report()
    with tempfile.TemporaryDirectory() as scratch:
        start_up(results)
        batch(results, Path(scratch))
        page_weight(results, Path(scratch))
    results.finish()
