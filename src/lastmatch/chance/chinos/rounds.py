"""Playing second against the paper's strategy."""

from fractions import Fraction
from random import Random
from typing import TypeVar

from lastmatch.chance.chinos.versions import Quantum, Version, check_choice

T = TypeVar("T")


class Round:
    """One round. You draw before you hear `call`; then you `reply` with one of `legal`."""

    def __init__(self, game: Version, draw: int, seed: int | str | None = None) -> None:
        self.game = game
        self.draw = check_choice(draw, game.draws)
        rng = Random(seed)
        self.hidden, self.call = _pick(rng, game.paper_strategy)
        self.legal = game.legal_replies(self.call)
        # In the quantum version nothing is measured: a call scores its overlap.
        self.total = None
        if not isinstance(game, Quantum):
            self.total = _pick(rng, {n: game.score(n, self.hidden, draw) for n in game.calls})

    def reply(self, call: int) -> tuple[Fraction, Fraction]:
        """The computer's score and yours."""
        return self._score(self.call), self._score(check_choice(call, self.legal))

    def _score(self, call: int) -> Fraction:
        if self.total is None:
            return self.game.score(call, self.hidden, self.draw)
        return Fraction(call == self.total)


def _pick(rng: Random, chances: dict[T, Fraction]) -> T:
    return rng.choices(list(chances), list(map(float, chances.values())))[0]
