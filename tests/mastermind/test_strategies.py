import _thread
import platform
import random
import re
import threading
from math import inf

import pytest

from lastmatch import Budget, InputError, OutOfBudgetError
from lastmatch.core.text.messages import say
from lastmatch.mastermind import Board, TooFewGuessesError, hint, strategy
from lastmatch.mastermind.kernels.work import Work
from lastmatch.mastermind.restock import STOCK
from lastmatch.mastermind.rules.board import BULLS_AND_COWS, CLASSIC
from lastmatch.mastermind.rules.codes import codes_of
from lastmatch.mastermind.solving.heuristics import HEURISTICS as RANKINGS
from lastmatch.mastermind.solving.heuristics import cheapest_guess
from lastmatch.mastermind.solving.stored_trees import FOLDER, file_text, path_for
from lastmatch.mastermind.solving.strategies import compare
from lastmatch.mastermind.solving.workers import GREEDY
from lastmatch.native.machine_code import target_machine
from tests.mastermind import plain

HEURISTICS = ["first", "minmax", "expected", "entropy", "parts"]


@pytest.mark.parametrize(
    ("name", "first", "total", "histogram"),
    [
        ("first", "1111", 7471, [1, 4, 25, 108, 305, 602, 196, 49, 6]),
        ("minmax", "1122", 5801, [1, 6, 62, 533, 694]),
        ("entropy", "1234", 5722, [1, 4, 71, 612, 596, 12]),
        ("expected", "1123", 5696, [1, 10, 54, 645, 583, 3]),
        ("parts", "1123", 5668, [1, 12, 72, 635, 569, 7]),
        ("pairs", "1111", 9291, [1, 1, 5, 24, 78, 198, 438, 426, 125]),
        ("two-colours", "1122", 7618, [1, 3, 7, 36, 308, 681, 260]),
    ],
)
def test_the_classic_board(name, first, total, histogram):
    tree = strategy(name)
    assert (tree.first, tree.total, tree.histogram) == (first, total, histogram)
    assert plain.replayed_histogram(tree) == histogram


@pytest.mark.parametrize(
    ("name", "board", "settings", "total", "worst"),
    [
        ("minmax", Board(4, 7), {}, 11613, 6),
        ("minmax", Board(blanks="secret"), {}, 11613, 6),
        ("entropy", Board(4, 7), {}, 11378, 6),
        ("minmax", BULLS_AND_COWS, {}, 27139, 7),
        ("entropy", BULLS_AND_COWS, {}, 26424, 8),
        ("parts", BULLS_AND_COWS, {}, 26751, 8),
        ("first", BULLS_AND_COWS, {}, 28024, 9),
        ("minmax", Board(5, 8), {"first": "11223"}, 183775, 7),
        ("entropy", CLASSIC, {"first": "1123"}, 5680, 6),
        ("first", CLASSIC, {"first": "1122"}, 6508, 8),
        ("minmax", CLASSIC, {"consistent": True}, 5828, 6),
        ("parts", CLASSIC, {"consistent": True}, 5701, 7),
    ],
)
def test_published_totals(name, board, settings, total, worst):
    tree = strategy(name, board, **settings)
    assert (tree.total, tree.worst) == (total, worst)


@pytest.mark.parametrize("name", HEURISTICS)
@pytest.mark.parametrize(
    ("board", "consistent"),
    [
        (Board(1, 5), False),
        (Board(3, 6), False),
        (Board(8, 2), False),
        (Board(3, 7, repeats=False), True),
        (Board(3, 5, blanks="guesses"), False),
        (Board(4, 4, repeats=False, blanks="guesses"), False),
    ],
    ids=str,
)
def test_kernels_make_every_guess_that_the_definition_makes(name, board, consistent):
    tree = strategy(name, board, consistent=consistent)
    games = plain.games(name, board, consistent)
    assert {secret: [row.guess for row in tree.play(secret)] for secret in games} == games


@pytest.mark.parametrize("name", HEURISTICS[1:])
@pytest.mark.parametrize(
    "board", [Board(4, 5, blanks="guesses"), Board(4, 7, repeats=False), Board(6, 3)], ids=str
)
def test_symmetry_never_changes_a_choice(name, board, monkeypatch):
    """Plain Python looks at every guess, and the kernel at one of each kind."""
    rng, guesses = random.Random(2), plain.guesses(board)
    for length in (0, 1, 1, 1, 1, 2, 2):
        secret = rng.choice(plain.secrets(board))
        rows = [(guess, plain.score(secret, guess)) for guess in rng.choices(guesses, k=length)]
        expected = hint(rows, board, strategy=name).guess
        with monkeypatch.context() as patch:
            patch.setattr("lastmatch.mastermind.solving.choosing.FEW_GUESSES", 0)
            assert hint(rows, board, strategy=name, budget=600).guess == expected


@pytest.mark.parametrize(
    ("board", "settings", "total"),
    [
        (CLASSIC, {}, 5625),
        (CLASSIC, {"max_guesses": 5}, 5626),
        (CLASSIC, {"consistent": True}, 5660),
        (Board(2, 10), {}, 517),
        (Board(3, 7), {}, 1474),
        (Board(3, 5), {"consistent": True}, 455),
        (Board(5, 3), {}, 816),
        (Board(7, 2), {}, 496),
        (Board(3, 10, repeats=False), {}, 3575),
        (Board(4, 7, repeats=False), {}, 3639),
    ],
    ids=str,
)
def test_optima_computed_afresh(board, settings, total):
    tree = strategy("optimal", board, fresh=True, **settings)
    assert (tree.total, tree.stored) == (total, False)
    assert tree.worst <= settings.get("max_guesses", inf)
    assert plain.replayed_histogram(tree) == tree.histogram


@pytest.mark.parametrize("consistent", [False, True])
@pytest.mark.parametrize("limit", [None, 1, 2, 3, 4])
@pytest.mark.parametrize(
    "board",
    [
        Board(1, 4),
        Board(2, 5),
        Board(3, 3),
        Board(2, 4, blanks="guesses"),
        Board(3, 4, repeats=False, blanks="guesses"),
    ],
    ids=str,
)
def test_branch_and_bound_equals_trying_everything(board, limit, consistent):
    least = plain.least_total(board, plain.secrets(board), consistent, limit or inf)
    if least == inf:
        with pytest.raises(TooFewGuessesError):
            strategy("optimal", board, consistent=consistent, max_guesses=limit)
    else:
        assert strategy("optimal", board, consistent=consistent, max_guesses=limit).total == least


def test_an_optimal_hint_off_the_stored_tree_is_optimal():
    board, rows = Board(3, 4), [("112", (0, 1))]
    secrets, guess = (
        plain.secrets(board, rows),
        hint(rows, board, strategy="optimal", budget=600).guess,
    )
    parts = [part for part in plain.split(secrets, guess).values() if part != [guess]]
    total = len(secrets) + sum(plain.least_total(board, part) for part in parts)
    assert total == plain.least_total(board, secrets)


@pytest.mark.parametrize(
    ("board", "first", "limit"),
    [
        (Board(3, 3), "111", None),
        (Board(3, 3), "111", 3),
        (Board(2, 4, blanks="guesses"), "__", None),  # which tells nothing
        (Board(2, 4, blanks="guesses"), "__", 4),
        (Board(2, 4, blanks="guesses"), "_3", 4),
    ],
    ids=str,
)
def test_a_given_opening_is_followed_by_the_best_play(board, first, limit):
    parts = [part for part in plain.split(plain.secrets(board), first).values() if part != [first]]
    left = (limit or inf) - 1
    least = board.size + sum(plain.least_total(board, part, limit=left) for part in parts)
    if least == inf:
        with pytest.raises(TooFewGuessesError):
            strategy("optimal", board, first=first, max_guesses=limit)
    else:
        tree = strategy("optimal", board, first=first, max_guesses=limit)
        assert (tree.first, tree.total) == (first, least)
        assert plain.replayed_histogram(tree) == tree.histogram


@pytest.mark.parametrize(
    ("name", "board", "settings"),
    [
        ("minmax", CLASSIC, {}),
        ("optimal", CLASSIC, {}),
        ("optimal", Board(3, 8), {"max_guesses": 6}),
        ("optimal", Board(4, 6, repeats=False, blanks="guesses"), {"first": "12_3"}),
    ],
    ids=str,
)
def test_threads_do_not_change_the_tree(name, board, settings):
    one, five = (strategy(name, board, fresh=True, threads=n, **settings) for n in (1, 5))
    assert one.to_json() == five.to_json()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "board"),
    [
        ("minmax", Board(5, 5)),
        ("entropy", Board(7, 3)),
        ("expected", Board(5, 6, repeats=False, blanks="guesses")),
    ],
    ids=str,
)
def test_large_sets_get_the_guess_that_scoring_every_guess_gives(name, board):
    """Here mixes fill several blocks, and classes are too large to count in a byte."""
    codes = codes_of(board)
    pending = [(strategy(name, board).root, codes.secrets)]
    for node, secrets in pending:
        assert node.guess == cheapest_guess(codes, secrets, RANKINGS[name], False)
        parts = codes.split(secrets, node.guess)
        pending += [(n, parts[reply]) for reply, n in node.branches.items() if n.secrets > 40]
    assert len(pending) > 5


def test_stored_trees_find_every_secret_in_the_published_totals():
    assert {path_for(*rules) for rules in STOCK} == set(FOLDER.iterdir())
    for (board, consistent, limit), total in zip(
        STOCK, [5625, 5626, 5660, 11228, 26274], strict=True
    ):
        tree = strategy("optimal", board, consistent=consistent, max_guesses=limit)
        histogram = plain.replayed_histogram(tree)
        assert tree.stored
        assert sum(length * count for length, count in enumerate(histogram, 1)) == total
        assert len(histogram) <= (limit or inf)
        assert not consistent or "'can_win': False" not in str(tree.to_json())


@pytest.mark.parametrize(("board", "consistent", "limit"), STOCK[:3])
def test_stored_trees_are_the_solvers_own(board, consistent, limit):
    tree = strategy("optimal", board, consistent=consistent, max_guesses=limit, fresh=True)
    assert file_text(tree) == path_for(board, consistent, limit).read_text()


def test_limits_that_cannot_be_met_are_reported():
    with pytest.raises(TooFewGuessesError, match="within 4 guesses"):
        strategy("optimal", max_guesses=4)
    with pytest.raises(TooFewGuessesError, match="is 6"):
        strategy("parts", max_guesses=5)
    with pytest.raises(InputError, match="four pegs"):
        strategy("pairs", Board(5, 6))


@pytest.mark.parametrize(("name", "board"), [("optimal", Board(5, 8)), ("minmax", Board(6, 9))])
def test_long_work_shows_progress_and_stops_on_ctrl_c(name, board):
    heard, threads = [], threading.active_count()

    def progress(status):
        if "done" in status.values and not heard:
            heard.append(status)
            _thread.interrupt_main()

    with pytest.raises(KeyboardInterrupt):
        strategy(name, board, budget=Budget(600, progress=progress))
    assert threading.active_count() == threads


def test_a_spent_budget_gives_no_tree():
    with pytest.raises(OutOfBudgetError):
        strategy("optimal", Board(5, 8), budget=0.3)


@pytest.mark.slow
@pytest.mark.skipif(platform.machine() != "x86_64", reason="reads x86 instructions")
def test_scoring_compiles_to_vector_instructions():
    from lastmatch.native.compiling import compile_kernel

    code = compile_kernel(GREEDY.module, GREEDY.function, (Work, int, int), unrolled=True)
    assembly = target_machine().emit_assembly(code)
    # Members and outsiders each take one comparison for blacks, and four for counting replies.
    assert len(re.findall(r"pcmpeqb\s.*%[xyz]mm", assembly)) >= 10


def test_a_tree_reads_the_secret_that_it_plays_against():
    tree = strategy("optimal")
    assert list(tree.play("RRGB")) == [("1123", (4, 0))]
    with pytest.raises(ValueError, match="no 9"):
        list(tree.play("9999"))


def test_an_optimum_out_of_reach_does_not_cost_the_other_strategies_their_budget():
    spent = []

    def solve(name):
        if spent or name == "optimal":
            spent.append(name)
            raise OutOfBudgetError(say("The budget of {seconds} s ran out.", seconds=1))
        return strategy(name, Board(2, 3))

    trees, missing = compare(["optimal", "first"], solve)
    assert ([tree.name for tree in trees], list(missing)) == (["first"], ["optimal"])
