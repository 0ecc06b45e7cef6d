"""Blocks onto pages."""

from collections.abc import Sequence
from dataclasses import dataclass

from lastmatch.core.files.pdf import Mark, Page, Text
from lastmatch.core.text.messages import Message, say
from lastmatch.teach.sheets.pen import SMALL, Block, Pen
from lastmatch.teach.sheets.prose import Blank, Paragraph

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
MARGIN = 40.0
FOOTER = 10.0
SPACE = 7.0
MOST_EXTRA_SPACE = 12.0
CODE_WIDTH = 84.0
# A sheet shrinks a little, down to 9.5-point type, if that saves a page.
SCALES = (1.0, 0.93, 0.865)


@dataclass(frozen=True)
class Heading:
    """The title, the sheet's code, and under them a place for a name, or what the page is."""

    title: Message | str
    code: str = ""
    subtitle: Message | None = None

    def draw(self, pen: Pen, x: float, y: float, width: float) -> float:
        code = Text(0, y + 17, self.code, 11, bold=True)
        if self.code:
            pen.add(code._replace(x=x + width - code.width))
        y = Paragraph(self.title, 17, bold=True).draw(pen, x, y, width - CODE_WIDTH)
        if self.subtitle:
            return Paragraph(self.subtitle, 12.5).draw(pen, x, y + 6, width) + 5
        blanks = say("Name: {name} Date: {date}", name=Blank("", width - 210), date=Blank("", 100))
        return Paragraph(blanks).draw(pen, x, y + 4, width)


def lay_out(
    blocks: Sequence[Block], paper: str, lang: str, key: bool, code: str = ""
) -> list[Page]:
    """The blocks on as few pages as they can take, and then as large as they can be."""
    best: list[Page] = []
    for scale in SCALES:
        pages = _paginate(blocks, paper, scale, lang, key)
        if not best or len(pages) < len(best):
            best = pages
        if len(best) == 1:
            break
    for number, page in enumerate(best, 1):
        count = f"{number}/{len(best)}" if len(best) > 1 else ""
        footer = " · ".join(filter(None, ["lastmatch", code, count]))
        margin = MARGIN / page.scale
        page.marks.append(Text(margin, page.height - margin + 6, footer, SMALL))
    return best


def _paginate(
    blocks: Sequence[Block], paper: str, scale: float, lang: str, key: bool
) -> list[Page]:
    width, height = (side / scale for side in PAPERS[paper])
    margin = MARGIN / scale
    room = height - 2 * margin - FOOTER
    pages: list[list[tuple[list[Mark], float]]] = [[]]
    used = 0.0
    for block in blocks:
        pen = Pen(lang, key)
        tall = block.draw(pen, margin, 0, width - 2 * margin)
        if pages[-1] and used + tall > room:
            pages.append([])
            used = 0.0
        pages[-1].append((pen.marks, tall))
        used += tall + SPACE
    return [Page(width, height, scale, _spread(drawn, margin, room)) for drawn in pages]


def _spread(drawn: list[tuple[list[Mark], float]], top: float, room: float) -> list[Mark]:
    """Drawn blocks one under another, sharing out the room that is left."""
    spare = (room - sum(tall for _, tall in drawn)) / max(1, len(drawn) - 1)
    space = min(spare, SPACE + MOST_EXTRA_SPACE)
    placed: list[Mark] = []
    for marks, tall in drawn:
        placed += (mark._replace(y=mark.y + top) for mark in marks)
        top += tall + space
    return placed
