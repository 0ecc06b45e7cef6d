from functools import cache
from itertools import combinations
from random import Random

import pytest

import lastmatch
from tests.support.brute_force import grundy_by_definition, outcome_by_definition
from tests.support.networks import Network

OVER = (frozenset(), frozenset(), None)


@cache
def options(position):
    """A position is its (vertex, weight) pairs, its arcs and its token."""
    weights, arcs, token = position
    if position == OVER:
        return []
    others = frozenset(pair for pair in weights if pair[0] != token)
    onward = {end for start, end in arcs if start == token}
    found = [
        (others | {(token, weight)}, arcs, end)
        for weight in range(1, dict(weights)[token])
        for end in onward
    ]
    joined = arcs | {(start, end) for start, middle in arcs if middle == token for end in onward}
    rest = frozenset(arc for arc in joined if token not in arc)
    return found + ([(others, rest, end) for end in onward - {token}] if others else [OVER])


OUTCOME = {
    misere: outcome_by_definition(options, lambda _, won=misere: "win" if won else "loss")
    for misere in (False, True)
}
GRUNDY = grundy_by_definition(options)


def text(position):
    weights, arcs, token = position
    words = [f"{v}={w}" for v, w in weights] + [f"{a}>{b}" for a, b in arcs] + [f"@{token}"]
    return "empty" if position == OVER else " ".join(words)


def random_position(kind, rng):
    n = rng.randint(1, 5) if kind != "looped" else rng.randint(2, 7)
    ring = {(v, (v + 1) % n) for v in range(n)}
    extra = {(rng.randrange(n), rng.randrange(n)) for _ in range(rng.randrange(n + 1))}
    tree = {(v, rng.randrange(v)) for v in range(1, n)}
    arcs, choices = {
        "undirected": ({arc[::way] for arc in tree | extra for way in (1, -1)}, [1, 1, 2, 3, 4]),
        "heavy": ({arc[::way] for arc in tree for way in (1, -1)}, [2, 3, 4, 5]),
        "looped": (ring | extra | {(v, v) for v in range(n)}, [1, 1, 1, 1, 2, 3]),
        "cycle": (ring, [2, 2, 3, 4, 5]),
        "any": (ring | extra, [1, 2, 3]),
    }[kind]
    weights = frozenset((v, rng.choice(choices)) for v in range(n))
    return weights, frozenset(arcs), rng.randrange(n)


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("kind", ["undirected", "heavy", "looped", "cycle", "any"])
def test_verdicts_equal_brute_force(kind, misere):
    game, rng, outcome = lastmatch.game("vertexnim", misere=misere), Random(kind), OUTCOME[misere]
    for _ in range(15 if kind == "any" or (kind, misere) == ("cycle", True) else 70):
        position = random_position(kind, rng)
        verdict = lastmatch.solve(game, text(position), budget=300)
        winning = {game.parse(text(o)) for o in options(position) if outcome(o) == "loss"}
        assert verdict.outcome == outcome(position), text(position)
        assert sorted(m.notation for m in verdict.winning_moves) == sorted(
            map(game.format, winning)
        )
        assert verdict.grundy in (None, GRUNDY(position))
        if len(position[0]) > 1 and kind != "any" and (kind, misere) != ("cycle", True):
            assert verdict.basis == "theorem"


@pytest.mark.parametrize("n", [3, 4, 5, 6, 7])
def test_a_cycle_whose_last_vertex_is_light(n):
    rng = Random(n)
    for _ in range(4):
        weights = [rng.randint(2, 3) for _ in range(n - 1)] + [1]
        position = frozenset(enumerate(weights)), frozenset((v, (v + 1) % n) for v in range(n)), 0
        claim = lastmatch.game("vertexnim").theorem(
            lastmatch.game("vertexnim").parse(text(position)), lastmatch.Budget()
        )
        assert claim.outcome == OUTCOME[False](position) == ("loss" if n % 2 else "win")


@pytest.mark.parametrize(
    ("graph", "values"),
    [
        ("1=2 2=3 1-2", [0, 1]),
        ("1=2 2=2 1-2", [0, 0]),
        ("1=1 2=1 3=2 path:3", [1, 1, 2]),
        ("1=3 2=2 3=3 path:3", [2, 0, 2]),
        ("1=2 2=3 3=4 4=4 path:4", [0, 5, 0, 0]),
        ("1=1 2=1 3=1 cycle:3", [1, 1, 1]),
        ("1=2 2=3 3=3 path:3 1-1", [1, 0, 0]),
    ],
)
def test_reference_values(graph, values):
    tokens = range(1, len(values) + 1)
    assert [lastmatch.solve("vertexnim", f"{graph} @{v}").grundy for v in tokens] == values


@pytest.mark.parametrize(
    ("weights", "outcome"), [("2222", "loss"), ("3222", "win"), ("3322", "loss"), ("3332", "win")]
)
def test_reference_cycles(weights, outcome):
    position = "a={} b={} c={} d={} a>b>c>d>a @a".format(*weights)
    assert lastmatch.solve("vertexnim", position).outcome == outcome


def test_huge_weights_get_a_move():
    big = 10**100
    verdict = lastmatch.solve("vertexnim", f"a={big + 1} b={big} a-b @a")
    assert [move.notation for move in verdict.winning_moves] == [f"a={big} b={big} a-b @b"]
    assert verdict.all_moves_listed
    endless = lastmatch.solve("vertexnim", f"a={big} b=5 a-b a-a @a")
    assert "lower a to 6 and go to b" in (move.text for move in endless.winning_moves)
    assert (endless.outcome, endless.all_moves_listed) == ("win", False)


def test_the_marking_explains():
    shown = " ".join(lastmatch.explain("vertexnim", "a=2 b=3 c=4 d=4 a-b-c-d @b").render().split())
    assert "b (the token) 3 win a is lighter and loses" in shown
    assert "c 4 lose no lighter neighbour loses" in shown


@pytest.mark.parametrize(
    "typed",
    [
        "A=3, B=2; C=3\r\nA-B\r\nB-C\r\n@A\r\n",
        "\ufeffa = 3  b = 2  c = 3  a – b – c  @ a",
        "@a c=3 b=2 a=3 a<->b b->c b<-c",
        "a=3 b=2 c=3 [(a, b), (b, c)] @a",
    ],
)
def test_a_graph_as_people_type_it(typed):
    assert lastmatch.solve("vertexnim", typed).position == "a=3 b=2 c=3 a-b b-c @a"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("a=1 b=2 a-b @c", "token is on c, which is not a vertex"),
        ("a=1 b=2 a-b", "where the token is"),
        ("a=1 b=2 a-b @a @b", "only one token"),
        ("a=1 a-b @a", "b needs a weight"),
        ("a=1 b=0 a-b @a", "b needs a weight"),
        ("a=1 b=-2 a-b @a", "negative"),
        ("a=1 a=2 @a", "two weights"),
        ("a=1 b=1 @a", "from a to b"),
        ("a=1 b=1 a>b @a", "from b to a"),
        ("a=1 a-? @a", "not part of a graph"),
        ("path:999999999999", "at most 5000 vertices"),
        ("complete:4000", "at most 100000 edges"),
        ("", "No graph"),
    ],
)
def test_bad_positions_are_refused(typed, cause):
    with pytest.raises(lastmatch.InputError, match=cause):
        lastmatch.solve("vertexnim", typed)


def test_typed_moves():
    game = lastmatch.game("vertexnim")
    here = game.parse("a=3 b=2 c=3 a-b b-c @b")
    assert game.format(game.parse_move(here, "0, C")) == "a=3 c=3 a-a a-c c-c @c"
    for typed, cause in [("1", "can go to: a, c"), ("2 a", "at most 1"), ("a", "Type the new")]:
        with pytest.raises(lastmatch.InputError, match=cause):
            game.parse_move(here, typed)


def test_a_networkx_graph_is_a_position():
    weights = dict.fromkeys("xyz", 2)
    triangle = Network(combinations("xyz", 2), weights)
    ring = Network(["xy", "yz", "zx"], weights, directed=True, token="y")
    assert lastmatch.solve("vertexnim", (triangle, "x")).outcome == "loss"
    assert lastmatch.solve("vertexnim", ring).position == "x=2 y=2 z=2 x>y y>z z>x @y"
    with pytest.raises(lastmatch.InputError, match="no vertex “w”"):
        lastmatch.solve("vertexnim", (triangle, "w"))


def test_a_losing_neighbour_of_equal_weight_does_not_make_a_win():
    position = "a=2 b=3 c=4 d=4 a-b-c-d @"
    outcomes = [lastmatch.solve("vertexnim", position + token).outcome for token in "cd"]
    assert outcomes == ["loss", "loss"]
    shown = " ".join(lastmatch.explain("vertexnim", position + "c").render().split())
    assert "marking in this form is proved in the manual" in shown


def test_a_lost_odd_cycle_says_why():
    assert "behind it" in lastmatch.explain("vertexnim", "a=2 b=2 c=1 a>b>c>a @a").render()
