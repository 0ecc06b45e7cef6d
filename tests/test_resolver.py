"""Every function and command takes every form of a game that makes sense for it."""

from functools import reduce
from operator import xor

import pytest

import lastmatch
from lastmatch.discover import discover
from lastmatch.games import heap_game, sum_of
from lastmatch.heaps import Subtraction, period, table
from tests.support.brute_force import outcome_by_definition
from tests.support.invented import EXAMPLES

FILE = EXAMPLES / "subtraction.rules"
TEXTS = ["subtract:1,3,4", " SUBTRACT : 1,3,4", "1,3,4", "{1, 3, 4}", "(1,3,4)", FILE.read_text()]
VALUES = [0, 1, 0, 1, 2, 3, 2, 0, 1, 0]


def take_1_3_or_4(heap):
    return [heap - amount for amount in (1, 3, 4) if amount <= heap]


def kayles(row):
    return [(left, row - pins - left) for pins in (1, 2) for left in range(row - pins + 1)]


FORMS = [*TEXTS, FILE, take_1_3_or_4, Subtraction("1,3,4"), {1, 3, 4}, lastmatch.game("1,3,4")]


@pytest.mark.parametrize("form", FORMS, ids=range(len(FORMS)))
def test_every_function_takes_every_form(form):
    assert table(form, 9).values.tolist() == VALUES
    assert period(form, to=200, budget=300).period == 7
    assert lastmatch.solve(form, 5, budget=300).grundy == VALUES[5]
    assert lastmatch.explain(form, 7, budget=300).verdict.outcome == "loss"
    assert len(lastmatch.review(form, [8, 5], budget=300).mistakes) == 1
    assert lastmatch.bot(form, budget=300).move(8).notation == "7"
    assert lastmatch.solve(sum_of(form, "nim"), [5, 2], budget=300).grundy == 1
    assert lastmatch.solve(heap_game(form), "4 5", budget=300).grundy == 1
    found = discover(form, budget=300)
    assert [found.loses(heap) for heap in range(10)] == [not value for value in VALUES]


@pytest.mark.parametrize("form", [*TEXTS, FILE], ids=range(len(TEXTS) + 1))
def test_every_command_takes_every_text(run_json, form):
    assert run_json("table", form, "--to", 9)["values"] == VALUES
    assert run_json("solve", form, 5, "--budget", 300)["grundy"] == VALUES[5]


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("limit:3", "take:3"),
        ("twenty-one", "21"),
        (21, "21"),
        ("squares", "subtract:squares"),
        (".77", "octal:0.77"),
        ("0,77", "octal:0.77"),
    ],
)
def test_a_short_name_is_the_same_game_everywhere(short, full):
    assert table(short, 5).game == lastmatch.solve(short, 5).game == full


def test_a_function_may_split_heaps():
    values = table("kayles", 20).values.tolist()
    assert table(kayles, 20).values.tolist() == values
    rows = heap_game(kayles)
    assert lastmatch.solve(rows, "3 9 20").grundy == reduce(xor, (values[n] for n in (3, 9, 20)))
    named = lastmatch.game("kayles", misere=True)
    outcome = outcome_by_definition(named.options, named.ending)
    for heaps in [(1,), (2, 2), (1, 4), (3, 5)]:
        assert lastmatch.solve(rows, heaps, misere=True).outcome == outcome(heaps)


def test_tuples_that_a_function_takes_back_are_its_own_positions():
    def fibonacci_nim(position):
        heap, most = position if isinstance(position, tuple) else (position, position - 1)
        return [(heap - amount, 2 * amount) for amount in range(1, min(heap, most) + 1)]

    assert [n for n, value in enumerate(table(fibonacci_nim, 21).values) if not value] == [
        0,
        1,
        2,
        3,
        5,
        8,
        13,
        21,
    ]


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (lambda pair: [(a, pair[1]) for a in range(pair[0])], "does not take one heap"),
        ("wythoff", "not a game on one heap"),
        ("20", "A number alone"),
        ("subtract:2,", "breaks off"),
        (None, "is not a game"),
        ("my.rules", "never opened"),
    ],
)
def test_what_makes_no_sense_is_refused_with_its_cause(form, cause):
    for use in (lambda: table(form, 5), lambda: heap_game(form)):
        with pytest.raises(lastmatch.InputError, match=cause):
            use()


def test_a_set_typed_with_spaces_does_not_lose_its_tail_to_the_position(run):
    assert "breaks off" in run("solve", "subtract:2,", "5", "7", code=2).stderr


@pytest.mark.parametrize("name", ["1,2", "squares", "(old)", "0.rules"])
def test_a_file_is_not_taken_for_a_shorthand(run_json, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(FILE.read_text())
    assert run_json("table", name, "--to", 9)["values"] == VALUES
