"""A winning rule: the claim that exactly these legal states lose."""

from dataclasses import dataclass

from lastmatch.discover.logic.conditions import (
    Formula,
    both,
    either,
    equal,
    every,
    holds,
    negate,
    some,
)
from lastmatch.discover.logic.game_rules import State
from lastmatch.discover.logic.linear import variable


@dataclass(frozen=True)
class WinningRule:
    """The states where `main` holds lose, but for `wins`; and so do those in `losses`."""

    variables: tuple[str, ...]
    main: Formula
    losses: tuple[State, ...] = ()
    wins: tuple[State, ...] = ()

    def loses(self, state: State) -> bool:
        """Whether the rule calls this state lost for the player to move."""
        if state in self.losses:
            return True
        values = dict(zip(self.variables, state, strict=True))
        return state not in self.wins and holds(self.main, values)

    def formula(self) -> Formula:
        """The rule and its exceptions as one condition."""
        return either(both(self.main, negate(self._among(self.wins))), self._among(self.losses))

    def _among(self, states: tuple[State, ...]) -> Formula:
        return some(every(map(equal, map(variable, self.variables), state)) for state in states)
