import random

import pytest

from lastmatch import InputError
from lastmatch.mastermind import Board, remaining, score
from lastmatch.mastermind.rules.board import BULLS_AND_COWS, CLASSIC
from lastmatch.mastermind.rules.notation import read_code, read_reply, read_rows, with_palette
from tests.mastermind import plain

BOARDS = [
    CLASSIC,
    BULLS_AND_COWS,
    Board(1, 2),
    Board(3, 4, blanks="secret"),
    Board(3, 4, blanks="guesses"),
    Board(4, 4, repeats=False, blanks="guesses"),
    Board(7, 3),
]


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_scores_and_remaining_secrets_follow_the_definition(board):
    rng, guesses, secrets = random.Random(1), plain.guesses(board), plain.secrets(board)
    assert remaining([], board) == secrets
    assert board.size == len(secrets)
    for _ in range(6):
        secret = rng.choice(secrets)
        rows = [(guess, plain.score(secret, guess)) for guess in rng.choices(guesses, k=2)]
        assert [score(secret, guess, board) for guess, _ in rows] == [reply for _, reply in rows]
        assert remaining(rows, board) == plain.secrets(board, rows)


def test_a_repeated_colour_earns_one_mark_in_either_order():
    assert score("1234", "1122") == score("1122", "1234") == (1, 1)


@pytest.mark.parametrize("pegs", [1, 2, 3, 4, 5])
def test_exactly_the_replies_that_occur_are_accepted(pegs):
    board = Board(pegs, pegs + 1)
    codes = plain.guesses(board)
    occurring = {plain.score(code, "12345"[:pegs]) for code in codes}
    for reply in ((black, white) for black in range(-1, 7) for white in range(-1, 7)):
        if reply in occurring:
            assert read_reply(board, reply) == reply
        else:
            with pytest.raises(InputError, match="impossible"):
                read_reply(board, reply)


@pytest.mark.parametrize(
    "text",
    [
        *("1134", "1 1 3 4", "1,1,3,4", "1-1-3-4", "[1, 1, 3, 4]", "１１３４", "\ufeff1134\r\n"),
        *("RRBY", "rrby", "r R b Y", "red red blue yellow", "RED,Red;blue / Yellow", "red 1 B 4"),
        *("красный красный синий желтый", "punane punane sinine kollane"),
    ],
)
def test_codes_are_read_as_people_type_them(text):
    assert read_code(CLASSIC, text) == "1134"


@pytest.mark.parametrize(
    "text",
    [
        *("1,2", "1 2", "12", "(1, 2)", "1/2", "1-2", "1b2w", "2W 1B", "b1 w2", "BWW", "wrw"),
        *(
            "1 black 2 white",
            "2 whites and 1 black",
            "1 red, 2 white",
            "1r2w",
            "black: 1, white: 2",
        ),
        *("1 bull 2 cows", "1B2C", "1A2B", "1 бык 2 коровы", "1 must ja 2 valget"),
    ],
)
def test_replies_are_read_as_people_type_them(text):
    assert read_reply(CLASSIC, text) == (1, 2)


@pytest.mark.parametrize(("text", "reply"), [("none", (0, 0)), ("0", (0, 0)), ("2 cows", (0, 2))])
def test_a_reply_may_leave_out_what_it_lacks(text, reply):
    assert read_reply(CLASSIC, text) == reply


@pytest.mark.parametrize("text", ["", "1", "1,2,0", "1b1b", "b1w", "one", "-1,2", "1 2 white"])
def test_an_unclear_reply_is_not_guessed_at(text):
    with pytest.raises(InputError, match="Cannot read"):
        read_reply(CLASSIC, text)


def test_a_leading_zero_is_kept():
    assert read_code(BULLS_AND_COWS, "0123") == "0123"
    assert score("0123", "1023", BULLS_AND_COWS) == (2, 2)
    assert remaining(["0123=4,0"], BULLS_AND_COWS) == ["0123"]


def test_blanks_score_only_where_the_secret_may_have_them():
    assert score("1_2_", "blank 0 2 .", Board(blanks="secret")) == (3, 0)
    assert score("1234", "__3_", Board(blanks="guesses")) == (1, 0)
    with pytest.raises(InputError, match="only guesses"):
        score("1_23", "1234", Board(blanks="guesses"))


def test_colours_of_another_set_take_unused_places():
    assert score("YYGB", "BOGV") == score("YYGB", "BYOP") == (1, 1)
    palette = with_palette(CLASSIC, ["black white red green=1 black"]).palette
    assert set(palette) == {"red", "green", "blue", "yellow", "black", "white"}
    with pytest.raises(InputError, match="More colours"):
        with_palette(CLASSIC, ["RGBY", "OPKW"])


@pytest.mark.parametrize(
    ("board", "rows", "cause"),
    [
        (CLASSIC, ["1122=1,1", "1123=3,1"], r"Row 2: The reply \(3,1\) is impossible"),
        (CLASSIC, ["112=1,1"], "4 pegs"),
        (CLASSIC, ["1127=1,1"], "no 7"),
        (CLASSIC, ["112K=1,1"], "no black"),
        (CLASSIC, ["112_=1,1"], "no blanks"),
        (CLASSIC, ["red mauve=1,1"], "“mauve” is not a colour"),
        (CLASSIC, ["1122"], "no reply"),
        (CLASSIC, ["1" * 10**6 + "=1,1"], "too long"),
        (CLASSIC, ["1122=1,1"] * 101, "at most 100"),
        (BULLS_AND_COWS, ["0120=1,1"], "repeats 0"),
        (Board(repeats=False).with_colour_names(), ["RGBG=1,1"], "repeats green"),
    ],
)
def test_a_bad_row_is_refused_with_its_cause(board, rows, cause):
    with pytest.raises(InputError, match=cause):
        read_rows(board, rows)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"pegs": 5, "colours": 4, "repeats": False}, r"more pegs \(5\) than colours \(4\)"),
        ({"pegs": 0}, "1 to 8 pegs"),
        ({"pegs": 10**9}, "1 to 8 pegs"),
        ({"colours": 11}, "2 to 10 colours"),
        ({"pegs": 8, "colours": 10}, "too many codes"),
        ({"blanks": "some"}, "rule for blanks"),
        ({"colours": 2, "palette": ("red", "red")}, "once"),
        ({"colours": 2, "palette": ("red", "1")}, "cannot name a colour"),
    ],
)
def test_a_bad_board_is_refused_at_the_start(settings, cause):
    with pytest.raises(InputError, match=cause):
        Board(**settings)


@pytest.mark.parametrize(
    "text", ["ABB", "A1B2", "2B1A", "1A, 2B", "1b-2w", "1 black,\t2 whites.", "(1,2);"]
)
def test_more_ways_to_write_one_and_two(text):
    assert read_reply(BULLS_AND_COWS, text) == (1, 2)


@pytest.mark.parametrize("text", ["red black black", "RBB", "black-1"])
def test_a_reply_that_could_mean_two_things_is_refused(text):
    with pytest.raises(InputError, match="Cannot read"):
        read_reply(CLASSIC, text)
