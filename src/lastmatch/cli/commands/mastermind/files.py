"""The files that `lastmatch mastermind strategy` and `improve` write."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lastmatch.cli.file_options import output_option, plot_option
from lastmatch.cli.options import F
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.files.saving import save_all
from lastmatch.core.text.messages import say
from lastmatch.mastermind import Board, Tree, reports


def file_options(command: F) -> F:
    """`--tree`, `--sheet` and `--plot`."""
    tree = output_option("--tree", "Write every guess of the strategy, as a tree in JSON.")
    sheet = output_option(
        "--sheet", "Write a cheat sheet, as .pdf or .txt.", endings=(".pdf", ".txt")
    )
    return tree(sheet(plot_option("how many guesses the secrets take")(command)))


@dataclass(frozen=True)
class Files:
    """Where the tree, the cheat sheet and the plot should go, if anywhere."""

    tree: Path | None
    sheet: Path | None
    plot: Path | None

    def check(self, board: Board, strategies: int) -> None:
        """Refuse now what would fail after a long search."""
        if (self.tree or self.sheet) and strategies > 1:
            raise NotAllowedError(say("A tree or a cheat sheet is for one strategy at a time."))
        if self.sheet:
            from lastmatch.mastermind.cheat_sheet import check_sheet_size

            check_sheet_size(board)

    def write(self, trees: Sequence[Tree], lang: str) -> None:
        """Write all that was asked for, or none of it."""
        files = []
        if self.tree:
            files.append((self.tree, json.dumps(trees[0].to_json()).encode() + b"\n"))
        if self.sheet:
            from lastmatch.mastermind.cheat_sheet import sheet_pdf, sheet_text

            is_pdf = self.sheet.suffix.lower() == ".pdf"
            sheet = sheet_pdf(trees[0], lang) if is_pdf else sheet_text(trees[0], lang).encode()
            files.append((self.sheet, sheet))
        if self.plot:
            files.append((self.plot, reports.plot(trees, self.plot, lang)))
        save_all(files)
