"""The rules of a game, stated once.

Words used throughout: a *position* is everything that matters for the rest of the game, and its
*options* are the positions one move away. Players alternate, and outcomes are for the one to move.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random
from typing import ClassVar, Generic

from lastmatch.core.boards.basic import Board, TextBoard
from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.steps import Step
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.verdict import Claim, Move, Outcome, P, Verdict, win_if

MOST_OPTIONS_SAMPLED = 1000


@dataclass(frozen=True)
class Game(ABC, Generic[P]):
    """A ruleset with its play convention. Only `parse`, `format` and `options` are required.

    Positions are immutable and hashable. Whatever else matters (a pass, a token, whose turn it is
    when the sides differ) belongs in the position.
    """

    misere: bool = field(default=False, kw_only=True)

    #: False when the sides differ or `ending` is overridden: then there are no Grundy values.
    impartial: ClassVar[bool] = True

    #: The names of the two sides, where they differ. The position then says whose turn it is.
    sides: ClassVar[tuple[str, ...]] = ()

    # The rules

    @abstractmethod
    def parse(self, text: str) -> P:
        """Read a position, or raise an InputError that names the cause."""

    @abstractmethod
    def format(self, position: P) -> str:
        """Write a position so that `parse` reads it back."""

    @abstractmethod
    def options(self, position: P) -> Iterable[P]:
        """The positions one move away, lazily: there may be 10^100 of them."""

    def ending(self, position: P) -> Outcome:
        """The result for a player who has no move."""
        return win_if(self.misere)

    def allows(self, position: P, option: P, budget: Budget) -> bool:
        """Whether that is a legal move. Override it where options are too many to walk."""
        for candidate in self.options(position):
            if candidate == option:
                return True
            budget.check()
        return False

    def with_turn(self, position: P, side: str) -> P:
        """The same position with that side to move. A game that has `sides` must give this."""
        raise NotImplementedError

    # Theory: all optional, since search answers without it

    def theorem(self, position: P, budget: Budget) -> Claim | None:
        """The outcome without search, where theory knows it."""
        return None

    def winning_options(self, position: P, budget: Budget) -> Iterable[P] | None:
        """Every winning move, constructed. With None, each option is judged in turn."""
        return None

    def is_small(self, position: P) -> bool:
        """Whether to search for the Grundy value when the theorem gives only the outcome."""
        return False

    def is_beyond_search(self, position: P) -> bool:
        """Whether to take a conjecture as it is. Otherwise a short search tries to replace it."""
        return False

    def parts(self, position: P) -> Sequence[P]:
        """Independent parts, such that each move is made in exactly one."""
        return (position,)

    def canonical(self, position: P) -> Hashable:
        """A key shared by positions that play alike, so that search visits one of them."""
        return position

    # Words and pictures

    @property
    def name(self) -> str:
        """The text that names this game in the catalogue, such as `take:3`."""
        return type(self).__name__.lower()

    def rules(self) -> Message:
        """How to move, in a sentence or two."""
        return say("Players take turns to move.")

    def goal(self) -> Message:
        """Who wins. It is shown with every answer."""
        if self.misere:
            return say("Whoever makes the last move loses.")
        return say("Whoever makes the last move wins.")

    def pictured_goal(self) -> Message:
        """Who wins, said beside the board, whose pictures it may point to."""
        return self.goal()

    def in_words(self, position: P) -> Message | str | None:
        """A position as players read it inside a sentence, such as "3 4 5" or "7, Left to move".

        Give None where only the board can show it: the sentences then leave the position out.
        """
        return self.format(position)

    def describe(self, position: P, option: P) -> Message:
        """A move as an order in lower case, such as "take 2 from heap 1"."""
        return say("move to {position}", position=self.format(option))

    def why_lost(self, position: P) -> Message:
        """One sentence on why the player who faces this lost position cannot win."""
        words = self.in_words(position)
        if words is None:
            return say("From there every move lets the other player win.")
        return say("From {position} every move lets the other player win.", position=words)

    def why_over(self, position: P) -> Message:
        """One sentence on why the game has ended at this position, shown under its board."""
        return say("No move is left.")

    def explain(self, position: P, verdict: Verdict[P]) -> Iterable[Step] | None:
        """Why the verdict holds and what to do. With None, the options are shown judged."""
        return None

    def board(self, position: P) -> Board:
        """The picture of a position."""
        return TextBoard(self.format(position))

    def taps(self, position: P, option: P) -> tuple[str, ...]:
        """The board's cells that a player taps for this move. With none, it gets a button."""
        return ()

    def all_taps(self, position: P) -> Iterable[tuple[tuple[str, ...], P]]:
        """Where one move can be tapped in several ways: each way with its option, lazily."""
        return ()

    # Play

    def start(self) -> P:
        """The usual starting position."""
        raise UnreadableError(say("This game has no usual start: give a position."))

    def random_start(self, rng: Random) -> P:
        """A position that makes a short game between people."""
        return self.start()

    def random_option(self, position: P, rng: Random) -> P:
        """A careless move."""
        return rng.choice(list(islice(self.options(position), MOST_OPTIONS_SAMPLED)))

    def stall(self, position: P) -> P | None:
        """The move that drags a lost game out. With None, search finds the longest defence."""
        return None

    def move_prompt(self, position: P) -> Message:
        """How to type a move."""
        return say("Type the position that you want to leave.")

    def parse_move(self, position: P, text: str) -> P:
        """The position that a typed move asks for. The caller checks that it is legal."""
        return self.parse(text)

    def why_illegal(self, position: P, option: P) -> Message:
        """Why `allows` refuses this move."""
        return self.rules()

    # Built on the above

    def position(self, value: object = None) -> P:
        """A position from text, from its Python form, or the usual start from None."""
        if value is None:
            return self.start()
        return self.parse(value) if isinstance(value, str) else self.from_python(value)

    def from_python(self, value: object) -> P:
        """Check a position given in its Python form, by writing it and reading it back."""
        try:
            text = self.format(value)  # type: ignore[arg-type]
        except (TypeError, ValueError, AttributeError):
            raise UnreadableError(
                say("“{text}” is not a position of this game.", text=excerpt(repr(value)))
            ) from None
        return self.parse(text)

    def on_turn(self, position: P, side: str | None, plies_later: int = 0) -> P:
        """The position when `side`, if one is named, moved first and some plies have passed."""
        if side is None:
            return position
        if not self.sides:
            raise NotAllowedError(
                say("The two sides play alike in this game, so it takes no turn.")
            )
        if side.lower() not in self.sides:
            raise UnreadableError(
                say(
                    "“{text}” is not a side. The sides are: {sides}.",
                    text=excerpt(side),
                    sides=self.sides,
                )
            )
        return self.with_turn(
            position, self.sides[(self.sides.index(side.lower()) + plies_later) % 2]
        )

    def has_both_conventions(self) -> bool:
        """False for a game whose own goal rules out normal or misère play."""
        try:
            return replace(self, misere=not self.misere).misere != self.misere
        except NotAllowedError:
            return False

    def is_over(self, position: P) -> bool:
        """Whether the player to move has no move."""
        return not any(True for _ in self.options(position))

    def move(self, position: P, option: P) -> Move[P]:
        """An option with its words."""
        return Move(option, self.format(option), self.describe(position, option))

    def moves(self, position: P) -> Iterator[Move[P]]:
        """Every legal move, lazily."""
        return (self.move(position, option) for option in self.options(position))

    def check_move(self, position: P, option: P, budget: Budget) -> None:
        """Raise NotAllowedError, with the reason, unless the move is legal."""
        if self.is_over(position):
            raise NotAllowedError(say("The game is already over."))
        if not self.allows(position, option, budget):
            raise NotAllowedError(self.why_illegal(position, option))
