"""Strategies side by side, in a table and in a plot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lastmatch.core.files.plotting import plotted
from lastmatch.core.steps import Cell, Step, Table
from lastmatch.core.text.messages import Message, say
from lastmatch.mastermind.rules.board import Board
from lastmatch.mastermind.solving.tree import Tree

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def board_title(board: Board) -> Message:
    """A board in a few words."""
    return say(
        "Pegs: {pegs}. Colours: {colours}. Secrets: {secrets}.",
        pegs=board.pegs,
        colours=board.colours,
        secrets=board.size,
    )


def comparison(trees: Sequence[Tree], missing: Mapping[str, Message]) -> list[Step]:
    """A table with a row for each strategy, how to read it, and why any are missing."""
    longest = max(tree.worst for tree in trees)
    header = (say("Strategy"), say("Opening"), say("Total"), say("Mean"), say("Worst"))
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (
            *(tree.name, tree.board.write(tree.first), tree.total, f"{tree.mean:.3f}", tree.worst),
            *tree.histogram,
            *[""] * (longest - tree.worst),
        )
        for tree in trees
    )
    steps: list[Step] = [
        board_title(trees[0].board),
        Table((*header, *range(1, longest + 1)), rows),
        say("Numbered columns count the secrets that take so many guesses."),
    ]
    if any(tree.stored for tree in trees):
        steps.append(say("The optimal tree was solved earlier, and replayed against every secret."))
    for name, cause in missing.items():
        steps.append(say("“{name}” is left out. {cause}", name=name, cause=cause))
    return steps


def plot(trees: Sequence[Tree], path: Path, lang: str) -> bytes:
    """Bars for how many secrets each strategy finds with each number of guesses."""
    return plotted(path, lambda figure: _draw(figure.subplots(), trees, lang), (9, 4.8), dpi=120)


def _draw(axes: Axes, trees: Sequence[Tree], lang: str) -> None:
    width = 0.84 / len(trees)
    for index, tree in enumerate(trees):
        shift = (index - (len(trees) - 1) / 2) * width
        places = [guesses + shift for guesses in range(1, tree.worst + 1)]
        label = say("{name}: mean {mean}", name=tree.name, mean=f"{tree.mean:.3f}").render(lang)
        axes.bar(places, tree.histogram, width, label=label)
    axes.set_xticks(range(1, max(tree.worst for tree in trees) + 1))
    axes.set_xlabel(say("Guesses needed").render(lang))
    axes.set_ylabel(say("Secrets").render(lang))
    axes.set_title(board_title(trees[0].board).render(lang))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
