from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lastmatch
from lastmatch.core.solver import Solver
from lastmatch.games.partizan.divisible.number_sets import read_set
from lastmatch.web.guards.headers import MOST_BODY_BYTES
from tests.support.published import assert_moves_to_a_loss, loses, reference


@cache
def a_wins(residues, divisor, a_to_move):
    if len(residues) == 2:
        return sum(residues) % divisor == 0
    rests = {residues[:i] + residues[i + 1 :] for i in range(len(residues))}
    return (any if a_to_move else all)(a_wins(rest, divisor, not a_to_move) for rest in rests)


def assert_equals_search(divisor, numbers):
    game = lastmatch.game(f"divisible:{divisor}")
    solver = Solver(game, lastmatch.Budget(600))

    def mover_wins(numbers, side):
        residues = tuple(sorted(n % divisor for n in numbers))
        return a_wins(residues, divisor, side == "a") == (side == "a")

    for side, other in ("ab", "ba"):
        verdict = solver.solve(game.on_turn(game.position(numbers), side))
        assert (verdict.outcome == "win") == mover_wins(numbers, side), (numbers, side)
        rests = {n: numbers[:i] + numbers[i + 1 :] for i, n in enumerate(numbers)}
        winning = [n for n, rest in rests.items() if len(rest) > 1 and not mover_wins(rest, other)]
        listed = [move.text for move in verdict.winning_moves]
        assert sorted(listed) == sorted(f"erase {n}" for n in winning), (numbers, side)


@pytest.mark.parametrize(("divisor", "most"), [(1, 5), (2, 9), (3, 8), (4, 7), (5, 6), (6, 5)])
def test_every_small_multiset_equals_search(divisor, most):
    for size in range(2, most + 1):
        for residues in combinations_with_replacement(range(divisor), size):
            assert_equals_search(divisor, residues)


def test_sets_and_ranges_equal_search():
    rng = Random(1)
    for _ in range(300):
        first = rng.randrange(40)
        numbers = [
            *range(first, first + rng.randint(2, 7)),
            *rng.sample(range(40), rng.randint(0, 3)),
        ]
        assert_equals_search(rng.randint(2, 30), tuple(numbers))


def test_reference_values():
    for key, largest in (("odd_n_won_by_b", 23), ("odd_n_won_by_b_all", 399)):
        for divisor, sizes in reference(f"zahlenschlacht/{key}").items():
            odd = range(3, largest + 1, 2)
            assert [n for n in odd if loses(f"divisible:{divisor}", f"1..{n}")] == sizes
    assert all(loses(f"divisible:{d}", f"1..{n}") for d in range(2, 13) for n in range(4, 60, 2))


def test_the_competition_is_explained_by_pairing():
    problem = reference("zahlenschlacht/competition")
    explanation = lastmatch.explain(f"divisible:{problem['d']}", f"1..{problem['n']}")
    text = " ".join(explanation.render().split())
    assert (explanation.verdict.outcome, explanation.verdict.basis) == ("win", "theorem")
    assert "A starts by erasing 2017. Now all the numbers split into good pairs." in text
    assert lastmatch.solve("divisible:8") == explanation.verdict


def test_the_competition_can_be_played_to_the_end():
    game, rng = lastmatch.game("divisible:8"), Random(1)
    hard, position = lastmatch.bot(game, seed=1, budget=600), game.start()
    for ply in range(2015):
        position = game.random_option(position, rng) if ply % 2 else hard.move(position).to
    *numbers, side = game.format(position).split()
    assert (len(numbers), sum(map(int, numbers)) % 8, side) == (2, 0, "b")


def test_huge_ranges_and_divisors():
    assert assert_moves_to_a_loss("divisible:8", f"1..{10**100 + 1}")
    assert assert_moves_to_a_loss(f"divisible:{10**50}", f"1..{10**100 + 1}")
    assert assert_moves_to_a_loss(f"divisible:{10**100}", f"1..{10**100 + 1} b")


def test_a_large_board_offers_each_remainder():
    game = lastmatch.game("divisible:8")
    tiles = game.board(game.parse("1..2000 2017")).to_json()["tiles"]
    assert [(tile["number"], tile["count"]) for tile in tiles[:3]] == [
        ("2000", "250"),
        ("2017", "251"),
        ("1994", "250"),
    ]


@pytest.mark.parametrize(
    "typed",
    ["1..5", "\ufeff1 .. 5 A\r\n", "{5,4,3,2,1}", "1...3;4…5 @a", range(1, 6), {*range(1, 6)}],
)
def test_numbers_as_people_give_them(typed):
    assert lastmatch.solve("divisible:4", typed).position == "1 2 3 4 5 a"


@given(st.lists(st.tuples(st.integers(0, 60), st.integers(0, 25)), min_size=1, max_size=5))
def test_runs_hold_the_same_numbers_as_a_list(ranges):
    plain = Counter(n for first, extra in ranges for n in range(first, first + extra + 1))
    numbers = read_set(" ".join(f"{first}..{first + extra}" for first, extra in ranges))
    assert read_set(str(numbers)) == numbers
    assert [numbers.copies(n) for n in range(90)] == [plain[n] for n in range(90)]
    assert (numbers.size, numbers.total) == (plain.total(), sum(plain.elements()))
    for number in plain if plain.total() > 1 else ():
        rest = " ".join(map(str, (plain - Counter([number])).elements()))
        assert numbers.without(number) == read_set(rest)


def test_a_random_game_on_2017_numbers_is_short_enough_to_send_for_review():
    game, rng = lastmatch.game("divisible:8"), Random(1)
    position, characters = game.start(), 0
    while not game.is_over(position):
        position = game.random_option(position, rng)
        characters += len(game.format(position))
    assert characters < MOST_BODY_BYTES / 2
