"""The ways to arrange a sheet: frames, numbered parts, columns and tables."""

from collections.abc import Sequence
from dataclasses import dataclass

from lastmatch.core.files.pdf import BLACK, BODY, Box, text_width
from lastmatch.core.text.messages import Message, say, show
from lastmatch.teach.sheets.pen import Block, Pen
from lastmatch.teach.sheets.prose import HANDWRITING, Blank, Paragraph

GAP = 3.0
PADDING = 7.0
INDENT = 25.0
GUTTER = 18.0


def stack(blocks: Sequence[Block], pen: Pen, x: float, y: float, width: float) -> float:
    """Draw blocks one under another, and give the bottom."""
    for block in blocks:
        y = block.draw(pen, x, y, width) + GAP
    return y - GAP


@dataclass(frozen=True)
class Group:
    """Blocks that stay on one page."""

    blocks: tuple[Block, ...]

    def draw(self, pen: Pen, x: float, y: float, width: float) -> float:
        return stack(self.blocks, pen, x, y, width)


@dataclass(frozen=True)
class Frame:
    """Blocks in a box."""

    blocks: tuple[Block, ...]

    def draw(self, pen: Pen, x: float, y: float, width: float) -> float:
        bottom = (
            stack(self.blocks, pen, x + PADDING, y + PADDING - 1, width - 2 * PADDING) + PADDING
        )
        pen.add(Box(x, y, width, bottom - y, radius=6, stroke=1.1))
        return bottom


def rules_box(*sentences: Message) -> Frame:
    """The rules, under their heading."""
    return Frame((Paragraph(say("Rules"), bold=True), *map(Paragraph, sentences)))


@dataclass(frozen=True)
class Part:
    """Blocks indented beside their number, or beside a bullet if they have none."""

    number: int | None
    blocks: tuple[Block, ...]

    def draw(self, pen: Pen, x: float, y: float, width: float) -> float:
        first = len(pen.marks)
        bottom = stack(self.blocks, pen, x + INDENT, y, width - INDENT)
        # Level with the first line of text, which sits lower when it has a blank in it.
        opens_with_text = isinstance(self.blocks[0], Paragraph)
        middle = pen.marks[first].y - BODY * 0.36 if opens_with_text else y + 9
        if self.number is None:
            pen.disc(x + 14, middle, 1.8, 0, BLACK)
        else:
            pen.disc(x + 9, middle, 8.5)
            pen.centred(x + 9, middle, str(self.number), 10, bold=True)
        return bottom


@dataclass(frozen=True)
class Columns:
    """Blocks side by side, in equal widths."""

    blocks: tuple[Block, ...]

    def draw(self, pen: Pen, x: float, y: float, width: float) -> float:
        step = (width + GUTTER) / len(self.blocks)
        return max(
            block.draw(pen, x + index * step, y, step - GUTTER)
            for index, block in enumerate(self.blocks)
        )


def in_pairs(blocks: Sequence[Block]) -> list[Block]:
    """Two to a row."""
    padded = (*blocks, Group(()))
    return [Columns(padded[start : start + 2]) for start in range(0, len(blocks), 2)]


@dataclass(frozen=True)
class Table:
    """Ruled cells, the first column as wide as its words. A blank takes a whole cell."""

    rows: tuple[tuple[object, ...], ...]
    widest_cell: float = 130.0
    header: bool = False

    def draw(self, pen: Pen, x: float, y: float, width: float) -> float:
        size = BODY - 1
        first = max(text_width(show(row[0], pen.lang), size, self.header) for row in self.rows) + 12
        others = len(self.rows[0]) - 1
        step = min(self.widest_cell, (width - first) / others)
        for index, row in enumerate(self.rows):
            height = HANDWRITING if any(isinstance(cell, Blank) for cell in row) else 18.0
            left = x
            for cell, cell_width in zip(row, [first, *[step] * others], strict=True):
                pen.add(Box(left, y, cell_width, height, stroke=0.5))
                is_answer = isinstance(cell, Blank)
                text = show(cell.answer if isinstance(cell, Blank) else cell, pen.lang)
                if text and (pen.key or not is_answer):
                    bold = is_answer or (self.header and index == 0)
                    fitted = min(size, size * (cell_width - 5) / text_width(text, size, bold))
                    pen.centred(left + cell_width / 2, y + height / 2, text, fitted, bold)
                left += cell_width
            y += height
        return y


@dataclass(frozen=True)
class Written:
    """Lines for an answer in the pupil's own words. The key has a model answer there."""

    answer: Message | str
    lines: int = 1

    def draw(self, pen: Pen, x: float, y: float, width: float) -> float:
        bottom = y + self.lines * HANDWRITING
        if pen.key:
            return max(bottom, Paragraph(self.answer, BODY - 1, bold=True).draw(pen, x, y, width))
        for line in range(1, self.lines + 1):
            pen.rule(x, y + line * HANDWRITING - 3, width)
        return bottom


@dataclass(frozen=True)
class InKey:
    """A remark that only the key has."""

    text: Message

    def draw(self, pen: Pen, x: float, y: float, width: float) -> float:
        return Paragraph(self.text, BODY - 2).draw(pen, x, y, width) if pen.key else y - GAP
