"""What a worksheet is before it meets paper or a language."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from lastmatch.core.text.messages import Message, say
from lastmatch.teach.sheets.blocks import Group, Part
from lastmatch.teach.sheets.pen import Block
from lastmatch.teach.sheets.prose import Choice, Paragraph


@dataclass(frozen=True)
class Sheet:
    """One pupil's questions with their answers. `asks` is equal for sheets that ask the same."""

    title: Message
    blocks: tuple[Block, ...]
    asks: tuple[object, ...]


@dataclass(frozen=True)
class Notes:
    """The teacher's notes."""

    aim: Message
    timing: Message
    questions: tuple[Message, ...]
    mistakes: tuple[Message, ...]
    extension: Message
    basis: Message
    copies: Message | None = None

    def blocks(self) -> list[Block]:
        """The notes under their headings."""
        sections: list[tuple[Message, list[Block]]] = [
            (say("Aim"), [Paragraph(self.aim)]),
            (say("Timing"), [Paragraph(self.timing)]),
            (say("Questions to ask"), [Part(None, (Paragraph(q),)) for q in self.questions]),
            (say("Common mistakes"), [Part(None, (Paragraph(m),)) for m in self.mistakes]),
            (say("Extension"), [Paragraph(self.extension)]),
            (say("How the answers are known"), [Paragraph(self.basis)]),
        ]
        if self.copies:
            sections.insert(0, (say("Before you hand them out"), [Paragraph(self.copies)]))
        return [Group((Paragraph(heading, 12.5, bold=True), *body)) for heading, body in sections]


@dataclass(frozen=True)
class SheetPlan:
    """A kind of sheet, set up for one game. `make` takes the copy's index, counted from 0."""

    kind: str
    make: Callable[[int, Random], Sheet]
    notes: Notes


def first_or_second(first_wins: bool) -> Choice:
    """The choice of who should start."""
    first, second = say("go first"), say("go second")
    return Choice((first, second), first if first_wins else second)
