"""Tables and periods beside the fastest other programs, in CPU time of whole processes.

    python benchmarks/heaps.py [--ogsolve PATH] [--octal-games PATH] [--only NAME ...] [--long]

`--ogsolve` is the program of that name in beling/impartial-games, and `--octal-games` is `analyze`
of tczajka/octal-games. Without a peer, its games are timed and checked all the same.
Every process is pinned to one core, except where a figure says that it is of two.
`--long` adds 0.376, Grundy's game, longer tables on two cores, and the memory for each heap.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path
from unittest import mock

from measure import LASTMATCH, Cost, Report, cores_at_start, measure, median, on_cores

OGSOLVE_METHODS = ("rc", "rcs", "rc2", "rc2s")
# The preperiods and periods that Gangolli and Plambeck (1989) and Flammenkamp (2002) published.
LONG_PERIODS = {"0.354": (10_061_916, 1180), "0.376": (2_268_248, 4)}
RUNS = 3


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder, self.report = options, folder, Report()
        self.output = folder / "output"

    def ours(self, *arguments: object, runs: int = RUNS) -> tuple[Cost, dict]:
        command = [LASTMATCH, *arguments, "--json", "--no-checkpoint"]
        cost = median([measure(command, stdout=self.output) for _ in range(runs)])
        return cost, json.loads(self.output.read_text())

    def on_one_core_and_two(
        self, name: str, *arguments: object, runs: int = RUNS
    ) -> tuple[Cost, dict]:
        """The cost on one core. A second must give the same answer sooner."""
        cost, answer = self.ours(*arguments, runs=runs)
        if len(cores_at_start()) > 1:
            with on_cores(2):
                two, again = self.ours(*arguments, runs=runs)
            assert again == answer
            detail = f"({two.seconds:.2f} s against {cost.seconds:.2f} s; CPU {two.cpu:.2f} s)"
            ratio = cost.seconds / two.seconds
            self.report.figure(f"{name}, a second core", ratio, at_least=1.7, detail=detail)
        return cost, answer

    def compare(self, name: str, ours: Cost, theirs: float | None, peer: str, target: int) -> None:
        if theirs is None:
            self.report.figure(f"{name}, CPU seconds", ours.cpu, detail="(no peer was given)")
            return
        detail = f"({ours.cpu:.2f} s against {theirs:.2f} s for {peer})"
        ratio = theirs / ours.cpu
        self.report.figure(f"{name}, times as fast", ratio, at_least=target, detail=detail)

    def against_ogsolve(self, name: str, ours: Cost, code: str, last: int, says: str) -> None:
        """ogsolve is told the last heap that it needs; lastmatch finds that out for itself."""

        def cpu(method: str, heap: int) -> float:
            command = [self.options.ogsolve, code, "-m", method, "-n", heap]
            return measure(command, stdout=self.output).cpu

        if not self.options.ogsolve:
            self.compare(name, ours, None, "", 6)
            return
        best = min(OGSOLVE_METHODS, key=lambda method: cpu(method, last // 8))
        theirs = cpu(best, last)
        assert says in self.output.read_text()
        self.compare(name, ours, theirs, f"ogsolve -m {best}", 6)

    def first_use(self) -> None:
        command = table("officers", 2**17)
        with mock.patch.dict(os.environ, NUMBA_CACHE_DIR=str(self.folder / "kernels")):
            cost = self.ours(*command, runs=1)[0]
        self.report.figure("The first long table, seconds", cost.seconds, at_most=10)
        self.report.figure("A table of 10 heaps, seconds", self.ours(*table("0.6", 10))[0].seconds)

    def officers(self) -> None:
        name = "Officers to 2^20"
        cost, answer = self.on_one_core_and_two(name, *table("officers", 2**20))
        assert (answer["largest"], answer["largest_at"]) == (302, 671_288)
        self.against_ogsolve(name, cost, "0.6", 2**20, "1048576: 150")

    def periods(self) -> None:
        for code in LONG_PERIODS if self.options.long else ["0.354"]:
            name, (preperiod, period) = f"{code} to its period", LONG_PERIODS[code]
            cost, answer = self.on_one_core_and_two(name, "period", code, "--budget", 3600)
            found = answer["status"], answer["preperiod"], answer["period"]
            assert found == ("proved", preperiod, period)
            says, last = f"length {period} and pre-period {preperiod}", answer["checked_to"] + 1
            self.against_ogsolve(name, cost, code, last, says)
            computed = self.ours(*table(code, last), "--method", "tiles", runs=1)[0]
            self.report.figure("  CPU seconds with no value copied", computed.cpu)

    def squares(self) -> None:
        source, loop = Path(__file__).with_name("subtract_a_square.c"), self.folder / "loop"
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", loop], check=True)
        theirs = measure([loop, 2**22 - 1], stdout=self.output)
        assert self.output.read_text() == "1\n"
        name = "Subtract-a-square to 2^22"
        cost, answer = self.on_one_core_and_two(name, *table("subtract:squares", 2**22 - 1))
        assert (answer["losing"], answer["largest"]) == (37_783, 278)
        self.compare(name, cost, theirs.cpu, "the C loop", 5)

    def grundy(self) -> None:
        cost, answer = self.ours(*table("grundy", 2**20))
        assert (answer["largest"], answer["largest_at"]) == (231, 763_622)
        peer = self.options.octal_games
        theirs = peer and cpu_until([peer, "grundy"], "n=2^20 largest G[763622]=231")
        self.compare("Grundy's game to 2^20", cost, theirs, "octal-games", 2)

    def cores(self) -> None:
        """Tables so long that start-up, which no second core shortens, hardly counts."""
        self.on_one_core_and_two("Officers to 2^23", *table("officers", 2**23), runs=1)
        squares = table("subtract:squares", 2**23)
        self.on_one_core_and_two("Subtract-a-square to 2^23", *squares, runs=1)

    def memory(self) -> None:
        for game, to in (("officers", 10**6), ("0.354", 2 * 10**6), ("subtract:squares", 10**6)):
            small, large = (self.ours(*table(game, heaps), runs=1)[0] for heaps in (to, 10 * to))
            detail = (
                f"({small.cpu:.2f} s and {small.megabytes:.0f} MB at {to}; "
                f"{large.cpu:.2f} s and {large.megabytes:.0f} MB at {10 * to})"
            )
            each = (large.megabytes - small.megabytes) * 2**20 / (9 * to)
            self.report.figure(f"{game}, bytes a heap", each, at_most=4, detail=detail)


def table(game: str, to: int) -> tuple[object, ...]:
    return "table", game, "--to", to, "--summary"


def cpu_until(command: list[object], wanted: str) -> float:
    """The CPU time of a program with no limit of its own, up to the line that starts so."""
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    try:
        assert any(line.startswith(wanted) for line in process.stdout)
    finally:
        process.kill()
    _, process.returncode, usage = os.wait4(process.pid, 0)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    usual, long = ("first_use", "officers", "periods", "squares"), ("grundy", "cores", "memory")
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--ogsolve", type=Path)
    parser.add_argument("--octal-games", type=Path)
    parser.add_argument("--only", nargs="+", choices=usual + long)
    parser.add_argument("--long", action="store_true")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    with tempfile.TemporaryDirectory() as folder, on_cores(1):
        bench = Bench(options, Path(folder))
        bench.ours(*table("officers", 2**17), runs=1)  # compiles and caches the kernel
        for part in options.only or usual + long * options.long:
            getattr(bench, part)()
    bench.report.finish()


if __name__ == "__main__":
    main()
