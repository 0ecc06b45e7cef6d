"""An explanation is a list of steps: sentences, and a few kinds of picture."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from lastmatch.core.text.languages import ENGLISH
from lastmatch.core.text.messages import Message, say, show
from lastmatch.core.verdict import Json, Move, Outcome, P, Verdict

LINE_WIDTH = 78


class Picture(Protocol):
    """A step that is not a sentence."""

    def to_json(self, lang: str) -> Json:
        """The step for programs and pages: `kind` picks the renderer."""

    def lines(self, lang: str) -> list[str]:
        """The step as plain text."""


Step = Message | Picture


@dataclass(frozen=True)
class StripCell:
    """A number, its outcome for the player who faces it, and whether it is the one at hand."""

    label: int
    outcome: Outcome
    current: bool = False


@dataclass(frozen=True)
class Strip:
    """Winning and losing numbers in a row. None stands for numbers left out."""

    cells: tuple[StripCell | None, ...]

    def to_json(self, lang: str) -> Json:
        cells = [
            cell and {"label": str(cell.label), "outcome": cell.outcome, "current": cell.current}
            for cell in self.cells
        ]
        return {"kind": "strip", "cells": cells}

    def lines(self, lang: str) -> list[str]:
        labels = [_strip_label(cell) for cell in self.cells]
        words = [outcome_word(cell.outcome).render(lang) if cell else "" for cell in self.cells]
        width = max(map(len, labels + words)) + 1
        per_line = max(1, LINE_WIDTH // width)
        return [
            "".join(text.rjust(width) for text in row[start : start + per_line]).rstrip()
            for start in range(0, len(labels), per_line)
            for row in (labels, words)
        ]


def _strip_label(cell: StripCell | None) -> str:
    if cell is None:
        return "…"
    return f"[{cell.label}]" if cell.current else str(cell.label)


def outcome_word(outcome: Outcome) -> Message:
    """An outcome in one short word."""
    return {
        Outcome.WIN: say("win"),
        Outcome.LOSS: say("lose"),
        Outcome.DRAW: say("draw"),
        Outcome.UNKNOWN: say("unknown"),
    }[outcome]


Cell = Message | int | str


@dataclass(frozen=True)
class Table:
    """Rows under a header. `marked` lists the columns to draw the eye to, counted from 0."""

    header: tuple[Cell, ...]
    rows: tuple[tuple[Cell, ...], ...]
    footer: tuple[Cell, ...] = ()
    marked: tuple[int, ...] = ()

    def to_json(self, lang: str) -> Json:
        return {
            "kind": "table",
            "header": _shown(self.header, lang),
            "rows": [_shown(row, lang) for row in self.rows],
            "footer": _shown(self.footer, lang),
            "marked": list(self.marked),
        }

    def lines(self, lang: str) -> list[str]:
        rows = [_shown(row, lang) for row in (self.header, *self.rows, self.footer) if row]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        rule = ["-" * width for width in widths]
        rows.insert(1, rule)
        if self.footer:
            rows.insert(-1, rule)
        if self.marked:
            rows.append(["^" * (index in self.marked) for index in range(len(widths))])
        return [("  " + "  ".join(map(str.rjust, row, widths))).rstrip() for row in rows]


def _shown(row: tuple[Cell, ...], lang: str) -> list[str]:
    return [show(cell, lang) for cell in row]


@dataclass(frozen=True)
class Advice:
    """The move to make, and the position that it leads to."""

    move: Message
    to: str

    def _sentence(self) -> Message:
        return say("Your move: {move}.", move=self.move)

    def to_json(self, lang: str) -> Json:
        return {"kind": "move", "text": self._sentence().render(lang), "to": self.to}

    def lines(self, lang: str) -> list[str]:
        return ["-> " + self._sentence().render(lang)]


def advise(verdict: Verdict[P], explained: Move[P] | None = None) -> Iterator[Step]:
    """The winning move that was explained, or else the first; or that no move helps."""
    for move in [explained] if explained else verdict.winning_moves[:1]:
        yield Advice(move.message, move.notation)
    if verdict.outcome is Outcome.LOSS:
        yield say("No move helps. Make the game last, and wait for a slip.")


def step_json(step: Step, lang: str = ENGLISH) -> Json:
    """Any step for programs and pages."""
    if not isinstance(step, Message):
        return step.to_json(lang)
    values = step.shown_values(lang)
    return {"kind": "sentence", "id": step.id, "values": values, "text": step.render(lang)}
