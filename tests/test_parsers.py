"""Each target of fuzz/ on its seeds, on seeded changes to them, and on what fuzzing has found."""

import io
import os
import subprocess
import sys
from random import Random

import pytest

from fuzz.mutation import mutated
from fuzz.target import FINDINGS, Target, typed
from fuzz.targets import TARGETS, discover, games
from lastmatch.cli.standard_input import input_lines
from lastmatch.core.errors import UnreadableError
from lastmatch.core.text.messages import say

MUTATIONS = 300
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
FILES = ["rules", "wider-rules", "pddl", "certificate", "sweep-list", "sweep-results"]
# JSON tells letter cases apart, and so does a checkpoint, which nobody types. A parameter K
# is not the amount k.
CASE_MATTERS = ["certificate", "sweep-results", "checkpoint", "wider-rules", "statement"]
CASE_MATTERS += ["mastermind-tree", "mastermind-search"]
# The first line of these inputs is not the user's: it picks a parser.
HEADED = ["mastermind", "chance", "puzzles", "words"]


@pytest.fixture(autouse=True)
def ample_budgets(monkeypatch):
    monkeypatch.setattr(discover, "SECONDS", 300)
    monkeypatch.setattr(games, "SECONDS", 300)


def meanings(name):
    """The text of each seed that gives a result, with that result."""
    target = TARGETS[name]
    results = ((seed.decode(), target.check(seed)) for seed in target.seeds)
    return [(text, result) for text, result in results if result is not None]


@pytest.mark.parametrize("name", TARGETS)
def test_seeds_are_read(name):
    target = TARGETS[name]
    refused = [seed for seed in target.seeds if target.check(seed) is None]
    # Each game's seed has a whole position as its move, and some games want another form.
    assert len(refused) < len(target.seeds) / 2 if name == "move" else not refused


@pytest.mark.parametrize("name", TARGETS)
def test_changed_seeds_give_a_result_or_a_refusal(name):
    target, rng = TARGETS[name], Random(1)
    inputs = [mutated(rng.choice(target.seeds), target.seeds, rng) for _ in range(MUTATIONS)]
    results = [target.check(data) for data in inputs]
    assert any(result is not None for result in results)


@pytest.mark.parametrize(
    "path", sorted(FINDINGS.glob("*/*")), ids=lambda path: f"{path.parent.name}/{path.name}"
)
def test_findings_stay_mended(path):
    TARGETS[path.parent.name].check(path.read_bytes())


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("ending", ["\r\n", "\r", " \n\n\t\n"])
def test_files_as_people_save_them(name, encoding, ending):
    for text, result in meanings(name)[:3]:
        resaved = f"\n{text}\n".replace("\n", ending).encode(encoding)
        assert TARGETS[name].read(resaved) == result, text


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("ending", ["\r\n", "\r", " \n\n\t\n"])
def test_standard_input_as_people_save_it(monkeypatch, encoding, ending):
    data = "3 5\n1 2\n".replace("\n", ending).encode(encoding)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert list(input_lines()) == ["3 5", "1 2"]


@pytest.mark.parametrize("name", [name for name in TARGETS if name not in CASE_MATTERS])
def test_letter_case_a_bom_and_crlf_change_nothing(name):
    for text, result in meanings(name):
        start = text.index("\n") + 1 if name in HEADED else 0
        if name in ("position", "move"):
            start = text.rindex("\n") + 1
        retyped = f"{text[:start]}\ufeff{text[start:].swapcase()}\r\n"
        assert TARGETS[name].read(retyped.encode()) == result, text


def test_a_move_typed_in_another_encoding_is_asked_for_again():
    played = subprocess.run(
        [sys.executable, "-m", "lastmatch", "play", "nim"],
        input="два\n1 from 1\n".encode("cp1251"),
        env={**os.environ, "PYTHONIOENCODING": "utf-8:strict"},
        capture_output=True,
    )
    assert b"Traceback" not in played.stderr
    assert b"The bot's move" in played.stdout


def refuse(text):
    raise UnreadableError(say("“{text}” is not a whole number.", text=text))


@pytest.mark.parametrize(
    ("target", "data", "failure"),
    [
        (Target(int, []), b"x", ValueError),
        (typed(refuse, []), b"\xff", UnicodeEncodeError),
        (typed(refuse, []), 10_000 * b"x", AssertionError),
    ],
    ids=["crash", "unprintable", "endless"],
)
def test_a_crash_or_a_refusal_that_cannot_be_shown_is_a_failure(target, data, failure):
    with pytest.raises(failure):
        target.check(data)
