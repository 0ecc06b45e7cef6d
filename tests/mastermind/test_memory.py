"""Windows commits an anonymous map in full, so a search may ask only for what it needs."""

import mmap

import pytest

from lastmatch import Budget
from lastmatch.mastermind import Board, hint, strategy
from lastmatch.mastermind.rules.codes import codes_of
from lastmatch.mastermind.solving import searches, workers
from tests.mastermind import plain

MEGABYTE = 2**20


@pytest.fixture
def asked(monkeypatch):
    """The size of each map that is made."""
    sizes, make = [], mmap.mmap

    def counted(file, size, **flags):
        sizes.append(size)
        return make(file, size, **flags)

    monkeypatch.setattr(mmap, "mmap", counted)
    return sizes


def test_a_choice_and_a_tree_take_little_more_than_the_codes_themselves(asked):
    board = Board(8, 4)
    hint(["11223344=2,2"], board, budget=600)
    assert sum(asked) < 12 * MEGABYTE
    asked.clear()
    tree = strategy("first", board, threads=4)
    assert sum(asked) < 4 * 5 * MEGABYTE
    rows = list(tree.play("43214321"))
    assert [row.guess for row in rows[1:]] == [
        plain.secrets(board, rows[:count])[0] for count in range(1, len(rows))
    ]


def test_the_optimal_search_keeps_its_threads_within_the_budget(asked, monkeypatch):
    monkeypatch.setattr(workers, "usable_threads", lambda: 8)
    codes = codes_of(Board(8, 4))
    searches.Optimal(codes, codes.count, False, None, None, Budget(600, megabytes=64))
    assert sum(asked) < 100 * MEGABYTE


def test_a_search_that_runs_out_of_levels_takes_more_and_finds_the_same(monkeypatch):
    board = Board(2, 9)
    roomy = strategy("optimal", board, threads=2)
    monkeypatch.setattr(searches, "FIRST_SCRATCH_BYTES", 0)
    codes = codes_of(board)
    search = searches.Optimal(codes, board.size, False, None, 2, Budget(600))
    assert search.choose(codes.secrets, []) == roomy.first
    assert search.levels > searches.FEWEST_LEVELS
    assert strategy("optimal", board, threads=2).to_json() == roomy.to_json()


def test_a_hint_comes_from_a_sample_when_memory_is_refused(monkeypatch):
    def refused(*arguments, **flags):
        raise OSError("The paging file is too small")

    monkeypatch.setattr(mmap, "mmap", refused)
    assert hint(["11223=1,1"], Board(5, 8), budget=600).sampled
