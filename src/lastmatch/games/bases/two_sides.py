"""Games whose two sides have goals of their own, so that a position says whose turn it is."""

import re
from abc import abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

from lastmatch.core.game import Game
from lastmatch.core.rules import refuse_misere
from lastmatch.core.text.messages import Message, say
from lastmatch.core.text.numbers import clean

S = TypeVar("S")

_LAST_WORD = re.compile(r"(?<![^\W\d])[^\W\d]+$")


@dataclass(frozen=True)
class StateOnTurn(Generic[S]):
    """A `state`, and the `side` to move. It is `assumed` when the text named no side."""

    state: S
    side: str
    assumed: bool = field(default=False, compare=False, repr=False)


@dataclass(frozen=True)
class TwoSides(Game[StateOnTurn[S]]):
    """A position is written as its state, then the side to move: by default the first side."""

    impartial: ClassVar[bool] = False

    def __post_init__(self) -> None:
        refuse_misere(self.misere)

    @abstractmethod
    def parse_state(self, text: str) -> S:
        """Read a position that names no side."""

    @abstractmethod
    def format_state(self, state: S) -> str:
        """Write a position without its side."""

    def parse(self, text: str) -> StateOnTurn[S]:
        body = clean(text)
        word = _LAST_WORD.search(body)
        state = body[: word.start()].rstrip(" \t,;@") if word else ""
        if not (word and state):
            return StateOnTurn(self.parse_state(body), self.sides[0], assumed=True)
        return self.on_turn(StateOnTurn(self.parse_state(state), self.sides[0]), word.group())

    def format(self, position: StateOnTurn[S]) -> str:
        return f"{self.format_state(position.state)} {position.side}"

    def with_turn(self, position: StateOnTurn[S], side: str) -> StateOnTurn[S]:
        return StateOnTurn(position.state, side)

    def on_turn(
        self, position: StateOnTurn[S], side: str | None, plies_later: int = 0
    ) -> StateOnTurn[S]:
        if side is None and position.assumed:
            side = self.sides[0]
        return super().on_turn(position, side, plies_later)

    def after(self, position: StateOnTurn[S], state: S) -> StateOnTurn[S]:
        """The position once the side to move has left this state."""
        return StateOnTurn(state, self.sides[1 - self.sides.index(position.side)])

    def why_illegal(self, position: StateOnTurn[S], option: StateOnTurn[S]) -> Message:
        if option.side == position.side:
            return say(
                "The sides take turns. End each position with the side to move: {sides}.",
                sides=self.sides,
            )
        return self.rules()
