"""A stored search resumes, and a stored tree keeps passing."""

import shutil
from pathlib import Path

STORED = Path(__file__).parent / "mastermind"


def test_a_search_that_was_stopped_halfway_is_finished(run_json, tmp_path):
    path = shutil.copy(STORED / "search-1.json", tmp_path)
    command = ("mastermind", "improve", "--pegs", 3, "--colours", 5, "--checkpoint", path)
    before, after = run_json(*command, "--budget", 1e-9), run_json(*command)
    assert (before["total"], before["optimal"]) == (451, False)
    assert (after["total"], after["optimal"]) == (451, True)


def test_a_stored_tree_passes(run_json):
    assert run_json("mastermind", "check", STORED / "tree-1.json")["total"] == 73
