"""Games on one heap and their checkpoints; the patterns, lists and result files of sweeps."""

import io
import json
from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np

from fuzz.target import Target, check_reads_back, check_shown, saved, scratch_file, typed
from lastmatch.cli.commands.sweeps.game_lists import game_sources
from lastmatch.core.budget import Budget
from lastmatch.core.text.languages import ENGLISH
from lastmatch.core.text.numbers import read_size
from lastmatch.heaps.checkpoints import Checkpoint
from lastmatch.resolver import rule_for_one_heap
from lastmatch.sweep.csv_export import write_csv
from lastmatch.sweep.jobs import Job, jobs_of
from lastmatch.sweep.ledger import Ledger
from lastmatch.sweep.results_file import open_results
from lastmatch.sweep.rows import Fault, answer_row, fault_row
from lastmatch.sweep.settings import Settings
from lastmatch.sweep.summary import summarise

RULES = ["kayles", "0.137", "4.3", "take:5", "{1, 3, 5..9}", "subtract:primes:7", "cut:1,2"]
PATTERNS = ["octal:0.1??", "?.7", "subtract:subsets:1..12:2,3", "count:<5..9>:<2..3>", "kayles"]
LIST = 'kayles\n# small\n"subtract:1,3,4";;\ntake:<2..3>  # both\n0.137\n'

_KAYLES = rule_for_one_heap("kayles")
_SETTINGS = Settings("period", 10, 1024, to=2000)
_JOBS = [Job("kayles"), Job("officers"), Job("take:0")]
_PERIOD = {"game": "kayles", "status": "proved", "preperiod": 71, "period": 12, "saltus": 0}
_ROWS = [
    answer_row(_JOBS[0], _SETTINGS, _PERIOD | {"checked_to": 255, "criterion": "guy-smith"}),
    answer_row(_JOBS[1], _SETTINGS, {"game": "officers", "status": "none", "period": None}),
    fault_row(_JOBS[2], _SETTINGS, Fault.INPUT, "The set is empty."),
]


def heap_rule(text: str) -> object:
    rule = rule_for_one_heap(text)
    check_reads_back(rule_for_one_heap, rule.notation, rule)
    return rule


def pattern(text: str) -> object:
    return list(islice(jobs_of([text], ENGLISH), 20))


def game_list(path: Path) -> object:
    """The files and folders that it names are not opened."""
    return [str(source).lower() for source in game_sources([f"@{path}"])]


def results(path: Path) -> object:
    """Resume a sweep, and report on it."""
    with closing(Ledger()) as ledger:
        ledger.ask(_JOBS)
        with open_results(path, ledger, _SETTINGS):
            waiting = ledger.plan(_SETTINGS)
        table = io.StringIO()
        write_csv(_SETTINGS.command, ledger.rows(), table)
        summary = summarise(_SETTINGS.command, ledger.rows(), waiting)
    for message in summary.messages():
        check_shown(message)
    return json.dumps(summary.to_json()), table.getvalue()


def checkpoint(data: bytes) -> object:
    """No change to the file may give other values."""
    with scratch_file(data) as path:
        values = Checkpoint(path, _KAYLES).load(0, Budget()).tolist()
    assert values == _VALUES
    return values


def _checkpoint_seed(kind: type) -> bytes:
    with scratch_file(b"") as path:
        Checkpoint(path, _KAYLES).finish(np.array(_VALUES, kind), Budget())
        return path.read_bytes()


_VALUES = [0, 1, 2, 3, 1, 4, 3, 2]
TARGETS = {
    "heap-rule": typed(heap_rule, RULES),
    "heap-size": typed(read_size, ["1000", "1,000,000", "1e6", "2^20"]),
    "checkpoint": Target(checkpoint, [*map(_checkpoint_seed, (np.uint8, np.uint16))]),
    "sweep-pattern": typed(pattern, PATTERNS),
    "sweep-list": saved(game_list, [LIST]),
    "sweep-results": saved(results, ["".join(f"{json.dumps(row)}\n" for row in _ROWS)]),
}
