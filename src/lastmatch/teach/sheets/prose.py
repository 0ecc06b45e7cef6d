"""Sentences set in lines, with blanks to fill and choices to circle in the middle of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lastmatch.core.files.pdf import BODY, Box, Text, text_width
from lastmatch.core.text.messages import Message, show
from lastmatch.teach.sheets.pen import Pen

HANDWRITING = 24.0  # the height of a line that a child writes in: 8.5 mm
LEADING = 1.36
CHOICE_PADDING = 7.0

# A field stands in a rendered sentence as one character of Unicode's private use area.
_FIRST_FIELD = 0xE000
_FIELD = re.compile("([\ue000-\ue7ff])")


@dataclass(frozen=True)
class Blank:
    """A line to write on. Its width does not give the answer away."""

    answer: object
    width: float = 40.0


@dataclass(frozen=True)
class Choice:
    """Options of which the pupil circles one."""

    options: tuple[object, ...]
    answer: object


Field = Blank | Choice
Piece = str | Field


@dataclass(frozen=True)
class Paragraph:
    """Text that wraps. The values of a message may be fields, or lists of fields."""

    text: object
    size: float = BODY
    bold: bool = False

    def draw(self, pen: Pen, x: float, y: float, width: float) -> float:
        for line in self._lines(pen.lang, width):
            has_field = any(not isinstance(piece, str) for piece in line)
            height = HANDWRITING if has_field else self.size * LEADING
            baseline = y + height - (7.5 if has_field else self.size * 0.33)
            left = x
            for piece in line:
                self._draw_piece(pen, piece, left, baseline)
                left += self._width([piece], pen.lang)
            y += height
        return y

    def _draw_piece(self, pen: Pen, piece: Piece, x: float, baseline: float) -> None:
        if isinstance(piece, Blank):
            pen.rule(x + 1, baseline + 3, piece.width - 2)
            if pen.key:
                answer = show(piece.answer, pen.lang)
                pen.centred(x + piece.width / 2, baseline - 4, answer, self.size, bold=True)
        elif isinstance(piece, Choice):
            self._draw_choice(pen, piece, x, baseline)
        elif piece.strip():
            pen.add(Text(x, baseline, piece, self.size, self.bold))

    def _draw_choice(self, pen: Pen, choice: Choice, x: float, baseline: float) -> None:
        for index, option in enumerate(choice.options):
            if index:
                pen.add(Text(x + 1, baseline, "/", self.size))
                x += self._slash
            word = Text(x + CHOICE_PADDING, baseline, show(option, pen.lang), self.size)
            pen.add(word)
            if pen.key and option == choice.answer:
                pen.add(Box(x + 1, baseline - 13, word.width + 2 * CHOICE_PADDING - 2, 18, 9, 1.4))
            x += word.width + 2 * CHOICE_PADDING

    @property
    def _slash(self) -> float:
        return text_width("/", self.size) + 2

    def _width(self, pieces: list[Piece], lang: str) -> float:
        total = 0.0
        for piece in pieces:
            if isinstance(piece, str):
                total += text_width(piece, self.size, self.bold)
            elif isinstance(piece, Blank):
                total += piece.width
            else:
                words = [text_width(show(option, lang), self.size) for option in piece.options]
                total += sum(words) + len(words) * (2 * CHOICE_PADDING + self._slash) - self._slash
        return total

    def _lines(self, lang: str, width: float) -> list[list[Piece]]:
        lines: list[list[Piece]] = []
        room = -1.0
        space = text_width(" ", self.size, self.bold)
        for word in self._words(lang, width):
            needed = self._width(word, lang)
            if space + needed > room:
                lines.append(word)
                room = width - needed
                continue
            room -= space + needed
            line = lines[-1]
            for piece in (" ", *word):
                if isinstance(piece, str) and isinstance(line[-1], str):
                    line[-1] += piece
                else:
                    line.append(piece)
        return lines

    def _words(self, lang: str, width: float) -> Iterator[list[Piece]]:
        """What may not be broken across lines, such as a blank and the full stop after it."""
        fields: list[Field] = []
        for word in filter(None, show(_set_aside(self.text, fields), lang).split(" ")):
            if fields and _FIELD.search(word):
                parts = filter(None, _FIELD.split(word))
                yield [fields[ord(p) - _FIRST_FIELD] if _FIELD.match(p) else p for p in parts]
                continue
            while len(word) > 1 and self._width([word], lang) > width:
                fits = (
                    n for n in range(len(word), 0, -1) if self._width([word[:n]], lang) <= width
                )
                cut = next(fits, 1)
                yield [word[:cut]]
                word = word[cut:]
            yield [word]


def _set_aside(value: object, fields: list[Field]) -> object:
    """The value with each field moved to `fields`, and a character that names it in its place."""
    if isinstance(value, Field):
        fields.append(value)
        return chr(_FIRST_FIELD + len(fields) - 1)
    if isinstance(value, Message):
        return replace(value, values={k: _set_aside(v, fields) for k, v in value.values.items()})
    if isinstance(value, list | tuple):
        return [_set_aside(item, fields) for item in value]
    return value
