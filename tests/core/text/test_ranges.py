import pytest

import lastmatch
from lastmatch.games.partizan.divisible.number_sets import read_set as read_numbers_on_a_board
from lastmatch.heaps.rules.sets import read_set

READERS = [read_set, lambda text: tuple(sorted(read_numbers_on_a_board(text).descending()))]


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    ("text", "members"),
    [
        *(
            (text, range(1, 11))
            for text in (
                *("1,2,3,...,10", "{1, 2, …, 10}", "1,...,10", "1 2 3 ... 9 10", "1,2,..,10"),
                *("10,9,...,1", "1..1e1", "1 .. 10^1", "1,2,3...10"),
            )
        ),
        ("1,3,...,9", range(1, 10, 2)),
        ("2,4,6,...,64", range(2, 65, 2)),
        ("1,3,5...9", range(1, 10, 2)),
        ("1,3,5..8", (1, 3, 5, 6, 7, 8)),
        ("5,6,7,...,9,20,1", (1, 5, 6, 7, 8, 9, 20)),
        ("3−5—7", (3, 5, 7)),
    ],
)
def test_lists_with_dots(read, text, members):
    assert read(text) == tuple(members)


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,2,4,...,64", "equal steps"),
        ("2,3,5,7,...,97", "equal steps"),
        ("1,3,...,10", "equal steps"),
        ("2,2,...,10", "equal steps"),
        ("2,4,...,64", "more than one way"),
        ("1,4,...,100", "more than one way"),
        ("1,3...9", "more than one way"),
        ("1,2,3,...", "both of its ends"),
        ("1,2,...,n", "both of its ends"),
        ("9..5", "backwards"),
        ("1..2^5+1", "one number or two"),
        ("2,4,6,...,1e18", "at most"),
    ],
)
def test_dots_that_do_not_say_how_to_go_on(read, text, cause):
    with pytest.raises(lastmatch.InputError, match=cause):
        read(text)


@pytest.mark.parametrize("dash", "-‐‑‒–—−")
@pytest.mark.parametrize(
    "game", ["subtract:1{}3", "cut:1 {} 3", "subtract:1{}3,5{}7{}9", "subtract:2:1{}3"]
)
def test_any_dash_between_two_members_is_ambiguous(game, dash):
    with pytest.raises(lastmatch.InputError, match=r"Write 1,3 or 1\.\.3"):
        lastmatch.game(game.replace("{}", dash))


@pytest.mark.parametrize("command", [("table", "--to", 5), ("period",), ("solve", 5)])
@pytest.mark.parametrize("code", ["0.3F", "octal:0.3f", "0.B"])
def test_a_hexadecimal_code_is_called_one(run, command, code):
    assert "hexadecimal" in run(command[0], code, *command[1:], code=2).stderr
