import socket
import sys
from concurrent.futures import Future

import distributed
import psutil
import pytest
from distributed import KilledWorker

from benchmarks.loopback_cluster import LoopbackCluster
from lastmatch.core.cluster import connection
from lastmatch.core.errors import LastmatchError
from lastmatch.sweep import sweep
from lastmatch.sweep.jobs import Job
from lastmatch.sweep.settings import Settings
from lastmatch.sweep.workers import cluster as clustering
from tests.support.sweeps import PATIENCE, by_game, is_gone, line_count, sweeping, until


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with LoopbackCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.workers = cluster.add_workers(2)
        yield cluster


@pytest.fixture
def closed_address():
    """A port that is ours, and on which nothing listens."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield f"tcp://127.0.0.1:{holder.getsockname()[1]}"


def test_the_cluster_listens_on_loopback_only(cluster):
    processes = [psutil.Process(each.pid) for each in (cluster.scheduler, *cluster.workers)]
    alive = [process for process in processes if not is_gone(process)]
    assert {link.laddr.ip for each in alive for link in each.net_connections()} == {"127.0.0.1"}


def test_a_killed_worker_changes_no_row(cluster, tmp_path):
    games = ["subtract:subsets:1..9", "octal:0.9"]
    out, victim, killed_at = tmp_path / "cluster", psutil.Process(cluster.workers[0].pid), []

    def kill_in_mid_sweep(status):
        if line_count(out) >= 20 and not killed_at:
            killed_at.append((line_count(out), until(victim.children)))
            victim.kill()

    sweep("period", games, out, scheduler=cluster.address, progress=kill_in_mid_sweep)
    ((rows_then, solvers),) = killed_at
    assert rows_then < len(by_game(out)) == 512
    until(lambda: all(map(is_gone, solvers)))
    sweep("period", games, tmp_path / "local")
    assert by_game(out) == by_game(tmp_path / "local")


def test_workers_need_no_shared_disk(cluster, tmp_path):
    path = tmp_path / "take.rules"
    path.write_text("heaps a\nmove a -= k if k <= 3\n")

    def vanishing():
        yield path
        path.unlink()

    sweep("discover", vanishing(), tmp_path / "rows", budget=120, scheduler=cluster.address)
    assert by_game(tmp_path / "rows")[str(path)]["status"] == "proved"


def test_a_worker_of_another_release_is_refused(cluster, tmp_path, monkeypatch, run):
    monkeypatch.setattr(connection, "RELEASE", "0.0.0")
    command = ("sweep", "period", "nim", "--out", tmp_path / "rows")
    assert "but this is 0.0.0" in run(*command, "--scheduler", cluster.address, code=1).stderr


@pytest.mark.parametrize("failing", ["__init__", "nthreads", None])
def test_another_release_of_dask_is_named_if_it_fails(cluster, tmp_path, monkeypatch, run, failing):
    def cut_off(*arguments, **settings):
        raise ConnectionResetError

    theirs = distributed.__version__
    monkeypatch.setattr(distributed, "__version__", "2024.8.0")
    command = ("sweep", "period", "nim", "--out", tmp_path / "rows", "--scheduler", cluster.address)
    if failing:
        monkeypatch.setattr(distributed.Client, failing, cut_off)
        assert f"Dask {theirs}, but this machine has 2024.8.0" in run(*command, code=1).stderr
    else:
        assert "Proved: 1" in run(*command).stdout


def test_only_a_game_sent_alone_is_blamed_for_lost_workers(cluster):
    workers = clustering.ClusterWorkers(Settings("period", 1, 1), None, cluster.address)
    workers.close()
    failed = Future()
    failed.set_exception(KilledWorker("task", None, 3))
    assert workers.collect([Job("nim"), Job("21")], failed) == []
    assert [row["fault"] for row in workers.collect([Job("nim")], failed)] == ["crash"]


def test_an_idle_scheduler_is_waited_for_and_a_lost_one_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 5)
    with LoopbackCluster(tmp_path) as idle:

        def kill_the_scheduler(status):
            assert status == connection.NO_WORKERS
            idle.scheduler.kill()

        with pytest.raises(LastmatchError, match="was lost"):
            sweep(
                "period", "nim", tmp_path / "a", scheduler=idle.address, progress=kill_the_scheduler
            )


def test_an_unreachable_scheduler_gives_one_line(tmp_path, closed_address):
    with sweeping(
        "period", "nim", "--out", tmp_path / "a", "--scheduler", closed_address
    ) as process:
        said = process.communicate(timeout=PATIENCE)
    assert said == ("", f"Error: No Dask scheduler answers at {closed_address}.\n")
    assert (process.returncode, list(tmp_path.iterdir())) == (2, [])


def test_only_a_cluster_needs_dask(tmp_path, monkeypatch, run, closed_address):
    monkeypatch.setitem(sys.modules, "distributed", None)
    command = ("sweep", "period", "nim", "--out", tmp_path / "rows")
    assert "lastmatch[cluster]" in run(*command, "--scheduler", closed_address, code=2).stderr
    run(*command)
