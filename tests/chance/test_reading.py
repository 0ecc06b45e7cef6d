"""The readers of chance and puzzles drop nothing, guess nothing, and name the true cause."""

from fractions import Fraction as F
from functools import partial

import pytest

from lastmatch.chance.chinos.strategies import read_opening
from lastmatch.chance.chinos.versions import read_version
from lastmatch.chance.dice.faces import read_die
from lastmatch.chance.penney import Race
from lastmatch.chance.ruin.stacks import read_payouts, read_stacks
from lastmatch.puzzles.checkers.board import read_board
from lastmatch.puzzles.mahjong.tiles import read_hand
from tests.support.slips import assert_no_slip_is_ignored

READERS = {
    "words": (lambda text: Race(text).words, ["HHT THH", "HTH vs TTH, HHH"]),
    "coin": (lambda text: Race("HT", text).heads, ["1/3", "0.15", "30 %"]),
    "die": (read_die, ["114456", "1 3 10 15", "1-3-5"]),
    "stacks": (read_stacks, ["10 20 35", "1,500 4k 1.5M", "1 500; 30; 15"]),
    "prizes": (read_payouts, ["50 30", "$1,500 $300", "50/30/20", "50-30-20", "1/2 1/3"]),
    "opening": (partial(read_opening, read_version("quantum", 1)), ["2:22=1/3 3:33=2/3", "1:11"]),
    "board": (read_board, ["BB_WW", "B W - B"]),
    "hand": (read_hand, ["123m 456p 789s 1122z", "2345m 11p 05s"]),
}


@pytest.mark.parametrize("name", READERS)
def test_no_slip_is_ignored(name):
    assert_no_slip_is_ignored(*READERS[name])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["penney", "H,T,H"], "letters of a word together"),
        (["penney", "H", "T", "H", "vs", "THH"], "letters of a word together"),
        (["penney", "HΗT"], "letter Η is not a Latin one"),
        (["dice", "odds", "1-6", "vs", "2", "2"], "“1-6” may be two faces or a range"),
        (["dice", "odds", "1–3,5", "2,2"], "“1-3” may be two faces or a range"),
        (["ruin", "1", "2", "3", "--payouts", "50;;20"], "An amount is missing"),
        (["ruin", "1", "2", "3", "--payouts", "50% $30"], "one unit"),
        (["ruin", "1", "2", "3", "--payouts", "1/2"], "one prize or two"),
        (["ruin", "1", "2", "3", "--payouts", "12,50"], "one prize or two"),
        (["ruin", "1", "2", "3", "--payouts", "1 500 700"], "one prize or two"),
        (["ruin", "1\u2009500 300"], "three stacks, not 2"),
        (["checkers", "BB0WW"], "is not a board"),
        (["checkers", "BВ_WW"], "letter В is not a Latin one"),
        (["mahjong", "123456789m11р45s"], "letter р is not a Latin one"),
    ],
)
def test_a_refusal_names_the_true_cause(run, words, cause):
    assert cause in run(*words, code=2).stderr


@pytest.mark.parametrize(
    "text", ["50%30%20%", "$50$30$20", "50–30–20", "50 / 30 / 20", "50;30;20;"]
)
def test_prizes_are_parted_in_any_usual_way(text):
    assert read_payouts(text) == (50, 30, 20)


def test_other_ordinary_input():
    assert read_payouts("1/2, 1/3, 1/6") == (F(1, 2), F(1, 3), F(1, 6))
    assert read_board("BB—WW") == "BB_WW"
    assert read_die("1–3–5") == (1, 3, 5)
    assert Race("['HHT', 'THH']").words == ("HHT", "THH")
    assert Race("H,T").words == ("H", "T")
