import json
from collections import Counter
from fractions import Fraction as F
from itertools import islice, permutations, product
from pathlib import Path
from random import Random

import pytest

from lastmatch import Budget, InputError, OutOfBudgetError
from lastmatch.chance.penney import Race, report
from lastmatch.core.reports import fraction_text
from tests.support.chains import absorption, expectations

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text())["penney"]


def chain(words, heads):
    """A state is the longest end of the tosses that begins a word."""
    starts = {word[:k] for word in words for k in range(len(word) + 1)}

    def after(tosses):
        return next(tosses[k:] for k in range(len(tosses) + 1) if tosses[k:] in starts)

    return {
        state: [(heads, after(state + "H")), (1 - heads, after(state + "T"))]
        for state in sorted(starts - set(words))
    }


def random_races(count):
    rng = Random(1)
    while count:
        words = ["".join(rng.choices("HT", k=rng.randint(1, 5))) for _ in range(rng.randint(1, 4))]
        if not any(a in b for a, b in permutations(words, 2)):
            count -= 1
            yield words, F(rng.randint(1, 6), 7)


@pytest.mark.parametrize("name", [name for name in REFERENCE if "|" in name])
def test_reference_races(name):
    race = Race(*name.split(" | P(H)="))
    odds = race.odds()
    assert REFERENCE[name] == {
        "win": list(map(str, odds.chances)),
        "mean": str(odds.mean),
        "variance": str(odds.variance),
        "mean_given_winner": list(map(str, odds.mean_given_winner)),
        "P(T=1..)": [str(sum(wins)) for wins in islice(race.lengths(), 8)],
    }


def test_published_odds_and_replies():
    for word, (reply, chance) in REFERENCE["best_reply_length_3"].items():
        assert Race(word).best_replies() == ((reply,), F(chance))
    for words, chance in REFERENCE["first_pattern_wins"].items():
        assert Race(words).odds().chances[0] == F(chance)
    for word, wait in REFERENCE["mean_wait_alone"].items():
        assert Race(word).odds().mean == Race(word).correlation(word, word) == F(wait)


def test_odds_and_lengths_equal_a_markov_chain():
    for words, heads in random_races(80):
        race, steps = Race(words, heads), chain(words, heads)
        odds = race.odds()
        for index, word in enumerate(words):
            chance, tosses = (found[""] for found in absorption(steps, word.__eq__))
            assert (odds.chances[index], odds.mean_given_winner[index]) == (chance, tosses / chance)
        means = expectations(steps, dict.fromkeys(steps, 1))
        squares = expectations(steps, {state: 2 * mean - 1 for state, mean in means.items()})
        assert (odds.mean, odds.variance) == (means[""], squares[""] - means[""] ** 2)
        spread = {"": F(1)}
        for wins in islice(race.lengths(), 40):
            spread, before = Counter(), spread
            for state in before.keys() & steps.keys():
                for chance, target in steps[state]:
                    spread[target] += before[state] * chance
            assert wins == tuple(spread[word] for word in words)


def test_the_best_reply_equals_trying_every_word():
    for words, heads in random_races(15):
        free = [
            w
            for w in map("".join, product("HT", repeat=4))
            if all(w not in x and x not in w for x in words)
        ]
        chances = {w: absorption(chain([*words, w], heads), w.__eq__)[0][""] for w in free}
        best = max(chances.values(), default=0)
        assert Race(words, heads).best_replies(4) == (
            tuple(w for w in free if chances[w] == best),
            best,
        )


def test_a_seeded_simulation_repeats_and_agrees():
    race = Race("THH HTH HHT", "1/3")
    played = race.simulate(20_000, seed=1)
    wins, tosses = [played.counts[word] for word in race.words], played.rounds
    assert [won / 20_000 for won in wins] == pytest.approx(race.odds().chances, abs=0.012)
    assert tosses / 20_000 == pytest.approx(race.odds().mean, rel=0.02)
    assert race.simulate(50, seed=2) == race.simulate(50, seed=2)


def test_the_longest_words_and_fractions():
    race = Race(["H" * 32, "T" * 32])
    assert race.odds().mean == 2**32 - 1
    assert [sum(wins) for wins in islice(race.lengths(), 30, 33)] == [0, F(1, 2**31), F(1, 2**32)]
    assert fraction_text(F(1, 10**5000)) == "1/1" + "0" * 5000
    with pytest.raises(InputError, match="too long"):
        race.simulate(1)
    with pytest.raises(OutOfBudgetError):
        race.best_replies(16, Budget(1e-9))
    with pytest.raises(OutOfBudgetError):
        report.analysis(race, False, None, 1000, Budget(1e-9))


@pytest.mark.parametrize(
    "words",
    ["hht thh", "HHT,THH", "\ufeff HHT; THH\r\n", "ннт тнн", "ООР РОО", "HHT vs. THH"],
)
@pytest.mark.parametrize("heads", ["1/2", "0.5", ".5", "0,5", "50%", "1 / 2", 0.5])
def test_ordinary_input(words, heads):
    assert Race(words, heads).odds().chances == (F(1, 4), F(3, 4))


@pytest.mark.parametrize(
    ("words", "heads", "cause"),
    [
        ("HH THHT", "1/2", "HH lies inside THHT"),
        ("HT ht", "1/2", "Two players"),
        ("HXT", "1/2", "HXT"),
        ("", "1/2", "number of words"),
        ("H" * 33, "1/2", "1 to 32"),
        ("H " * 65, "1/2", "1 to 64"),
        *(("HT", heads, "more than 0 and less than 1") for heads in ("0", "1", "3/2", "-0.1")),
        *(("HT", heads, "not a number") for heads in ("1/0", "nan", "1e999999999", "")),
        ("HT", "0.1234567", "denominator"),
        (["H" * k + "T" * (32 - k) for k in range(20)], "0.123457", "number of letters"),
    ],
)
def test_bad_input_names_its_cause(words, heads, cause):
    with pytest.raises(InputError, match=cause):
        Race(words, heads)


@pytest.mark.parametrize(
    ("heads", "odds"), [("1/2", "1:3"), ("0.6", "9:16"), ("0.333333", "≈1.50:≈12.00")]
)
def test_conways_odds_are_in_lowest_terms_if_short(heads, odds):
    _, findings = report.analysis(Race("HHT THH", heads), False, None, None, None)
    assert f"the odds of HHT to THH are {odds}." in str(findings.to_json())
