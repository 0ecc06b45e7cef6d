"""The coach says nothing false, and faults neither a win nor the hint's own guess."""

import random

import pytest

from lastmatch.mastermind import Board, coach, hint
from lastmatch.mastermind.rules.board import CLASSIC
from lastmatch.mastermind.solving.strategies import STRATEGIES
from tests.mastermind import plain

FAULTS = (
    "On average it leaves",
    "would have left",
    "would have told",
    "would have broken",
    "ignores",
)


def words(coaching):
    answer = coaching.to_json()
    return " ".join([*(text for row in answer["rows"] for text in row["text"]), *answer["text"]])


def test_the_secret_would_have_won():
    coaching = coach(["1111=2,0"], secret="1123")
    assert "Here 1123 would have broken the code." in words(coaching)
    assert "would have left" not in words(coaching)


@pytest.mark.parametrize("rows", [["1111=4,0"], ["1123=0,0", "4444=4,0"]])
def test_a_winning_guess_is_not_faulted(rows):
    coaching = coach(rows)
    assert coaching.skill == 1
    assert not any(fault in words(coaching) for fault in (*FAULTS, "left 1"))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_following_the_hint_is_not_faulted(strategy):
    board = CLASSIC if strategy == "optimal" else Board(4, 4)
    for secret in random.Random(2).sample(plain.secrets(board), 3):
        rows = []
        while guess := hint(rows, board, strategy=strategy).guess:
            rows.append((guess, plain.score(secret, guess)))
        coaching = coach(rows, board, strategy=strategy)
        assert coaching.skill == 1
        text = words(coaching)
        assert not any(fault in text for fault in FAULTS), text


def test_a_guess_like_the_hints_is_as_good_and_a_poor_one_is_still_faulted():
    assert coach(["3553=1,1"]).remarks[0].advised
    assert "On average it leaves" in words(coach(["1112=1,1"]))
    assert coach(["1112=1,1"], hinted=[1]).skill == 1


def test_the_terminal_coach_knows_which_hints_were_given(run):
    flags = ("--strategy", "first", "--rows", 1, "--adversary")
    assert "Skill: 100" in run("mastermind", "play", *flags, input="hint\n1111\n").output
    assert "Skill: 100" in run("mastermind", "coach", "1111=0,0", *flags[:2]).output
