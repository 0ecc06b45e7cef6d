"""What tables of single heaps and of positions print alike."""

import re
from collections.abc import Iterable, Iterator, Sequence

from lastmatch.cli.output import Output
from lastmatch.core.text.messages import say
from lastmatch.core.verdict import Json


def show_convention(output: Output, summary: Json) -> None:
    """The line that names the game, and says who wins it."""
    if summary["misere"]:
        output.line(say("{game}, misère play: whoever makes the last move loses.", **summary))
    else:
        output.line(say("{game}, normal play: whoever makes the last move wins.", **summary))


def as_latex(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """A table that may run over several pages. A column's name is set as text."""
    names = (re.sub(r"[^\w()]", "", name).replace("_", "\\_") for name in columns)
    yield f"% Needs \\usepackage{{longtable}}.\n\\begin{{longtable}}{{{'r' * len(columns)}}}\n"
    yield " & ".join(f"\\textit{{{name}}}" for name in names) + " \\\\\n\\hline\n\\endhead\n"
    yield from (" & ".join(map(str, row)) + " \\\\\n" for row in rows)
    yield "\\end{longtable}\n"
