"""The commands for chance and puzzles, and the API routes that must say the same."""

import json
import shlex

import pytest

from lastmatch.puzzles.checkers import Puzzle

TWINS = [
    ("penney hht thh --heads 1/3", "penney?words=hht+thh&heads=1/3"),
    ("penney HTH --reply --lengths 5", "penney?words=HTH&reply=true&lengths=5"),
    ("penney H T --reply", "penney?words=H,T&reply=true"),
    ("dice beat 1 1 4 4 5 6", "dice/beat?die=114456"),
    ("dice beat 222", "dice/beat?die=222"),
    ("dice odds 444400 3,3", "dice/odds?first=444400&second=33"),
    ("dice odds 1 3 20 VS 3 4", "dice/odds?first=1,3,20&second=34"),
    ("dice replies 114456 --most 2", "dice/replies?die=114456&most=2"),
    ("dice list 4", "dice/list?sides=4"),
    ("dice cycles 5", "dice/cycles?sides=5"),
    ("ruin 1 2 3 --payouts 50,30,20", "ruin?stacks=1,2,3&payouts=50+30+20"),
    ("ruin 1,500, 2,000,000, '4 000'", "ruin?stacks=1500+2000000+4000"),
    ("chinos table classical --coins 2", "chinos/table?version=classical&coins=2"),
    ("chinos score quantum 1:11 2:22", "chinos/score?version=quantum&strategy=1:11+2:22"),
    ("chinos solve quantum --objective score", "chinos/solve?version=quantum&objective=score"),
    ("checkers BB_WW --check '2 4 3'", "checkers/hint?board=BB_WW&played=2,4,3"),
    ("mahjong 111889m 1555p 1567s --changes 2", "mahjong?hand=111889m1555p1567s&changes=2"),
    ("mahjong 1133m5577p2244s1z --seven-pairs", "mahjong?hand=1133m5577p2244s1z&seven_pairs=1"),
    ("mahjong 123456789m11p129s --available 5p", "mahjong?hand=123456789m11p129s&available=5p"),
]


@pytest.mark.parametrize(("command", "route"), TWINS)
def test_the_api_and_the_command_agree(run, run_json, client, command, route):
    words = shlex.split(command)
    answer = client.get(f"/api/v1/{route}&lang=ru").json()
    assert answer == run_json(*words, "--lang", "ru")
    sentences = [step["text"] for step in answer["steps"] if step["kind"] == "sentence"]
    printed = "".join(run(*words, "--lang", "ru").stdout.split())
    assert all("".join(sentence.split()) in printed for sentence in sentences)


@pytest.mark.parametrize(
    ("command", "wanted"),
    [
        ("penney HHT THH", {"chances": ["1/4", "3/4"], "mean": "13/2", "variance": "77/4"}),
        ("dice beat 1 1 4 4 5 6", {"die": [1, 2, 2, 5, 5, 6], "margin": 3}),
        ("dice beat 1 2 3 4", {"die": None}),
        ("checkers 2 2", {"length": 8, "solutions": 2, "gaps": [2, 4, 5, 3, 1, 2, 4, 3]}),
        ("checkers 3 --after 2 --white-first", {"board": "BB_WBWW"}),
        ("checkers 1 1 --most 5", {"listed": [[1, 3, 2], [3, 1, 2]]}),
        ("checkers 1 1 --check 1,2,1,3,2", {"solved": True, "wasted": 2}),
        ("mahjong 11222233m128p228s", {"deficiency": 2, "shanten": 1}),
    ],
)
def test_the_promised_json(run_json, command, wanted):
    answer = run_json(*command.split())
    assert {name: answer[name] for name in wanted} == wanted


def test_floats_are_never_shown_as_exact(run, run_json):
    assert run_json("ruin", 1, 2, 3)["orders"]["123"] == "3287/9456"
    assert isinstance(run_json("ruin", 25, 25, 50)["orders"]["123"], float)
    assert "123  ≈25.000%" in run("ruin", 25, 25, 50).stdout


def test_a_long_stream_is_whole(run_json, client):
    gaps = list(Puzzle(100, 90).gaps())
    assert run_json("checkers", 100, 90)["gaps"] == gaps
    answer = client.get("/api/v1/checkers?black=100&white=90&most=1&after=0").json()
    assert (answer["gaps"], answer["listed"], answer["board"]) == (gaps, [gaps], answer["start"])


@pytest.mark.parametrize("command", ["penney HH TH", "dice odds 1144 1333", "ruin 1 2 3"])
def test_a_seed_repeats_a_simulation(run_json, command):
    runs = [run_json(*command.split(), "--simulate", 500, "--seed", seed) for seed in (1, 1, 2)]
    assert runs[0]["simulation"] == runs[1]["simulation"] != runs[2]["simulation"]
    assert list(runs[0]["simulation"]) == ["games", "counts", "rounds"]


@pytest.mark.parametrize("command", ["penney HH TH", "dice odds 1144 1333", "ruin 1 2 3"])
def test_a_simulation_keeps_to_the_budget(run, command):
    assert "ran out" in run(*command.split(), "--simulate", 500, "--budget", 1e-9, code=1).stderr


def test_a_hand_out_of_budget_keeps_all_but_its_chances(run, run_json):
    asked = ("mahjong", "111889m1555p1567s")
    answer = json.loads(run(*asked, "--changes", 4, "--budget", 1e-9, "--json", code=1).stdout)
    assert "not known. The budget of" in answer["steps"].pop()["text"]
    assert answer == run_json(*asked)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("flags", "first"), [([], 1), (["--available", "78s"], 2)])
def test_a_batch_of_hands_goes_on_past_a_bad_line(run, encoding, flags, first):
    lines = "123456789m 11p 129s\r\n\r\n123m\r\n11123455678999M".encode(encoding)
    printed = run("mahjong", "--batch", *flags, input=lines, code=2).stdout
    assert list(map(json.loads, printed.splitlines())) == [
        {"deficiency": first, "shanten": first - 1},
        {"error": "A hand has 13 or 14 tiles, less 3 for each declared meld, not 3."},
        {"deficiency": 0, "shanten": -1},
    ]


def test_a_round_of_chinos_in_the_terminal(run):
    printed = run("chinos", "play", "classical", "--seed", 1, input="7\n0\n1\n0\nquit\n").stdout
    assert "7 is not allowed here" in printed
    assert "1 is not allowed here. Choose from: 0, 2." in printed
    assert "the computer 1, you 0" in printed or "the computer 0, you 1" in printed


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("penney HH HHT", "lies inside"),
        ("penney HH --heads -0.5", "more than 0"),
        ("penney HH --simulate 0", "number of games"),
        ("dice beat 1 1 1", "must total 6"),
        ("dice odds 1 1 4 4 1 3 3 3", "two dice"),
        ("dice list 4 --most 100001", "1 to 100000"),
        ("dice cycles 13", "1 to 8"),
        ("ruin --regression --simulate 5", "three stacks"),
        ("ruin 0 1 2", "empty"),
        ("ruin 1 2 3 --payouts 1,2,3,4", "number of prizes"),
        ("ruin 9000 9000 9000 --simulate 1", "too long"),
        ("checkers -3 3", "negative"),
        ("checkers 1 2 3", "number of black"),
        ("checkers 3 3 --after 1 --most 1", "one at a time"),
        ("checkers 300 1 --most 1 --json", "1 to 200"),
        ("mahjong", "not 0"),
        ("mahjong 123m --batch", "standard input"),
    ],
)
def test_bad_input_is_one_line(run, command, cause):
    result = run(*command.split(), code=2)
    assert result.stdout == ""
    assert cause in result.stderr


@pytest.mark.parametrize(
    "route",
    [
        "penney?words=HHHHHHHHHHH&reply=true",
        "penney?words=HHH+HHT+HTH+HTT+THH+THT+TTH&reply=true",
        "penney?words=HH&lengths=101",
        "dice/list?sides=11",
        "ruin?stacks=1+2+0",
        "chinos/solve?version=quantum&coins=2",
        "checkers?black=101&white=1",
        "checkers/hint?board=_",
        "mahjong?hand=111889m1555p1567s&changes=4",
    ],
)
def test_the_api_refuses_what_is_past_its_limits(client, route):
    response = client.get(f"/api/v1/{route}")
    assert (response.status_code, list(response.json())) == (422, ["error"])
