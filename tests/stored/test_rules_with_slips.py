"""What was proved and stored about rules keeps opening, though the rules are refused."""

import shutil
from pathlib import Path

import pytest

from lastmatch import UnreadableError
from lastmatch.discover import discover, verify
from lastmatch.sweep import sweep

RULES = Path("slips.rules")


@pytest.fixture(autouse=True)
def among_the_files(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name("1-slips"), tmp_path / "1"))


def test_the_certificate_verifies_and_excuses_nothing_else():
    checked = verify(Path("slips.json"), RULES, budget=600)
    assert checked.rule == "you lose exactly when n is a multiple of 3"
    assert checked.rules == "There is one heap, n. On your turn, take 1 or 2 from n."
    assert "may have a slip. Line 2, column 21" in checked.render()
    with pytest.raises(UnreadableError, match="would be one amount"):
        discover(RULES)
    with pytest.raises(UnreadableError, match="would be one amount"):
        verify(Path("slips.json"), RULES, misere=True)


def test_the_row_of_the_sweep_is_kept():
    rows = sweep("discover", RULES, "slips.jsonl")
    assert (rows.ran, rows.counts["proved"]) == (0, 1)
