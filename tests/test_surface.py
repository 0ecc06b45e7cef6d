"""The public names, games, commands, flags and routes change only on purpose."""

import re
from pathlib import Path

from scripts.members import MEMBERS
from scripts.surface import surface
from tests.support.catalogue import NEW_GAMES, PINNED

TESTS = Path(__file__).parent


def test_the_surface_is_the_pinned_one_but_for_new_games():
    new = {f"game {entry.usage}" for entry in NEW_GAMES}
    assert [line for line in surface() if line not in new] == PINNED


def test_every_listed_member_is_pinned():
    listed = sum(len(names.split()) for names in MEMBERS.values())
    assert sum(line.startswith("member") for line in PINNED) == listed


def test_the_manual_names_all_of_it():
    manual = "\n".join(page.read_text("utf-8") for page in (TESTS.parent / "docs").rglob("*.md"))

    def word(line):
        kind, *rest = line.split()
        if kind == "route":
            return re.sub(r"/\{.*", "", rest[1]).rpartition("/")[2]
        if kind in ("python", "member", "game"):
            return re.split(r"[(:\[]", rest[0])[0].rpartition(".")[2]
        return [word for word in rest if word.islower()][-1]

    # Each command lists its own flags under --help.
    named = [line for line in PINNED if not line.startswith("flag") and "__init__" not in line]
    assert [line for line in named if word(line) not in manual] == []


def test_help_lists_every_command_module(run):
    modules = (TESTS.parent / "src/lastmatch/cli/commands").glob("*/[a-z]*.py")
    modules = [path for path in modules if "\ndef command(" in path.read_text("utf-8")]
    listed = re.findall(r"^  (\w+)  ", run("--help").stdout, re.MULTILINE)
    assert sorted(listed) == sorted(path.stem for path in modules)
