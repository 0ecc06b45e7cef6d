"""A table of values, or a list of losing heaps, on standard output, a piece at a time."""

from __future__ import annotations

import json
import sys
from array import array
from collections.abc import Iterator
from itertools import chain

import numpy as np

from lastmatch.cli.commands.heaps.table_forms import as_latex, show_convention
from lastmatch.cli.output import Output
from lastmatch.cli.render import show_paragraph
from lastmatch.core.steps import LINE_WIDTH
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Json
from lastmatch.discover.tables.compiled.digits import lines
from lastmatch.heaps.arrays import Array, chunks
from lastmatch.heaps.tables import basis_sentence

RECORDS_SHOWN = 5
LINES_AT_ONCE = 1000


def show_table(output: Output, summary: Json, numbers: Array | None, form: str) -> None:
    """The numbers are values, or losing heaps when the summary has no largest value.

    A heap that the rules do not allow has -1, and is shown with no value.
    """
    output.stop_progress()
    are_values = "largest" in summary
    if numbers is not None and form == "latex":
        rows = "".join(_as_lines(numbers, ",", 0 if are_values else 1)).splitlines()
        columns = ("n", "g(n)") if are_values else ("i", "n")
        sys.stdout.writelines(as_latex(columns, (row.split(",") for row in rows)))
    elif numbers is not None and form != "text":
        header = "heap,value\n" if are_values else "index,heap\n"
        text = _as_lines(numbers, "," if form == "csv" else " ", 0 if are_values else 1)
        sys.stdout.writelines(chain([header] * (form == "csv"), text))
    elif not output.as_json:
        _show_text(output, summary, numbers, are_values)
    elif numbers is None:
        output.json(summary)
    else:
        sys.stdout.writelines(
            _as_json(summary, "values" if are_values else "losing_heaps", numbers)
        )
    sys.stdout.flush()


def _as_json(fields: Json, key: str, numbers: Array) -> Iterator[str]:
    """One JSON object on one line, in pieces: the fields, then the numbers under the key."""
    yield json.dumps({**fields, key: []}).removesuffix("]}")
    for first, chunk in chunks(numbers):
        yield ", " * bool(first) + ", ".join(map(str, chunk.tolist())).replace("-1", "null")
    yield "]}\n"


def _as_lines(numbers: Array, separator: str, first_index: int) -> Iterator[str]:
    """An index and a number on each line: CSV with a comma, an OEIS b-file with a space."""

    def batches() -> Iterator[array[int]]:
        for first, chunk in chunks(numbers):
            rows = np.empty((len(chunk), 2), np.int64)
            rows[:, 0], rows[:, 1] = np.arange(len(chunk)) + (first + first_index), chunk
            yield array("q", (rows[chunk >= 0] if chunk.min() < 0 else rows).tobytes())

    return lines(batches(), 2, separator)


def _show_text(output: Output, summary: Json, numbers: Array | None, are_values: bool) -> None:
    show_convention(output, summary)
    if numbers is not None:
        sys.stdout.writelines(_rows(numbers, labelled=are_values))
    for sentence in _sentences(summary):
        show_paragraph(output, sentence)


def _rows(numbers: Array, labelled: bool) -> Iterator[str]:
    """Ten or twenty to a line, after the heap that the line starts with."""
    width, margin = len(str(numbers.max(initial=0))) + 1, len(str(len(numbers) - 1))
    count = next((n for n in (20, 10) if margin + 1 + n * width <= LINE_WIDTH), 5)
    for start in range(0, len(numbers), count * LINES_AT_ONCE):
        some = numbers[start : start + count * LINES_AT_ONCE].tolist()
        cell = {n: f"{n:{width}}".replace("-1", " -") for n in {*some}}.__getitem__
        yield "".join(
            f"{start + first:{margin}}:" * labelled
            + "".join(map(cell, some[first : first + count]))
            + "\n"
            for first in range(0, len(some), count)
        )


def _sentences(summary: Json) -> Iterator[Message]:
    yield say(
        "Losing heaps from 0 to {to}: {losing}, which is {percent}%.",
        percent=f"{100 * summary['density']:.3g}",
        **summary,
    )
    for modulus, counts in summary["residues"].items():
        yield say("  by remainder mod {modulus}: {counts}", modulus=modulus, counts=counts)
    if "largest" in summary:
        yield say("The largest value is {largest}, first at heap {largest_at}.", **summary)
        if summary["all_records_listed"]:
            records = [f"g({each['heap']})={each['value']}" for each in summary["records"]]
            yield say("The latest records: {records}.", records=records[-RECORDS_SHOWN:])
    yield basis_sentence(summary["basis"])
