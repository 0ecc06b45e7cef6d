"""Each way of doing less than the definition asks, against the definition."""

from array import array
from contextlib import suppress
from itertools import product
from random import Random

import numpy as np
import pytest

from lastmatch.core.budget import Budget
from lastmatch.core.errors import InputError
from lastmatch.core.verdict import Basis
from lastmatch.discover.playing.one_heap import losing_heaps, misere_heap_values
from lastmatch.discover.tables import lookup
from lastmatch.discover.tables.compiled import digits, engine, losses, sieve
from lastmatch.discover.tables.compiled.engine import Engine
from lastmatch.discover.tables.compiled.search import Search, search_program
from lastmatch.discover.tables.compiled.strikes import Strikes
from lastmatch.discover.tables.compiled.sweep import Sweep
from lastmatch.discover.tables.compiled.taking import taking
from lastmatch.discover.tables.defined import DefinedModel
from lastmatch.discover.tables.model import NotCompiledError
from lastmatch.discover.tables.plainly_sound import is_plainly_sound
from lastmatch.heaps import sequence, table
from lastmatch.heaps.tables import normal_losing_heaps
from tests.discover.tables.brute_force import answers_to, by_definition, defined, listed

TAKES = """k <= 3; k <= 70; 5 <= k <= 90; 2*k <= n; 3*k >= n; k*k <= n; k <= n div 3; k < n;
    k is a square; k is prime; k is odd; k mod 3 != 0; k in {2, 5, 66}; k is a power of 2;
    k divides n; gcd(k, n) = 1; gcd(n + 3, n - k + 1) = 1; n - k is prime; n - k >= 4; n >= 9;
    n is even; (n xor k) < n; k^3 <= n"""
SPLITS = """a + b = n - 1; a + b = n - 2; a + b = n - 3 and a != b; a + b = n and 0 < a < b;
    a + b = n and a > 0 and b > 0; a + b < n and a <= b; 1 <= n - a - b <= 3; a < b < n;
    a + 2*b = n - 1; n - a - b in {1, 4}; a + b = n - 1 and a >= 2; a * b = n and 1 < a < n"""
RELATIONS = """a -= k; b -= k; a -= k, b -= k; a -= k, b -= 2*k; a -= 3*k, b -= k;
    a -= 2*k, b -= 3*k;
    a -= 1, b -= 2; a -= k, b += k; a -= k if k <= b; b -= k if k <= a; b -= k if 3 <= k <= 80;
    a -= k, b = 2*k if k <= b; a -= k, b = k if k >= b; a -= k, b = k + 1 if k <= b <= 3*k;
    b -= k if b - k != a; a -= 1, b = k if k < b; a -= k if k divides b + 1"""


def seeds(quick):
    return [*range(quick), *(pytest.param(n, marks=pytest.mark.slow) for n in range(quick, 60))]


def some_of(chance, choices, most):
    return [each.strip() for each in chance.sample(choices.split(";"), chance.randint(1, most))]


def one_heap_game(chance):
    while True:
        lines = ["each heap n", *chance.choice([[], [], ["legal n >= 1"], ["over if n = 7"]])]
        for _ in range(chance.randint(1, 2)):
            if chance.random() < 0.35:
                lines.append(f"move n into a, b if {some_of(chance, SPLITS, 1)[0]}")
            else:
                kept = ["k < n"] * ("legal n >= 1" in lines)
                lines.append(f"move n -= k if {' and '.join(some_of(chance, TAKES, 2) + kept)}")
        with suppress(InputError):  # a condition that cannot hold
            return defined("; ".join(lines))


def two_heap_game(chance):
    while True:
        heaps = chance.choice(["heaps a, b", "heaps a, b in any order"])
        lines = [heaps, *(f"move {move}" for move in some_of(chance, RELATIONS, 4))]
        with suppress(InputError, NotCompiledError):
            Strikes(defined(text := "; ".join(lines)), False)
            return text


def searched(definition, sides, misere=False):
    return Search(search_program(definition, False, misere), sides, {}).box(Budget(60))


@pytest.mark.parametrize("seed", seeds(1))
def test_random_games_on_one_heap(seed):
    definition = one_heap_game(Random(seed))
    expected = by_definition(definition, (70,), (), True)
    assert (Sweep(definition).values((70,), {}, Budget(60)).array() == expected).all(), definition


@pytest.mark.parametrize(
    ("moves", "windows"),
    [
        ("move n -= k if 2 <= k <= 4500", 1),
        ("move n -= k if 2*k <= n; move n -= k if k is a square", 1),
        ("move n -= k if k*k <= n; move n -= k if k divides n + 1", 1),
    ],
)
def test_windows_whose_values_fill_many_words(moves, windows):
    definition, count = defined(f"each heap n; {moves}"), 10_000
    sweep = Sweep(definition)
    expected = Search(search_program(definition, True, False), (count,), {}).box(Budget(60))
    assert len(sweep.windows) == windows
    assert (sweep.values((count,), {}, Budget(60)).array() == expected).all()


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("each heap q, n; legal q >= 1; move n -= k if k <= n div q", (6, 70)),
        ("each heap s, c; legal c <= s; move c += k if k <= c^2 and c + k <= s", (40, 40)),
        ("heaps x; legal x >= 1; over if x >= 50; move x = x * k if 2 <= k <= 9", (60,)),
        (
            "heaps n, t; legal t <= 1; move n -= k, t = 1 - t if k <= 3 + t; "
            "move n -= 2*k, t = 0 if k*k < n",
            (90, 3),
        ),
        (
            "each heap n, ring; legal ring <= 1; amounts from 0; "
            "move n -= k, ring = 0 if ring = 1 and 2 <= k <= 5; "
            "move n, ring into (a, 0), (b, 1) if ring = 0 and n - a - b = 1; "
            "move n, ring into (a, 0), (b, 0) if ring = 0 and 2 <= n - a - b <= 5",
            (40, 2),
        ),
    ],
)
def test_a_heap_that_has_modes_or_grows(text, sides):
    expected = by_definition(defined(text), sides, (), True)
    values = Sweep(defined(text)).values(sides, {}, Budget(60))
    assert (values.array() == expected).all()
    assert all(values.answer(state, None) == value for state, value in np.ndenumerate(expected))


@pytest.mark.parametrize(
    "text",
    [
        "heaps n; legal n >= 2; over if n = 9; move n -= k if 2 <= k <= 5 and n - k >= 2",
        "heaps n; move n -= k if k is a square and k > 1",
        "heaps x; legal x >= 1; over if x >= 50; move x = x * k if 2 <= k <= 3",
    ],
)
def test_misere_values_are_those_of_the_search(text):
    expected = table(text.replace("; ", "\n"), 70, misere=True).values
    found = misere_heap_values(answers_to(text), 400, Budget(60))
    assert (found[:71] == expected).all()


@pytest.mark.parametrize(
    ("moves", "notation"),
    [
        ("move n into a, b if a + b = n and a < b", "grundy"),
        ("amounts from 0; move n into a, b if a + b = n - 2", "octal:0.07"),
        (
            "legal n >= 1; move n into k, n - k - 1 if k < n - 1; move n -= k if k = 1 and k < n",
            "octal:0.6",
        ),
        ("legal n >= 2; move n -= k if n - k >= 3 and (k = 1 or k is prime)", "subtract"),
        ("move n -= k*k", "subtract"),
        ("move n into a, b if a + b = n - 1 and a < b", None),
        ("move n into a, b if a + b = n and a >= 2", None),
        ("move n into a, b if n - a - b in {1, 500}", None),
        ("move n -= k if k is a square and n - k != 5", None),
        ("move n -= k if k is a square; move n into a, b if a + b = n", None),
    ],
)
def test_games_that_are_handed_to_the_heap_engines(moves, notation):
    definition, values = defined(f"each heap n; {moves}"), np.zeros(130, np.int32)
    found = taking(definition, len(values), {}, Budget(60))
    assert found.rule.notation.startswith(notation) if notation else found is None
    if found:
        found.fill(values, True, Budget(60), None)
        assert (values == by_definition(definition, values.shape, (), True)).all()


def test_a_set_that_is_too_long_to_list_is_handed_over_as_a_test(monkeypatch):
    monkeypatch.setattr("lastmatch.discover.tables.compiled.taking.MOST_MEMBERS", 3)
    definition, values = defined("each heap n; move n -= k if k is prime"), np.zeros(130, np.int32)
    taking(definition, len(values), {}, Budget(60)).fill(values, True, Budget(60), None)
    assert (values == by_definition(definition, values.shape, (), True)).all()


@pytest.mark.parametrize(
    ("text", "misere"),
    [
        ("heaps n; legal n >= 1; move n -= k if k is a square and n - k >= 3", False),
        ("each heap n; move n -= k if k*k < 9*n and (n xor k) mod 5 < 3", False),
        ("heaps n; move n -= k if k is a square", True),
    ],
)
def test_losing_heaps_are_found_without_their_values(text, misere, monkeypatch):
    monkeypatch.setattr(engine, "FEWEST_OPTIONS", 0)
    found = losing_heaps(DefinedModel(defined(text)), 20_000, misere, Budget(60))
    assert np.array_equal(found, np.flatnonzero(searched(defined(text), (20_000,), misere) == 0))


def test_winning_moves_far_out_are_listed_by_a_kernel():
    text = "heaps a, b in any order; move a -= k; move a -= k, b -= k"
    answers, state = answers_to(text), (70_000, 100_000)
    assert not answers.loses(state, (), Budget(60))
    golden = (1 + 5**0.5) / 2
    pairs = [(int(n * golden), int(n * golden) + n) for n in range(38_200)]
    expected = [(a, b) for a, b in pairs if b == state[1] or b - a == 30_000]
    expected += [(b, a) for a, b in pairs if b == state[0]]
    expected += [(a, b) for a, b in pairs if a == state[0] and b < state[1]]
    assert sorted(answers.promising_options(state, (), Budget(60))) == sorted(expected)


def test_a_long_table_says_when_it_follows_a_period_and_keeps_to_its_threads(monkeypatch):
    text = "each heap n\namounts from 0\nmove n into a, b if a + b = n - 2"
    with monkeypatch.context() as patch:
        patch.setattr(sequence, "usable_cores", lambda: pytest.fail("the threads were given"))
        found = table(text, 10**6, threads=1)
    assert (found.basis, found.losing) == (Basis.PERIOD, 10**6 + 1 - 852_938)  # Project Euler 306
    heaps, basis = normal_losing_heaps(text, 10**6, "sieve", Budget(60))
    assert (basis, len(heaps)) == (Basis.PERIOD, found.losing)


@pytest.mark.parametrize("seed", seeds(3))
def test_random_games_on_two_heaps(seed, monkeypatch):
    chance = Random(seed)
    text, most, misere = two_heap_game(chance), chance.randint(150, 330), seed % 4 == 3
    monkeypatch.setattr(sieve, "SMALL_TABLE", chance.choice([0, 2**20]))
    monkeypatch.setattr(losses, "FEW_TO_SORT", chance.choice([0, 2**20]))
    expected = np.argwhere(searched(defined(text), (most + 1,) * 2, misere) == 0).tolist()
    answers = answers_to(text, misere)
    assert listed(answers, most, 2) == expected, text
    assert listed(answers, most, 2, ordered=True) == [[a, b] for a, b in expected if a <= b], text


def test_a_tail_needs_no_bits():
    text = "heaps n, cap; move n -= k, cap = 2*k if k <= cap"
    assert not Strikes(defined(text), False).sets_bits
    ask, fibonacci = Engine(defined(text), 2, False).answer, 121_393
    caps = (fibonacci, fibonacci - 1)
    assert [ask((fibonacci, cap), (), False, Budget(60)) for cap in caps] == [1, 0]


def test_no_two_losses_share_a_line_far_beyond_the_search():
    text = "heaps a, b in any order; move a -= k; move a -= k, b -= k; move a -= k, b -= 2*k"
    expected = np.argwhere(np.triu(searched(defined(text), (300, 300)) == 0)).tolist()
    pairs = listed(answers_to(text), 50_000, 2, ordered=True)
    assert [pair for pair in pairs if pair[1] < 300] == expected
    a, b = np.array(pairs).T
    lines = [np.r_[a[1:], b[1:]], b - a, np.r_[b - 2 * a, (a - 2 * b)[1:]]]
    assert all(len(np.unique(line)) == len(line) for line in lines)


@pytest.mark.parametrize(("length", "ordered"), [(1, False), (3, False), (4, True)])
def test_heaps_played_apart_are_listed_by_their_values(length, ordered, monkeypatch):
    monkeypatch.setattr(lookup, "SMALL_BOX", 0)
    monkeypatch.setattr(lookup, "CELLS_AT_ONCE", 100)
    text = "each heap n; legal n >= 1; move n -= d if d divides n and d < n"
    values = by_definition(defined(text), (10,), (), True)
    states = product(range(1, 10), repeat=length)
    expected = [[*s] for s in states if not np.bitwise_xor.reduce(values[[*s]])]
    expected = [state for state in expected if not ordered or state == sorted(state)]
    assert listed(answers_to(text), 9, length, length=length, ordered=ordered) == expected


def test_misere_heaps_are_listed_side_by_side():
    text = "each heap n; legal n >= 1; over if n = 4; move n -= k if 2*k <= n"
    answers, states = answers_to(text, misere=True), product(range(1, 9), repeat=3)
    expected = [[*state] for state in states if answers.loses(state, (), Budget(60))]
    assert listed(answers, 8, 3, length=3) == expected


def test_a_heap_side_by_side_may_have_a_name_that_a_kernel_uses():
    answers = answers_to("each heap n, limit; move n -= k, limit += k if k <= 2", misere=True)
    states = product(range(5), repeat=4)
    expected = [[*state] for state in states if answers.loses(state, (), Budget(60))]
    assert listed(answers, 4, 4, length=2) == expected


@pytest.mark.parametrize("last", [20, 400])
def test_a_table_ignores_positions_that_its_start_never_leads_to(last):
    found = table("heaps n, d\nstart d = 2\nmove n -= d\nmove n -= 3", last)
    assert found.values.tolist() == [(0, 0, 1, 1, 2)[n % 5] for n in range(last + 1)]


def test_a_number_beside_a_row_is_not_taken_for_its_heap():
    with pytest.raises(InputError, match="games on one heap"):
        table("heaps a[1..N], p, q\nstart p = 1\nmove a[i] -= p\nmove q -= 1", 400, misere=True)


def test_a_way_that_fails_is_taken_up_where_it_stopped(monkeypatch):
    def failing(attempt, budget):
        yield array("q", [0, 0, 1, 2, 2, 1])
        raise NotCompiledError

    text = "heaps a, b in any order; move a -= k; move a -= k, b -= k"
    monkeypatch.setattr(sieve.Attempt, "rows", failing)
    expected = np.argwhere(by_definition(defined(text), (21, 21), (), False) == 0)
    assert listed(answers_to(text), 20, 2) == expected.tolist()


def test_the_kernel_writes_numbers_as_python_does(monkeypatch):
    monkeypatch.setattr(digits, "FEW_NUMBERS", 0)
    chance = Random(1)
    numbers = [n for power in range(16) for n in (10**power - 1, 10**power, 10**power + 1)]
    numbers += [chance.randrange(10 ** chance.randint(1, 16)) for _ in range(60_000)]
    expected = "".join(f"{a},{b},{c}\n" for a, b, c in zip(*[iter(numbers)] * 3, strict=True))
    assert "".join(digits.lines([array("q", numbers)], 3, ",")) == expected


@pytest.mark.parametrize(
    ("text", "sound"),
    [
        ("heaps a, b in any order; move a -= 2*k, b += k", True),
        ("each heap n; move n into a, b if a + b = n", True),
        ("each heap n; amounts from 0; move n into a, b if a + b = n", False),
        ("heaps a, b in any order; move a -= k, b += k", False),
        ("heaps n; legal n != 3; move n -= 1", False),
        ("heaps a, b; move a -= 1, b = k", False),
    ],
)
def test_only_a_sound_game_is_spared_its_examination(text, sound):
    assert is_plainly_sound(defined(text)) == sound
