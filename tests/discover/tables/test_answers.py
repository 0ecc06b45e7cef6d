import threading
from _thread import interrupt_main
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, OutOfBudgetError
from lastmatch.discover.tables.answers import Answers
from lastmatch.discover.tables.compiled import sieve
from lastmatch.discover.tables.compiled.engine import Engine
from lastmatch.discover.tables.compiled.losses import LossBits, LossList
from lastmatch.discover.tables.defined import DefinedModel
from lastmatch.discover.tables.model import NotCompiledError
from lastmatch.discover.tables.symmetry import is_symmetric
from lastmatch.discover.terms.definition import Layout
from tests.discover.tables.brute_force import answers_to, by_definition, defined, listed
from tests.discover.tables.random_definitions import random_definition

PROBLEMS = Path(__file__).parents[3] / "benchmarks" / "problems"
SLOW = "each heap n; move n -= k if (n xor k) mod 7 < 3"


def agrees(definition, sides, parameters, values, misere=False):
    """Machine code, with no falling back, and the plain search, against the definition."""
    expected = by_definition(definition, sides, parameters, values, misere)
    engine, budget = Engine(definition, len(sides), misere), Budget(60)
    assert (engine.box(sides, parameters, values, budget) == expected).all(), definition
    small = tuple(min(n, 3) for n in sides)
    plain = Answers(DefinedModel(definition), misere).box(small, parameters, values, budget)
    assert (plain == expected[tuple(map(slice, small))]).all(), definition
    return engine


@pytest.mark.parametrize("seed", range(24))
def test_random_games(seed):
    chance, values = Random(seed), seed % 3 == 0
    heaps = chance.randint(1, 3 - values)
    layout = Layout.EACH if seed % 6 == 0 else Layout.FIXED
    definition = random_definition(chance, heaps, layout, rising=True)
    sides = {1: (40,), 2: (9, 8), 3: (4, 5, 4)}[heaps]
    agrees(definition, sides, (chance.randint(1, 3),), values, seed % 3 == 1)


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("heaps a, b in any order; move a -= k; move a -= k, b -= 2*k", (10, 70)),
        ("heaps a, b, c in any order; move a -= k; move a -= k, b -= k", (7, 7, 7)),
        ("heaps a, b in any order; move a -= 2*k, b += k", (14, 12)),
        ("heaps a, b in any order; over if a = 0 or b = 0; move a -= k * b", (14, 14)),
        (
            "heaps a, b, c in any order; legal a >= 1 and b >= 1 and c >= 1; "
            "move a = k, b -= k if k < b",
            (8, 8, 8),
        ),
        ("heaps a, b, c; move c -= k, b += k; move b -= k, a += 2*k; move a -= k", (4, 3, 3)),
        ("heaps n, cap; move n -= k, cap = 2*k if k <= cap", (20, 5)),
        ("heaps a, b; over if a + b = 5; move a -= k if b > 2; move b -= k if b - k != 1", (9, 9)),
        ("heaps a[1..N]; move a[i] -= k, a[i-1] += k", (3, 4, 4)),
        ("heaps a[1..N]; move a[i] -= k[i] for exactly N div 2 of i", (4, 4, 4, 4)),
    ],
)
def test_the_sieve(text, sides, misere):
    assert agrees(defined(text), sides, (), False, misere).losses(sides, (), Budget(60))


@pytest.mark.parametrize(
    ("text", "sides", "parameters"),
    [
        (
            "given N; heaps x; legal x >= 1; over if x >= N; move x = x * k if 2 <= k <= 9",
            (9,),
            (900,),
        ),
        ("each heap n, used; move n -= k, used += 2^k if (used div 2^k) is even", (30, 2), ()),
        (
            "heaps a[1..N]; move a[i] = 0 if a[i] = max(a) and a[i] > 0; "
            "move a[i] -= 1 for all i with a[i] > 0",
            (4, 4, 4),
            (),
        ),
        (
            "heaps a[1..N], last; legal last <= N; move a[i] -= 1, last = i if i != last",
            (4, 4, 4),
            (),
        ),
    ],
)
def test_values_where_numbers_rise_or_lie_in_a_row(text, sides, parameters):
    agrees(defined(text), sides, parameters, True)


@pytest.mark.parametrize(
    ("text", "symmetric"),
    [
        ("heaps a, b; move a -= k; move b -= k; move b -= k, a -= k", True),
        ("heaps a, b; move a -= k; move b -= k if k < 9", False),
        ("heaps a[1..N]; move a[i] -= k if all j: a[j] != a[i] - k", True),
        ("heaps a[1..N]; move a[i] -= 1 for some i", True),
        ("heaps a[1..N]; move a[i] -= k, a[j] -= k", True),
        ("heaps a[1..N]; move a[i] -= k, a[j] -= 1 if i < j", False),
        ("heaps a[1..N]; move a[i] -= k if k <= i", False),
        ("heaps a[1..N]; move a[i] -= k if i > 1", False),
        ("heaps a[1..N]; move a[i] -= k if k <= a[1]", False),
        ("heaps a[1..N]; move a[i] -= k, a[i-1] += k", False),
    ],
)
def test_symmetry_is_claimed_only_where_it_holds(text, symmetric):
    assert is_symmetric(defined(text)) == symmetric


def test_the_figures_of_two_contest_problems():
    three = answers_to((PROBLEMS / "few_heaps" / "three_pile_wythoff.rules").read_text("utf-8"))
    found = listed(three, 300, 3, ordered=True)
    assert (len(found), sum(map(sum, found)), found) == (10_943, 4_520_336, sorted(found))
    two = answers_to((PROBLEMS / "few_heaps" / "proportionate.rules").read_text("utf-8"))
    pairs = listed(two, 1000, 2, ordered=True)
    assert sum(n + m for n, m in pairs if n + m <= 1000) == 117_002
    assert two.loses(tuple(pairs[-1][::-1]), (), Budget(60))
    assert two.loses((400, 600), (), Budget(60)) is ([400, 600] in pairs)


def test_losses_are_listed_in_order_whichever_way_the_table_lies():
    text = "heaps a, b; move b -= k, a += k; move a -= k if k < 3"
    expected = np.argwhere(by_definition(defined(text), (21, 21), (), False) == 0)
    assert listed(answers_to(text), 20, 2) == expected.tolist()


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("heaps a, b in any order; move a -= k; move a -= k, b -= k", LossList),
        ("heaps a, b; move b -= k; move a -= k if k < 9", LossList),
        ("heaps a, b in any order; move a -= 1", LossBits),
    ],
)
def test_few_losses_are_kept_as_a_list(text, kind, monkeypatch):
    monkeypatch.setattr(sieve, "SMALL_TABLE", 0)
    sides, budget = (130, 130), Budget(60)
    losses = Engine(defined(text), 2, False).losses(sides, (), budget)
    expected = Engine(defined(text), 2, False).box(sides, (), True, budget) == 0
    assert isinstance(losses, kind)
    assert (losses.flags() == expected).all()
    assert listed(answers_to(text), 129, 2) == np.argwhere(expected).tolist()
    assert [losses.answer((90, b), budget) == 0 for b in range(130)] == [*expected[90]]


def test_ctrl_c_stops_machine_code():
    engine = Engine(defined(SLOW), 1, False)
    engine.box((3,), (), True, Budget(60))
    before, press = {*threading.enumerate()}, threading.Timer(0.1, interrupt_main)
    press.start()
    with pytest.raises(KeyboardInterrupt):
        engine.box((10**7,), (), True, Budget(60))
    for thread in {*threading.enumerate()} - before:
        thread.join(30)
        assert not thread.is_alive()


def test_single_questions_far_out_and_heaps_played_apart():
    answers, budget = answers_to("given K; each heap n; move n -= k if k <= K"), Budget(60)
    for n, most in product([50_000, 17, 120_001], [3, 10]):
        assert answers.value((n, 2), (most,), budget) == n % (most + 1) ^ 2
    table = answers.box((5, 5), (3,), False, budget)
    assert (table == np.not_equal.outer(np.arange(5) % 4, np.arange(5) % 4)).all()
    misere = answers_to("each heap n; move n -= k", misere=True)
    assert [misere.loses(s, (), budget) for s in [(1, 0, 1, 1), (1, 1), (3, 2, 1)]] == [1, 0, 1]


def test_numbers_beyond_a_word_are_left_to_python():
    definition = defined("heaps n; move n -= k if k <= 9 and 3^(n + k) mod 7 < 5")
    with pytest.raises(NotCompiledError):
        Engine(definition, 1, False).box((900,), (), True, Budget(60))
    table = Answers(DefinedModel(definition)).box((900,), (), True, Budget(60))
    assert (table == by_definition(definition, (900,), (), True)).all()


@pytest.mark.parametrize(
    ("rules", "shown"),
    [
        ("move n -= 1; move n += K if n = 9000", "for ever: 900"),
        ("legal n != 9000; move n -= K", "from 9002 .K = 2. the move .* leads to 9000"),
    ],
)
def test_a_broken_game_is_shown_though_machine_code_meets_it(rules, shown):
    with pytest.raises(NotAllowedError, match=shown):
        answers_to(f"given K; heaps n; {rules}").box((20_000,), (2,), True, Budget(60))


def test_a_heap_that_is_squared_for_ever_is_refused():
    with pytest.raises(NotAllowedError, match="too large"):
        answers_to("heaps n; move n = n*n + 1").loses((5,), (), Budget(60))


def test_endless_growth_and_long_work_end_with_the_budget():
    with pytest.raises(OutOfBudgetError, match="memory"):
        answers_to("given K; heaps n; move n += K").loses((1,), (1,), Budget(60, 8))
    with pytest.raises(OutOfBudgetError, match=r"0\.5 s"):
        answers_to(SLOW).box((10**7,), (), True, Budget(0.5))
