"""The guide's game, with no start and no translation, is added to a copy of the project."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/guides/adding-a-game.md").read_text("utf-8")

#: These run in the copy, beside what the project's own tests ask of the new game.
CHECKS = """
import shlex
from pathlib import Path

from fuzz.targets import TARGETS
from lastmatch.games.catalogue import find_entry
from scripts.playthroughs import playthrough
from tests.support.catalogue import optional_sentences


def test_the_transcript_of_halving(run):
    for transcript in Path("transcript.txt").read_text("utf-8").split("$ lastmatch ")[1:]:
        command, _, shown = transcript.partition("\\n")
        assert run(*shlex.split(command), code=2 * shown.startswith("Error")).output == shown


def test_halving_on_the_command_line(run, run_json):
    assert "half of one heap. Кто делает" in run("games", "--lang", "ru").stdout
    starts = {game["name"]: game["start"] for game in run_json("games")["games"]}
    assert starts["halving"] is None
    assert "No heap has more than one match." in playthrough(find_entry("halving"))


def test_halving_on_the_web(client):
    assert '"name":"halving"' in client.get("/api/v1/games").text
    assert 'data-game="halving"' in client.get("/games", headers={"Accept-Language": "et"}).text
    assert '<option value="halving"' in client.get("/analyse").text
    asked = {"game": "halving", "position": "5 6"}
    assert client.get("/api/v1/solve", params=asked).json()["grundy"] == 2


def test_only_the_sentences_of_halving_are_optional():
    assert {"Halving", "No heap has more than one match."} <= optional_sentences()
    assert optional_sentences().isdisjoint({"Whoever makes the last move wins.", "Moore's Nim"})


def test_halving_is_fuzzed():
    for name in ("game-name", "position", "move"):
        assert [seed for seed in TARGETS[name].seeds if seed.startswith(b"halving")]
    assert TARGETS["game-name"].check(b"halving")
"""
OWN_TESTS = [
    "tests/test_contract.py",
    "tests/test_languages.py",
    "tests/games/test_playthroughs.py",
]


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL)


def test_one_file_and_one_line_add_a_game_everywhere(tmp_path):
    for folder in ("src", "tests", "fuzz", "scripts", "examples"):
        unused = shutil.ignore_patterns("node_modules", "*.nb[ic]")
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=unused)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)

    source, line = blocks("python")
    family = tmp_path / "src/lastmatch/games/nim_variants"
    (family / "halving.py").write_text(source, "utf-8")
    entries = (family / "__init__.py").read_text("utf-8")
    added = entries.replace("ENTRIES = (\n", f"ENTRIES = (\n    {line.strip()},\n")
    (family / "__init__.py").write_text(added, "utf-8")

    (tmp_path / "transcript.txt").write_text(*blocks("text"), "utf-8")
    (tmp_path / "tests/test_faces.py").write_text(CHECKS, "utf-8")
    files = ["tests/test_faces.py", "tests/test_surface.py", *OWN_TESTS]
    chosen = "halving or released or placeholders or pinned_one"
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-v", "--tb=short", "-k", chosen, *files],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "src")},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert "test_verdicts_equal_brute_force[misere-halving] PASSED" in result.stdout
    assert all(f"{file}::" in result.stdout for file in files)
