"""What a proof consists of. None of it is trusted: the checker tests it against the game."""

from dataclasses import dataclass

from lastmatch.discover.logic.linear import Linear, Values
from lastmatch.discover.logic.numeration import Numeration
from lastmatch.discover.logic.winning_rule import WinningRule


class WrongDigitsError(ValueError):
    """A pattern does not belong to the numeration, or an automaton minds zeros in front."""


@dataclass(frozen=True)
class Measure:
    """A sum, plus the absolute values of some others."""

    sum: Linear
    distances: tuple[Linear, ...] = ()

    def at(self, values: Values) -> int:
        """The measure of a state."""
        return self.sum.at(values) + sum(abs(part.at(values)) for part in self.distances)


#: Each move lowers a measure that was not negative, and raises none that comes before it.
Ranking = tuple[Measure, ...]


@dataclass(frozen=True)
class ReplyFormula:
    """A move as a function of the state: the action's amounts are `amounts` over `divisor`."""

    action: int
    amounts: tuple[Linear, ...]
    divisor: int = 1


@dataclass(frozen=True)
class Proof:
    """Why a rule is true of a game.

    With a `numeration` the checker decides everything by automata. Without one it needs the moves:
    one of the `replies` wins from each winning state, and in misère play one of the `stalls` can
    be played from each losing state.
    """

    rule: WinningRule
    misere: bool
    ranking: Ranking
    replies: tuple[ReplyFormula, ...] = ()
    stalls: tuple[ReplyFormula, ...] = ()
    numeration: Numeration | None = None
