import json
import signal
import subprocess
import sys
from math import inf

import pytest

from benchmarks.loopback_cluster import LoopbackCluster
from lastmatch import Budget, OutOfBudgetError
from lastmatch.core.files.locking import locked
from lastmatch.mastermind import Board, TooFewGuessesError, check_tree, improve, strategy
from lastmatch.mastermind.improving import checkpoint, running, schedule
from lastmatch.mastermind.improving.jobs import Job, Kind, Outcome, Plan, do_job
from lastmatch.mastermind.improving.rules import Rules
from lastmatch.mastermind.improving.standings import Standings
from lastmatch.mastermind.rules.board import CLASSIC
from tests.mastermind import plain
from tests.support.sweeps import PATIENCE, until

SMALL = ("mastermind", "improve", "--pegs", 3, "--colours", 4)


def stopping_after(trees, totals):
    """A budget that ends once so many different totals have been reported."""

    def progress(status):
        if "total" in status.values:
            totals.append(status.values["total"])
        if len(set(totals)) >= trees:
            budget.shorten(0)

    budget = Budget(PATIENCE, progress=progress)
    return budget


@pytest.mark.parametrize(
    ("board", "settings"),
    [
        (Board(1, 10), {}),
        (Board(3, 3), {}),
        (Board(2, 5), {"consistent": True}),
        (Board(2, 4), {"max_guesses": 4}),
        (Board(3, 4, repeats=False), {}),
        (Board(2, 4, blanks="guesses"), {}),
        (Board(2, 3, blanks="secret"), {}),
        (Board(2, 4, repeats=False, blanks="guesses"), {"consistent": True, "max_guesses": 4}),
    ],
)
def test_small_boards_reach_the_plain_optimum(board, settings, tmp_path):
    found = improve(board, **settings, budget=PATIENCE)
    consistent, limit = settings.get("consistent", False), settings.get("max_guesses", inf)
    least = plain.least_total(board, plain.secrets(board), consistent, limit)
    assert (found.optimal, found.tree.name, found.tree.total) == (True, "optimal", least)
    assert plain.replayed_histogram(found.tree) == found.tree.histogram
    (tmp_path / "tree").write_text(json.dumps(found.tree.to_json()))
    checked = check_tree(tmp_path / "tree")
    assert checked.total == least
    assert checked.worst <= limit
    assert checked.consistent >= consistent


def test_a_first_guess_is_kept_and_a_limit_can_be_too_low():
    found = improve(Board(3, 4), first="333", budget=PATIENCE)
    assert (found.tree.first, found.optimal) == ("333", True)
    assert found.tree.total == strategy("optimal", Board(3, 4), first="333").total
    for limit in (1, 3):
        with pytest.raises(TooFewGuessesError):
            improve(Board(3, 4), max_guesses=limit, budget=PATIENCE)
    with pytest.raises(OutOfBudgetError, match="before a whole tree"):
        improve(max_guesses=5, budget=1e-9)


def test_there_is_a_whole_tree_however_short_the_budget():
    tree = improve(Board(5, 4), budget=1e-9).tree
    assert plain.replayed_histogram(tree) == tree.histogram


def test_the_bounded_search_alone_finds_the_classic_optimum_but_does_not_claim_it():
    rules = Rules(CLASSIC)
    standings = Standings.at_start(rules)
    jobs = schedule.Schedule(rules, standings)
    for _ in range(2000):
        job, _ = jobs.next(running=())
        outcome = do_job(rules, job, Budget(inf))
        assert job.kind is not Kind.PROVE
        standings.record(job, outcome._replace(seconds=0))  # so no time is earned for proofs
        jobs.forget(job)
        if standings.total == 5625:
            break
    assert (standings.total, standings.leader.guess) == (5625, "1123")
    assert standings.floor < 5625


def test_no_proof_delays_the_first_tree():
    rules = Rules(Board(5, 8))
    standings = Standings.at_start(rules)
    jobs = schedule.Schedule(rules, standings)
    for _ in standings.openings[-2].branches:
        job, _ = jobs.next(running=())
        assert (job.kind, job.opening) == (Kind.SEED, "11234")
        standings.record(job, Outcome(Plan(9000), 0.2))
        jobs.forget(job)
    assert standings.total < 300_000


def test_a_branch_keeps_its_best_tree_and_only_a_finished_proof_raises_its_bound():
    standings = Standings.at_start(Rules(CLASSIC, first="1123"))
    branch = standings.leader.branches[0]
    floor = branch.floor
    for kind, plan in [(Kind.SEED, Plan(300)), (Kind.SEED, Plan(301)), (Kind.PROVE, None)]:
        standings.record(Job(kind, "1123", branch.reply), Outcome(plan, 1))
        assert (branch.total, branch.floor) == (300, floor)
    standings.record(Job(Kind.PROVE, "1123", branch.reply), Outcome(Plan(299), 1))
    assert (branch.total, branch.floor) == (299, 299)


def test_a_resumed_search_goes_on_from_its_tree(tmp_path):
    path, totals = tmp_path / "search", []
    one = improve(Board(4, 7), budget=stopping_after(3, totals), checkpoint=path, workers=1)
    assert (one.optimal, one.tree.name, one.tree.total) == (False, "best-found", totals[-1])
    assert one.lower_bound < 11228 < one.tree.total
    assert improve(Board(4, 7), budget=1e-9, checkpoint=path).to_json() == one.to_json()
    two = improve(Board(4, 7), budget=stopping_after(6, totals), checkpoint=path)
    assert totals == sorted(totals, reverse=True)
    assert two.tree.total < one.tree.total
    assert plain.replayed_histogram(two.tree) == two.tree.histogram


def test_ctrl_c_gives_the_best_tree_so_far(run, tmp_path, monkeypatch):
    def interrupt(standings):
        if standings.total < 6000:
            raise KeyboardInterrupt
        return status(standings)

    status, tree = running._status, tmp_path / "tree"
    monkeypatch.setattr(running, "_status", interrupt)
    monkeypatch.setattr(checkpoint, "cache_folder", tmp_path.joinpath)
    stopped = run("mastermind", "improve", "--tree", tree, code=130)
    assert "not known to be optimal" in stopped.stdout
    assert "is saved in" in stopped.stderr
    resumed = run("mastermind", "improve", "--budget", 1e-9, "--json")
    assert json.loads(resumed.stdout)["total"] == check_tree(tree).total
    (saved,) = (tmp_path / "checkpoints").iterdir()
    saved.write_text("{")
    assert "Going on without it" in run("mastermind", "improve", code=130).stderr


def test_a_checkpoint_that_is_refused_stays_as_it_was(run, tmp_path):
    path = tmp_path / "search"
    run(*SMALL, "--checkpoint", path)
    text = path.read_text()
    for changed, flags, cause in [
        (text, ["--consistent"], "another search (--pegs 3 --colours 4)"),
        (text[:-9], [], "damaged"),
        (text.replace('"floor": 1', '"floor": 2'), [], "damaged"),
        (text.replace('"version": 1', '"version": 2'), [], "newer version"),
        ("my notes", [], "no checkpoint"),
    ]:
        path.write_text(changed)
        assert cause in run(*SMALL, "--checkpoint", path, *flags, code=2).stderr
        assert path.read_text() == changed
    with locked(path, None):
        assert "Another search" in run(*SMALL, "--checkpoint", path, code=2).stderr
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("old", "new", "code", "said"),
    [
        ('"total": 21', '"total": 20', 1, "“total” as 20, but that is 21"),
        ('"0,0": {', '"2,0": {', 1, "goes on from 2,0"),
        (
            '"0,0": {"guess": "33", "secrets": 1, "can_win": true}, ',
            "",
            1,
            "after 12=0,0. It has no",
        ),
        ('"guess": "33"', '"guess": "34"', 1, "“34”, which this board does not allow"),
        ('"33", "secrets": 1, "can_win": true', '"31"', 1, "misses 33"),
        ('"colours": 3', '"colours": 4', 1, "“secrets” as 9, but that is 16"),
        ('"pegs": 2', '"pegs": 200', 2, "is not a tree"),
        ('"version": 1', '"version": 2', 2, "newer version"),
    ],
)
def test_the_checker_finds_faults(run, tmp_path, old, new, code, said):
    text = json.dumps(strategy("minmax", Board(2, 3), first="12").to_json())
    assert old in text
    (tmp_path / "tree").write_text(text.replace(old, new))
    assert said in run("mastermind", "check", tmp_path / "tree", code=code).output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "settings", "total"),
    [(CLASSIC, {}, 5625), (CLASSIC, {"max_guesses": 5}, 5626), (Board(4, 6, False), {}, 1446)],
)
def test_published_optima_are_proved(board, settings, total):
    found = improve(board, **settings, budget=600)
    assert (found.tree.total, found.optimal) == (total, True)


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_process_leaves_its_work(tmp_path, stop):
    path, rules = tmp_path / "search", Rules(Board(5, 6))
    command = [sys.executable, "-m", "lastmatch", "mastermind", "improve", "--pegs", "5"]

    def saved_total():
        return checkpoint.read_standings(path.read_text(), rules, path).total

    with subprocess.Popen([*command, "--checkpoint", path], stdout=subprocess.DEVNULL) as process:
        try:
            until(lambda: path.exists() and saved_total() < 40_000)
            before = saved_total()
        finally:
            process.send_signal(stop)
    assert process.returncode == (130 if stop == signal.SIGINT else -stop)
    assert improve(rules.board, budget=1e-9, checkpoint=path).tree.total <= before


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_finishes_the_proof(tmp_path):
    with LoopbackCluster(tmp_path) as cluster:
        victim, _ = cluster.add_workers(2)

        def kill_after_the_first_tree(status):
            if "total" in status.values:
                victim.kill()

        budget = Budget(PATIENCE, progress=kill_after_the_first_tree)
        found = improve(Board(4, 5), budget=budget, scheduler=cluster.address)
        assert victim.poll() is not None
    assert (found.tree.total, found.optimal) == (2463, True)
