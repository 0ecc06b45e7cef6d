import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_it_writes_the_sheets_and_the_key(run_json, folder):
    answer = run_json(
        "worksheet", "NIM", "3,4,5", "--out", "a.pdf", "--answers", "k.pdf", "--copies", 3
    )
    assert (answer["kind"], len(answer["codes"]), answer["answers"]) == ("nim", 3, "k.pdf")
    assert sorted(path.name for path in folder.iterdir()) == ["a.pdf", "k.pdf"]
    run_json("worksheet", "nim", "3 4 5", "--out", "b.pdf", "--copies", 3, "--seed", answer["seed"])
    assert Path("b.pdf").read_bytes() == Path("a.pdf").read_bytes() != Path("k.pdf").read_bytes()


@pytest.mark.parametrize("game", [["mastermind"], ["take:2", "7 8"]])
def test_a_seed_gives_the_same_file_in_another_process(run, game):
    arguments = ["worksheet", *game, "--copies", "4", "--seed", "7", "--out"]
    run(*arguments, "here.pdf")
    elsewhere = {**os.environ, "PYTHONHASHSEED": "1"}
    subprocess.run(
        [sys.executable, "-m", "lastmatch", *arguments, "there.pdf"], env=elsewhere, check=True
    )
    assert Path("here.pdf").read_bytes() == Path("there.pdf").read_bytes()


def test_without_a_key_it_says_how_to_get_one(run):
    said = run(
        "worksheet", "21", "--out", "a.pdf", "--seed", 4, "--copies", 2, "--lang", "ru"
    ).stdout
    assert "2 листа записаны" in said
    assert "--seed 4" in said


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["21", "101"], "1 to 100 matches"),
        (["21", "0"], "1 to 100 matches"),
        (["21", "1" + "0" * 100], "1 to 100 matches"),
        (["count:5000:3", "4990"], "no number above 999"),
        (["take:100", "50"], "limit below 100"),
        (["nim", "1 2 3 4 5 6 7"], "at most 6 heaps"),
        (["nim", "64 3"], "1 to 63 matches"),
        (["nim", "--objects", "marbles"], "only for 21"),
        (["take:2", "0 0"], "leave the position out"),
        (["take:2", " ".join(["5"] * 60)], "leave the position out"),
        (["21", "--copies", "501"], "1 to 500 copies"),
        (["21", "--copies", "0"], "1 to 500 copies"),
        (["mastermind:6:10"], "3 to 5 pegs"),
        (["mastermind:4"], "such as mastermind:4:6"),
        (["mastermind", "--misere"], "take no position"),
        (["mastermind", "--turn", "a"], "take no turn"),
        (["nimm"], "Did you mean nim"),
        (["21", "--answers", "./a.pdf"], "named twice"),
        (["21", "--answers", "missing/k.pdf"], "folder does not exist"),
        (["21", "--answers", "."], "not a file"),
        (["21", "--answers", "k" * 300], "Cannot write"),
    ],
)
def test_a_refusal_says_what_would_work_and_writes_nothing(run, folder, arguments, cause):
    assert cause in run("worksheet", *arguments, "--out", "a.pdf", code=2).stderr
    assert list(folder.iterdir()) == []


def test_a_full_disk_leaves_the_old_files_and_no_half_of_a_new_one(run, folder, monkeypatch):
    Path("a.pdf").write_text("old")
    write, written = Path.write_bytes, []

    def fill_the_disk(path, data):
        written.append(write(path, data[:100] if written else data))
        if len(written) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    failed = run("worksheet", "21", "--out", "a.pdf", "--answers", "k.pdf", code=2)
    assert "Cannot write k.pdf: the disk is full." in failed.stderr
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"a.pdf": "old"}


def test_a_link_is_written_through(run):
    Path("link.pdf").symlink_to("real.pdf")
    run("worksheet", "21", "--out", "link.pdf")
    assert Path("link.pdf").is_symlink()
    assert Path("real.pdf").read_bytes().startswith(b"%PDF")
