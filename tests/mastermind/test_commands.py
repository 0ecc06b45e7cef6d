import json
import subprocess
import sys
from datetime import date

import pytest

from lastmatch.core.text.messages import say
from lastmatch.mastermind import Board, strategy
from lastmatch.mastermind.rules.makers import daily_secret
from tests.mastermind import plain

DAY = "2026-03-01"
SECRET = daily_secret(date.fromisoformat(DAY))


def test_the_contract(run_json):
    assert run_json("mastermind", "score", "1234", "1122") == {"black": 1, "white": 1}
    hint = run_json("mastermind", "hint", "1122=1,1")
    assert (hint["remaining"], hint["guess"], hint["can_win"]) == (208, "1134", False)
    tree = run_json("mastermind", "strategy", "minmax", "--colors", 6, "--pegs", 4)
    assert (tree["total"], tree["worst"], tree["histogram"]) == (5801, 5, [1, 6, 62, 533, 694])
    assert run_json("mastermind", "hint", "--colours", 10, "--no-repeats")["guess"] == "0123"


def test_a_contradiction_exits_with_its_suspects(run_json):
    hint = run_json("mastermind", "hint", "1111=0,0", "2222=1,0", "1111=1,0", code=1)
    assert (hint["remaining"], hint["suspects"]) == (0, [1, 3])


def test_colour_names_need_no_quotes_and_come_back_in_the_answer(run):
    words = ["red", "red", "black", "black=1,1"]
    text = run("mastermind", "hint", *words).output
    assert "208 secrets remain" in text
    assert "Colours assumed: red, green, blue, yellow, orange, black." in text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("hint 1122=3,1", "impossible"),
        ("hint --no-repeats RGBR=1,1", "repeats red"),
        ("play --no-repeats --pegs 7", "more pegs"),
        ("play --hold --adversary", "together: --hold, --adversary"),
        ("play --daily someday", "as a day"),
        ("strategy best", "no strategy “best”"),
        ("strategy minmax --max-guesses 0", "1 or more"),
        ("strategy minmax --threads 0", "threads"),
        ("strategy minmax --plot plot.bmp", "must end in"),
        ("strategy minmax --tree no/such/tree.json", "folder does not exist"),
        ("strategy all --sheet sheet.pdf", "one strategy"),
        ("strategy first --pegs 6 --colours 10 --sheet sheet.pdf", "at most"),
        ("explain minmax 1234", "narrated"),
    ],
)
def test_bad_input_names_its_cause(run, words, cause):
    assert cause in run("mastermind", *words.split(), code=2).stderr


def test_strategies_are_compared_in_a_table_and_a_plot(run, tmp_path):
    plot = tmp_path / "plot.svg"
    text = run("mastermind", "strategy", "minmax,optimal", "--plot", plot).output
    assert "minmax 1122 5801 4.476 5 1 6 62 533 694" in " ".join(text.split())
    assert "optimal: mean 4.340" in plot.read_text()


def test_the_tree_and_the_cheat_sheet_can_be_played_from(run, tmp_path):
    tree, sheet = tmp_path / "tree.json", tmp_path / "sheet.txt"
    run("mastermind", "strategy", "minmax", "--pegs", 3, "--tree", tree, "--sheet", sheet)
    assert json.loads(tree.read_text()) == strategy("minmax", Board(3)).to_json()
    heading, outline = sheet.read_text("utf-8").split("\n\n")
    plays, path = {(): heading.split("Play ")[1][:3]}, []
    for line in outline.splitlines():
        words = line.replace("·", "").split()
        for reply, code in zip(words[::2], words[1::2], strict=True):
            path[line.count("·") :] = [tuple(map(int, reply.split(",")))]
            plays[tuple(path)] = code
    for secret in plain.secrets(Board(3)):
        replies = ()
        while plays[replies] != secret:
            replies += (plain.score(secret, plays[replies]),)
        assert len(replies) < 5


def test_the_printed_sheet_embeds_a_font_for_russian(run, tmp_path):
    run("mastermind", "strategy", "optimal", "--lang", "ru", "--sheet", tmp_path / "sheet.pdf")
    assert b"DejaVuSans" in (tmp_path / "sheet.pdf").read_bytes()


def test_a_win_on_the_last_row_ends_the_game(run):
    typed = f"12\nhint\nrrrr\n{SECRET}\n1111\n"
    text = run("mastermind", "play", "--daily", DAY, "--rows", 2, input=typed).output
    assert "A code has 4 pegs" in text
    assert "You broke the code in 2 guesses." in text
    assert "Guess 3" not in text
    assert "Skill:" in text


def test_the_secret_shows_when_the_rows_run_out(run):
    text = run("mastermind", "play", "--daily", DAY, "--rows", 1, input="1111\n").output
    assert f"The code was {SECRET}." in text


def test_holding_a_code_through_a_slip_and_its_repair(run):
    # The secret is 2211, and the second guess is that too, but it is scored wrongly at first.
    typed = "3,1\n0,4\n0,0\n9\n2\n4 black\n"
    text = run("mastermind", "play", "--hold", input=typed).output
    assert "impossible" in text
    assert "No secret fits these replies" in text
    assert text.rstrip().endswith("I broke the code in 2 guesses.")


@pytest.mark.parametrize(("rows", "ending"), [(5, "I broke the code in 5"), (4, "You win.")])
def test_the_computer_asks_for_nothing_after_the_end(run, rows, ending):
    typed = "".join(f"{row.reply}\n" for row in strategy("minmax").play("3632"))
    text = run("mastermind", "play", "--hold", "--rows", rows, input=typed).output
    assert ending in text
    assert text.count("Your reply:") == rows


def modules_after(*words):
    script = (
        "import sys; from lastmatch.cli.main import cli; "
        "cli(sys.argv[1:], standalone_mode=False); print(*sys.modules)"
    )
    command = [sys.executable, "-c", script, "mastermind", *words, "--json"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_small_boards_load_no_kernel_and_large_ones_no_numba():
    assert not modules_after("hint", "1122=1,1") & {"llvmlite", "numba", "numpy", "rich"}
    large = ("hint", "--pegs", "5", "--colours", "8")
    modules_after(*large)  # compiles, if nothing has yet
    assert modules_after(*large) & {"llvmlite", "numba", "numpy"} == {"llvmlite"}


@pytest.mark.parametrize(
    "words",
    [
        "1122 = 1,1 1134= 0,2",
        "1122=1, 1 1134=0,2",
        "1122=1,1, 1134=0,2",
        "1122 1,1 1134 0,2",
        "1 1 2 2 1,1, red red blue yellow 0,2",
    ],
)
def test_spaces_in_a_row_need_no_quotes(run_json, words):
    left = plain.secrets(Board(), [("1122", (1, 1)), ("1134", (0, 2))])
    assert run_json("mastermind", "hint", *words.split())["remaining"] == len(left)


def test_a_comparison_keeps_the_strategies_that_succeed(run, run_json):
    words = ("mastermind", "strategy", "optimal", "first", "minmax", "--max-guesses", 5)
    answer = run_json(*words, code=1)
    assert [tree["total"] for tree in answer["strategies"]] == [5626, 5801]
    assert list(answer["missing"]) == ["first"]
    assert "“first” is left out. The worst case" in run(*words, code=1).output


def test_a_player_who_types_colours_is_answered_in_colours(run):
    typed = "rgbr\nrgby\nhint\nquit\n"
    text = run("mastermind", "play", "--no-repeats", "--adversary", input=typed).output
    assert "RGBR repeats red" in text
    assert "1. RGBY" in text
    assert "red is not 1st" in text


def test_undo_takes_back_the_reply_that_caused_a_contradiction(run):
    text = run("mastermind", "play", "--hold", input="0,4\n0,0\nundo\n4,0\n").output
    assert "No secret fits these replies" in text
    assert text.rstrip().endswith("I broke the code in 2 guesses.")


def test_help_repeats_the_rules_and_costs_no_row(run):
    text = run("mastermind", "play", "--daily", DAY, input=f"help\n{SECRET}\n").output
    assert text.count("Type a guess, hint or quit.") == 2
    assert "You broke the code in 1 guess." in text


def test_no_file_is_written_if_another_cannot_be_made(run, tmp_path, monkeypatch):
    def interrupted(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("lastmatch.mastermind.reports.plot", interrupted)
    files = ("--tree", tmp_path / "tree.json", "--plot", tmp_path / "plot.png")
    run("mastermind", "strategy", "optimal", *files, code=130)
    assert list(tmp_path.iterdir()) == []


def test_the_words_of_play_are_understood_in_any_language(run):
    hint, undo = say("hint").render("ru"), say("undo").render("et")
    assert "Play 1122." in run("mastermind", "play", input=f"{hint}\n").output
    held = run("mastermind", "play", "--hold", input=f"1,1\n{undo}\n").output
    assert held.count("My guess 1:") == 2


def test_a_strategy_starts_without_what_other_commands_need():
    code = (
        "import sys; from lastmatch.cli.main import cli;"
        "cli(['mastermind', 'strategy', 'optimal'], standalone_mode=False); print(*sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "5625" in printed
    needless = ("core.game", "core.files.pdf", "mastermind.advice.coaching")
    assert not {"numpy", *(f"lastmatch.{name}" for name in needless)} & set(printed)
