"""Oltean's method, its fitness, and the tests that follow it."""

from itertools import product
from random import Random

import numpy as np
import pytest

from lastmatch import Budget, InputError
from lastmatch.discover import evolve, score
from lastmatch.discover.evolution.formula import Expression, read_formula
from lastmatch.discover.evolution.runs import JUDGE, decoded
from lastmatch.discover.evolution.zeros import zeros_rule


def test_it_finds_and_proves_the_rule_of_nim():
    found = evolve("nim", (4, 4, 4, 4), seed=1, budget=600)
    assert (found.status, found.fitness, found.positions) == ("proved", 0, 70)
    formula = read_formula(found.formula, "abcd")
    for state in product((0, 3, 5, 6, 2**70), repeat=4):
        heaps = tuple(sorted(state)) if found.rising else state
        assert formula.loses(heaps) == (state[0] ^ state[1] == state[2] ^ state[3])


def test_a_seed_fixes_the_run():
    def run(seed):
        return evolve(
            "take:3", 9, seed=seed, runs=1, generations=1, population=4, budget=600
        ).formula

    assert [run(seed) for seed in range(4)] == [run(seed) for seed in range(4)]
    assert len({run(seed) for seed in range(4)}) > 1


def scratch(length, positions):
    return np.zeros((length, positions), np.int64), np.zeros(length, np.uint8)


def random_chromosome(rng, length, heaps):
    genes = np.zeros((length, 3), np.int64)
    draws = np.array([[rng.random() for _ in range(3)] for _ in range(length)])
    no_positions = np.zeros((heaps + 1, 0), np.int64), np.zeros(1, np.int64), np.zeros(0, np.int64)
    JUDGE(None, genes, draws, *no_positions, False, False, *scratch(length, 0))
    return genes, [decoded(row, heaps) for row in genes.tolist()]


@pytest.mark.parametrize(("misere", "best_gene"), list(product([False, True], repeat=2)))
def test_the_kernel_scores_as_the_definition_does(misere, best_gene):
    states = list(product(range(4), repeat=2))
    moves = [
        [i for i, (x, y) in enumerate(states) if (x < a and y == b) or (x == a and y < b)]
        for a, b in states
    ]
    starts, options = np.cumsum([0, *map(len, moves)]), np.array([i for row in moves for i in row])
    problem = (np.array([(2, *s) for s in states]).T.copy(), starts, options, misere, best_gene)

    def plain(formula):
        lost = [formula.loses(state) for state in states]
        right = [not any(lost[i] for i in row) if row else not misere for row in moves]
        return sum(one != other for one, other in zip(lost, right, strict=True))

    rng = Random(0)
    for _ in range(150):
        chromosome, genes = random_chromosome(rng, 7, 2)
        scores = [plain(Expression.ending_at(genes, last)) for last in range(7)]
        verdict = JUDGE(None, chromosome, np.empty((0, 3)), *problem, *scratch(7, 16))
        count, chosen = divmod(verdict, 7)
        assert count == scores[chosen] == (min(scores) if best_gene else scores[-1])


def test_the_prover_is_given_the_very_formula():
    rng, taken = Random(2), 0
    texts = [
        "(a - b) div 3 + 1",
        "(a - 9) mod -4 + b",
        "(not a or b - 5) xor (a - b and -3)",
        "a div (0 - 2) + b",
    ]
    formulas = [read_formula(text, "ab") for text in texts]
    formulas += [Expression.ending_at(random_chromosome(rng, 8, 2)[1], 7) for _ in range(30)]
    for index, formula in enumerate(formulas):
        rising = index % 3 == 2
        if rule := zeros_rule(formula, ("b", "a"), rising, Budget(600)):
            taken += 1
            for state in product(range(12), repeat=2):
                assert rule.loses(state) == formula.loses(tuple(sorted(state)) if rising else state)
    assert taken > 15


def test_the_papers_example_has_three_violations_over_distinct_positions():
    found = score("nim", "2 1", "a1 - a1*a2", budget=600)
    assert (found.fitness, found.status) == (3, "wrong")
    assert [(v.position, v.option) for v in found.violations] == [
        ((0, 1), (0, 0)),
        ((1, 1), (0, 1)),
        ((2, 1), (1, 1)),
    ]


def test_operators_bind_as_in_python():
    formula = read_formula("A1 ^ a2 xor a3 - a4 * 2 % 3 | ~b & 1", "abcd")
    for a, b, c, d in product(range(3), repeat=4):
        assert formula.values((a, b, c, d))[-1] == a ^ b ^ c - d * 2 % 3 | ~b & 1
    assert read_formula(str(formula), "abcd").values((5, 6, 7, 8)) == formula.values((5, 6, 7, 8))


def test_each_further_test_can_fail_a_formula():
    near = score("take:3", 6, "a1 * (a1 - 4)", budget=600)
    assert (near.fitness, near.status, near.violations[0].position) == (0, "wrong", (8,))
    far = score("take:3", 6, "a1 mod 4 + a1 div 1024", budget=600)
    assert (far.status, far.violations, far.counterexample) == ("wrong", (), (1024,))
    beyond = score("take:3", 6, "a1 * a1 * (a1 mod 4)", budget=600)
    assert (beyond.status, beyond.checked_to) == ("conjectured", 400)
    assert score("take:3", 6, "a1 mod 4 = 1", misere=True, budget=600).proved
    assert score(lambda n: range(n), 5, "a1", budget=600).status == "conjectured"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: score("nim", "1 2", "a1 xor a3"), "column 8: expected one of the names"),
        (lambda: score("nim", "1 2", "a1 a2"), "column 4: expected an operator"),
        (lambda: score("nim", "1 2", "(" * 500), "nesting"),
        (lambda: score("nim", (10**100, 1), "a1", budget=600), "Start lower"),
        (lambda: score(lambda n: [1 - n], 1, "a1"), "can go on for ever"),
        (lambda: evolve("nim", "1 2", population=1), "“population” must be 2 to"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
