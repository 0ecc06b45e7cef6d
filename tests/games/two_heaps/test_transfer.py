from itertools import product
from random import Random

import pytest

import lastmatch
from lastmatch.games.two_heaps.charts import chart
from lastmatch.games.two_heaps.transfer.columns import ValueColumns
from tests.support.brute_force import grundy_by_definition
from tests.support.published import assert_equals_brute_force, assert_moves_to_a_loss, reference


def named(vectors):
    return "transfer:" + ":".join(f"{dx},{dy}" for dx, dy in vectors)


def family(b, x1, y1, x2, y2):
    return named([(0, -b), (-x1, y1), (-x2, y2)])


def adding(vectors):
    return lambda p: [q for dx, dy in vectors if min(q := (p[0] + dx, p[1] + dy)) >= 0]


def table(name, last=0):
    return chart(lastmatch.game(name), last, lastmatch.Budget(600))


def horizontal(*numbers):
    repeat = table(family(*numbers)).horizontal
    return repeat.preperiod, repeat.period


SURE_TO_END = [v for v in product(range(-3, 1), range(-3, 4)) if v < (0, 0)]


@pytest.mark.parametrize("seed", range(16))
def test_any_vectors_equal_brute_force(seed):
    rng = Random(seed)
    vectors = rng.sample(SURE_TO_END, rng.randint(1, 5))
    positions = list(product(range(0, 60, 7), range(0, 40, 3)))
    assert_equals_brute_force(
        named(vectors), adding(vectors), positions, misere=seed % 2 == 1, basis=None
    )


def test_periods_are_the_least_that_brute_force_allows():
    rng, checked = Random(1), 0
    for vectors in (rng.sample(SURE_TO_END, 3) for _ in range(30)):
        columns = ValueColumns(tuple(vectors), misere=False)
        columns.extend(3000, lastmatch.Budget(600))
        if not columns.across or max(len(columns), columns.up.period) > 14:
            continue
        value, checked = grundy_by_definition(adding(vectors)), checked + 1
        rows = [[value((x, y)) for y in range(50)] for x in range(50)]
        for repeat, lines in ((columns.across, rows), (columns.up, list(zip(*rows, strict=True)))):
            fits = (
                (p, e) for p in range(1, 20) for e in range(20) if lines[e + p :] == lines[e:-p]
            )
            assert next(fits) == (repeat.period, repeat.preperiod), vectors
    assert checked > 5


def test_reference_values():
    for numbers, key in [((2, 2, 0, 1, 1), "L(2;2,0;1,1)"), ((3, 1, 0, 1, 1), "L(3;1,0;1,1)")]:
        rows = reference(f"subtraction_transfer/{key}")
        assert table(family(*numbers), len(rows[0]) - 1).values[: len(rows)] == rows
    for numbers, *repeat in reference("subtraction_transfer/horizontal_periods"):
        assert horizontal(*numbers) == tuple(repeat)


def test_the_families_have_their_known_periods():
    for b, a in product(range(1, 7), range(1, 13)):
        short = (b % 2 == 0 and a % (2 * b) == b) or a == b == 1
        assert horizontal(b, a, 0, 1, 1) == (0, 2 * b * (1 if short else a + 1))
    for b in range(3, 12):
        assert horizontal(b, b, 0, b, b)[1] == 2 * b
        assert horizontal(b, b - 1, 0, b, 1) == (b * (2 * b - 1), 2 * b * (2 * b - 1))
        assert table(family(b, b - 1, 0, b, 1)).vertical.period == 2 * b


def test_a_huge_position_is_reduced():
    name = family(3, 1, 0, 1, 1)
    verdict = lastmatch.solve(name, (12 * 10**100 + 5, 6 * 10**100 + 3))
    assert (verdict.grundy, verdict.basis) == (3, "period")
    assert assert_moves_to_a_loss(name, verdict.position)


def test_no_period_is_claimed_where_there_is_none():
    assert lastmatch.solve("transfer:-1,-1", (7, 10**100)).grundy == 1
    assert lastmatch.solve("transfer:-1,-1", (10**9, 10**9), budget=0.2).outcome == "unknown"


def test_the_work_starts_again_after_an_interrupt(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    columns = ValueColumns(((0, -3), (-1, 0), (-1, 1)), misere=False)
    with monkeypatch.context() as patch:
        patch.setattr("lastmatch.games.two_heaps.transfer.columns.mex", interrupt)
        with pytest.raises(KeyboardInterrupt):
            columns.extend(10_000, lastmatch.Budget(600))
    columns.extend(10_000, lastmatch.Budget(600))
    assert columns.across.period == 12
