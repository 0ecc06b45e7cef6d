"""Matches, marbles and charts, drawn in lines that survive a photocopier."""

from dataclasses import dataclass
from math import ceil

from lastmatch.core.files.pdf import BLACK, Box
from lastmatch.core.verdict import Outcome
from lastmatch.teach.sheets.pen import SHADE, SMALL, Pen

MOST_IN_ONE_ROW = 25
IN_A_FULL_ROW = 20


def draw_match(pen: Pen, x: float, y: float, height: float) -> None:
    """An upright match with the top of its head at that point."""
    thick = height / 9
    pen.add(
        Box(x - thick / 2, y + thick, thick, height - thick, stroke=0.6),
        Box(x - thick * 0.9, y, thick * 1.8, thick * 2.5, thick * 0.9, stroke=0, fill=BLACK),
    )


@dataclass(frozen=True)
class Objects:
    """Numbered matches, marbles or plain numbers. The key shades those in `stops`."""

    look: str
    numbers: range
    stops: tuple[int, ...]

    def draw(self, pen: Pen, x: float, y: float, width: float) -> float:
        count = len(self.numbers)
        across = count if count <= MOST_IN_ONE_ROW else IN_A_FULL_ROW
        step = min(40.0, width / across)
        height = 52.0 if self.look == "matches" else step
        left = x + (width - across * step) / 2
        for index, number in enumerate(self.numbers):
            row, column = divmod(index, across)
            self._draw_one(pen, number, left + (column + 0.5) * step, y + row * height, step)
        return y + ceil(count / across) * height

    def _draw_one(self, pen: Pen, number: int, x: float, y: float, step: float) -> None:
        shaded = pen.key and number in self.stops
        fill = SHADE if shaded else None
        radius, middle = step / 2 - 1.5, y + step / 2
        if self.look == "matches":
            draw_match(pen, x, y, 32)
            radius, middle = min(radius, 9), y + 42
            if shaded:
                pen.disc(x, middle, radius, 0, fill)
        elif self.look == "marbles":
            pen.disc(x, middle, radius, 1.1, fill)
        else:
            pen.add(Box(x - radius, middle - radius, 2 * radius, 2 * radius, 3, 0.9, fill))
        size = min(13.0, radius * (1.15 if number < 100 else 0.85))
        pen.centred(x, middle, str(number), size, shaded)


@dataclass(frozen=True)
class Rows:
    """Each heap as a row of small matches, in fives."""

    heaps: tuple[int, ...]

    def draw(self, pen: Pen, x: float, y: float, width: float) -> float:
        step = min(8.0, (width - 24) / (1.2 * max(*self.heaps, 1)))
        for size in self.heaps:
            pen.centred(x + 7, y + 8, str(size), 10)
            for index in range(size):
                draw_match(pen, x + 22 + (index + index // 5 * 0.8) * step, y, 15)
            y += 18
        return y


@dataclass(frozen=True)
class Cell:
    """A box of a chart. One that is `given` is already coloured on the pupil's sheet."""

    position: str
    label: str
    outcome: Outcome
    given: bool


@dataclass(frozen=True)
class Chart:
    """A strip or grid of positions, in which the lost ones are to be shaded. None is a gap."""

    rows: tuple[tuple[Cell | None, ...], ...]

    @property
    def cells(self) -> list[Cell]:
        """The boxes, row by row."""
        return [cell for row in self.rows for cell in row if cell]

    def draw(self, pen: Pen, x: float, y: float, width: float) -> float:
        across = max(map(len, self.rows))
        step, height = min(64.0, width / across), 24.0
        for row in self.rows:
            for column, cell in enumerate(row):
                if cell:
                    _draw_cell(pen, cell, Box(x + column * step, y, step, height))
            y += height
        return y


def _draw_cell(pen: Pen, cell: Cell, box: Box) -> None:
    shown = pen.key or cell.given
    shaded = shown and cell.outcome is Outcome.LOSS
    pen.add(box._replace(fill=SHADE if shaded else None))
    label = cell.label + " =" * (pen.key and cell.outcome is Outcome.DRAW)
    size = 10 if len(label) <= 8 else SMALL
    pen.centred(box.x + box.width / 2, box.y + box.height / 2, label, size, shaded)
