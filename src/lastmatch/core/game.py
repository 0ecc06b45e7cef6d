"""A game, stated once: its rules, its theory and its presentation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.presentation import Presentation
from lastmatch.core.rules import Rules
from lastmatch.core.search import Search
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.theory import Theory
from lastmatch.core.verdict import Move, P


@dataclass(frozen=True)
class Game(Rules[P], Theory[P], Presentation[P]):
    """The three parts together. Only `parse`, `format` and `options` are required."""

    def goal(self) -> Message:
        if self.misere:
            return say("Whoever makes the last move loses.")
        return say("Whoever makes the last move wins.")

    def moves(self, position: P) -> Iterator[Move[P]]:
        """Every legal move, lazily."""
        return (self.move(position, option) for option in self.options(position))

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


def search_of(game: Game[P], budget: Budget) -> Search[P]:
    """A search of a game's rules that leans on its theory."""
    return Search(game, budget, theory=game, write=game.format)


def check_move(game: Game[P], position: P, option: P, budget: Budget) -> None:
    """Raise NotAllowedError, with the reason, unless the move is legal."""
    if game.is_over(position):
        raise NotAllowedError(say("The game is already over."))
    if not game.allows(position, option, budget):
        raise NotAllowedError(game.why_illegal(position, option))


def has_both_conventions(game: Game[P]) -> bool:
    """False for a game whose own goal rules out normal or misère play."""
    try:
        return replace(game, misere=not game.misere).misere != game.misere
    except NotAllowedError:
        return False
