import os
import pty
import re
import signal
import subprocess
import sys
from contextlib import suppress

import pytest


def play(run, *words, typed):
    return " ".join(run("play", *words, input="\n".join([*typed, ""])).stdout.split())


def test_the_trick_beats_the_hard_bot(run):
    output = play(run, "21", "--level", "hard", typed=["1", "3", "take 3", "3 matches", "3", "3"])
    assert "You won!" in output
    assert "You never threw a win away. Well played!" in output


def test_a_wrong_move_asks_again_and_costs_nothing(run):
    output = play(
        run, "21", "5", "--level", "hard", typed=["4", "x", "0", "9", "", "undo", "hint", "1", "3"]
    )
    for words in [
        "take 1, 2 or 3",
        "not a whole",
        "at least one",
        "9 from 5",
        "no move to undo",
        "Hint: take 1",
    ]:
        assert words in output
    assert "You won!" in output


def test_a_lost_game_is_reviewed_and_can_be_tried_again(run):
    output = play(run, "21", "6", "--level", "hard", typed=["1", "1", "y", "3", "2", "3"])
    order = [
        "The bot won.",
        "lost the game at move 1",
        "Not that one",
        "Yes, that move wins",
        "You won!",
    ]
    assert sorted(order, key=output.index) == order


def test_undo_takes_back_a_round(run):
    assert "You won!" in play(run, "21", "6", "--level", "hard", typed=["1", "undo", "2", "3"])


@pytest.mark.parametrize("move", ["4 2", "4 from 2", "Take 4 from heap 2", "heap 2 take 4"])
def test_ways_to_type_a_nim_move(run, move):
    assert "You won!" in play(run, "nim", "1", "5", "--level", "hard", typed=[move, "1"])


def test_counting_aloud(run):
    assert "You won!" in play(run, "count:6:3", "--level", "hard", typed=["2 3", "1 2", "6"])


def test_the_bot_can_start_and_end_of_input_leaves_cleanly(run):
    assert play(run, "21", "--second", "--level", "hard", typed=[]).endswith(
        "(20) Your move: Goodbye."
    )


def test_in_misere_play_the_player_still_starts_from_a_win(run):
    assert "(20) Your move: Hint: take 3" in play(run, "21", "--misere", typed=["hint"])


def test_with_no_game_it_is_21_and_help_repeats_the_rules(run):
    assert play(run, typed=["help"]).count("take 1, 2 or 3 matches") == 2


@pytest.mark.parametrize(
    "words", [["Подсказка", "отмена", "выход"], ["vihje", "tagasi", "lõpeta"]], ids=["ru", "et"]
)
def test_the_words_that_the_prompt_gives_are_understood(run, words):
    output = play(run, "21", typed=[*words, "1"])
    assert "Hint: take 1" in output
    assert output.endswith("There is no move to undo. Your move: Goodbye.")


def test_limit_draws_its_heap_whoever_starts(run):
    games = [play(run, "limit", "--second", "--seed", str(seed), typed=[]) for seed in range(6)]
    moves = [re.search(r"move: take (\d+)\. .*\((\d+)\)", game) for game in games]
    assert len({int(move[1]) + int(move[2]) for move in moves}) > 1


def test_the_review_tells_the_bots_mistakes_from_yours(run):
    output = play(run, "21", "--level", "easy", "--seed", "1", typed=[*"333321", "n"])
    plies = [int(ply) for ply in re.findall(r"Move (\d+) threw", output)]
    assert 1 in plies
    assert f"the bot's: {', '.join(str(ply) for ply in plies if ply % 2 == 0)}." in output


def test_ctrl_c_leaves_cleanly():
    command = [sys.executable, "-m", "lastmatch", "play", "21"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read().strip()) == (130, b"")


def on_a_terminal(**environment):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "lastmatch", "solve", "21"]
    subprocess.run(command, stdout=terminal, env={**os.environ, **environment}, check=True)
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as reader:
        while chunk := reader.read(4096):
            shown += chunk
    return shown


def test_colour_obeys_no_color_and_pipes(run):
    assert b"\x1b[" in on_a_terminal(NO_COLOR="")
    assert b"\x1b[" not in on_a_terminal(NO_COLOR="1")
    assert "\x1b[" not in run("solve", "21").stdout
