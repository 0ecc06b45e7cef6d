from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import chain, combinations, combinations_with_replacement
from random import Random

import pytest

import lastmatch
from lastmatch.games.graphs.grim import search
from lastmatch.games.graphs.grim.mirrors import find_mirror
from lastmatch.games.graphs.grim.random_graphs import win_chance
from lastmatch.games.graphs.grim.solved_graphs import path_value, shape_of
from tests.support.brute_force import grundy_by_definition, outcome_by_definition
from tests.support.networks import Network

GRIM = lastmatch.game("grim")
OFFICERS = (
    "0 0 1 2 0 1 2 3 1 2 3 4 0 3 4 2 1 3 2 1 0 2 1 4 5 1 4 5 1 2 0 1 2 3 1 2 3 4 2 3 4 2 3 4 2 1 0 "
    "2 8 4 5 3 4 5 6 2 5 1 2 3 1 2 3 4 2 3 4 2 3 4 2 3 0 2 3 4 5 3 4 5 6 4 5 6 2 3 1 2 3 4 2 3 4 2 "
    "3 4 2 3 0 2 3"
)


@cache
def options(edges):
    """A position is a set of edges."""
    return {frozenset(edge for edge in edges if v not in edge) for v in set(chain(*edges))}


OUTCOME = {
    misere: outcome_by_definition(options, lambda _, won=misere: "win" if won else "loss")
    for misere in (False, True)
}
GRUNDY = grundy_by_definition(options)


def edges_of(text):
    return frozenset(tuple(edge.split("-")) for edge in text.split() if edge != "empty")


def assert_right(text, misere=False):
    verdict = lastmatch.solve("grim", text, misere=misere, budget=300)
    edges, outcome = edges_of(verdict.position), OUTCOME[misere]
    winning = Counter(option for option in options(edges) if outcome(option) == "loss")
    assert verdict.outcome == outcome(edges), text
    assert verdict.grundy == (None if misere else GRUNDY(edges)), text
    assert Counter(edges_of(move.notation) for move in verdict.winning_moves) == winning, text
    assert verdict.all_moves_listed


@pytest.fixture(params=["tables", "search"])
def method(request, monkeypatch):
    """Small graphs are solved by tables, so the way for large ones is tried without them."""
    if request.param == "search":
        monkeypatch.setattr(search, "MOST_VERTICES", 0)
        monkeypatch.setattr(search, "MOST_VERTICES_QUICK", 0)
        monkeypatch.setattr(search, "EXTRA_STEPS", 10**6)


@pytest.mark.parametrize("misere", [False, True])
def test_graphs_equal_brute_force(method, misere):
    rng = Random(5)
    for seed in range(50):
        assert_right(f"random:{rng.randint(2, 9)},{rng.choice([20, 35, 50, 85])},{seed}", misere)
    for text in ["path:3 cycle:4 star:4", "path:4 path:5 1-12", "wheel:6 complete:4", "grid:3,3"]:
        assert_right(text, misere)


def test_families_equal_brute_force(method):
    for size in range(4, 11):
        for family in ("path", "cycle", "star", "wheel", "complete"):
            assert_right(f"{family}:{size}")
    for count in (2, 3, 4):
        for parts in combinations_with_replacement(range(1, 7), count):
            if sum(parts) <= 9:
                assert_right(f"complete:{','.join(map(str, parts))}")


def test_multipartite_rules_hold_on_larger_parts():
    def smaller(parts):
        rests = (sorted((*parts[:i], size - 1, *parts[i + 1 :])) for i, size in enumerate(parts))
        return {tuple(filter(None, rest)) for rest in rests} if len(parts) > 1 else ()

    outcome, claims = outcome_by_definition(smaller, lambda _: "loss"), 0
    for count in (2, 3, 4, 5):
        for parts in combinations_with_replacement(range(1, 7), count):
            position = GRIM.parse(f"complete:{','.join(map(str, parts))}")
            if claim := shape_of(position.graph.out, position.alive).claim():
                claims += 1
                assert claim.outcome == outcome(parts), parts
    assert claims > 250


def test_reference_paths_and_wheels():
    values = [lastmatch.solve("grim", f"path:{n}").grundy for n in range(101)]
    assert values == list(map(int, OFFICERS.split()))
    lost = [n for n in range(2, 1501) if not path_value(n)]
    assert lost == [4, 12, 20, 30, 46, 72, 98, 124, 150, 176, 314, 408]
    wheels = [lastmatch.solve("grim", f"wheel:{n}").grundy for n in range(4, 15)]
    assert wheels == [1, 2, 0, 1, 1, 2, 1, 2, 1, 2, 0]


@pytest.mark.parametrize(
    ("text", "outcome", "basis"),
    [
        ("path:408", "loss", "search"),
        ("path:409", "win", "theorem"),
        ("cycle:409", "win", "search"),
        ("cycle:1000", "loss", "theorem"),
        ("wheel:410", "loss", "search"),
        ("wheel:41", "win", "theorem"),
        ("complete:1,20,30", "win", "theorem"),
        ("grid:10,12", "loss", "theorem"),
        ("grid:7,9", "win", "theorem"),
        ("random:40,30,7 random:40,30,7", "loss", "theorem"),
    ],
)
def test_large_graphs_need_no_full_search(text, outcome, basis):
    verdict = lastmatch.solve("grim", text, budget=300)
    assert (verdict.outcome, verdict.basis) == (outcome, basis)
    assert bool(verdict.winning_moves) == (outcome == "win")
    for move in verdict.winning_moves[:1]:
        assert lastmatch.solve("grim", move.notation, budget=300).outcome == "loss"


def test_a_mirror_is_a_mirror():
    rng = Random(3)
    for _ in range(60):
        pairs = {tuple(rng.sample(range(12), 2)) for _ in range(rng.randint(1, 14))}
        edges = {(a ^ flip, b ^ flip) for a, b in pairs if a != b ^ 1 for flip in (0, 1)}
        names = rng.sample(range(100), 12)
        position = GRIM.parse(" ".join(["x-y z-w", *(f"{names[a]}-{names[b]}" for a, b in edges)]))
        near, image = position.graph.out, find_mirror(position.graph.out, position.alive)
        assert sorted(image) == list(range(len(near)))
        for u, v in combinations(image, 2):
            assert image[image[u]] == u != image[u]
            assert not near[u] >> image[u] & 1
            assert near[u] >> v & 1 == near[image[u]] >> image[v] & 1
    for text in ("path:4", "complete:4", "complete:3,3,1,1"):
        position = GRIM.parse(text)
        assert find_mirror(position.graph.out, position.alive) is None


def test_a_search_past_its_budget_is_unknown():
    assert lastmatch.solve("grim", "random:60", budget=0.05).outcome == "unknown"
    assert lastmatch.bot("grim", budget=0.05).move("random:60").guessing


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("cycle:6", "1↔4, 2↔5, 3↔6"),
        ("grid:3,3", "First delete vertex 5."),
        ("path:3 cycle:5 star:6", "XOR"),
        ("complete:1,2,3", "Parts of 1, 2 and n always win."),
    ],
)
def test_explanations_give_the_reason(text, words):
    assert words in " ".join(lastmatch.explain("grim", text).render().split())


def test_weights_stand_for_copies():
    assert lastmatch.solve("grim", "a=2 a-b").position == "b-a_1 b-a_2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a>b", "no arcs or loops"),
        ("a-a a-b", "no arcs or loops"),
        ("a-b @a", "no token"),
        ("12", "in no edge"),
        ("cycle:2", "cycle:3"),
        ("tree:5", "names no graph"),
        ("path:-3", "names no graph"),
        ("random:5,200", "percentage"),
        ("a=2 a-a_1", "rename"),
        ("a=99999999 a-b", "at most 5000"),
    ],
)
def test_bad_graphs_are_refused(text, cause):
    with pytest.raises(lastmatch.InputError, match=cause):
        lastmatch.solve("grim", text)


def test_a_networkx_graph_is_a_position():
    assert lastmatch.solve("grim", Network([((0, 0), (0, 1))])).position == "0_0-0_1"
    assert lastmatch.solve("grim", Network(["aA", "Ab"])).position == '"A"-a "A"-b'
    with pytest.raises(lastmatch.InputError, match="no arcs"):
        lastmatch.solve("grim", Network(["ab"], directed=True))


def test_reference_counts_of_lost_graphs():
    assert [list(win_chance(n).lost_by_edges) for n in (2, 3, 4, 5)] == [
        [1, 0],
        [1, 0, 0, 1],
        [1, 0, 3, 16, 3, 0, 0],
        [1, 0, 15, 70, 15, 30, 60, 10, 30, 10, 1],
    ]
    p = Fraction(3, 10)
    assert win_chance(3, "0,3").win == win_chance(3, "30 %").win == 1 - p**3 - (1 - p) ** 3


@pytest.mark.parametrize("misere", [False, True])
def test_the_exact_chance_equals_brute_force(misere):
    pairs = list(combinations("abcde", 2))
    lost = [
        sum(OUTCOME[misere](frozenset(edges)) == "loss" for edges in combinations(pairs, k))
        for k in range(len(pairs) + 1)
    ]
    assert list(win_chance(5, misere=misere).lost_by_edges) == lost


def test_an_estimate_is_near_the_exact_chance():
    low, high = win_chance(7, "1/3", samples=2000, seed=1, budget=300).interval
    assert low < win_chance(7, "1/3", budget=300).win < high < low + 0.05


def test_the_chance_command(run, run_json):
    assert run_json("grim", "4")["win"] == "41/64"
    assert run_json("grim", "10", "0.2", "--samples", "20", "--seed", "1")["exact"] is False
    for arguments in (["4", "3/2"], ["4", "1/0"], ["25"], ["0"], ["4", "--samples", "0"]):
        assert run("grim", *arguments, code=2).output.startswith("Error")


def test_a_value_out_of_reach_leaves_the_budget_for_the_move(monkeypatch):
    looked_at = []

    def counted(adjacency, piece):
        looked_at.append(piece)
        return shape_of(adjacency, piece)

    monkeypatch.setattr(search, "shape_of", counted)
    verdict = lastmatch.solve("grim", "wheel:1001", budget=300)
    assert [move.text for move in verdict.winning_moves] == ["delete vertex 1001"]
    assert len(looked_at) < 50
    assert lastmatch.solve("grim", "complete:1,2,100", budget=300).grundy == 2


def test_a_chance_may_be_a_float_that_prints_with_an_exponent():
    assert win_chance(2, 0.00001).win == Fraction(1, 100_000)


def test_a_graph_given_to_the_chance_command_is_solved(run, run_json):
    assert run_json("grim", "path:5", "--misere") == run_json("solve", "grim", "path:5", "--misere")
    assert "in quotes" in run("grim", "a-b", "b-c", code=2).stderr
    assert "complete:4" in run("grim", "K4", code=2).stderr
