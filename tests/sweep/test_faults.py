import os
import signal
import sys
from pathlib import Path

import psutil
import pytest

from lastmatch.sweep import sweep
from lastmatch.sweep.jobs import Job
from lastmatch.sweep.settings import Settings
from lastmatch.sweep.workers import solving, supervision
from tests.support.sweeps import ENDLESS, PATIENCE, by_game, is_gone, line_count, sweeping, until


@pytest.fixture
def out(tmp_path):
    return tmp_path / "rows.jsonl"


@pytest.fixture
def sabotage(monkeypatch):
    """Send a signal to the solver that is handed Dawson's Chess, so many times."""

    def sabotage(number, times):
        send, left = supervision.SolverProcess._send, [number] * times

        def sabotaged(solver, request):
            if request[0].game == "dawson" and left:
                solver._process.send_signal(left.pop())
            send(solver, request)

        monkeypatch.setattr(supervision.SolverProcess, "_send", sabotaged)

    return sabotage


def outcomes(out):
    return {game: row.get("fault") or row["status"] for game, row in by_game(out).items()}


def test_a_game_that_hangs_gets_a_row(out, sabotage, monkeypatch):
    sabotage(signal.SIGSTOP, 1)
    monkeypatch.setattr(supervision, "GRACE_SECONDS", 3)
    assert sweep("period", ["dawson", "nim"], out, budget=0.1, workers=1).open == ["dawson"]
    assert outcomes(out) == {"dawson": "hang", "nim": "proved"}
    assert sweep("period", ["dawson", "nim"], out, budget=60).ran == 1
    assert outcomes(out) == {"dawson": "proved", "nim": "proved"}


@pytest.mark.parametrize(("deaths", "outcome"), [(1, "proved"), (2, "crash")])
def test_a_game_whose_process_dies_gets_a_second_try(out, sabotage, deaths, outcome):
    sabotage(signal.SIGKILL, deaths)
    sweep("period", ["dawson", "nim"], out, workers=1)
    assert outcomes(out) == {"dawson": outcome, "nim": "proved"}


def test_a_game_that_fills_the_memory_gets_a_row(out):
    before = set(psutil.Process().children())
    greedy = "subtract:1,100000000000"
    sweep("period", [greedy, "nim"], out, budget=PATIENCE, memory=5, workers=1)
    assert outcomes(out) == {greedy: "memory", "nim": "proved"}
    assert "5 MB" in by_game(out)[greedy]["error"]
    assert set(psutil.Process().children()) <= before


def test_the_memory_of_the_solver_is_watched_and_not_that_of_its_launcher(out, monkeypatch):
    launcher = out.with_name("python")
    launcher.write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit $?\n')
    launcher.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(launcher))
    sweep("period", "subtract:1,100000000000", out, budget=20, memory=5, workers=1)
    assert list(outcomes(out).values()) == ["memory"]


@pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc")
def test_no_thread_of_a_solver_waits_on_standard_input():
    """On Windows that would stop the next library from loading."""
    solver = supervision.SolverProcess("period")
    try:
        assert solver.run(Job("nim"), Settings("period", PATIENCE, 1024))["status"] == "proved"
        assert Path(f"/proc/{solver._process.pid}/fd/0").samefile(os.devnull)
    finally:
        solver.stop()


def test_a_bug_in_one_game_becomes_its_row(monkeypatch):
    monkeypatch.setattr(solving, "period", lambda *_, **__: 1 / 0)
    row = solving.row_of(Job("nim"), Settings("period", 1, 1))
    assert (row["fault"], "ZeroDivisionError" in row["error"]) == ("crash", True)


def test_a_killed_sweep_resumes_with_no_row_lost_or_doubled(out, tmp_path, run_json):
    family = "subtract:subsets:1..9"
    command = ("period", family, "--out", out, "--workers", 2)
    with sweeping(*command) as process:
        until(lambda: line_count(out) >= 20)
        solvers = process.children()
        process.kill()
    until(lambda: all(map(is_gone, solvers)))
    kept = out.read_bytes().rpartition(b"\n")[0]
    assert 0 < run_json("sweep", *command)["ran"] <= 511 - kept.count(b"\n") - 1
    assert out.read_bytes().startswith(kept)
    sweep("period", family, tmp_path / "unbroken")
    assert by_game(out) == by_game(tmp_path / "unbroken")


def test_a_second_sweep_is_refused_and_ctrl_c_ends_the_first(out, run):
    (link := out.with_name("link")).symlink_to(out)
    with sweeping("period", "nim", ENDLESS, "--out", out, "--budget", 900) as process:
        until(lambda: line_count(out))
        for name in (out, link):
            assert "Another sweep" in run("sweep", "period", "21", "--out", name, code=2).stderr
        solvers = process.children()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, "Traceback" in errors) == (130, False)
    assert all(map(is_gone, solvers))
    assert outcomes(out) == {"nim": "proved"}


@pytest.mark.parametrize("program", ["missing", "/usr/bin/false"])
def test_a_solver_that_cannot_start_blames_no_game(out, run, monkeypatch, program):
    monkeypatch.setattr(supervision.sys, "executable", program)
    assert "could not be started" in run("sweep", "period", "nim", "--out", out, code=1).stderr
    assert not out.exists()


def test_one_long_table_loads_the_kernel_for_the_next(monkeypatch):
    monkeypatch.setattr(solving.FILL, "_loaded", {})
    for to, loaded in ((500, False), (3000, True)):
        row = solving.row_of(Job(ENDLESS), Settings("period", PATIENCE, 1024, to))
        assert (row["checked_to"], solving.FILL.ready) == (to, loaded)


def test_the_lock_leaves_no_file_and_spares_a_users_own(out):
    marker = out.with_name(f"{out.name}.lock")
    sweep("period", "21", out)
    assert not marker.exists()
    marker.write_text("mine")
    sweep("period", "21", out)
    assert marker.read_text() == "mine"
