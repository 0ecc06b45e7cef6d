"""A pupil who knows only the rules, and brute force, fills the sheet in and gets the key."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastmatch.core.text.messages import show
from lastmatch.teach import worksheet
from lastmatch.teach.sheets.blocks import Frame, Part, Table
from lastmatch.teach.sheets.pictures import Objects
from lastmatch.teach.sheets.prose import Blank, Choice
from tests.support.brute_force import outcome_by_definition
from tests.support.teaching import found


def key_of(sheet):
    """Each numbered part's answers, as they are printed."""
    parts = found(Part, sheet.blocks)
    return [[show(field.answer) for field in found(Blank | Choice, part)] for part in parts]


def question_of(sheet):
    return str(list(found(Frame, sheet.blocks))[1].blocks[0].text)


def test_ten_marbles_step_by_step():
    [sheet] = worksheet("take:3", 10, objects="marbles")._sheets
    assert "How many marbles must you take" in question_of(sheet)
    assert key_of(sheet)[:-1] == [
        ["10"],
        ["8, 9, 10", "9, 10", "10", "lose", "6"],
        ["4, 5, 6", "5, 6", "6", "lose", "2"],
        ["2"],
    ]


def test_thirteen_matches_step_by_step():
    [sheet] = worksheet("take:3", 13)._sheets
    assert key_of(sheet)[:-1] == [
        ["0"],
        ["3", "2", "1", "lose", "4"],
        ["3", "2", "1", "lose", "8"],
        ["12"],
        ["1"],
    ]


@pytest.mark.parametrize(
    ("game", "position", "misere"),
    [("21", None, True), ("count", None, True), ("take:5", 18, False)],
)
def test_a_start_that_cannot_be_won_asks_who_should_begin(game, position, misere):
    [sheet] = worksheet(game, position, misere=misere)._sheets
    assert question_of(sheet).endswith("would you go first or second?")
    assert key_of(sheet)[-2] == ["go second"]


def test_the_notes_warn_that_the_copies_are_for_different_games():
    assert worksheet("take:3", 10)._plan.notes.copies is None
    assert worksheet("take:3", 12, copies=30)._plan.notes.copies is None
    notes = worksheet("take:3", 10, copies=30)._plan.notes
    assert "from 9 to 11" in str(notes.blocks()[0].blocks[1].text)


class Pupil:
    """Reads the numbers printed on a sheet, and works each blank out from the rules."""

    def __init__(self, sheet, limit, misere):
        [picture] = found(Objects, sheet.blocks)
        self.in_order, self.numbers = picture.look != "matches", picture.numbers
        self.limit = limit
        # Nobody ends a turn on the number before the first.
        self.unspoken = len(self.numbers) if self.in_order else None
        self.outcome = outcome_by_definition(
            lambda left: range(max(0, left - limit), left), lambda _: "win" if misere else "loss"
        )
        self.stops = [n for n in range(len(self.numbers) + 1) if self.outcome(n) == "loss"]

    def flip(self, number):
        """Between objects left and the number that the sheet uses, either way."""
        return self.numbers[-1] - number if self.in_order else number

    def winning_amount(self, left):
        amounts = range(1, min(left, self.limit) + 1)
        [amount] = [a for a in amounts if self.outcome(left - a) == "loss"]
        return amount

    def amount_in(self, move, left):
        """How many objects a written move takes, which must be the next ones."""
        if not self.in_order:
            return move
        numbers = [int(n) for n in show(move).replace("–", ",").split(",")]
        assert numbers[0] == self.flip(left) + 1
        return numbers[-1] - numbers[0] + 1

    def check(self, part):
        opening, fields = part.blocks[0].text, list(found(Blank | Choice, part))
        answers = [field.answer for field in fields]
        assert all(f.answer in f.options for f in fields if isinstance(f, Choice))
        size = len(self.numbers)
        if opening.id.startswith("Start at the end"):
            assert answers == [self.flip(self.stops.pop(0))]
        elif opening.id.startswith("Suppose"):
            self.check_tries(part, opening.values, *(c.answer for c in found(Choice, part)))
        elif opening.id.startswith("Keep going back"):
            assert answers == [self.flip(left) for left in self.stops if left != self.unspoken]
            self.stops = []
        elif opening.id.startswith("Now answer"):
            assert self.stops in ([], [self.unspoken])
            wins = self.outcome(size) == "win"
            assert show(answers) == (str(self.winning_amount(size)) if wins else "go second")
        else:
            [table] = found(Table, part)
            sizes = [last - self.numbers[0] + 1 for last in table.rows[0][1:]]
            assert answers == [self.winning_amount(left) for left in sizes]

    def check_tries(self, part, printed, result, stop=None):
        left = self.flip(printed["next"] - 1) if self.in_order else printed["n"]
        [table] = found(Table, part)
        tries = [(a, b.answer) for a, b in list(zip(*table.rows, strict=True))[1:] if a != "…"]
        assert len(tries) == self.limit or self.limit > 8
        for yours, theirs in tries:
            after = left - self.amount_in(yours, left)
            reply = self.amount_in(theirs, after)
            assert (reply, self.flip(after - reply)) == (
                self.winning_amount(after),
                printed["goal"],
            )
        for offered in list(found(Choice, part))[1:]:
            lefts = [self.flip(number) for number in offered.options]
            assert [n for n in lefts if n >= 0 and self.outcome(n) == "loss"] == [left]
        assert (str(result), self.outcome(left)) == ("lose", "loss")
        assert left == self.stops.pop(0)
        assert stop == (None if left == self.unspoken else self.flip(left))


@given(
    size=st.integers(1, 100),
    limit=st.integers(1, 12),
    misere=st.booleans(),
    look=st.sampled_from(["matches", "marbles", "numbers"]),
    said=st.integers(0, 5),
    seed=st.integers(),
)
def test_brute_force_gets_the_key(size, limit, misere, look, said, seed):
    if look == "numbers":
        made = worksheet(f"count:{size + said}:{limit}", said, misere=misere, seed=seed, copies=3)
    else:
        made = worksheet(f"take:{limit}", size, misere=misere, objects=look, seed=seed, copies=3)
    assert len(next(found(Objects, made._sheets[0].blocks)).numbers) == size
    for sheet in made._sheets:
        pupil = Pupil(sheet, limit, misere)
        for part in found(Part, sheet.blocks):
            pupil.check(part)
    # Equal difficulty: as many blanks in each part.
    assert len({tuple(map(len, key_of(sheet))) for sheet in made._sheets}) == 1
