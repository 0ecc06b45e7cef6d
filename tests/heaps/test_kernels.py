"""Every way of computing values equals the plain definition."""

import os
import subprocess
import sys
from math import isqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lastmatch import Budget
from lastmatch.heaps import Cut, Subtraction, losing_heaps, table
from lastmatch.heaps.checkpoints import Checkpoint
from lastmatch.heaps.engines import crew, planner, repeating, sieve, sparse_space
from lastmatch.heaps.engines.sparse_space import SparseSpace
from lastmatch.heaps.engines.tiles import Tiles
from lastmatch.resolver import rule_for_one_heap
from tests.support.heap_definitions import (
    cut_moves,
    cut_values_by_sets,
    grundy_moves,
    octal_moves,
    subtraction_moves,
    values_by_definition,
)

codes = st.builds(
    "{}.{}".format, st.sampled_from("0004"), st.text("01234567", min_size=1, max_size=5)
)
small_sets = st.sets(st.integers(1, 20) | st.integers(1, 400), min_size=1, max_size=25)
cut_sets = st.sets(st.integers(1, 7), min_size=1, max_size=4)


def values(game, last, method=None, **more):
    return table(game, last, method=method, **more).values.tolist()


@given(codes)
def test_octal_codes(code):
    expected = values_by_definition(octal_moves(code), 220)
    assert [values(code, 220, method) for method in (None, "plain", "tiles")] == [expected] * 3


@settings(max_examples=25)
@given(codes)
def test_octal_codes_far_enough_for_a_sparse_space(code):
    assert values(code, 4000, "tiles") == values(code, 4000, "plain")


@pytest.fixture
def hasty(monkeypatch):
    """Small tables get the sorting and the threads that are meant for large ones."""
    for name in ("FEWEST_BANDS_SORTED", "LEAST_SHARED_WORK", "PROBES_A_THREAD"):
        monkeypatch.setattr(planner, name, 1)
    monkeypatch.setattr(crew, "LONGEST_REST", 0)
    monkeypatch.setattr(planner, "LEAST_THINNED_WORK", 1)


@pytest.mark.parametrize("code", ["0.6", "0.127", "0.16", "0.376", "grundy", "4.045"])
@pytest.mark.parametrize(("mask", "odd_heaps"), [(0, False), (1, True), (6, False), (0x28, False)])
def test_any_mask_gives_right_values(code, mask, odd_heaps, monkeypatch, hasty):
    def forced(known, splits):
        return SparseSpace(mask, odd_heaps and len(splits) == 1, splits[0])

    monkeypatch.setattr(planner, "sparse_space", forced)
    assert values(code, 1200, "tiles", threads=1 + mask // 0x28) == values(code, 1200, "plain")


@pytest.mark.parametrize(("code", "mask"), [("0.04", 0x1C), ("0.7777777777777777777777777", 0x1E)])
def test_codes_of_two_bytes(code, mask, monkeypatch, hasty):
    monkeypatch.setattr(
        planner, "sparse_space", lambda _, splits: SparseSpace(mask, take=splits[0])
    )
    last = 12_000 if code == "0.04" else 1500
    assert values(code, last, "tiles", threads=1) == values(code, last, "plain")


@pytest.mark.parametrize("share", [0.2, 0.8])
def test_a_net_that_overlooks_most_options_changes_no_value(share, monkeypatch, hasty):
    monkeypatch.setattr(planner, "COMMON_SHARE", share)
    monkeypatch.setattr(planner, "RARE_SHARE", share / 2)
    assert values("officers", 9000, "tiles", threads=3) == values("officers", 9000, "plain")


@pytest.mark.parametrize("code", ["0.156", "0.644", "0.45"])
def test_values_are_copied_only_once_they_must_repeat(code, monkeypatch):
    """With few witnesses the window is short, and so the first chance to copy comes early."""
    monkeypatch.setattr(sparse_space, "WITNESSES_BELOW", 8)
    monkeypatch.setattr(repeating, "LOOKS_A_FULL_LOOK", 1)
    monkeypatch.setattr(planner, "LONGEST_JOB", 500)
    rule, expected = rule_for_one_heap(code), table(code, 12_000, method="tiles").values
    found, engine = expected.copy(), Tiles(rule, 1, may_copy=True)
    found[64:] = 0
    assert engine.fill(found, 64, len(found), Budget()) == len(found)
    assert engine._repeating.period
    assert found.tolist() == expected.tolist()


def test_a_repeat_that_leans_on_earlier_heaps_is_not_copied(monkeypatch):
    monkeypatch.setattr(sparse_space, "WITNESSES_BELOW", 8)
    monkeypatch.setattr(repeating, "LOOKS_A_FULL_LOOK", 1)
    known = np.concatenate([np.arange(50, 250), np.tile(np.arange(50), 2), np.arange(20)])

    def found(last_rare=5, deepest=5, noted_from=64):
        watch = repeating.Repeating(most_taken=3)
        watch.note(noted_from, 300, deepest)
        watch.note(300, len(known), 0)
        watch.look(known, last_rare)
        return watch.period

    assert (found(), found(deepest=17)) == (100, 100)
    assert (found(deepest=18), found(noted_from=290), found(last_rare=70)) == (0, 0, 0)


def test_grundys_game():
    expected = values_by_definition(grundy_moves, 700)
    assert values("grundy", 700, "tiles") == values("grundy", 700, "plain") == expected


@settings(max_examples=6)
@given(st.text("34567", min_size=60, max_size=90), st.integers(0, 1))
def test_octal_values_that_outgrow_a_byte(digits, shift):
    code = f"0.{digits}{'7' * (9 + shift)}"
    found = table(code, 1500, method="tiles").values
    assert (found.max() > 255, found.itemsize) == (True, 2)
    assert found.tolist() == values(code, 1500, "plain")
    assert found[:120].tolist() == values_by_definition(octal_moves(code), 119)


def test_a_game_with_no_sparse_space_past_a_byte():
    found = table("0.04", 12_000, method="tiles").values
    assert found.max() > 255
    assert found.tolist() == values("0.04", 12_000, "plain")


@given(small_sets, st.sets(st.integers(0, 700), max_size=6))
def test_subtraction_sets_with_hotspots(amounts, hotspots):
    rule = Subtraction(amounts, hotspots)
    expected = values_by_definition(subtraction_moves(amounts, hotspots), 900)
    for method in (None, "plain", "tiles", "sieve", "convolution"):
        assert values(rule, 900, method) == expected, method
    for method in ("sieve", "convolution"):
        found = losing_heaps(rule, 900, method=method).tolist()
        assert found == [n for n, value in enumerate(expected) if value == 0]


@settings(max_examples=5)
@given(st.sets(st.integers(1, 900), max_size=60), st.sets(st.integers(0, 1200), max_size=3))
def test_subtraction_values_that_outgrow_a_byte(more, hotspots):
    amounts = set(range(1, 300)) | more
    expected = values_by_definition(subtraction_moves(amounts, hotspots), 1300)
    assert max(expected) > 255
    for method in ("plain", "tiles", "sieve"):
        assert values(Subtraction(amounts, hotspots), 1300, method) == expected, method


@settings(max_examples=5)
@given(st.randoms(use_true_random=True), st.sampled_from([40, 700]), st.integers(1, 3))
def test_large_sets_in_piles_and_threads(rng, dense, threads):
    amounts = {*rng.sample(range(1, 2500), 300), *rng.sample(range(1, 800), dense)}
    rule = Subtraction(amounts, rng.sample(range(4000), rng.randrange(3)))
    with pytest.MonkeyPatch.context() as patch:
        for name in ("FEWEST_BANDS_SORTED", "LEAST_SHARED_WORK", "PROBES_A_THREAD"):
            patch.setattr(planner, name, 1)
        assert values(rule, 4000, "tiles", threads=threads) == values(rule, 4000, "plain")


def test_a_table_needs_no_thread_that_the_system_refuses(monkeypatch, hasty):
    refused = []

    def refuse(thread):
        refused.append(thread)
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(crew.Thread, "start", refuse)
    assert values("officers", 600, "tiles", threads=3) == values("officers", 600, "plain")
    rule = Subtraction(range(1, 400, 7), [200])
    assert values(rule, 600, "tiles", threads=2) == values(rule, 600, "plain")
    assert refused


def test_values_that_outgrow_two_bytes(tmp_path):
    head_start = Checkpoint(tmp_path / "run", rule_for_one_heap("nim"))
    head_start.finish(np.arange(65_500, dtype=np.uint16), Budget())
    assert values("nim", 65_600, "tiles", checkpoint=tmp_path / "run") == list(range(65_601))


NAMED = {
    "squares": lambda k: isqrt(k) ** 2 == k,
    "cubes": lambda k: round(k ** (1 / 3)) ** 3 == k,
    "primes": lambda k: k > 1 and all(k % d for d in range(2, isqrt(k) + 1)),
    "fibonacci": lambda k: any(isqrt(m) ** 2 == m for m in (5 * k * k + 4, 5 * k * k - 4)),
    "moser-de-bruijn": lambda k: set(np.base_repr(k, 4)) <= {"0", "1"},
}


@pytest.mark.parametrize(("name", "predicate"), NAMED.items())
def test_named_sets_and_predicates(name, predicate, monkeypatch):
    monkeypatch.setattr(sieve, "SEGMENT", 300)
    monkeypatch.setattr(sieve, "LEAF", 32)
    expected = values_by_definition(subtraction_moves(filter(predicate, range(1, 2501))), 2500)
    for method in (None, "plain", "tiles", "sieve", "convolution"):
        assert values(f"subtract:{name}", 2500, method) == expected, method
    assert values(Subtraction(predicate), 2500) == expected


@settings(max_examples=25)
@given(cut_sets)
def test_cut_sets(cuts):
    expected = cut_values_by_sets(cuts, 70)
    assert expected[:19] == values_by_definition(cut_moves(cuts), 18)
    for method in (None, "plain", "tiles"):
        assert values(Cut(cuts), 70, method) == expected, method


def test_cut_values_that_outgrow_a_byte():
    expected = cut_values_by_sets({1, 2}, 540)
    assert max(expected) > 255
    assert values("cut:1,2", 540, "tiles") == values("cut:1,2", 540, "plain") == expected


@settings(max_examples=5)
@given(st.sets(st.integers(3, 6), max_size=2))
def test_random_cut_sets_past_a_byte(more):
    found = values(Cut({1, 2, *more}), 560, "tiles")
    assert max(found) > 255
    assert found == values(Cut({1, 2, *more}), 560, "plain")


@pytest.mark.parametrize(
    "cuts", ["2", "3,4", "5,9", "1", "1,3,7", "1,2,3", "1,2,3,8", "1,4", "1,6", "1,10", "1,4,6,8"]
)
def test_proved_closed_forms_equal_computation(cuts):
    assert table(Cut(cuts), 500).basis == "theorem"
    assert values(Cut(cuts), 500) == values(Cut(cuts), 500, "tiles")


@pytest.mark.parametrize("cuts", ["1,3,4", "1,3,6,7", "1,3,8,10", "1,4,13", "1,6,8,19"])
def test_the_conjectures_that_the_manual_proves_equal_computation(cuts):
    found = table(Cut(cuts), 400)
    assert (found.basis, found.values.tolist()) == ("theorem", values(Cut(cuts), 400, "tiles"))


@pytest.mark.slow
def test_the_loops_for_processors_without_avx2(tmp_path):
    check = """
from lastmatch.heaps import table
fast, plain = (table("0.04", 12_000, method=method).values for method in ("tiles", "plain"))
assert fast.max() > 255 and (fast == plain).all()
fast, plain = (table("0.6", 30_000, method=method).values for method in ("tiles", "plain"))
assert (fast == plain).all()
"""
    plain = {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "XDG_CACHE_HOME": str(tmp_path),
    }
    subprocess.run([sys.executable, "-c", check], env=os.environ | plain, check=True)
