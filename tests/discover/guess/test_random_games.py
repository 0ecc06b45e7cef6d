"""No "proved" is ever wrong: random games against an independent brute force."""

from itertools import product
from random import Random

import numpy as np
import pytest

from lastmatch import Budget
from lastmatch.discover import discover, verify
from lastmatch.discover.guess import search
from lastmatch.discover.guess.sieve import sieve
from lastmatch.discover.guess.soundness import examine
from lastmatch.discover.logic.moves import moves_of
from lastmatch.discover.reading import read_rules
from tests.support.invented import assert_plays_perfectly, outcomes, random_game

SIDES = {1: 400, 2: 26, 3: 9}


def test_every_proved_rule_and_strategy_agrees_with_brute_force():
    proved = 0
    for seed in range(400):
        game, misere = random_game(Random(seed)), seed % 3 == 0
        found = discover(game.text, misere=misere, budget=0.5 + seed / 100)
        if found.status == "proved":
            assert_plays_perfectly(found, game.states(SIDES[game.heaps]), game.options, misere)
            assert verify(found.certificate(), game.text, misere=misere)
            proved += 1
        if proved == 20:
            break
    assert proved == 20


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("moves_kept", [0, 10**6])
def test_the_sieve_and_the_options_agree_with_brute_force(seed, moves_kept, monkeypatch):
    monkeypatch.setattr("lastmatch.discover.guess.sieve.MOST_MOVES_KEPT", moves_kept)
    game, misere = random_game(Random(1000 + seed)), seed % 2 == 0
    rules, budget = read_rules(game.text), Budget(300)
    side = {1: 60, 2: 12, 3: 6}[game.heaps]
    legal, losing = sieve(rules, misere, examine(rules, budget), (side,) * game.heaps, budget)
    loses = outcomes(game.options, misere)
    for state in product(range(side), repeat=game.heaps):
        assert legal[state] == game.legal(state)
        assert losing[state] == (game.legal(state) and loses(state))
    for state in map(tuple, np.argwhere(legal).tolist()):
        assert sorted(moves_of(rules).options(state)) == sorted(set(game.options(state)))


@pytest.mark.parametrize("far", [10**6, 10**30])
@pytest.mark.parametrize("misere", [False, True])
def test_a_change_of_habit_at_a_huge_heap_is_proved_with_the_change(far, misere):
    def rules(edge):
        return f"heaps n\nmove n -= k if k <= 2\nmove n -= 3 if n >= {edge}"

    def options(state):
        return [(state[0] - k,) for k in (1, 2, 3) if k <= state[0] and (k < 3 or state[0] >= near)]

    near = 60 + far % 3  # the same game, with the same remainder at the edge
    found, loses = discover(rules(far), misere=misere, budget=600), outcomes(options, misere)
    assert found.status == "proved"
    expected = [loses((n,)) for n in range(200)]
    assert [found.loses(far - near + n) for n in range(200)] == expected
    assert [found.loses(n) for n in range(near)] == expected[:near]


def test_a_rule_that_fails_only_far_away_is_not_proved():
    nim = "heaps a, b, c in any order\nmove a -= k\nmove a -= k, b -= k if a >= 10^9"
    found = discover(nim, budget=1.5)
    assert found.status != "proved"
    assert "automaton" not in (found.rule or "")


def test_a_rule_that_is_known_to_fail_is_not_offered_as_a_conjecture(monkeypatch):
    monkeypatch.setattr(search, "grown", lambda table, reach=0: None)
    game = "heaps a b in any order\nmove a -= k\nmove a -= 1, b -= 1 if min(a, b) >= 10^6"
    answer = discover(game, budget=600).to_json()
    assert (answer["status"], answer["rule"], answer["checked_to"]) == ("unknown", None, 23)
    assert "turned out to be false" in answer["method"]
