import json
import subprocess
import sys

import pytest

from lastmatch.cli.main import cli


@pytest.mark.parametrize(
    ("most", "listed", "complete"), [(2, 2, False), (3, 3, True), (9, 3, True)]
)
def test_solve_lists_no_more_moves_than_asked(run_json, most, listed, complete):
    answer = run_json("solve", "nim", "3 5 7", "--most", most)
    assert (len(answer["winning_moves"]), answer["all_moves_listed"]) == (listed, complete)


@pytest.mark.parametrize(
    "command", ["table 21 --to 5", "chart wythoff", "mastermind strategy first"]
)
def test_plot_means_the_same_everywhere(run, command):
    refusal = run(*command.split(), "--plot", "a.gif", code=2).stderr
    assert refusal == "Error: The name “a.gif” must end in one of: .png, .svg, .pdf.\n"


def test_a_game_with_its_own_command_is_sent_there(run):
    assert "lastmatch mastermind." in run("play", "Mastermind", code=2).stderr


def test_solve_gives_the_agreed_json(run_json):
    assert (
        run_json("solve", "nim", "3 4 5").items()
        >= {
            "game": "nim",
            "position": "3 4 5",
            "misere": False,
            "outcome": "win",
            "grundy": 2,
            "basis": "theorem",
            "winning_moves": [{"text": "take 2 from heap 1", "to": "1 4 5"}],
            "all_moves_listed": True,
        }.items()
    )


@pytest.mark.parametrize(
    "words", [("3", "0", "7"), ("3,", "0,", "7"), ("3-0-7",), ("3", "-", "0", "+", "7")]
)
def test_a_position_needs_no_quotes(run_json, words):
    assert run_json("solve", "NIM", *words)["position"] == "3 0 7"


@pytest.mark.parametrize(
    "command", [("solve", "21"), ("explain", "21"), ("review", "21", "5", "4")]
)
def test_every_answer_states_the_play_convention(run, command):
    assert "last match loses" in " ".join(run(*command, "--misere").stdout.split())


def test_review_gives_the_agreed_json(run_json):
    review = run_json("review", "21", "21", "20", "17", "15")
    [mistake] = review["mistakes"]
    assert mistake.items() >= {"ply": 3, "from": "17", "to": "15", "better": ["16"]}.items()
    assert review["lost_at"] == 3


def test_explanations_are_data(run_json):
    steps = run_json("explain", "21", "--lang", "RU")["steps"]
    assert {step["kind"] for step in steps} == {"sentence", "strip", "move", "table"}
    assert {
        "kind": "sentence",
        "id": "The rule: always leave a multiple of {round}.",
        "values": {"round": "4"},
        "text": "Правило: всегда оставляйте число, кратное 4.",
    } in steps


def test_games_are_listed(run, run_json):
    assert "take:K" in run("games").stdout
    assert [game["name"] for game in run_json("games")["games"]][:4] == [
        "21",
        "take",
        "count",
        "nim",
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solve nim 3 x 5", "“x” is not a whole number"),
        ("solve nim 2.5", "“2.5” is not a whole number"),
        ("solve nim -3", "“-3” is negative"),
        ("solve nim 4 -3", "“-3” is negative"),
        ("solve take:0", "at least 1"),
        ("solve count 22", "stops at 21"),
        ("solve nmi", "Did you mean nim?"),
        ("solve nim --turn left", "takes no turn"),
        ("solve nim 1 --batch", "standard input"),
        ("solve nim --budget nan", "more than zero"),
        ("review 21 21 17", "Move 1, from 21 to 17, is not allowed"),
        ("slove nim", "Did you mean 'solve'?"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(run, words, cause):
    result = run(*words.split(), "--json", code=2)
    assert (result.stdout, cause in result.stderr) == ("", True)


def test_the_locale_picks_the_language(run):
    assert (
        "Ошибка"
        in run("solve", "nim", "x", code=2, env={"LANGUAGE": "", "LC_ALL": "ru_RU.UTF-8"}).stderr
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_batch_goes_on_past_a_bad_line(run, encoding, newline):
    text = newline.join(["1 2 3", "", "3 x", " 4,5 "]).encode(encoding)
    first, bad, last = map(
        json.loads, run("solve", "nim", "--batch", input=text, code=2).stdout.splitlines()
    )
    assert (first["outcome"], list(bad), last["position"]) == ("loss", ["error"], "4 5")


def test_a_batch_answers_each_line_as_it_comes():
    command = [sys.executable, "-m", "lastmatch", "solve", "21", "--batch"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        for heap, outcome in [(4, "loss"), (5, "win")]:
            print(heap, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["outcome"] == outcome
    assert process.returncode == 0


def test_a_quick_answer_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "lastmatch", "solve", "nim", "--json"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & {"rich", "numpy", "numba", "z3", "fastapi", "babel", "psutil"}


@pytest.mark.parametrize("name", sorted(set(cli.list_commands(None)) - {"games"}))
def test_help_shows_examples(run, name):
    assert f"  lastmatch {name}" in run(name, "--help").stdout
