"""No command destroys its input, a person's own source file, or work that it could not deliver."""

import errno
import json
import os
import shutil
from pathlib import Path

import click
import pytest

from lastmatch.cli import output as printing
from lastmatch.cli.main import cli
from lastmatch.core.files import saving
from lastmatch.core.files.clashes import marks
from lastmatch.heaps import checkpoints, plots, table
from lastmatch.resolver import rule_for_one_heap

ONE_HEAP = "heaps n\nmove n -= k if k <= 3\n"
TWO_HEAPS = "heaps a, b\nmove a -= k\nmove b -= k\n"
PATIENT = ("--budget", 300)
UNSEALED = Path(__file__).parent.parent / "stored" / "unsealed"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(checkpoints, "cache_folder", lambda topic: tmp_path / "cache")
    return tmp_path


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def other_names(name):
    """The same file, four more ways."""
    path = Path(name)
    Path("inner").mkdir()
    Path(f"soft{path.suffix}").symlink_to(path)
    Path(f"hard{path.suffix}").hardlink_to(path)
    return [f"./inner/../{name}", str(path.absolute()), f"soft{path.suffix}", f"hard{path.suffix}"]


@pytest.mark.parametrize(
    ("command", "name", "text"),
    [
        ("worksheet game.txt --out", "game.txt", ONE_HEAP),
        ("worksheet game.txt --out sheet.pdf --answers", "game.txt", ONE_HEAP),
        ("worksheet grim edges.txt --out", "edges.txt", "a b\nb c\n"),
        ("table game.txt --to 9 --npy", "game.txt", ONE_HEAP),
        ("table game.png --to 9 --plot", "game.png", ONE_HEAP),
        ("period game.txt --checkpoint", "game.txt", ONE_HEAP),
        ("chart game.svg --plot", "game.svg", TWO_HEAPS),
        ("discover game.txt --certificate", "game.txt", ONE_HEAP),
        ("discover game.rules --force --python", "game.rules", ONE_HEAP),
        ("discover game.rules --smtlib", "game.rules", ONE_HEAP),
        ("sweep period nim @list --out", "list", "\n\n"),
        ("sweep period . --out", "game.txt", "\n"),
        ("backup --database players", "players", "SQLite"),
        ("table officers --to 9 --checkpoint run --npy", "run", "values"),
        ("table officers --to 9 --npy both.png --plot", "both.png", "old"),
        ("worksheet 21 --out both.pdf --answers", "both.pdf", "old"),
        ("discover 21 --certificate both --python", "both", "old"),
        ("mastermind strategy first --tree both.txt --sheet", "both.txt", "old"),
    ],
)
def test_one_file_is_refused_a_second_role_by_any_name(run, command, name, text):
    Path(name).write_text(text)
    spellings, before = [name, *other_names(name)], contents()
    for spelling in spellings:
        (line,) = run(*command.split(), spelling, code=2).stderr.splitlines()
        assert "named twice" in line
    assert contents() == before


def test_two_new_files_are_told_to_be_one(run, monkeypatch):
    Path("link").symlink_to("run")
    run("table", "officers", "--to", 9, "--checkpoint", "run", "--npy", "link", code=2)
    assert not Path("run").exists()
    assert not marks(Path("Key.pdf")) & marks(Path("key.pdf"))
    monkeypatch.setattr("sys.platform", "darwin")
    assert marks(Path("Key.pdf")) & marks(Path("key.pdf"))


def test_a_backup_is_not_made_where_sqlite_would_remove_it(run):
    assert "named twice" in run("backup", "players-wal", "--database", "players", code=2).stderr


def test_every_flag_that_takes_a_path_is_checked():
    def flags(command):
        names = command.list_commands(None) if isinstance(command, click.Group) else []
        yield from (each for each in command.params if isinstance(each, click.Option))
        for name in names:
            yield from flags(command.get_command(None, name))

    paths = [flag for flag in flags(cli) if flag.type.name.lower() in ("path", "file")]
    assert len(paths) > 10
    assert [flag.name for flag in paths if not flag.callback] == []


@pytest.mark.parametrize("command", ["worksheet 21 --out", "table nim --to 9 --npy"])
def test_a_result_never_takes_the_place_of_rules_or_code(run, command):
    for name in ("other.rules", "Solution.PY"):
        Path(name).write_text("mine")
        assert "rules or code" in run(*command.split(), name, code=2).stderr
        assert Path(name).read_text() == "mine"


@pytest.mark.parametrize("flag", ["--python", "--smtlib"])
def test_only_our_own_unedited_source_is_replaced_without_force(run, flag):
    path = Path("solution")
    path.touch()
    run("discover", "21", flag, path, *PATIENT)
    first = path.read_text()
    for edited in ("print(4)\n", first + "main()\n", first.replace("0", "1", 1), "# Me\n" + first):
        path.write_text(edited)
        assert "--force" in run("discover", "take:4", flag, path, *PATIENT, code=2).stderr
        assert path.read_text() == edited
    run("discover", "21", flag, path, "--force", *PATIENT)
    assert path.read_text() == first
    path.write_text(first, newline="\r\n")
    run("discover", "take:4", flag, path, *PATIENT)
    assert (path.read_text() != first, list(contents())) == (True, [path])


@pytest.mark.parametrize("stored", sorted(UNSEALED.iterdir()), ids=lambda path: path.name)
def test_source_without_a_seal_is_known_by_its_outline_and_a_copy_is_kept(run, stored):
    command = ("discover", "take:4", f"--{stored.suffix[1:]}", "solution", *PATIENT)
    Path("solution").write_text(stored.read_text() + "for line in sys.stdin:\n    pass\n")
    run(*command, code=2)
    Path("solution.old").write_text("older")
    shutil.copy(stored, "solution")
    assert "kept as solution.old2" in run(*command).stderr
    assert Path("solution.old2").read_text() == stored.read_text() != Path("solution").read_text()
    assert Path("solution.old").read_text() == "older"


def fill_the_disk(*arguments, **settings):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize(
    ("command", "victim"),
    [
        ("table --json", "lastmatch.cli.commands.heaps.heap_table.show_table"),
        ("table --npy values.npy", "numpy.save"),
        ("table --plot values.png", f"{plots.__name__}._draw"),
        ("period", f"{printing.__name__}.Output.line"),
    ],
)
def test_the_cached_checkpoint_outlives_a_result_that_is_not_written(
    run, monkeypatch, command, victim
):
    path = checkpoints.CachedCheckpoint(rule_for_one_heap("officers")).path
    path.parent.mkdir()
    table("officers", 300, checkpoint=path)
    monkeypatch.setattr(checkpoints, "SECONDS_WORTH_KEEPING", 0)
    arguments = (*command.split(), "officers", "--to", 5000)
    with monkeypatch.context() as broken:
        broken.setattr(victim, fill_the_disk)
        with pytest.raises((OSError, AssertionError), match=r"No space|disk is full"):
            run(*arguments)
    assert json.loads(path.read_bytes().partition(b"\n")[0])["count"] == 5001
    assert "up to 5000" in run(*arguments, code=int(command == "period")).stderr
    assert not path.exists()


@pytest.mark.parametrize("command", ["table", "period"])
def test_an_unwritable_checkpoint_is_refused_before_the_work(run, monkeypatch, command):
    table("officers", 300, checkpoint="run")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    for game, name in (("officers", "run"), ("officers", "new"), ("nim", "new")):
        refused = run(command, game, "--to", "1e8", "--checkpoint", name, code=2)
        assert refused.stderr == f"Error: Cannot write {name}: the disk is full.\n"
    assert "Resuming" in run("table", "officers", "--to", 300, "--checkpoint", "run").stderr


def test_a_checkpoint_that_fails_later_costs_the_exit_code_but_not_the_answer(run, monkeypatch):
    monkeypatch.setattr(saving.os, "fsync", fill_the_disk)
    failed = run("table", "officers", "--to", 5, "--bfile", "--checkpoint", "run", code=2)
    assert failed.stdout.splitlines()[-1] == "5 1"
    assert failed.stderr.endswith("Error: Cannot write run: the disk is full.\n")
