from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

import pytest

import lastmatch
from lastmatch.games import convex_on_tree
from tests.support.brute_force import grundy_by_definition, outcome_by_definition
from tests.support.networks import Network

SQUARE = "convex:plane:0,0;2,0;0,2;2,2;1,1"
LINES = {
    3: "1 0 1 2 0 1",
    4: "2 0 3 0 3 0 3 3 0 2",
    5: "1 0 1 0 1 2 0 2 0 1 0 1 2 0 1",
    6: "2 0 3 0 3 0 3 0 3 0 3 3 0 3 0 3 0 3 3 0 2",
}


def random_tree(rng, n):
    edges = [(v, rng.randrange(1, v)) for v in range(2, n + 1)]

    def closure(points):
        """Pluck leaves that were not chosen."""
        kept = set(range(1, n + 1))
        for _ in range(n):
            kept = {
                v for v in kept if v in points or sum(v in e for e in edges if set(e) <= kept) > 1
            }
        return kept

    return "tree:" + ",".join(f"{a}-{b}" for a, b in edges), closure


def random_plane(rng, n):
    at = dict(enumerate(rng.sample(list(product(range(-1, 3), repeat=2)), n), 1))

    def area(*names):
        (ax, ay), (bx, by), (cx, cy) = map(at.get, names)
        return abs((bx - ax) * (cy - ay) - (by - ay) * (cx - ax))

    def inside(p, a, b, c):
        in_range = min(at[a], at[b], at[c]) <= at[p] <= max(at[a], at[b], at[c])
        return in_range and area(p, a, b) + area(p, b, c) + area(p, a, c) == area(a, b, c)

    def closure(points):
        triangles = list(combinations_with_replacement(points, 3))
        return {p for p in at if any(inside(p, *triangle) for triangle in triangles)}

    return "plane:" + ";".join(f"{x}/3,{y / 10}" for x, y in at.values()), closure


def random_sets(rng, n):
    """Every convex geometry is the intersections of the beginnings of some orders."""
    orders = [rng.sample(range(1, n + 1), n) for _ in range(3)]
    beginnings = [[frozenset(order[:k]) for k in range(n + 1)] for order in orders]
    family = {a & b & c for a, b, c in product(*beginnings)}

    def closure(points):
        return min((closed for closed in family if points <= closed), key=len)

    return "sets:" + ";".join(",".join(map(str, closed)) for closed in family), closure


def listed(points):
    return ",".join(map(str, sorted(points))) or "empty"


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("make", [random_tree, random_plane, random_sets])
def test_every_kind_equals_brute_force(make, misere):
    rng = Random(4)
    for _ in range(40):
        n = rng.randint(2, 7 if make is random_plane else 8)
        text, closure = make(rng, n)
        points = frozenset(range(1, n + 1))
        goal = set(rng.sample(sorted(points), rng.randint(1, n)))

        @cache
        def options(chosen, goal=goal, points=points, closure=closure):
            return [] if goal <= closure(chosen) else [chosen | {p} for p in points - chosen]

        outcome = outcome_by_definition(options, lambda _: "win" if misere else "loss")
        grundy = grundy_by_definition(options)
        game = lastmatch.game(f"convex:{text}:{listed(goal)}", misere=misere)
        assert lastmatch.game(game.name, misere=misere) == game
        for size in (0, 1, 1, 2, 2):
            chosen = frozenset(rng.sample(sorted(points), size))
            verdict = lastmatch.solve(game, chosen)
            winning = [listed(o) for o in options(chosen) if outcome(o) == "loss"]
            assert verdict.outcome == outcome(chosen), (game.name, chosen)
            assert verdict.grundy == (None if misere else grundy(chosen)), (game.name, chosen)
            assert sorted(m.notation.replace(" ", ",") for m in verdict.winning_moves) == sorted(
                winning
            )
            covered = game.geometry.closure(game.position(chosen))
            assert covered == game.position(closure(chosen))


def test_the_formula_for_separate_blocks():
    """A spider: each leg is a block, and the body is spare."""
    for legs, body in product(range(2, 6), (1, 2)):
        for sizes in combinations_with_replacement((1, 2), legs):
            edges = ["h1-h2"] * (body - 1) + [
                f"h{1 + (leg > 0) * (body - 1)}-g{leg}" + f"-t{leg}" * (size - 1)
                for leg, size in enumerate(sizes)
            ]
            game = lastmatch.game(
                f"convex:tree:{','.join(edges)}:{listed(f'g{n}' for n in range(legs))}"
            )
            verdict = lastmatch.solve(game)
            assert (verdict.basis, verdict.grundy) == (
                "theorem",
                grundy_by_definition(game.options)(0),
            )


def test_reference_values():
    for n, values in LINES.items():
        goals = combinations_with_replacement(range(1, n + 1), 2)
        found = [lastmatch.solve(f"convex:line:{n}:{i},{j}").grundy for i, j in goals]
        assert found == list(map(int, values.split()))
    assert [lastmatch.solve(f"{SQUARE}:{goal}").grundy for goal in ("5", "1", "1,5", "all")] == [
        1
    ] * 4


@pytest.mark.parametrize(("legs", "value"), [((20, 30, 40), 1), ((21, 31, 41), 2), ((20, 31), 3)])
def test_one_goal_in_a_large_tree(legs, value):
    edges = ["-".join(["w", *(f"v{leg}_{n}" for n in range(leg))]) for leg in legs]
    assert lastmatch.solve(f"convex:tree:{','.join(edges)}:w").grundy == value


def test_structure_classes_reach_far_past_brute_force():
    star = ",".join(f"hub-{leaf}" for leaf in range(300))
    assert lastmatch.solve(f"convex:tree:{star}", misere=True, budget=300).outcome != "unknown"
    points = ";".join(f"{x},{y}" for x, y in product(range(5), repeat=2))
    assert lastmatch.solve(f"convex:plane:{points}:13", budget=300).all_moves_listed


def test_arithmetic_is_exact():
    on_the_line = lastmatch.game("convex:plane:(0, 0), (0.3, 0.9), (0.1, 0.3):3")
    off_the_line = lastmatch.game("convex:plane:0,0 0.3,0.9 0.1,0.30000000000000000001:3")
    assert on_the_line.is_over(on_the_line.parse("1 2"))
    assert not off_the_line.is_over(off_the_line.parse("1 2"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("sets:a;b", "all points, {a,b}, must be closed"),
        ("sets:a;c;a,b;b,c;a,b,c", "{a,b} and {b,c} are closed, but their common part is not"),
        ("sets:a;a,b,c", "No single point can be added to {a}"),
        ("sets:a-b", "not a point"),
        ("tree:a-b,b-c,c-a", "not a tree"),
        ("tree:a-b,c-d", "not a tree"),
        ("tree:a-all", "cannot be called"),
        ("plane:0,0;0,0.0", "same place"),
        ("plane:0,0;1/0,2", "not a point"),
        ("plane:0,5,1,5", "not a point"),
        ("line:0", "from 1 to 500"),
        ("line:5:6", "no vertex “6”"),
        ("line:5:", "No points"),
        ("line", "Write this game as"),
        ("ring:5", "Write this game as"),
    ],
)
def test_bad_geometries_are_refused(name, cause):
    with pytest.raises(lastmatch.InputError) as refusal:
        lastmatch.game(f"convex:{name}")
    assert cause in str(refusal.value)


def test_a_number_names_a_point():
    assert lastmatch.solve("convex:line:7:2,5", 3).position == "3"


def test_a_networkx_tree_is_a_geometry():
    assert convex_on_tree(Network([(1, 2), (2, 3)]), [1, 2]).name == "convex:tree:1-2,2-3:1,2"


def test_a_named_graph_is_not_taken_for_a_tree_of_one_point():
    with pytest.raises(lastmatch.InputError, match="Write a tree by its edges"):
        lastmatch.game("convex:tree:star:9")


def test_chosen_points_may_be_nodes_that_are_pairs():
    game = convex_on_tree(Network([(0, 1), (1, (0, 1)), ((0, 1), 2)]))
    assert lastmatch.solve(game, {(0, 1)}).position == "0_1"
