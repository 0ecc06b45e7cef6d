"""Going over a game: how good each guess was, and how lucky.

Skill is judged before the reply: by how many secrets a guess leaves on average, against the
guess that leaves fewest. Luck is the rest: how the reply compares with those that were possible.
A guess that won, or that is as good as the hint's, is never faulted.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from statistics import fmean

from lastmatch.core.budget import Budget, as_budget
from lastmatch.core.errors import LastmatchError, NotAllowedError
from lastmatch.core.text.languages import ENGLISH
from lastmatch.core.text.messages import Message, say, say_n
from lastmatch.core.verdict import Json
from lastmatch.mastermind.advice.assistant import next_guess
from lastmatch.mastermind.advice.contradiction import diagnose
from lastmatch.mastermind.advice.facts import joined, newly_certain
from lastmatch.mastermind.rules.board import CLASSIC, Board, Row, is_broken, reply_to
from lastmatch.mastermind.rules.codes import Codes, CodeSet, codes_of
from lastmatch.mastermind.rules.notation import RowLike, read_code, read_rows
from lastmatch.mastermind.solving.choosing import choose
from lastmatch.mastermind.solving.heuristics import told_apart
from lastmatch.mastermind.solving.strategies import read_strategy

NOTABLE_LUCK = 0.5  # for one reply
NOTABLE_MEAN_LUCK = 0.25
GOOD_SKILL = 0.85


class ContradictionError(LastmatchError):
    """No secret fits the rows, so there is no game to go over."""


@dataclass(frozen=True)
class Remark:
    """The coach on one row."""

    board: Board
    row: Row
    before: int
    after: int
    expected: float  # secrets left on average by the guess
    can_win: bool
    best: str
    best_expected: float
    best_can_win: bool
    best_left: int | None  # against the real secret, if that is known
    luck: float  # the chance of a worse reply less that of a better one: -1 to 1
    ignored: tuple[int, ...]  # the earlier rows that show the guess cannot be the secret
    learned: tuple[Message, ...]
    sampled: bool
    best_wins: bool  # the best guess is the real secret
    advised: bool = False  # the guess is the hint's, or splits the secrets just as that does

    @property
    def won(self) -> bool:
        """Whether the guess broke the code."""
        return self.row.reply == self.board.win

    @property
    def skill(self) -> float:
        """1 for the best guess, and less the more it leaves. Here a win leaves nothing."""
        if self.won or self.advised:
            return 1.0
        left = self.expected - self.can_win / self.before
        return (self.best_expected - self.best_can_win / self.before) / left if left else 1.0

    def sentences(self) -> Iterator[Message]:
        """The remark in words."""
        if self.before == 1:
            code = self.board.write(self.best)
            yield say("Only one code was still possible: {code}.", code=code)
        elif self.won:
            yield say(
                "It broke the code. Codes still possible before it: {before}.", before=self.before
            )
        else:
            yield from self._on_choice()
        if self.ignored and self.skill == 1:
            yield say("It could not win, but it was a good way to narrow the search.")
        elif self.ignored:
            yield say_n(
                "It could not win: it ignores the reply in row {rows}.",
                "It could not win: it ignores the replies in rows {rows}.",
                len(self.ignored),
                rows=self.ignored,
            )
        if self.luck >= NOTABLE_LUCK:
            yield say("Lucky: most other secrets would have given a less helpful reply.")
        elif self.luck <= -NOTABLE_LUCK:
            yield say("Unlucky: most other secrets would have given a more helpful reply.")

    def _on_choice(self) -> Iterator[Message]:
        yield say(
            "It ruled out {gone} of {before} and left {after}.",
            gone=self.before - self.after,
            before=self.before,
            after=self.after,
        )
        if self.learned:
            yield say("Now certain: {facts}.", facts=joined(self.learned))
        usual, fewest = told_apart(self.expected, self.best_expected, places=1)
        best = self.board.write(self.best)
        if self.advised:
            yield say("A good choice: it is the hint's guess, or as good as that.")
        elif self.best_expected < self.expected:
            yield say(
                "On average it leaves {usual}, and {best} leaves {fewest}.",
                usual=usual,
                best=best,
                fewest=fewest,
            )
            if self.best_wins:
                yield say("Here {best} would have broken the code.", best=best)
            elif self.best_left is not None:
                yield say("Here {best} would have left {left}.", best=best, left=self.best_left)
        elif self.skill < 1:
            yield say("{best} would have told as much, and had a chance to win.", best=best)
        elif not self.sampled:
            yield say("No guess leaves fewer on average ({usual}).", usual=usual)
        if self.sampled and not self.advised:
            yield say("The budget allowed only a sample of other guesses to be compared.")

    def to_json(self, lang: str = ENGLISH) -> Json:
        """The figures, and `text`."""
        plain = ("before", "after", "best", "best_left", "best_wins", "advised", "sampled")
        rounded = ("expected", "best_expected", "skill", "luck")
        return {
            **self.row.to_json(),
            **{name: getattr(self, name) for name in plain},
            **{name: round(getattr(self, name), 3) for name in rounded},
            "ignored": list(self.ignored),
            "text": [sentence.render(lang) for sentence in self.sentences()],
        }


@dataclass(frozen=True)
class Coaching:
    """The coach on a whole game."""

    remarks: tuple[Remark, ...]

    @property
    def _decisions(self) -> list[Remark]:
        """Playing the last code left takes neither skill nor luck."""
        return [remark for remark in self.remarks if remark.before > 1 or not remark.can_win]

    @property
    def skill(self) -> float:
        """The mean skill of the guesses, 0 to 1."""
        return fmean(remark.skill for remark in self._decisions)

    @property
    def luck(self) -> float:
        """The mean luck of the replies, -1 to 1. Over all secrets it averages 0 for each guess."""
        return fmean(remark.luck for remark in self._decisions)

    def summary(self) -> Iterator[Message]:
        """Skill and luck in words."""
        if self.remarks[0].won:
            yield say("You broke the code with your first guess. That is pure luck.")
            return
        percent = int(100 * self.skill)
        if self.skill >= GOOD_SKILL:
            yield say("Skill: {percent} of 100. You chose well.", percent=percent)
        else:
            yield say(
                "Skill: {percent} of 100. Other guesses would have told more.", percent=percent
            )
        if self.luck >= NOTABLE_MEAN_LUCK:
            yield say("Luck was with you: the replies told more than they usually do.")
        elif self.luck <= -NOTABLE_MEAN_LUCK:
            yield say("Luck was against you: the replies told less than they usually do.")
        else:
            yield say("Luck played little part: the replies told about as much as usual.")

    def to_json(self, lang: str = ENGLISH) -> Json:
        """`skill`, `luck`, `text` and `rows`."""
        return {
            "skill": round(self.skill, 3),
            "luck": round(self.luck, 3),
            "text": [sentence.render(lang) for sentence in self.summary()],
            "rows": [remark.to_json(lang) for remark in self.remarks],
        }


def coach(
    rows: Iterable[RowLike],
    board: Board = CLASSIC,
    *,
    secret: str | None = None,
    budget: Budget | float | None = None,
    strategy: str = "minmax",
    consistent: bool = False,
    hinted: Collection[int] = (),
) -> Coaching:
    """Go over a game. The secret is needed only if the rows leave it open.

    `strategy` and `consistent` are those of the player's hints. `hinted` numbers the rows that
    are known to follow one, since a hint from a sample need not come out the same again.
    """
    name = read_strategy(strategy, board, consistent)
    played, budget = read_rows(board, rows), as_budget(budget)
    if not played:
        raise NotAllowedError(say("There are no rows to go over."))
    if is_broken(board, played[:-1]):
        raise NotAllowedError(say("The code is already broken."))
    codes = codes_of(board)
    left = codes.fitting(played)
    if not left:
        raise ContradictionError(diagnose(codes, played).message)
    if secret is not None:
        secret = read_code(board, secret, secret=True)
        if misfits := _rows_against(secret, played):
            raise NotAllowedError(say("That secret does not fit row {row}.", row=misfits[0]))
    elif left.bit_count() == 1:
        secret = codes.lowest(left)
    remarks = [_remark(codes, played[:i], row, secret, budget) for i, row in enumerate(played)]
    # Hints are worked out last, since the optimal one can use up any budget.
    for i, remark in enumerate(remarks):
        if remark.skill < 1 and remark.before > 1:
            advised = i + 1 in hinted or _follows(name, consistent, codes, played[: i + 1], budget)
            remarks[i] = replace(remark, advised=advised)
    return Coaching(tuple(remarks))


def _follows(
    strategy: str, consistent: bool, codes: Codes, rows: tuple[Row, ...], budget: Budget
) -> bool:
    """Whether the last guess splits the secrets as the hint's does, and can win if that can."""
    secrets = codes.fitting(rows[:-1])
    advice = next_guess(strategy, codes, secrets, rows[:-1], consistent, budget).guess
    ours, theirs = (codes.split(secrets, guess) for guess in (rows[-1].guess, advice))
    sizes = [sorted(map(int.bit_count, parts.values())) for parts in (ours, theirs)]
    return sizes[0] == sizes[1] and (codes.board.win in ours or codes.board.win not in theirs)


def _rows_against(code: str, rows: Iterable[Row]) -> tuple[int, ...]:
    """The numbers of the rows that show a code is not the secret."""
    return tuple(i for i, row in enumerate(rows, 1) if reply_to(code, row.guess) != row.reply)


def _remark(
    codes: Codes, earlier: tuple[Row, ...], row: Row, secret: str | None, budget: Budget
) -> Remark:
    secrets = codes.fitting(earlier)
    best, sample = choose("expected", codes, secrets, earlier, False, budget)
    parts, best_parts = codes.split(secrets, row.guess), codes.split(secrets, best)
    if _expected(parts.values()) < _expected(best_parts.values()):  # a sample can miss it
        best, best_parts = row.guess, parts
    before, after = secrets.bit_count(), parts[row.reply].bit_count()
    # A win is the best of replies, though it leaves one secret like some others.
    left = {reply: part.bit_count() * (reply != codes.board.win) for reply, part in parts.items()}
    worse = sum(parts[reply].bit_count() for reply in parts if left[reply] > left[row.reply])
    better = sum(parts[reply].bit_count() for reply in parts if left[reply] < left[row.reply])
    return Remark(
        codes.board,
        row,
        before,
        after,
        expected=_expected(parts.values()),
        can_win=codes.board.win in parts,
        best=best,
        best_expected=_expected(best_parts.values()),
        best_can_win=codes.board.win in best_parts,
        best_left=best_parts[reply_to(secret, best)].bit_count() if secret else None,
        luck=(worse - better) / before,
        ignored=_rows_against(row.guess, earlier),
        learned=newly_certain(codes, secrets, parts[row.reply], row.guess) if after > 1 else (),
        sampled=bool(sample),
        best_wins=best == secret,
    )


def _expected(parts: Iterable[CodeSet]) -> float:
    sizes = [part.bit_count() for part in parts]
    return sum(size * size for size in sizes) / sum(sizes)
