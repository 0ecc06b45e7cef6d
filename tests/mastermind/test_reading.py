"""Rows, replies and palettes are read as they were meant, or refused."""

import random

import pytest

from lastmatch import InputError
from lastmatch.cli.commands.mastermind.board_options import rows_in
from lastmatch.mastermind import Board, remaining, score
from lastmatch.mastermind.rules.board import BULLS_AND_COWS, CLASSIC
from lastmatch.mastermind.rules.notation import read_code, read_palette, read_reply, read_rows
from tests.mastermind import plain
from tests.support.slips import assert_no_slip_is_ignored

NOTATIONS = [
    lambda b, w: f"{b},{w}",
    lambda b, w: f"{b}A" * bool(b) + f"{w}B" * bool(w),
    lambda b, w: f"{b}B" * bool(b) + f"{w}C" * bool(w),
    lambda b, w: f"{b}b " * bool(b) + f"{w}w" * bool(w),
    lambda b, w: "A" * b + "B" * w,
    lambda b, w: "R" * b + "W" * w,
    lambda b, w: "+" * b + "-" * w,
    lambda b, w: f"+{b} " * bool(b) + f"−{w}" * bool(w),
    lambda b, w: f"{b} bulls " * bool(b) + f"{w} cows" * bool(w),
    lambda b, w: f"{b}б " * bool(b) + f"{w}к" * bool(w),
    lambda b, w: f"{b}ч " * bool(b) + f"{w}б" * bool(w),
    lambda b, w: f"{b} musta " * bool(b) + f"{w} valget" * bool(w),
]


def named(palette):
    names = read_palette(palette)
    return Board(colours=len(names), palette=names)


@pytest.mark.parametrize("rows", ["1234=1A1B 5678=2B", "5678=2B 1234=1A1B", "1234=+1 -1 5678=-2"])
def test_one_notation_holds_for_all_rows(run_json, rows):
    assert len(plain.secrets(BULLS_AND_COWS, [("1234", (1, 1)), ("5678", (0, 2))])) == 168
    assert run_json("mastermind", "hint", "--bulls-and-cows", *rows.split())["remaining"] == 168


@pytest.mark.parametrize("board", [CLASSIC, BULLS_AND_COWS], ids=["colours", "digits"])
def test_a_game_in_any_notation_is_read_from_a_shells_words(board):
    rng, codes = random.Random(1), plain.guesses(board)
    for write in NOTATIONS * 4:
        replies = [(1, 1), *rng.sample(board.replies, 4)]
        if board is CLASSIC and write(1, 1) == "1б 1к":
            continue  # on a board of colours, these may be white and red
        rng.shuffle(replies)
        rows = tuple((rng.choice(codes), reply) for reply in replies)
        space = rng.choice(["", " "])
        text = " ".join(f"{space.join(code)}{space}={write(*reply) or 0}" for code, reply in rows)
        assert read_rows(board, rows_in(text.split(), board, "en")) == rows, text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--bulls-and-cows 5678=2B", "can mean 2,0 or 0,2"),
        ("1122=1A1B 1134=1B1W 5566=2B", "Row 3: The reply “2B” can mean"),
        ("1122=+1 -1 1134=-", "can mean 0,0 or 0,1"),
        ("1122=1 black 1134=2 red", "both red and black"),
        ("1122=1 mustard", "Cannot read “1 mustard”"),
        ("1122=1,1 please 1134=0,2", "Cannot read “1,1 please”"),
        ("1122=1,1 1134", "“1134” has no reply"),
        ("1122=1,1 red red blue=1,0", "“red red blue” has 3"),
        ("--bulls-and-cows 1O23=1,1", "“1O23” mixes letters and digits"),
        ("--palette красный,зелёный,синий КК33=1,1", "“КК33” mixes letters and digits"),
        ("RGВY=1,1", "the letter В is not a Latin one"),
        ("1122=1А1B", "the letter А is not a Latin one"),
        ("--palette blue,beige,red,tan BRTT=1,1", "B begins several names: blue, beige"),
        ("--palette up,down,left,right UDLX=1,1", "1 U up, 2 D down"),
        ("--palette punane,roheline,sinine,kollane RGBY=1,1", "not a colour of this board"),
        ("--palette 0,1,2,3 0123=1,1", "cannot name a colour"),
        ("--palette red,красный 1122=1,1", "once"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(run, words, cause):
    assert cause in run("mastermind", "hint", *words.split(), code=2).stderr


@pytest.mark.parametrize("text", ["+1 -2", "+1-2", "-2 +1", "+1, –2", "+--", "1+ 2-", "1–2"])
def test_signs_are_black_and_white(text):
    assert read_reply(CLASSIC, text) == (1, 2)


def test_signs_need_no_equals_sign(run_json):
    rows = [("1122", (1, 1)), ("1134", (0, 2))]
    answer = run_json("mastermind", "hint", "1122", "+1", "-1", "1134", "-2")
    assert answer["remaining"] == len(remaining(rows))


def test_a_later_reply_shows_what_an_earlier_one_meant(run):
    text = run("mastermind", "play", "--hold", input="4\n2B\n1A1B\nquit\n").output
    meant = run("mastermind", "play", "--hold", input="0,2\nquit\n").output
    second = text.split("My guess 2: ")[1][:4]
    assert second not in meant
    advice = run("mastermind", "hint", "1122=0,2", f"{second}=1,1").output
    assert f"Play {text.split('My guess 3: ')[1][:4]}." in advice


@pytest.mark.parametrize(
    ("palette", "codes"),
    [
        ("black,white,red,green,orange,yellow", ["BWRG", "KWRG", "black w 3 зелёный"]),
        ("blue,black,pink,purple", ["BKPV"]),
        ("up, down, left and right", ["UDLR", "up down LEFT right", "u-d-l-r"]),
        ("чёрный,белый,красный,зелёный", ["ЧБКЗ", "черный белый red 4"]),
        ("красный зелёный синий жёлтый", ["КЗСЖ", "RGBY"]),
        ("must,valge,punane,roheline", ["MVPR", "must valge punane roheline"]),
        ("вверх,вниз,лево,право", ["вверх вниз Л П"]),
        ("light blue, blue, dark-red, red", ["light blue blue dark red red", "LBDR"]),
        ("ABCD", ["abcd"]),
        ("🍎,🍌,❤️,⭐", ["🍎🍌❤️⭐"]),
    ],
)
def test_any_declared_names_work(palette, codes):
    board = named(palette)
    for code in (*codes, board.write("1234")):
        assert read_code(board, code) == "1234"


def test_black_is_b_where_there_is_no_blue(run):
    palette = "black,white,red,green,orange,yellow"
    answer = run("mastermind", "score", "--palette", palette, "BWRG", "BRWY").output
    assert answer == "black: 1, white: 2\n"
    assert score("UDLR", "ULDD", named("up,down,left,right")) == (1, 2)


def test_a_latin_letter_is_never_taken_for_the_russian_one_that_it_looks_like():
    with pytest.raises(InputError, match="not a colour of this board"):
        read_code(named("красный,чёрный"), "KKKK")


@pytest.mark.parametrize(
    ("lang", "typed", "key", "row"),
    [("ru", "кзсж", "1 К красный", "КЗСЖ"), ("et", "punane 2 3 4", "1 punane", "1234")],
)
def test_pegs_have_the_letters_of_the_language(run, lang, typed, key, row):
    text = run("mastermind", "play", "--adversary", "--lang", lang, input=f"{typed}\n").output
    assert key in " ".join(text.split())
    assert f"1. {row}" in text


def test_all_does_not_swallow_a_stray_word(run):
    assert "“best”" in run("mastermind", "strategy", "all", "best", code=2).stderr


@pytest.mark.parametrize(
    ("board", "texts"),
    [
        (CLASSIC, ["1122=1,1 RGBY=1b 2w", "red red blue pink = 1 black 1 white", "1122 +1 -1"]),
        (BULLS_AND_COWS, ["1234=1A1B 5678=2B", "0123=1 bull 2 cows 4567=1C"]),
        (named("copper,onyx,topaz,amber"), ["COTA=1,1 onyx onyx amber topaz=BW"]),
    ],
)
def test_no_slip_in_some_rows_is_ignored(board, texts):
    assert_no_slip_is_ignored(
        lambda text: read_rows(board, rows_in(text.split(), board, "en")), texts
    )


def test_no_slip_in_a_palette_is_ignored():
    assert_no_slip_is_ignored(named, ["red, green, blue", "up down left", "RGBY"])
