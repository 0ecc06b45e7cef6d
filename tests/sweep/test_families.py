import os
from itertools import islice
from pathlib import Path

import pytest

from lastmatch import InputError
from lastmatch.cli.commands.sweeps.game_lists import game_sources
from lastmatch.sweep.jobs import jobs_of


def names(*words):
    return [job.game for job in jobs_of(game_sources(words), "en")]


def test_every_three_digit_code():
    assert names("octal:0.???") == [f"octal:0.{number:03o}" for number in range(512)]


def test_every_subtraction_set_inside_a_range():
    sets = [{n + 1 for n in range(12) if mask >> n & 1} for mask in range(1, 4096)]
    wanted = [f"subtract:{','.join(map(str, sorted(members)))}" for members in sets]
    assert sorted(names("subtract:subsets:1..12")) == sorted(wanted)


@pytest.mark.parametrize(
    ("pattern", "wanted"),
    [
        (" OCTAL: ?.7 ", "octal:0.7 octal:4.7"),
        (".1?7", " ".join(f"octal:0.1{digit}7" for digit in range(8))),
        ("Cut:Subsets:{1, 3, 5}:2", "cut:1,3 cut:1,5 cut:3,5"),
        ("subtract:<1..2>,<10..9>", "subtract:1,9 subtract:1,10 subtract:2,9 subtract:2,10"),
        ("subtract:1..3", "subtract:1..3"),
    ],
)
def test_patterns(pattern, wanted):
    assert names(pattern) == wanted.split()


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("octal:0." + "?" * 9, "1 to 20000000 games"),
        ("octal:0." + "?" * 5000, "1 to 20000000 games"),
        ("subtract:subsets:1..100000", "1 to 20000000 games"),
        ("subtract:subsets:1..3:4", "1 to 20000000 games"),
        (f"take:<1..{10**30}>", "1 to 20000000 games"),
        ("subtract:subsets", "empty"),
        ("subtract:subsets:0..3", "cannot hold 0"),
        ("octal:0.9?", "digit of an octal code"),
        ("take:?", "digit of an octal code"),
        ("take:<1-5>", "Write a range"),
        ("@missing.txt", "Cannot read the file missing.txt"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_families_are_refused_before_any_game(pattern, cause):
    with pytest.raises(InputError, match=cause):
        next(jobs_of(game_sources([pattern]), "en"))


def test_a_large_pattern_is_lazy():
    first = islice(jobs_of(["take:<1..20000000>"], "en"), 2)
    assert [job.game for job in first] == ["take:1", "take:2"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_lists_as_people_save_them(tmp_path, encoding, ending):
    lines = ["KAYLES ", "", "# small", '"subtract:1,3,4";;', "take:<2..3>  # both", "mine.rules"]
    (tmp_path / "list").write_bytes(ending.join(lines).encode(encoding))
    (tmp_path / "mine.rules").write_text("")
    wanted = ["kayles", "subtract:1,3,4", "take:2", "take:3", str(tmp_path / "mine.rules")]
    assert names(f"@{tmp_path / 'list'}") == wanted


def test_a_folder_gives_its_rules_files_as_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.rules", "A.PDDL", "in/c.rules", "notes.md", ".d.rules", ".git/e.rules"):
        Path("games", name).parent.mkdir(parents=True, exist_ok=True)
        Path("games", name).write_text(name)
    jobs = list(jobs_of(game_sources(["./games/"]), "en"))
    assert [(job.game, job.text) for job in jobs] == [
        (f"games/{name}", name) for name in ("A.PDDL", "b.rules", "in/c.rules")
    ]


def test_a_pipe_in_a_folder_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.rules")
    with pytest.raises(InputError, match="has no file that ends in"):
        names(str(tmp_path))
