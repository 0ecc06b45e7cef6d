import pytest

import lastmatch


@pytest.mark.parametrize(
    ("game", "position", "typed", "left"),
    [
        *(
            ("nim", "3 5 7", typed, "3 4 7")
            for typed in ("1 2", "Take 1 match from heap 2", "take from heap 2 1", "row 2: take 1")
        ),
        *(("kayles", "7", typed, "2 4") for typed in ("7 into 2 and 4", "7->2+4", "7 на 2 4")),
        *(("chomp", "4 4 4", typed, "4 2 2") for typed in ("2 3", "eat from column 3, row 2")),
        ("nim", "0 1000", "take 1e3", "0 0"),
    ],
)
def test_the_words_say_which_number_is_which(game, position, typed, left):
    played = lastmatch.game(game)
    assert played.format(played.parse_move(played.parse(position), typed)) == left


@pytest.mark.parametrize(
    ("game", "position", "typed"),
    [
        ("nim", "5", "heap 1"),
        ("nim", "3 5", "2 take 1"),
        ("nim", "3 5", "1 heap 2 matches"),
        ("kayles", "7", "7 take 2"),
        ("kayles", "7", "7 minus 2"),
        ("chomp", "4 4", "2 row 1"),
    ],
)
def test_words_that_say_something_else_are_refused(game, position, typed):
    played = lastmatch.game(game)
    with pytest.raises(lastmatch.InputError, match="Type"):
        played.parse_move(played.parse(position), typed)


@pytest.mark.parametrize("history", [("3 1", "3", "1"), ("3 1", "3", "1 0"), ("3 1 0", "3 0", "1")])
def test_eaten_rows_of_a_bar_may_be_left_out(run_json, history):
    (mistake,) = run_json("review", "chomp", *history)["mistakes"]
    assert (mistake["ply"], mistake["text"]) == (1, "eat from row 2, column 1")
