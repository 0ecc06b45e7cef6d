"""Help at the table: the next guess after any rows, and what they already show."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from math import log2

from lastmatch.core.budget import Budget, as_budget
from lastmatch.core.text.languages import ENGLISH
from lastmatch.core.text.messages import Message, say, say_n
from lastmatch.core.verdict import Json
from lastmatch.mastermind.advice import human
from lastmatch.mastermind.advice.contradiction import Contradiction, diagnose
from lastmatch.mastermind.advice.facts import certain, newly_certain
from lastmatch.mastermind.rules.board import CLASSIC, Board, Reply, Row, is_broken, reply_to
from lastmatch.mastermind.rules.codes import Codes, CodeSet, codes_of
from lastmatch.mastermind.rules.notation import RowLike, read_code, read_rows, with_palette
from lastmatch.mastermind.solving.choosing import ChosenGuess, choose
from lastmatch.mastermind.solving.heuristics import told_apart
from lastmatch.mastermind.solving.strategies import read_strategy

MOST_LISTED = 12
DECIMAL_PLACES = {"expected": 2, "entropy": 3}


@dataclass(frozen=True)
class Hint:
    """What to play next. There is no guess once the game is won, or if the rows contradict."""

    remaining: int
    guess: str | None = None
    can_win: bool = False
    reasons: tuple[Message, ...] = ()
    certain: tuple[Message, ...] = ()
    secrets: tuple[str, ...] = ()  # those that remain, if they are few
    sampled: bool = False
    solved: bool = False
    contradiction: Contradiction | None = None

    @property
    def headline(self) -> Message:
        """Where the game stands."""
        if self.contradiction:
            return self.contradiction.message
        if self.solved:
            return say("The code is broken.")
        return say_n("{n} secret remains.", "{n} secrets remain.", self.remaining)

    def to_json(self, lang: str = ENGLISH) -> Json:
        """The fields, with sentences in a language."""
        plain = ("remaining", "guess", "can_win", "solved", "sampled")
        answer = {name: getattr(self, name) for name in plain} | {
            "text": self.headline.render(lang),
            "reasons": [reason.render(lang) for reason in self.reasons],
            "certain": [fact.render(lang) for fact in self.certain],
            "secrets": list(self.secrets),
        }
        if self.contradiction:
            answer["suspects"] = list(self.contradiction.suspects)
            answer["corrections"] = [c.to_json(lang) for c in self.contradiction.corrections]
        return answer


@dataclass(frozen=True)
class Turn:
    """A step of a human method: why the guess was made, and what its reply shows."""

    row: Row
    why: Message
    reading: tuple[Message, ...]
    learned: tuple[Message, ...]
    remaining: int

    def to_json(self, lang: str = ENGLISH) -> Json:
        """The fields, with sentences in a language."""
        return self.row.to_json() | {
            "why": self.why.render(lang),
            "reading": [sentence.render(lang) for sentence in self.reading],
            "learned": [fact.render(lang) for fact in self.learned],
            "remaining": self.remaining,
        }


def score(secret: str, guess: str, board: Board = CLASSIC) -> Reply:
    """The reply that a guess earns. Codes are digits, initials or names."""
    board = with_palette(board, [secret, guess])
    return reply_to(read_code(board, secret, secret=True), read_code(board, guess))


def remaining(rows: Iterable[RowLike] = (), board: Board = CLASSIC) -> list[str]:
    """The secrets that fit some rows, in rising order."""
    codes = codes_of(board)
    return list(codes.listed(codes.fitting(read_rows(board, rows))))


def hint(
    rows: Iterable[RowLike] = (),
    board: Board = CLASSIC,
    *,
    strategy: str = "minmax",
    consistent: bool = False,
    budget: Budget | float | None = None,
    seed: int | None = None,
) -> Hint:
    """The next guess after any rows, such as `["1122=1,1"]`."""
    name, played = read_strategy(strategy, board, consistent), read_rows(board, rows)
    budget = as_budget(budget)
    codes = codes_of(board)
    secrets = codes.fitting(played)
    count = secrets.bit_count()
    if not secrets:
        return Hint(0, contradiction=diagnose(codes, played))
    listed = tuple(islice(codes.listed(secrets), MOST_LISTED)) if count <= MOST_LISTED else ()
    if is_broken(board, played):
        return Hint(count, secrets=listed, solved=True)
    guess, sample = next_guess(name, codes, secrets, played, consistent, budget, seed)
    if name in human.METHODS:
        reasons = list(_narrate(name, codes, secrets, played))
    else:
        reasons = [sample_note(sample)] if sample else []
    can_win = codes.holds(secrets, guess)
    if not can_win:
        reasons.append(_why_anyway(name, codes, secrets, played, guess, budget))
    facts = certain(codes, secrets) if played and count > 1 else ()
    return Hint(count, guess, can_win, tuple(reasons), facts, listed, sampled=bool(sample))


def next_guess(
    name: str,
    codes: Codes,
    secrets: CodeSet,
    rows: tuple[Row, ...],
    consistent: bool,
    budget: Budget,
    seed: int | None = None,
) -> ChosenGuess:
    """The guess of any strategy for the secrets that some rows leave."""
    if name in human.METHODS:
        return ChosenGuess(human.plan(name, codes, secrets, rows).guess)
    return choose(name, codes, secrets, rows, consistent, budget, seed)


def walk_through(method: str, secret: str, board: Board = CLASSIC) -> list[Turn]:
    """The game that `pairs` or `two-colours` plays against a secret, told step by step."""
    method = human.read_method(read_strategy(method, board))
    secret = read_code(board, secret, secret=True)
    codes = codes_of(board)
    secrets = codes.secrets
    turns: list[Turn] = []
    while not turns or turns[-1].row.reply != board.win:
        plan = human.plan(method, codes, secrets, [turn.row for turn in turns])
        reply = reply_to(secret, plan.guess)
        before, secrets = secrets, codes.split(secrets, plan.guess)[reply]
        count = secrets.bit_count()
        learned = newly_certain(codes, before, secrets, plan.guess) if count > 1 else ()
        turns.append(Turn(Row(plan.guess, reply), plan.why, (*plan.read(reply),), learned, count))
    return turns


def sample_note(size: int) -> Message:
    """The warning that goes with a guess chosen from a sample."""
    return say(
        "The budget was too small for an exact choice. This guess is the best of a sample of the "
        "possible secrets ({size} of them), so a better one may exist.",
        size=size,
    )


def _narrate(
    method: str, codes: Codes, secrets: CodeSet, rows: tuple[Row, ...]
) -> Iterator[Message]:
    """What the last reply showed, if its guess was the method's own, and why the next follows."""
    if rows:
        last = human.plan(method, codes, codes.fitting(rows[:-1]), rows[:-1])
        if last.guess == rows[-1].guess:
            yield from last.read(rows[-1].reply)
    yield human.plan(method, codes, secrets, rows).why


def _why_anyway(
    name: str, codes: Codes, secrets: CodeSet, rows: tuple[Row, ...], guess: str, budget: Budget
) -> Message:
    """Why a guess that cannot win is played all the same."""
    if name in human.METHODS:
        return say("It cannot be the secret, but its reply is easy to read.")
    if name == "optimal":
        return say("It cannot be the secret, but no other guess ends the game sooner on average.")
    rival = choose(name, codes, secrets, rows, True, budget)
    if rival.sample:
        return say("It cannot be the secret, but it splits the secrets better than any that can.")
    measures = [
        _measure(name, [part.bit_count() for part in codes.split(secrets, code).values()])
        for code in (guess, rival.guess)
    ]
    ours, theirs = told_apart(measures[0], measures[1], DECIMAL_PLACES.get(name, 0))
    figures = {"ours": ours, "theirs": theirs}
    return {
        "minmax": say(
            "It cannot be the secret, but at worst it leaves {ours}. "
            "Any guess that can win may leave {theirs} or more.",
            **figures,
        ),
        "expected": say(
            "It cannot be the secret, but on average it leaves {ours}. "
            "The best guess that can win leaves {theirs}.",
            **figures,
        ),
        "entropy": say(
            "It cannot be the secret, but its reply tells more: {ours} bits, "
            "against {theirs} for the best guess that can win.",
            **figures,
        ),
        "parts": say(
            "It cannot be the secret, but it has more possible replies: {ours}, "
            "against {theirs} for the best guess that can win.",
            **figures,
        ),
    }[name]


def _measure(name: str, sizes: list[int]) -> float:
    """A heuristic's measure of a split, in the units that people know."""
    total = sum(sizes)
    if name == "expected":
        return sum(size * size for size in sizes) / total
    if name == "entropy":
        return sum(size * log2(total / size) for size in sizes) / total
    return max(sizes) if name == "minmax" else len(sizes)
