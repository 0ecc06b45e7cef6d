"""`lastmatch table --losing` for a game on several heaps. Positions are printed as they come."""

from __future__ import annotations

import os
import sys
from array import array
from collections import deque
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain, islice
from stat import S_ISREG
from typing import TYPE_CHECKING, Any

from lastmatch.cli.commands.heaps.table_forms import as_latex, show_convention
from lastmatch.cli.output import Output
from lastmatch.cli.render import show_paragraph, show_rules
from lastmatch.core.budget import Budget
from lastmatch.core.errors import InputError
from lastmatch.core.files.saving import writing
from lastmatch.core.presentation import rules_as_read
from lastmatch.core.text.messages import say
from lastmatch.core.verdict import Basis, rules_field
from lastmatch.discover.tables.compiled.digits import lines
from lastmatch.heaps.memory import free_megabytes
from lastmatch.heaps.rules.tabulating import Tabulating
from lastmatch.resolver import GameLike, resolve, rule_for_one_heap

if TYPE_CHECKING:
    from lastmatch.discover.playing.losing import LosingPositions


def has_several_heaps(game: GameLike, length: int | None) -> bool:
    """Whether the table is of positions, and not of single heaps."""
    if length not in (None, 1):
        return True
    if isinstance(game, Tabulating):
        return not game.is_on_one_heap
    try:
        rule_for_one_heap(game)
    except InputError:
        return True
    return False


class _Tally:
    """Passes the positions on, counting them and, if they are wanted for a file, keeping them."""

    def __init__(self, found: LosingPositions, keep: bool) -> None:
        self.count, self.kept = 0, array("q")
        self._found, self._keep = found, keep

    def __iter__(self) -> Iterator[array[int]]:
        for numbers in self._found.batches():
            self.count += len(numbers) // len(self._found.columns)
            if self._keep:
                self.kept.extend(numbers)
            yield numbers


def show_losing(
    output: Output, game: GameLike, to: int, seconds: float, flags: Mapping[str, Any]
) -> None:
    """Print the positions in the form that the flags ask for, and write their files."""
    from lastmatch.discover.playing.losing import losing_of

    budget = Budget(seconds, free_megabytes(), output.progress)
    played = resolve(game, flags["misere"], budget)
    found = losing_of(played, to, flags["length"], flags["sorted"], budget)
    to_file = bool(flags["plot"] or flags["npy"])
    tally = _Tally(found, to_file)
    rest = iter(tally)
    batches = chain([*islice(rest, 1)], rest)  # so that an error comes before any of the answer
    summary = {"game": found.game, "misere": found.misere, "to": to, "basis": Basis.SEARCH.value}
    text = partial(lines, batches, len(found.columns))
    listed = output.as_json or flags["csv"] or flags["latex"] or not to_file
    if flags["summary"] or not listed:
        deque(batches, maxlen=0)
    output.stop_progress()
    # The positions are printed as they are found, which shows progress unless they go to a file.
    if not _prints_to_a_file():
        budget.progress = None
    if flags["csv"]:
        sys.stdout.writelines(text(","))
    elif flags["latex"]:
        rows = (line.split() for some in text(" ") for line in some.splitlines())
        sys.stdout.writelines(as_latex(found.columns, rows))
    elif output.as_json:
        # An error half way must not leave half an object, so the positions are gathered first.
        texts = [line for some in text(" ") for line in some.splitlines()]
        summary |= {"heaps": found.columns, "sorted": found.sorted}
        summary |= rules_field(rules_as_read(game), output.lang) | {"losing": tally.count}
        output.json(summary | ({} if flags["summary"] else {"losing_positions": texts}))
    else:
        show_rules(output, game)
        show_convention(output, summary)
        sys.stdout.writelines(text(" "))
        _show_count(output, found, tally.count)
    output.stop_progress()
    sys.stdout.flush()
    if to_file:
        _save(output, found, tally.kept, flags)


def _prints_to_a_file() -> bool:
    try:
        return S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except OSError:
        return False


def _show_count(output: Output, found: LosingPositions, count: int) -> None:
    values = {"names": " ≤ ".join(found.columns), "to": found.to, "count": count}
    if not found.sorted:
        values["names"] = ", ".join(found.columns)
    show_paragraph(
        output,
        say("Losing positions with {names} ≤ {to}: {count}. Each was computed.", **values),
    )


def _save(
    output: Output, found: LosingPositions, numbers: array[int], flags: Mapping[str, Any]
) -> None:
    import numpy as np

    positions = np.array(numbers).reshape(-1, len(found.columns))
    if flags["plot"]:
        from lastmatch.cli.commands.heaps.losing_plot import save_plot

        save_plot(found, positions, flags["plot"], output.lang)
    if flags["npy"]:
        with writing(flags["npy"]) as draft, draft.open("wb") as file:
            np.save(file, positions)
