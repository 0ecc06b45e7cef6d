"""`table --losing` on several heaps prints its positions while it is still finding them."""

import sys
from array import array
from collections import defaultdict

from lastmatch.cli.commands.heaps.losing_table import show_losing
from lastmatch.cli.output import Output
from lastmatch.discover.playing.losing import LosingPositions


def test_progress_goes_on_only_if_the_positions_go_to_a_file(tmp_path, monkeypatch, capsys):
    watched = []

    def batches(found):
        yield array("q", [0, 0])
        watched.append(found._budget.progress is not None)

    monkeypatch.setattr(LosingPositions, "batches", batches)
    rules, flags = "heaps a, b\nmove a -= k", defaultdict(lambda: None, csv=True, misere=False)
    show_losing(Output(), rules, 5, 60, flags)
    with (tmp_path / "table.csv").open("w") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", file)
        show_losing(Output(), rules, 5, 60, flags)
    assert watched == [False, True]
    assert capsys.readouterr().out == (tmp_path / "table.csv").read_text() == "0,0\n"
