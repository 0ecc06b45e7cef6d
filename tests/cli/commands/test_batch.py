import json
import subprocess
import sys
from functools import reduce
from operator import xor
from random import Random

import pytest

CASES = ["6 6", "1 2 4"]
FORMS = {
    "a total, then counts on their own lines": "2\n2\n6 6\n3\n1 2 4\n",
    "every row led by its count": "2 6 6\n3 1 2 4\n",
    "a total, then rows led by counts": "2\n2 6 6\n3 1 2 4\n",
    "counts on their own lines": "2\n6 6\n3\n1 2 4\n",
    "a closing zero": "2 6 6\n3 1 2 4\n0\n",
    "a total and a closing zero": "2\n2 6 6\n3 1 2 4\n0\n",
    "brackets and exponents": "2\n2\n[6, 6]\n3\n1E+0 2 4\n",
    "heaps that run over lines": "2\n2\n6 6\n3\n1 2\n4\n",
    "from a spreadsheet": "\ufeff2,,\r\n2,,\r\n6,6,\r\n,,\r\n3,,\r\n1,2,4\r\n",
}


@pytest.fixture
def answers(run):
    def answers(text, *flags, game="nim", code=0):
        result = run("solve", game, "--batch", *flags, input=text, code=code)
        return [json.loads(line) for line in result.stdout.splitlines()]

    return answers


def positions(answers):
    return [answer["position"] for answer in answers]


@pytest.mark.parametrize("form", FORMS)
def test_counts_are_read_when_told_and_never_guessed(run, answers, form):
    found = answers(FORMS[form], "--counted")
    assert positions(found) == CASES
    assert [answer["outcome"] for answer in found] == ["loss", "win"]
    refused = run("solve", "nim", "--batch", input=FORMS[form], code=2)
    assert (refused.stdout, "--counted" in refused.stderr) == ("", True)
    assert positions(answers(FORMS[form], "--no-counted"))[0].startswith("2")


def test_a_stream_is_answered_at_once_and_doubted_at_its_end():
    command = [sys.executable, "-m", "lastmatch", "solve", "nim", "--batch"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as solver:
        solver.stdin.write("2 6 6\n")
        solver.stdin.flush()
        assert json.loads(solver.stdout.readline())["position"] == "2 6 6"
        rest, complaint = solver.communicate()
    assert (solver.returncode, rest, "--no-counted" in complaint) == (2, "", True)


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("nim", "2 6 6\n3 1 2\n"),
        ("nim", "1\n2\n3\n4\n"),
        ("nim", "0\n"),
        ("nim", "21\n20\n"),
        ("wythoff", "1 2\n1 5\n"),
        ("divisible:3", "2-5 7\n"),
    ],
)
def test_input_that_fits_no_such_form_is_plain(answers, game, text):
    assert len(answers(text, game=game)) == text.count("\n")


def test_a_case_with_no_heaps_shifts_no_answer(answers):
    assert answers("2\n0\n3\n1 2 4\n", code=2) == []
    empty, other = answers("2\n0\n3\n1 2 4\n", "--counted", code=2)
    assert ("error" in empty, other["position"]) == (True, "1 2 4")


def test_a_total_without_counts(run, answers):
    assert positions(answers("2\n1 2\n3 5\n", "--counted", game="wythoff")) == ["1 2", "3 5"]
    assert "first line" in run("solve", "21", "--batch", input="3\n8\n9\n7\n", code=2).stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 6 6\n\n3 1 2\n", "Line 3 gives 3 as the number of heaps, but 2 follow"),
        ("1\n2\n6 6 6\n", "Line 2 gives 2 as the number of heaps, but 3 follow"),
        ("3\n2\n6 6\n", "gives 3 as the number of positions, but there are 1"),
        ("1\n2\n6 6\n7\n", "Line 4 comes after the last position"),
        ("1\n2\n6 x\n", "Line 3: “x” is not a whole number"),
        ("0 5\n", "Line 1 gives 0"),
        ("3\n5\n6\n7\n", "may count the positions, or the heaps"),
    ],
)
def test_a_wrong_count_stops_everything(run, text, cause):
    refused = run("solve", "nim", "--batch", "--counted", input=text, code=2)
    assert (refused.stdout, cause in refused.stderr) == ("", True), refused.stderr


def test_random_contests_are_answered_in_order(answers):
    rng = Random(5)
    for _ in range(30):
        cases = [rng.choices(range(4), k=rng.randint(1, 3)) for _ in range(rng.randint(1, 4))]
        after_count = rng.choice(" \n")
        rows = [f"{len(case)}{after_count}{' '.join(map(str, case))}" for case in cases]
        text = "\n".join([str(len(cases)), *rows])
        wins = [answer["outcome"] == "win" for answer in answers(text, "--counted")]
        assert wins == [bool(reduce(xor, case)) for case in cases], text
        assert answers(text, code=2) == []


def test_rows_as_a_spreadsheet_writes_them(answers):
    found = answers('3,5,\n,,\n;;\n"",""\n"1,100"\n1\xa0100\n1E+18,10^18\n', code=2)
    assert [answer.get("position") for answer in found] == ["3 5", None, None, f"{10**18} {10**18}"]


def test_a_million_heaps(answers):
    (answer,) = answers("1\n1000000\n" + "7 " * 999_999 + "5", "--counted", "--budget", 100)
    assert (answer["grundy"], answer["winning_moves"][0]["text"]) == (2, "take 2 from heap 1")
