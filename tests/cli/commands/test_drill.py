import re
import sys
from itertools import count

import pytest

from lastmatch.cli.commands.teaching import drill_session


@pytest.fixture
def learner(monkeypatch):
    """Answers drills on 21 from what is on the screen, slipping where `slips` says."""

    def learner(*slips):
        turns = count()

        def answer():
            sys.stdout.flush()
            heaps = re.findall(r"\((\d+)\)", sys.stdout.buffer.getvalue().decode())
            if not heaps:
                return ""
            best = int(heaps[-1]) % 4
            return str(1 + (best == 1) if next(turns) in slips else best)

        monkeypatch.setattr("builtins.input", answer)

    return learner


def test_a_miss_is_played_out_and_asked_again(run, learner):
    learner(0)
    said = run(
        "drill", "21", "--kind", "move", "--level", "medium", "--questions", 2, "--seed", 1
    ).stdout
    first, _, again = re.findall(r"\((\d+)\)", said)
    assert again == first
    for words in (
        "Not that one.",
        "Played out from",
        "The bot won.",
        "You missed this one before.",
    ):
        assert said.count(words) == 1
    assert said.endswith("Right at the first try: 1 of 2.\n")


def test_a_sprint_scores_a_minute_and_then_returns_to_the_misses(run, learner, monkeypatch):
    learner(3)
    monkeypatch.setattr(drill_session, "monotonic", count(step=13).__next__)
    said = run("drill", "21", "--kind", "sprint", "--seed", 1).stdout
    assert re.findall(r"(\d+) seconds left", said) == ["60", "47", "34", "21", "8"]
    assert "You missed this one before." in said.partition("Time is up!")[2]
    assert said.endswith("Right: 3 of 4.\n")


def test_a_sprint_counts_a_missed_question_that_comes_back(run, learner, monkeypatch):
    learner(0)
    monkeypatch.setattr(drill_session, "monotonic", count(step=9).__next__)
    said = run("drill", "21", "--kind", "sprint", "--seed", 1).stdout
    heaps = re.findall(r"\((\d+)\)", said)
    assert (heaps[3], said.count("Right!")) == (heaps[0], 5)
    assert said.endswith("Right: 5 of 6.\n")


def test_a_wrongly_blamed_move_gets_the_reason_for_the_real_mistake(run):
    drill = ["drill", "21", "--kind", "mistake", "--level", "hard", "--seed", 1]
    right, *wrong = sorted(
        (run(*drill, input=f"{ply}\nquit\n").stdout for ply in range(1, 6)),
        key=lambda said: "Right!" not in said,
    )
    reason = re.search(r"Right!\n(.*\nBetter: .*)", right)[1]
    assert all("Not quite." in said and reason in said for said in wrong)


def test_typing_slips_cost_nothing(run):
    typed = "\n9\nbanana\n-1\nquit\n"
    said = run("drill", "21", "--kind", "move", "--level", "hard", "--seed", 1, input=typed).stdout
    assert "“banana” is not a whole number." in said
    assert said.endswith("Right at the first try: 0 of 0.\n")


def test_every_kind_comes_up_in_russian_and_a_seed_repeats_it(run):
    arguments = ("drill", "21", "--lang", "ru", "--seed", 3, "--questions", 30)
    typed = "1\n2\n3\n2\n1\n" * 30
    said = run(*arguments, input=typed).stdout
    for words in ("выиграете или проиграете?", "Найдите выигрышный ход", "упустил победу. Какой?"):
        assert words in said
    assert not re.search("[A-Za-z]", said.replace("quit", ""))
    assert run(*arguments, input=typed).stdout == said


def test_a_game_with_no_such_question_is_refused(run):
    assert "Try another kind" in run("drill", "take:1", "--kind", "mistake", code=2).stderr
