"""The pen that the blocks of a sheet draw their marks with."""

from dataclasses import dataclass, field
from typing import Protocol

from lastmatch.core.files.pdf import BLACK, BODY, Box, Mark, Text, text_width

SMALL = 8.5
SHADE, WHITE = 0.78, 1.0


@dataclass
class Pen:
    """Collects marks. For the `key`, blocks write their answers in."""

    lang: str
    key: bool
    marks: list[Mark] = field(default_factory=list)

    def add(self, *marks: Mark) -> None:
        """Put marks on top of the earlier ones."""
        self.marks += marks

    def rule(self, x: float, y: float, width: float) -> None:
        """A line to write on."""
        self.add(Box(x, y, width, 0.6, stroke=0, fill=BLACK))

    def centred(
        self, x: float, y: float, text: str, size: float = BODY, bold: bool = False
    ) -> None:
        """Text with its middle at that point."""
        self.add(Text(x - text_width(text, size, bold) / 2, y + size * 0.36, text, size, bold))

    def disc(
        self, x: float, y: float, radius: float, stroke: float = 0.9, fill: float | None = None
    ) -> None:
        """A circle around that point."""
        self.add(Box(x - radius, y - radius, 2 * radius, 2 * radius, radius, stroke, fill))


class Block(Protocol):
    """A part of a sheet, which is never split between pages."""

    def draw(self, pen: Pen, x: float, y: float, width: float) -> float:
        """Draw it from that corner, and give the y of its bottom."""
