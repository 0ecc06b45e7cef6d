"""`lastmatch table` for single heaps: their values, or those that lose."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lastmatch.cli.commands.heaps.options import checkpoint_choice, long_run_budget
from lastmatch.cli.commands.heaps.table_output import show_table
from lastmatch.cli.options import refuse_together
from lastmatch.cli.output import Output
from lastmatch.cli.render import show_rules
from lastmatch.core.files.saving import writing
from lastmatch.core.presentation import rules_as_read
from lastmatch.core.verdict import rules_field
from lastmatch.heaps.checkpoints import delivering
from lastmatch.heaps.choices import MODULI
from lastmatch.heaps.tables import losing_summary, misere_losing_heaps, normal_losing_heaps, table
from lastmatch.resolver import GameLike


@delivering()
def show_heaps(
    output: Output, subject: GameLike, to: int, seconds: float, flags: Mapping[str, Any]
) -> None:
    """Print the table in the form that the flags ask for, and write its files."""
    form = next((form for form in ("csv", "bfile", "latex") if flags[form]), "text")
    moduli = flags["moduli"] or (MODULI if form == "text" else ())
    for flag in ("--plot", "--checkpoint", "--threads", "--sorted"):
        refuse_together("--losing", flag)
    checkpoint = checkpoint_choice(flags["checkpoint"], flags["no_checkpoint"])
    budget = long_run_budget(output, seconds)
    if flags["losing"]:
        if flags["misere"]:
            numbers, basis = misere_losing_heaps(subject, to, flags["method"], budget)
        else:
            numbers, basis = normal_losing_heaps(subject, to, flags["method"] or "sieve", budget)
        summary = losing_summary(subject, numbers, to, moduli, flags["misere"], basis)
    else:
        choices = {name: flags[name] for name in ("misere", "method", "threads")}
        found = table(subject, to, budget=budget, checkpoint=checkpoint, **choices)
        numbers, summary = found.values, found.summary(moduli)
        if flags["plot"]:
            from lastmatch.heaps.plots import plot

            plot(found, flags["plot"], output.lang)
    if flags["npy"]:
        with writing(flags["npy"]) as draft, draft.open("wb") as file:
            np.save(file, numbers)
    # Someone who asked for a file does not want a million values on the screen as well.
    to_file = (flags["plot"] or flags["npy"]) and form == "text" and not output.as_json
    if form == "text" and not output.as_json:
        show_rules(output, subject)
    summary |= rules_field(rules_as_read(subject), output.lang)
    show_table(output, summary, None if flags["summary"] or to_file else numbers, form)
