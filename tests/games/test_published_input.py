import csv
import io

import pytest

from lastmatch.games.partizan.divisible.number_sets import Numbers, read_set


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("monotonic 3 1 5", "rising order, but 3 stands before 1"),
        ("chomp 2 3", "falling order, but 2 stands before 3"),
        ("chomp 99999999999x3", "from 1 to 1000 rows"),
        ("diet-chomp:0", "must be 1 or more"),
        ("moore:0", "must be 1 or more"),
        ("exact:99999999999", "no usual start"),
        ("single-delete 3 0 2", "No heap can be empty"),
        ("all-but-one-delete 5", "from 2 to 200 heaps"),
        ("half-delete 1 2 3", "even number of heaps"),
        ("delete 1 2 3", "exactly two heaps"),
        ("wythoff 4", "exactly two heaps"),
        ("wythoff-pass 4 5 2", "1 if the pass remains"),
        ("transfer", "such as transfer:-2,0"),
        ("transfer:-1,1:1,-1", "With the move 1,-1 the game need not end"),
        ("transfer:0,0", "need not end"),
        ("transfer:-1", "is not a move"),
        ("transfer:-1001,0", "at most 1000"),
        ("ending-partizan:1,2", "from 2 to 10000"),
        ("ending-partizan:2..99999999999999", "from 2 to 10000"),
        ("ending-partizan:2,3 5 6", "just one heap"),
        ("ending-partizan:2,3 5 up", "The sides are: left, right"),
        ("ending-partizan:2,3 5 --misere", "no misère form"),
        ("divisible:0", "must be 1 or more"),
        ("divisible:8 7", "at least two numbers"),
        ("divisible:8 9..3", "runs backwards"),
        ("divisible:8 1..", "both of its ends"),
        ("divisible:8 1,3,...,100", "do not lead to 100 in equal steps"),
        ("divisible:8 3,3,...,9", "do not lead to 9 in equal steps"),
        ("divisible:8 1,3,...,99999999999", "at most 10000 numbers"),
        ("divisible:8 1..9,-3", "is negative"),
        ("divisible:8 1.5 2 3", "not a whole number"),
        ("divisible:8 1..9 --turn c", "The sides are: a, b"),
        ("divisible:8 --misere", "no misère form"),
    ],
)
def test_bad_input_names_the_cause(run, arguments, cause):
    assert cause in run("solve", *arguments.split(), code=2).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chart nim", "is for wythoff"),
        ("chart wythoff --to 501", "at most 500"),
        ("endings 2..6 --subsets --samples 3", "cannot be used together"),
        ("chart wythoff --plot chart.doc", "must end in one of"),
        ("chart wythoff --plot no/such/folder/chart.png", "Cannot write"),
        ("endings 2..50 --subsets", "take a sample"),
        ("review divisible:3 1..5a 1..4a", "The sides take turns"),
    ],
)
def test_other_commands_name_the_cause(run, arguments, cause):
    assert cause in run(*arguments.split(), code=2).stderr


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("1-2017", range(1, 2018)),
        ("1 – 4, 7-9", [1, 2, 3, 4, 7, 8, 9]),
        ("3-5-7", [3, 5, 7]),
        ("1, 2, ..., 2017", range(1, 2018)),
        ("1,3,...,99", range(1, 100, 2)),
        ("{2 4 6 … 100}", range(2, 101, 2)),
        ("1 3..9", [1, *range(3, 10)]),
        ("1 .. 3, 7 .. 9", [1, 2, 3, 7, 8, 9]),
    ],
)
def test_a_set_is_read_as_it_is_meant(text, numbers):
    assert read_set(text) == Numbers.of(numbers)


def test_a_chart_gives_both_periods(run_json):
    found = run_json("chart", "Transfer: 0,-3 : -2,0 : -3,+1")
    assert found["horizontal"] == {"preperiod": 15, "period": 30}
    assert found["vertical"] == {"preperiod": 0, "period": 6}


def test_a_chart_as_csv(run):
    rows = list(csv.DictReader(io.StringIO(run("chart", "wythoff", "--to", 2, "--csv").stdout)))
    assert (len(rows), rows[5]) == (9, {"x": "2", "y": "1", "value": "0"})


@pytest.mark.parametrize(
    ("game", "labels"),
    [
        ("wythoff-pass", ["Losing with the pass", "Losing without the pass"]),
        ("transfer:-2,0:0,-2:-1,1", ["Grundy value", "The player to move loses"]),
    ],
)
def test_a_chart_is_drawn(run, tmp_path, game, labels):
    run("chart", game, "--plot", tmp_path / "chart.svg")
    assert all(label in (tmp_path / "chart.svg").read_text("utf-8") for label in labels)
