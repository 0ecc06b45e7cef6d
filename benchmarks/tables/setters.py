"""Tables from five rules files, each beside the plain C++ table that a setter would write.

    python -m benchmarks.tables.setters [--long]

Each figure is that of whole processes, with the output going to a file, and the C++ pays for its
compiling. Our code for the rules is compiled in every run too. With --long, the second core is also
timed on tables that the C++ would need minutes or hours for.
"""

import filecmp
import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import LASTMATCH, Cost, Report, measure, median, on_cores

HERE = Path(__file__).parent
PROBLEMS = HERE.parent / "problems"
REACH, REACH_OF_TWO_CORES = 3, 1.7


@dataclass(frozen=True)
class Case:
    """A rules file, which has a C++ file of the same name, and three sizes for its table."""

    title: str
    rules: str
    flags: Sequence[str]
    small: int
    usual: int
    long: int

    def command(self, size: int) -> list[object]:
        rules = PROBLEMS / f"{self.rules}.rules"
        return [LASTMATCH, "table", rules, "--to", size, *self.flags, "--csv"]


SORTED = ("--losing", "--sorted")
#: The C++ takes about ten seconds at the usual size.
CASES = [
    Case("Euler 310", "added_heaps/nim_square", (), 100_000, 4_000_000, 10_000_000),
    Case("Grundy's game", "added_heaps/grundys_game", (), 10_000, 200_000, 3_000_000),
    Case("Euler 665", "few_heaps/proportionate", SORTED, 1000, 130_000, 50_000_000),
    Case("Euler 260", "few_heaps/three_pile_wythoff", SORTED, 300, 3000, 8000),
    Case("Fibonacci Nim", "one_heap/fibonacci_nim", ["--losing"], 1000, 80_000, 3_000_000),
]


def pinned_cost(count: int, command: Sequence[object], output: Path, runs: int = 1) -> Cost:
    """The median cost of a command that may use only so many cores."""
    with on_cores(count):
        return median([measure(command, stdout=output) for _ in range(runs)])


def beside_cpp(report: Report, case: Case, compiler: str, folder: Path) -> None:
    ours, theirs, program = folder / "ours.csv", folder / "theirs.csv", folder / "table"
    source = HERE / f"{Path(case.rules).name}.cpp"
    compiling = measure([compiler, "-O2", source, "-o", program])
    for size, reach in ((case.small, None), (case.usual, REACH)):
        running = pinned_cost(1, [program, size], theirs)
        cost = pinned_cost(1, case.command(size), ours, runs=3)
        assert filecmp.cmp(ours, theirs, shallow=False), f"{case.title} to {size} differs"
        detail = (
            f"({compiling.cpu:.2f} s to compile and {running.cpu:.2f} s to run, "
            f"against {cost.cpu:.2f} s and {cost.megabytes:.0f} MB)"
        )
        ratio = (compiling.cpu + running.cpu) / cost.cpu
        report.figure(
            f"{case.title} to {size}, C++ over ours", ratio, at_least=reach, detail=detail
        )


def second_core(report: Report, case: Case, size: int, folder: Path, runs: int) -> None:
    files = folder / "one.csv", folder / "two.csv"
    one, two = (pinned_cost(n, case.command(size), file, runs) for n, file in enumerate(files, 1))
    assert filecmp.cmp(*files, shallow=False), f"{case.title} to {size} differs on two cores"
    report.figure(
        f"{case.title} to {size}, one core over two",
        one.seconds / two.seconds,
        at_least=REACH_OF_TWO_CORES,
        detail=f"({one.seconds:.2f} s against {two.seconds:.2f} s)",
    )


def main() -> None:
    report, compiler = Report(), shutil.which("g++")
    solving = [LASTMATCH, "solve", PROBLEMS / "few_heaps" / "proportionate.rules"]
    for position in ((400, 600), (400_000, 600_000)):
        cost = median([measure([*solving, *position]) for _ in range(3)])
        report.figure(f"Euler 665 at {position}, seconds of CPU", cost.cpu, at_most=2)
    with TemporaryDirectory() as name:
        for case in CASES:
            measure(case.command(case.usual))  # the kernels that serve every game are compiled once
            if compiler:
                beside_cpp(report, case, compiler, Path(name))
            if len(os.sched_getaffinity(0)) > 1:
                second_core(report, case, case.usual, Path(name), runs=3)
                if "--long" in sys.argv:
                    second_core(report, case, case.long, Path(name), runs=1)
    report.finish()


if __name__ == "__main__":
    main()
