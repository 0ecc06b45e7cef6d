import json
import os
import signal
import subprocess
import sys
import time

import pytest

import lastmatch
from lastmatch.heaps import Subtraction, checkpoints, period, table
from lastmatch.resolver import rule_for_one_heap


def heard(run):
    notices = []
    result = run(lastmatch.Budget(300, progress=lambda notice: notices.append(str(notice))))
    return result, " ".join(notices)


@pytest.fixture
def saved(tmp_path):
    table("officers", 500, checkpoint=tmp_path / "run")
    return tmp_path / "run"


@pytest.mark.parametrize("game", ["officers", "grundy", "subtract:squares:7,300", "cut:1,2,5"])
def test_resuming_gives_the_same_values(game, tmp_path):
    table(game, 250, checkpoint=tmp_path / "run")
    found, told = heard(lambda budget: table(game, 600, checkpoint=tmp_path / "run", budget=budget))
    assert "heaps up to 250" in told
    assert found.values.tolist() == table(game, 600).values.tolist()


def test_a_shorter_run_leaves_a_longer_checkpoint_alone(saved):
    before = saved.read_bytes()
    assert table("0.6", 100, checkpoint=saved).to == 100
    assert period("officers", to=200, checkpoint=saved).checked_to == 200
    assert saved.read_bytes() == before


DAMAGES = {
    "a changed value": lambda data: data[:-1] + bytes([data[-1] ^ 1]),
    "cut short": lambda data: data[:-7],
    "grown": lambda data: data + b"\0",
    "empty": lambda data: b"",
    "other text": lambda data: b"[1, 2]\n",
    "a wild count": lambda data: data.replace(b'"count": 501', b'"count": 10000000000000000'),
    "a count in words": lambda data: data.replace(b'"count": 501', b'"count": "501"'),
}


@pytest.mark.parametrize("damage", DAMAGES.values(), ids=DAMAGES)
def test_a_damaged_checkpoint_is_named_and_kept(saved, damage):
    saved.write_bytes(damaged := damage(saved.read_bytes()))
    with pytest.raises(lastmatch.InputError, match=f"{saved.name} is damaged"):
        table("officers", 900, checkpoint=saved)
    assert saved.read_bytes() == damaged


def test_another_games_checkpoint_is_named(saved):
    with pytest.raises(lastmatch.InputError, match=r"another game, octal:0\.6"):
        period("0.16", checkpoint=saved)


def test_a_later_version_is_named(saved):
    saved.write_bytes(saved.read_bytes().replace(b'"version": 1', b'"version": 2'))
    with pytest.raises(lastmatch.InputError, match="version 2"):
        table("officers", 900, checkpoint=saved)


def test_predicates_are_told_apart_by_their_members(tmp_path):
    table(Subtraction(lambda k: k % 3 == 1), 50, checkpoint=tmp_path / "run")
    assert table(Subtraction(lambda k: (k - 1) % 3 == 0), 90, checkpoint=tmp_path / "run").to == 90
    with pytest.raises(lastmatch.InputError, match="another game"):
        table(Subtraction(lambda k: k % 3 == 2), 99, checkpoint=tmp_path / "run")


def test_a_place_that_cannot_hold_one_is_refused_before_the_work(tmp_path):
    for path in (tmp_path, tmp_path / "missing" / "run"):
        with pytest.raises(lastmatch.InputError, match="Cannot write"):
            table("officers", 10**8, checkpoint=path)


def test_a_damaged_checkpoint_in_the_cache_is_named_and_passed_over():
    path = checkpoints.CachedCheckpoint(rule_for_one_heap("0.36")).path
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"rubbish")
    found, told = heard(lambda budget: table("0.36", 6000, checkpoint=True, budget=budget))
    assert f"{path} is damaged" in told
    assert found.values.tolist() == table("0.36", 6000).values.tolist()


# It saves after every slice, and would go on for hours.
LONG_RUN = """
from lastmatch.cli.main import main
from lastmatch.heaps import checkpoints
checkpoints.SECONDS_BETWEEN_SAVES = checkpoints.WORK_FOR_EACH_SAVE = 0
main()
"""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
def test_a_run_that_is_stopped_resumes_by_itself(stop, run):
    path = checkpoints.CachedCheckpoint(rule_for_one_heap("0.04")).path
    command = [sys.executable, "-c", LONG_RUN, "table", "0.04", "--to", "1e8", "--summary"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        deadline = time.monotonic() + 300
        while not path.exists() and process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.05)
        os.kill(process.pid, stop)
        errors = process.stderr.read()
    if stop == signal.SIGINT:
        assert (process.returncode, "Traceback" in errors) == (130, False)
        assert "The same command goes on from there" in errors
    last = json.loads(path.read_bytes().partition(b"\n")[0])["count"] + 5000
    resumed = run("table", "0.04", "--to", last, "--json")
    assert "Resuming from" in resumed.stderr
    assert json.loads(resumed.stdout)["values"] == table("0.04", last).values.tolist()
    assert not path.exists()
