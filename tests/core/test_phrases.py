import pytest

import lastmatch


@pytest.mark.parametrize(
    ("game", "position", "typed", "left"),
    [
        *(
            ("nim", "3 5 7", typed, "3 4 7")
            for typed in ("1 2", "Take 1 match from heap 2", "take from heap 2 1", "row 2: take 1")
        ),
        ("nim", "0 1000", "take 1e3", "0 0"),
    ],
)
def test_the_words_say_which_number_is_which(game, position, typed, left):
    played = lastmatch.game(game)
    assert played.format(played.parse_move(played.parse(position), typed)) == left


@pytest.mark.parametrize(
    ("game", "position", "typed"),
    [("nim", "5", "heap 1"), ("nim", "3 5", "2 take 1"), ("nim", "3 5", "1 heap 2 matches")],
)
def test_words_that_say_something_else_are_refused(game, position, typed):
    played = lastmatch.game(game)
    with pytest.raises(lastmatch.InputError, match="Type"):
        played.parse_move(played.parse(position), typed)
