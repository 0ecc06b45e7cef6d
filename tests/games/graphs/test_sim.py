from collections import defaultdict
from functools import cache
from itertools import chain, combinations, permutations, product
from random import Random

import pytest

import lastmatch
from lastmatch.core.game import search_of
from lastmatch.games.graphs.sim.search import LOSS, SimSearch

WORDS = {1: "win", 0: "draw", -1: "loss"}


def is_safe(n, edges, edge):
    u, v = edge
    return not any(
        (min(u, w), max(u, w)) in edges and (min(v, w), max(v, w)) in edges for w in range(n)
    )


def safe_moves(n, mine, theirs):
    free = (edge for edge in combinations(range(n), 2) if edge not in mine | theirs)
    return [edge for edge in free if is_safe(n, mine, edge)]


@cache
def result(n, mine, theirs):
    """1, 0 or -1 for the player to move, with no symmetry and no bounds."""
    if len(mine | theirs) == n * (n - 1) // 2:
        return 0
    best = -1
    for edge in safe_moves(n, mine, theirs):
        best = max(best, -result(n, theirs, mine | {edge}))
        if best == 1:
            break
    return best


def written(edges):
    return " ".join(f"{u + 1}-{v + 1}" for u, v in edges)


@pytest.mark.parametrize(("n", "moves"), [(4, 1), (5, 2), (5, 5), (6, 6), (6, 9), (7, 11), (8, 17)])
def test_positions_equal_brute_force(n, moves):
    game, rng = lastmatch.game(f"sim:{n}"), Random(n)
    for _ in range(20):
        mine = theirs = frozenset()
        for _ in range(moves):
            if safe := safe_moves(n, mine, theirs):
                mine, theirs = theirs, mine | {rng.choice(safe)}
        verdict = lastmatch.solve(game, f"red: {written(mine)} blue: {written(theirs)} @red")
        winning = [e for e in safe_moves(n, mine, theirs) if result(n, theirs, mine | {e}) < 0]
        assert verdict.outcome == WORDS[result(n, mine, theirs)], verdict.position
        assert [m.text for m in verdict.winning_moves] == [
            f"colour {written([edge])} red" for edge in winning
        ]


def test_reference_starts():
    outcomes = [lastmatch.solve(f"sim:{n}", budget=300).outcome for n in range(3, 8)]
    assert outcomes == ["draw", "draw", "draw", "loss", "loss"]
    for n, reply in product((6, 7), ("1-3", "3-4")):
        assert lastmatch.solve(f"sim:{n}", f"red 1-2 blue {reply}", budget=300).outcome == "loss"


def test_best_play_lasts_all_fifteen_moves():
    game = lastmatch.game("sim:6")
    assert search_of(game, lastmatch.Budget(300)).length(game.start()) == 15


def least_relabelling(hands):
    """An exact canonical form: try every order that sorts the vertices by their degrees."""
    alike = defaultdict(list)
    for vertex in range(6):
        alike[tuple(sum(vertex in edge for edge in hand) for hand in hands)].append(vertex)
    orders = product(*(permutations(alike[degrees]) for degrees in sorted(alike)))
    labels = ({old: new for new, old in enumerate(chain(*order))} for order in orders)
    return min(
        tuple(tuple(sorted(tuple(sorted((to[u], to[v]))) for u, v in hand)) for hand in hands)
        for to in labels
    )


def test_positions_up_to_relabelling():
    """The keys that search uses never merge two classes, so the classes are all still there."""
    search, layer, counts = SimSearch(6), [(0, 0)], []

    def hands(position):
        return [search.hand(edges, sum(position)) for edges in position]

    while layer:
        counts.append(len({least_relabelling([h.edges for h in hands(p)]) for p in layer}))
        following = [
            (theirs, mine | 1 << edge)
            for mine, theirs in layer
            for edge in search.promising(*hands((mine, theirs)))
        ]
        layer = list({search.key(*hands(position)): position for position in following}.values())
    assert counts == [1, 1, 2, 7, 25, 64, 166, 303, 500, 489, 415, 193, 71, 12, 1]


def test_there_are_twelve_drawn_k5s():
    game, pairs = lastmatch.game("sim:5"), set(combinations(range(5), 2))
    boards = (
        f"red {written(red)} blue {written(pairs - set(red))}" for red in combinations(pairs, 5)
    )
    draws = 0
    for board in boards:
        try:
            draws += game.ending(game.parse(board)) == "draw"
        except lastmatch.NotAllowedError:
            continue  # both have a triangle
    assert draws == 12


@pytest.mark.parametrize(("n", "count"), [(6, 1), (10, 2)])
def test_the_stolen_reply_agrees_with_search(n, count):
    game = lastmatch.game(f"sim:{n}")
    position = game.parse(f"k5:{count}")
    explanation = lastmatch.explain(game, position)
    assert (explanation.verdict.outcome, explanation.verdict.basis) == ("loss", "theorem")
    assert "Suppose that" in explanation.render()
    assert SimSearch(n).result(*position.hands, lastmatch.Budget(300)) == LOSS


@pytest.mark.parametrize(("n", "edges"), [(7, ["6-7"]), (8, ["6-7", "6-8", "7-8"])])
def test_two_spare_vertices_spoil_the_argument(n, edges):
    verdict = lastmatch.solve(f"sim:{n}", "k5:1", budget=300)
    assert [move.text for move in verdict.winning_moves] == [f"colour {e} red" for e in edges]


def test_a_large_board_is_unknown():
    assert lastmatch.solve("sim:12", budget=0.05).outcome == "unknown"
    assert lastmatch.bot("sim:12", budget=0.05).move().guessing


def test_typed_positions_and_moves():
    game = lastmatch.game("sim")
    here = game.parse("RED: 2 - 1, 3-4; Blue: (1, 3)\r\n")
    assert game.format(here) == "red 1-2 3-4 blue 1-3 @blue"
    assert game.format(game.parse_move(here, "6, 5")) == "red 1-2 3-4 blue 1-3 5-6 @red"
    with pytest.raises(lastmatch.InputError, match="1-2 is already coloured"):
        game.parse_move(here, "1 2")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("sim:2", None, "from 3 to 16"),
        ("sim:6", "1-2", "after its name"),
        ("sim:6", "red 1-7", "from 1 to 6"),
        ("sim:6", "red 1-1", "two different"),
        ("sim:6", "red 1-2 blue 2-1", "already coloured"),
        ("sim:6", "red 1-2 2-3 1-3 blue 4-5 5-6 4-6", "first triangle"),
        ("sim:6", "k5:2", "five vertices"),
    ],
)
def test_bad_input_is_refused(name, text, cause):
    with pytest.raises(lastmatch.InputError, match=cause):
        lastmatch.solve(name, text)
