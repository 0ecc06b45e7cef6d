"""The one route from a kernel's source to a call, tried on a package of its own."""

import subprocess
import sys
import time
from typing import NamedTuple

import numpy as np
import pytest

from lastmatch import Budget, OutOfBudgetError
from lastmatch.core.budget import CLOCK
from lastmatch.native.kernels import COMPILING, Kernel, Longs
from lastmatch.native.machine_code import sources_of

SUMS = """
from lastmatch.native.compiling import kernel
from lastmatch.native.vectors import at_most, equal_to, larger, load, reverse, store
from sample.numbers import BONUS

@kernel
def total(before, shelf, rows, after):
    return BONUS + 1000 * before + shelf.items[shelf.place] + rows[1, 2] + 100 * after

@kernel
def mirror(values, marks, bar):
    lanes = load(values, 1)
    marks[0], marks[1] = at_most(lanes, bar), equal_to(lanes ^ reverse(lanes), 0)
    store(values, 2, larger(reverse(lanes), bar) + 1)
    return 0
"""


class Shelf(NamedTuple):
    place: "int"
    items: "Longs"


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "sample"
    folder.mkdir()
    files = {"sums": SUMS, "numbers": "from sample.deep import BONUS", "deep": "BONUS = 0"}
    for name, text in {**files, "__init__": "", "unused": ""}.items():
        (folder / f"{name}.py").write_text(f"\n{text}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    yield folder
    forget()


def forget():
    for name in [name for name in sys.modules if name.partition(".")[0] == "sample"]:
        del sys.modules[name]


def total_in_a_new_run():
    """The result, and whether the kernel's module had to be imported and compiled."""
    forget()
    heard, items = [], np.array([10, 20], np.int64)
    shelf, rows = Shelf(1, items.ctypes.data), np.arange(6, dtype=np.uint16).reshape(2, 3)
    result = Kernel("sample.sums", "total")(Budget(progress=heard.append), 3, shelf, rows, True)
    assert heard == [COMPILING] * ("sample.sums" in sys.modules)
    return result, bool(heard)


def test_a_kernel_is_compiled_again_only_when_what_it_imports_changes(package):
    assert total_in_a_new_run() == (3125, True)
    (package / "unused.py").write_text("BONUS = 1")
    assert total_in_a_new_run() == (3125, False)
    (package / "deep.py").write_text("BONUS = 50000")
    assert total_in_a_new_run() == (53125, True)


def test_a_kernel_runs_with_nowhere_to_keep_it(package, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(package / "deep.py" / "inside a file"))
    assert [total_in_a_new_run(), total_in_a_new_run()] == [(3125, True)] * 2


def test_compiling_is_announced_and_charged_to_no_budget(package, monkeypatch):
    now, heard, held = time.monotonic(), [], []
    monkeypatch.setattr(time, "monotonic", lambda: now)
    monkeypatch.setattr(CLOCK, "_stopped", CLOCK._stopped)  # put back afterwards
    budget = Budget(2, megabytes=20)
    now += 0.5
    budget.check()

    def slowly(why):
        nonlocal now
        now += 50
        heard.append(why)
        held.append(b"x" * 2**26)
        budget.check()  # as another thread would

    monkeypatch.setattr(CLOCK, "watcher", slowly)
    Kernel("sample.sums", "mirror")(None, np.zeros(67, np.uint8), np.zeros(2, np.int64), 1)
    now += 1
    budget.check()
    assert (heard, budget.seconds_left) == ([COMPILING], pytest.approx(0.5))
    now += 1
    with pytest.raises(OutOfBudgetError, match="2 s"):
        budget.check()


def test_an_array_with_gaps_is_refused():
    with pytest.raises(ValueError, match="contiguous"):
        Kernel("sample.sums", "total")(None, np.zeros(9)[::2])


@pytest.mark.parametrize("kind", [np.uint8, np.uint16, np.uint32])
def test_vector_operations_equal_numpys(package, kind):
    values = (np.random.default_rng(0).integers(0, 4, 67) * (np.iinfo(kind).max // 4)).astype(kind)
    lanes, bar, marks = values[1:65].copy(), np.iinfo(kind).max // 3, np.zeros(2, np.int64)
    expected = [*values[:2], *np.maximum(lanes[::-1], bar) + 1, values[-1]]
    Kernel("sample.sums", "mirror")(None, values, marks, bar)
    assert values.tolist() == expected
    bits = np.unpackbits(marks.astype("<i8").view(np.uint8), bitorder="little")
    assert bits.tolist() == [*(lanes <= bar), *(lanes == lanes[::-1])]


def test_a_kernel_depends_on_its_own_sources_and_on_no_other_kernels():
    names = {path.name for path in sources_of("lastmatch.heaps.engines.tile_kernel")}
    assert {"tile_kernel.py", "gathering.py", "sizes.py", "vectors.py", "compiling.py"} <= names
    assert names.isdisjoint({"sieve_kernel.py", "tiles.py", "greedy.py"})


def test_evolution_and_mahjong_need_no_numba_once_they_are_compiled():
    code = """
import sys
from lastmatch.discover import evolve
from lastmatch.puzzles.mahjong import deficiencies
deficiencies([[2] * 7 + [0] * 27])
evolve("take:3", 9, seed=1, runs=1, generations=1, population=4, budget=600)
print("numba" in sys.modules)
"""
    runs = (subprocess.check_output([sys.executable, "-c", code], text=True) for _ in range(2))
    assert "False\n" in runs
