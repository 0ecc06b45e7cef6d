from functools import cache
from itertools import combinations
from random import Random

import pytest

import lastmatch
from lastmatch.games.partizan.endings.outcomes import Endings
from tests.support.published import assert_moves_to_a_loss, loses, reference


def letters_by_definition(amounts, count):
    @cache
    def left_wins(heap, left_to_move):
        results = [left_wins(heap - n, not left_to_move) for n in amounts if n <= heap]
        if not results:
            return heap % 2 == 0
        return any(results) if left_to_move else all(results)

    names = {(True, True): "L", (False, False): "R", (True, False): "N", (False, True): "P"}
    return "".join(names[left_wins(n, True), left_wins(n, False)] for n in range(count))


def pattern(amounts):
    return Endings(tuple(amounts)).pattern(lastmatch.Budget(600))


def test_patterns_equal_brute_force_and_are_the_shortest():
    sets = [s for n in range(1, 8) for s in combinations(range(2, 9), n)]
    sets += [sorted(Random(seed).sample(range(2, 41), 3)) for seed in range(20)]
    for amounts in sets:
        found = pattern(amounts)
        start, cycle = found.start, found.cycle
        letters = letters_by_definition(amounts, len(start) + 3 * len(cycle) + 150)
        assert letters == (start + cycle * 160)[: len(letters)], amounts
        assert (cycle * 2).index(cycle, 1) == len(cycle)
        assert not start.endswith(cycle[-1])
        assert not any(pair in letters for pair in ["RR", "RN", "NR", "RP", "PR", "NP", "PN"])


def test_runs_of_n_and_p_are_short_and_bordered_by_l():
    for amounts in (s for n in range(1, 12) for s in combinations(range(2, 13), n)):
        found = pattern(amounts)
        letters = found.start + found.cycle * (amounts[-1] + 1)
        assert "P" * (amounts[0] + 1) not in letters, amounts
        assert "N" * (amounts[-1] + 1) not in letters, amounts
        assert all(len(set(run)) <= 1 and run[:2] != "RR" for run in letters.split("L")), amounts


def test_a_period_that_takes_several_rounds_of_work():
    amounts = (99, 151, 200)
    found = pattern(amounts)
    count = len(found.start) + 2 * len(found.cycle)
    assert count > 5000
    assert letters_by_definition(amounts, count) == found.start + 2 * found.cycle


def test_reference_values():
    for amounts, letters in reference("ending_partizan/outcomes").items():
        for heap, letter in enumerate(letters):
            assert loses(f"ending-partizan:{amounts}", f"{heap} left") == (letter in "RP")
            assert loses(f"ending-partizan:{amounts}", f"{heap} right") == (letter in "LP")


@pytest.mark.parametrize(
    ("amounts", "outcomes"),
    [
        ("2", "(LR)"),
        ("4,6,10", "(LR)"),
        ("3", "(LRL)"),
        ("2,3", "LR(LNNLP)"),
        ("{5, 2}", "(LRLRLNN)"),
        ("4 5", "LRLR(LNNNNLPPP)"),
        ("2,3,6", "LRLNNLLN(L)"),
    ],
)
def test_the_outcome_string(run_json, amounts, outcomes):
    assert run_json("endings", amounts)["outcomes"] == outcomes


def test_a_survey(run, run_json):
    found, wanted = (
        run_json("endings", "2..12", "--subsets"),
        reference("ending_partizan/eventually_l"),
    )
    assert (found["sets"], found["eventually_left"]) == (wanted["sets"], wanted["eventually_L"])
    sample = ("endings", "2..50", "--samples", 300, "--seed", 1)
    assert 0.88 < run_json(*sample)["eventually_left"] / 300 < 0.98
    assert run(*sample).output == run(*sample).output
    assert not run_json("endings", "2..25", "--subsets", "--budget", 0.05, code=1)["complete"]


def test_either_side_can_move_first(run_json):
    left = run_json("solve", "ending-partizan:2,3", 5)
    right = run_json("solve", "ending-partizan:2,3", 5, "--turn", "Right")
    assert (left["position"], left["outcome"], left["grundy"]) == ("5 left", "win", None)
    assert (right["position"], right["outcome"]) == ("5 right", "loss")
    assert run_json("solve", "ending-partizan:2,3", "5", "RIGHT") == right


def test_a_review_needs_no_sides_written(run_json):
    review = run_json("review", "ending-partizan:2,3", 8, 5, 2, 0)
    assert review["loser"] == 2
    review = run_json("review", "ending-partizan:2,3", 8, 5, 2, 0, "--turn", "right")
    assert (review["lost_at"], review["mistakes"][0]["better"]) == (1, ["6 left"])


def test_a_huge_heap():
    assert assert_moves_to_a_loss("ending-partizan:2,3", f"{10**100 + 3} right")
    assert loses("ending-partizan:2,3", 10**100 + 1)


def test_a_long_set_has_a_name_that_reads_back():
    assert lastmatch.game("ending-partizan:9000 2..8000").name == "ending-partizan:2..8000,9000"
