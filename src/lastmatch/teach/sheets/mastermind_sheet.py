"""The Mastermind sheet: deduction puzzles, each with exactly one solution."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.files.pdf import BLACK, Box, Text
from lastmatch.core.text.messages import say, show
from lastmatch.core.text.numbers import clean, read_numbers
from lastmatch.mastermind.rules.board import Board, Row, reply_to
from lastmatch.mastermind.rules.codes import Codes, codes_of
from lastmatch.teach.sheets.blocks import InKey, Part, Written, in_pairs, rules_box
from lastmatch.teach.sheets.pen import SMALL, Pen
from lastmatch.teach.sheets.plans import Notes, Sheet, SheetPlan

NAME = "mastermind"
PUZZLES = 4
PEGS = range(3, 6)
COLOURS = range(3, 9)
TRIAL_PUZZLES = 25
STEP = 26.0


@dataclass(frozen=True)
class Puzzle:
    """Clues that leave one secret, and that would leave more without any one of them."""

    clues: tuple[Row, ...]
    secret: str

    def draw(self, pen: Pen, x: float, y: float, width: float) -> float:
        pegs = len(self.secret)
        for guess, reply in self.clues:
            for place, symbol in enumerate(guess):
                pen.add(Box(x + place * STEP, y, STEP, 22, stroke=0.5))
                pen.centred(x + (place + 0.5) * STEP, y + 11, symbol, 12)
            left = x + pegs * STEP + 12
            for mark in range(sum(reply)):
                pen.disc(left + mark * 13, y + 11, 4.5, 1, BLACK if mark < reply.black else None)
            if not sum(reply):
                pen.add(Text(left - 4, y + 14, show(say("no marks"), pen.lang), SMALL))
            y += 22
        for place, symbol in enumerate(self.secret):
            pen.add(Box(x + place * STEP + 1, y + 4, STEP - 2, STEP, radius=4, stroke=1.4))
            if pen.key:
                pen.centred(x + (place + 0.5) * STEP, y + 4 + STEP / 2, symbol, 13, bold=True)
        pen.add(Text(x + pegs * STEP + 8, y + 21, show(say("The secret"), pen.lang), 10))
        return y + 4 + STEP


def is_named(rules: object) -> bool:
    """Whether a game's name asks for these puzzles."""
    return isinstance(rules, str) and clean(rules).partition(":")[0].strip().lower() == NAME


def plan(spec: str) -> SheetPlan:
    """Puzzles for `mastermind[:PEGS:COLOURS]`, all with the same number of clues."""
    codes = codes_of(_board(spec))
    trial = Random(0)
    lengths = Counter(len(_draw(codes, trial).clues) for _ in range(TRIAL_PUZZLES))
    [(clues, _)] = lengths.most_common(1)
    rules = rules_box(
        say(
            "The secret is a row of digits from 1 to {colours}, and a digit may come more than "
            "once. Each guess has its reply beside it. Find the only secret that fits them all.",
            colours=codes.board.colours,
        ),
        say(
            "● is a right digit in the right place, and ○ is a right digit in a wrong place. "
            "The marks do not say which digits earned them, and no digit counts twice."
        ),
    )

    def make(index: int, rng: Random) -> Sheet:
        puzzles: dict[str, Puzzle] = {}
        while len(puzzles) < PUZZLES:
            if len((puzzle := _draw(codes, rng)).clues) == clues:
                puzzles[puzzle.secret] = puzzle
        parts = [
            Part(number, (puzzle, _narrowing(codes, puzzle), Written("", lines=4)))
            for number, puzzle in enumerate(puzzles.values(), 1)
        ]
        title = say("Mastermind: break the code")
        return Sheet(title, (rules, *in_pairs(parts)), tuple(puzzles.values()))

    return SheetPlan(NAME, make, _notes())


def _board(spec: str) -> Board:
    sizes = re.sub("[:x×]", " ", spec.lower().partition(":")[2])
    numbers = read_numbers(sizes) if sizes.strip() else ()
    if len(numbers) not in (0, 2):
        raise UnreadableError(
            say(
                "Write this game as {usage}, such as {example}.",
                usage="mastermind[:PEGS:COLOURS]",
                example="mastermind:4:6",
            )
        )
    if numbers and (numbers[0] not in PEGS or numbers[1] not in COLOURS):
        raise NotAllowedError(
            say("A puzzle on paper has 3 to 5 pegs and 3 to 8 colours, such as mastermind:4:6.")
        )
    return Board(numbers[0], numbers[1]) if numbers else Board()


def _draw(codes: Codes, rng: Random) -> Puzzle:
    """Guess at random until one secret is left, and then drop each clue that is not needed."""
    secret = codes[rng.randrange(codes.count)]
    clues: list[Row] = []
    secrets = codes.secrets
    while secrets.bit_count() > 1:
        guess = codes[rng.randrange(codes.count)]
        if guess != secret:
            clues.append(Row(guess, reply_to(secret, guess)))
            secrets = codes.split(secrets, guess)[clues[-1].reply]
    for clue in list(clues):
        others = list(clues)
        others.remove(clue)
        if codes.fitting(others).bit_count() == 1:
            clues = others
    return Puzzle(tuple(clues), secret)


def _narrowing(codes: Codes, puzzle: Puzzle) -> InKey:
    _, *left = accumulate(
        puzzle.clues, lambda s, row: codes.split(s, row.guess)[row.reply], initial=codes.secrets
    )
    counts = [secrets.bit_count() for secrets in left]
    return InKey(say("Secrets that fit after each row: {counts}.", counts=counts))


def _notes() -> Notes:
    return Notes(
        aim=say("Pupils combine clues, rule cases out, and check an answer against every clue."),
        timing=say(
            "About 45 minutes: 10 to score guesses in pairs, 10 for the first puzzle together, "
            "20 for the others, and 5 to compare methods."
        ),
        questions=(
            say("Which row tells you the most? Which digits can you cross out at once?"),
            say("Suppose that this digit is in the secret. What follows in the other rows?"),
            say("How can you check your answer without the key?"),
        ),
        mistakes=(
            say("Reading the first mark as if it belonged to the first digit."),
            say("Giving two marks for a digit that is only once in the secret."),
            say("Stopping at a code that fits most of the rows, but not all."),
        ),
        extension=say(
            "Cover one row, and find a second secret that fits the rest: there always is one. "
            "Then make a puzzle for a partner."
        ),
        basis=say("Every possible secret was tried against the clues, and exactly one fits."),
    )
