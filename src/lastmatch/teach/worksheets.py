"""A class set of worksheets with its key."""

import hashlib
import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from lastmatch.core.budget import Budget, as_budget
from lastmatch.core.errors import InputError, NotAllowedError
from lastmatch.core.files.pdf import Page, can_print, to_pdf
from lastmatch.core.files.saving import save_all
from lastmatch.core.game import Game
from lastmatch.core.text.languages import ENGLISH, LANGUAGES
from lastmatch.core.text.messages import Message, excerpt, say, say_n, show
from lastmatch.core.text.phrases import read_choice
from lastmatch.games.catalogue import find_entry
from lastmatch.games.classics.count import Count
from lastmatch.games.classics.nim import Nim
from lastmatch.games.classics.take import Take
from lastmatch.resolver import GameLike, resolve
from lastmatch.teach.sheets import colouring_sheet, guided_sheet, mastermind_sheet, nim_sheet
from lastmatch.teach.sheets.layout import PAPERS, Heading, lay_out
from lastmatch.teach.sheets.plans import Sheet, SheetPlan

MOST_COPIES = 500
LONGEST_TITLE = 80
SECONDS = 30.0
OBJECTS = ("matches", "marbles")
DRAWS_FOR_A_NEW_SHEET = 200
SEEDS = 100_000
# No 0 and O or 1 and I to confuse, and no vowels to spell a word.
CODE_LETTERS = "23456789BCDFGHJKMNPQRSTVWXZ"


@dataclass(frozen=True)
class Worksheets:
    """Different sheets of equal difficulty. Each has one of the `codes`, and so has its key."""

    kind: str
    seed: int
    codes: tuple[str, ...]
    paper: str
    lang: str
    _title: str = field(repr=False)
    _plan: SheetPlan = field(repr=False)
    _sheets: tuple[Sheet, ...] = field(repr=False)

    def pdf(self) -> bytes:
        """The pupils' sheets."""
        return to_pdf(sheet_pages(self), show(self._heading(0), self.lang), self.lang)

    def key_pdf(self) -> bytes:
        """The teacher's notes, and then every sheet with its answers."""
        title = say("Answer key: {title}", title=self._heading(0)).render(self.lang)
        return to_pdf(key_pages(self), title, self.lang)

    def save(
        self, out: str | os.PathLike[str], answers: str | os.PathLike[str] | None = None
    ) -> None:
        """Write the sheets, and the key if it has a path. A failure leaves no part of a file."""
        key = [] if answers is None else [(Path(answers), self.key_pdf())]
        save_all([(Path(out), self.pdf()), *key])

    def _heading(self, index: int) -> Message | str:
        return self._title or self._sheets[index].title


def copy_pages(sheets: Worksheets, index: int, key: bool) -> list[Page]:
    """One copy, for the pupil or with its answers."""
    code = sheets.codes[index]
    heading = Heading(sheets._heading(index), code, say("Answer key") if key else None)
    return lay_out([heading, *sheets._sheets[index].blocks], sheets.paper, sheets.lang, key, code)


def notes_pages(sheets: Worksheets) -> list[Page]:
    """The teacher's notes."""
    subtitle = say("Teacher's notes · seed {seed}", seed=sheets.seed)
    blocks = [Heading(sheets._heading(0), subtitle=subtitle), *sheets._plan.notes.blocks()]
    return lay_out(blocks, sheets.paper, sheets.lang, key=True)


def sheet_pages(sheets: Worksheets) -> list[Page]:
    """Every copy. All get the same number of pages, so that they can be printed on both sides."""
    copies = [copy_pages(sheets, index, key=False) for index in range(len(sheets.codes))]
    most = max(map(len, copies))
    blank = Page(*PAPERS[sheets.paper], scale=1, marks=[])
    return [page for pages in copies for page in pages + [blank] * (most - len(pages))]


def key_pages(sheets: Worksheets) -> Iterator[Page]:
    """The notes and every key."""
    yield from notes_pages(sheets)
    for index in range(len(sheets.codes)):
        yield from copy_pages(sheets, index, key=True)


def worksheet(
    game: GameLike,
    position: object = None,
    *,
    misere: bool = False,
    copies: int = 1,
    seed: int | None = None,
    lang: str = ENGLISH,
    paper: str = "a4",
    objects: str | None = None,
    title: str = "",
    budget: Budget | float | None = SECONDS,
) -> Worksheets:
    """Worksheets for a game, or for `mastermind[:PEGS:COLOURS]`. A seed repeats them exactly.

    `objects` is what a guided sheet draws: matches or marbles. Bad input raises an InputError.
    """
    if not 1 <= copies <= MOST_COPIES:
        raise NotAllowedError(
            say("Ask for 1 to {most} copies. For more, repeat with another seed.", most=MOST_COPIES)
        )
    lang, paper, title = (
        read_choice(lang, LANGUAGES),
        read_choice(paper, PAPERS),
        _checked_title(title),
    )
    look = objects and read_choice(objects, OBJECTS)
    if not mastermind_sheet.is_named(game):
        plan = _plan(resolve(game, misere), position, look, copies, as_budget(budget))
    elif position is not None or misere or look:
        raise NotAllowedError(say("Mastermind puzzles take no position, objects or misère rule."))
    else:
        plan = mastermind_sheet.plan(str(game))
    seed = Random().randrange(SEEDS) if seed is None else seed
    sheets = _different_sheets(plan, copies, Random(str(seed)))
    codes = tuple(_code(number, sheet) for number, sheet in enumerate(sheets, 1))
    return Worksheets(plan.kind, seed, codes, paper, lang, title, plan, sheets)


def _plan(
    game: Game[Any], position: object, look: str | None, copies: int, budget: Budget
) -> SheetPlan:
    start = game.position(position)
    if isinstance(game, Count):
        left, gone = game.target - start, 0 if look == "matches" else start
        race = guided_sheet.Countdown(look or "numbers", left, game.limit, game.misere, gone)
        return guided_sheet.plan(race, copies)
    if isinstance(game, Take) and len(start) == 1:
        return guided_sheet.plan(
            guided_sheet.Countdown(look or "matches", start[0], game.limit, game.misere), copies
        )
    if look == "marbles":
        raise NotAllowedError(
            say("Marbles are drawn only for 21, Limit and counting, on one heap.")
        )
    if isinstance(game, Nim):
        return nim_sheet.plan(game, start, budget)
    return colouring_sheet.plan(game, None if position is None else start, _name(game), budget)


def _name(game: Game[Any]) -> Message:
    try:
        return find_entry(game.name).title
    except InputError:
        return say("Win or lose?")


def _different_sheets(plan: SheetPlan, copies: int, rng: Random) -> tuple[Sheet, ...]:
    sheets: dict[object, Sheet] = {}
    for index in range(copies):
        draws = (plan.make(index, rng) for _ in range(DRAWS_FOR_A_NEW_SHEET))
        sheet = next((sheet for sheet in draws if sheet.asks not in sheets), None)
        if sheet is None:
            raise NotAllowedError(
                say_n(
                    "This game gave only {n} different sheet. Ask for no more than that.",
                    "This game gave only {n} different sheets. Ask for no more than that.",
                    index,
                )
            )
        sheets[sheet.asks] = sheet
    return tuple(sheets.values())


def _code(number: int, sheet: Sheet) -> str:
    """The copy's number, and letters made from its questions: another set's key will not match."""
    # The names of the blocks' classes and fields are part of this, so they must stay as they are.
    digest = hashlib.sha256(repr(sheet.blocks).encode()).digest()
    return f"{number:02}-" + "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:4])


def _checked_title(text: str) -> str:
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    title = " ".join(unicodedata.normalize("NFC", visible).split())
    if len(title) > LONGEST_TITLE:
        raise NotAllowedError(
            say("A title can have at most {most} characters.", most=LONGEST_TITLE)
        )
    for char in title:
        if not can_print(char, bold=True):
            raise NotAllowedError(
                say(
                    "The title cannot be printed with “{char}” in it. Latin, Cyrillic and Greek "
                    "letters work.",
                    char=excerpt(char),
                )
            )
    return title
