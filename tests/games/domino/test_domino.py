from functools import cache
from itertools import count, product
from random import Random

import pytest

import lastmatch
from lastmatch.games.domino.definition import Ruleset, read_box
from lastmatch.games.domino.endless_grid import solve_grid
from lastmatch.games.domino.search import DominoSearch

BUDGET = 300
TROMINOES = "11/1.,11/.1,1./11,.1/11"


def turns(targets, box, order="ab", colours=2):
    rules, box, budget = (
        Ruleset.read(targets, order, colours),
        read_box(box),
        lastmatch.Budget(BUDGET),
    )
    search = DominoSearch(rules, box)
    needs = search.needs("." * box.size)
    return search.turns_to_win(needs, 0, budget) if search.a_wins(needs, 0, budget) else None


def turns_by_definition(targets, length, order, colours):
    """On a line, by deepening. A won game never needs a whole round of passes."""

    @cache
    def has_target(cells):
        return any(
            all(sign in (".", cells[start + offset]) for offset, sign in enumerate(target))
            for target in targets
            for start in range(length - len(target) + 1)
        )

    @cache
    def wins(cells, step, left):
        if has_target(cells) or not left:
            return has_target(cells)
        blanks = (cell for cell in range(length) if cells[cell] == ".")
        boards = [
            cells,
            *(f"{cells[:c]}{k}{cells[c + 1 :]}" for c in blanks for k in range(colours)),
        ]
        results = (wins(board, (step + 1) % len(order), left - 1) for board in boards)
        return any(results) if order[step] == "a" else all(results)

    longest = length * len(order)
    if wins("." * length, 0, longest):
        return next(left for left in count() if wins("." * length, 0, left))
    return None


def random_rules(rng):
    colours = rng.choice([1, 2, 2, 2, 3])
    signs = "012"[:colours]
    targets = [
        rng.choice(signs)
        + "".join(rng.choices(signs + ".", k=rng.randrange(2)))
        + rng.choice(signs)
        for _ in range(rng.randint(1, 4))
    ]
    return targets, rng.choice(["ab", "ab", "ba", "aab", "abb", "abaab", "babba"]), colours


def test_lines_equal_brute_force():
    rng, answers = Random(6), set()
    for _ in range(80):
        (targets, order, colours), length = random_rules(rng), rng.randint(3, 5)
        expected = turns_by_definition(targets, length, order, colours)
        assert turns(",".join(targets), str(length), order, colours) == expected, (targets, order)
        verdict = lastmatch.solve(f"domino:{','.join(targets)}:{length}:{order}:{colours}")
        assert (verdict.outcome == "win") == ((expected is not None) == (order[0] == "a"))
        answers.add(expected)
    assert len(answers) > 5


@pytest.mark.parametrize(
    ("targets", "order", "colours", "least", "needed"),
    [
        ("1", "ab", 2, 1, 1),
        ("11", "ab", 2, 3, 3),
        ("10", "ab", 2, 3, 3),
        ("1.1", "ab", 2, 5, 3),
        ("110", "ab", 2, 5, 5),
        ("000", "ab", 1, 3, 5),
        ("000,010,101,111", "ab", 2, 5, 5),
        ("111", "ab", 2, 9, None),
        ("101", "ab", 2, 9, None),
        ("000,111", "ab", 2, 9, None),
        ("010,101", "ab", 2, 9, None),
        ("11", "ba", 2, 6, 4),
        ("11", "abb", 2, 9, None),
        ("111", "aab", 2, 4, 4),
        ("000,111", "aab", 2, 4, 4),
    ],
)
def test_reference_lines(targets, order, colours, least, needed):
    found = [turns(targets, str(length), order, colours) for length in range(1, 9)]
    assert found == [needed if length >= least else None for length in range(1, 9)]


def test_reference_boxes():
    assert (turns(TROMINOES, "3x3"), turns("11/11", "3x3")) == (5, None)
    assert turns("0", "1", "ba", 1) == 2
    forced = lastmatch.solve("domino:0:1:ba:1:nopass")
    assert (forced.outcome, forced.length) == ("loss", 1)


def assert_blocks(pairing, targets):
    """Lay each target everywhere, and find a pair in it that B's replies rule out."""
    gap = pairing.gap
    for target, top, left in product(targets, range(-9, 9), range(-9, 9)):
        cells = {
            (top + row, left + column)[:: -1 if pairing.upright else 1]: int(sign)
            for row, signs in enumerate(target.split("/"))
            for column, sign in enumerate(signs)
            if sign != "."
        }
        assert any(
            pairing.forward[colour] != partner and pairing.backward[partner] != colour
            for (row, column), colour in cells.items()
            if (column + pairing.shift * row) % (2 * gap) < gap
            and (partner := cells.get((row, column + gap))) is not None
        )


@pytest.mark.parametrize("targets", ["111", "101", "000,111", "010,101", "11/11", "1/1/1", "1.1.1"])
def test_pairings_hold_the_grid(targets):
    verdict = solve_grid(targets, budget=BUDGET)
    assert (verdict.winner, verdict.to_json()["basis"]) == ("b", "theorem")
    assert_blocks(verdict.pairing, targets.split(","))
    assert turns(targets, "3x3" if "/" in targets else "7") is None


def test_no_pairing_is_claimed_against_two_turns_running():
    assert solve_grid("111", "aba", budget=BUDGET).winner == "a"


def test_growing_boxes(run, run_json):
    assert run_json("domino", "110") == {
        "winner": "a",
        "basis": "search",
        "held": ["3", "4"],
        "box": "5",
        "turns": 5,
        "pairing": None,
    }
    assert solve_grid(TROMINOES, budget=BUDGET).held == ("2x2", "2x3")
    unknown = run("domino", "11", "--order", "ABB", "--to", "8", code=1)
    assert "It is not known" in unknown.output
    assert solve_grid("111,1/1/1", up_to=12, budget=0.01).stopped


def test_a_second_turn_makes_the_other_wait():
    game = lastmatch.game("domino:111:5:aab")
    position = game.parse_move(game.start(), "C 1")
    assert game.format(position) == "..1.. @b step=2"
    assert [move.text for move in game.moves(position)] == ["wait for the other's next turn"]


def test_the_turn_can_be_chosen(run_json):
    assert run_json("solve", "domino:11:3", "...", "--turn", "b")["position"] == "... @b"
    assert run_json("solve", "domino", "1.. _0_ ...")["position"] == "1../.0./... @a"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("domino:1x", None, "not a target"),
        ("domino:..", None, "not a target"),
        ("domino:11:3y3", None, "not a box"),
        ("domino:11:99x99", None, "144 cells"),
        ("domino:11:5:abc", None, "not a turn order"),
        ("domino:12:5:2", None, "from 3 to 8 colours"),
        ("domino:11:3", "..", "Write the box like"),
        ("domino:11:3", "..2", "from 0 to 1"),
        ("domino:11:3", "... step=3", "does not fit"),
    ],
)
def test_bad_input_is_refused(name, text, cause):
    with pytest.raises(lastmatch.InputError, match=cause):
        lastmatch.solve(name, text)


def test_a_typed_move_needs_a_colour_of_the_game():
    game = lastmatch.game("domino:11:11x2")
    assert game.parse_move(game.start(), "a101").cells[18] == "1"
    for typed, cause in [("a10", "a cell and a colour"), ("a1 5", "one of the colours 0, 1")]:
        with pytest.raises(lastmatch.InputError, match=cause):
            game.parse_move(game.start(), typed)
