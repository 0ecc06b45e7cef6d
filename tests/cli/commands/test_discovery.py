"""`discover`, `verify` and `evolve`, and rules files in the stock commands."""

import pytest

from tests.support.invented import EXAMPLES, load_module

WYTHOFF = EXAMPLES / "wythoff.rules"
PATIENT = ("--budget", 600)


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_from_rules_to_a_checked_proof(run, run_json, tmp_path):
    files = ("--python", "s.py", "--certificate", "c.json", "--smtlib", "o.smt2")
    answer = run_json("discover", WYTHOFF, *files, *PATIENT)
    assert (answer["status"], answer["checked_to"]) == ("proved", None)
    assert answer["rule"].startswith("you lose exactly when")
    assert load_module((tmp_path / "s.py").read_text("utf-8"))["move"](3, 9) == (3, 5)
    assert "(check-sat)" in (tmp_path / "o.smt2").read_text("utf-8")
    checked = run_json("verify", "c.json", WYTHOFF, *PATIENT)
    assert checked.pop("rules") == answer["rules"]
    assert checked == {"valid": True, "rule": answer["rule"], "reason": None}
    assert "other play convention" in run("verify", "c.json", WYTHOFF, "--misere", code=1).stdout
    assert "another game" in run("verify", "c.json", "nim", code=1).stdout
    assert "not a certificate" in run("verify", "s.py", WYTHOFF, code=2).stderr


def test_the_report_draws_the_losing_positions(run):
    lines = run("discover", WYTHOFF, *PATIENT).stdout.splitlines()
    assert any(line.startswith("  5 . . . # . .") for line in lines)
    assert "Доказано" in run("discover", "21", "--lang", "ru", *PATIENT).stdout


def test_a_spent_budget_writes_nothing(run, run_json, tmp_path):
    answer = run_json("discover", WYTHOFF, "--budget", 0.001, "--python", "s.py", code=1)
    assert (answer["status"], answer["rule"]) == ("unknown", None)
    assert not (tmp_path / "s.py").exists()


def test_bad_input(run, tmp_path):
    (tmp_path / "loop").write_text("heaps a\nmove a += 1")
    (tmp_path / "typo.rules").write_text("heaps a\nmove a -= ")
    for command in ("discover", "solve"):
        assert "can go on for ever" in run(command, "loop", *PATIENT, code=2).stderr
        assert "Line 2, column 10" in run(command, "typo.rules", code=2).stderr
        assert "Cannot read the file gone.pddl" in run(command, "gone.pddl", code=2).stderr
        assert "Did you mean nim" in run(command, "nimm", code=2).stderr
    assert "named twice" in run("discover", "loop", "--python", "./loop", code=2).stderr
    assert "folder does not exist" in run("discover", "21", "--python", "no/s.py", code=2).stderr
    assert "Give a position" in run("evolve", "nim", code=2).stderr


def test_a_name_in_the_catalogue_comes_before_a_file(run_json, tmp_path):
    (tmp_path / "21").write_text("heaps n\nmove n -= 1")
    assert [run_json("solve", game, 2, *PATIENT)["outcome"] for game in ("21", "./21")] == [
        "win",
        "loss",
    ]


def test_the_stock_commands_take_a_file(run, run_json):
    answer = run_json("solve", EXAMPLES / "two-heaps.pddl", 10**100, 0, *PATIENT)
    assert (answer["basis"], answer["winning_moves"][0]["text"]) == ("theorem", "take 1 from a")
    assert "floor(gap * phi)" in " ".join(run("explain", WYTHOFF, 4, 9000, *PATIENT).stdout.split())
    assert run_json("review", WYTHOFF, "2 2", "1 1", "0 0", *PATIENT)["lost_at"] == 1
    assert "won" in run("play", WYTHOFF, 2, 2, *PATIENT, input="0 1\n0 0\n").stdout


def test_scoring_a_formula(run, run_json):
    answer = run_json("evolve", "nim", 2, 1, "--formula", "a1 - a1*a2", *PATIENT)
    assert (answer["fitness"], answer["violations"][0]["position"]) == (3, "0 1")
    assert (
        "Proved for all sizes" in run("evolve", "21", 9, "--formula", "a1 mod 4", *PATIENT).stdout
    )
