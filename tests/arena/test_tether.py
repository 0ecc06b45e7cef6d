"""A benchmark that is stopped, in whatever way, leaves nothing running."""

import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.arena.world import eventually

ROOT = Path(__file__).parents[2]
STUBBORN = """
import subprocess, sys
from benchmarks.tether import serving
with serving("sh", "-c", "(trap '' INT TERM; sleep 600) & echo http://here:1; exec sleep 600"):
    print(flush=True)
    sys.stdin.read()
"""
REAL = """
import sys
from pathlib import Path
import httpx
from benchmarks.loopback_cluster import LoopbackCluster
from benchmarks.measure import LASTMATCH
from benchmarks.tether import serving
from tests.support.postgres import running_cluster
with running_cluster() as postgres, LoopbackCluster(Path(sys.argv[1])) as dask:
    dask.add_workers(1)
    flags = "--port", 0, "--workers", 2, "--database", postgres.new_database()
    with serving(LASTMATCH, "serve", *flags) as (port, _):
        address = f"http://127.0.0.1:{port}/api/v1/solve?game=21"
        httpx.get(address, timeout=120, trust_env=False).raise_for_status()
        print(flush=True)
        sys.stdin.read()
"""


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    "script", [STUBBORN, pytest.param(REAL, marks=pytest.mark.slow)], ids=["stubborn", "real"]
)
def test_a_stopped_benchmark_leaves_no_process(script, tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    started = []
    for how in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
        with psutil.Popen([sys.executable, "-c", script, tmp_path], cwd=ROOT, **pipes) as benchmark:
            assert benchmark.stdout.readline()
            family = benchmark.children(recursive=True)
            benchmark.send_signal(how)
            benchmark.wait()
        assert len(family) >= 3
        started += family
        (tmp_path / "scheduler.json").unlink(missing_ok=True)
    eventually(lambda: not any(map(is_running, started)))


def test_every_benchmark_starts_its_servers_on_a_tether():
    sources = {path: path.read_text("utf-8") for path in (ROOT / "benchmarks").rglob("*.py")}
    starting = [path for path, text in sources.items() if re.search('"serve"|"-m", "dask"', text)]
    assert starting
    assert [path for path in starting if "benchmarks.tether" not in sources[path]] == []
