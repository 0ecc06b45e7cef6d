"""One version of Chinos, and all that can be asked of it."""

from fractions import Fraction

from lastmatch.chance.chinos import strategies
from lastmatch.chance.chinos.minimax import Minimax, minimax
from lastmatch.chance.chinos.rounds import Round
from lastmatch.chance.chinos.strategies import Answer, GivenAnswer, Mix
from lastmatch.chance.chinos.versions import Opening, check_choice, read_version


class Chinos:
    """Classical, with up to `coins` each; semiclassical; or quantum.

    An opening is the first player's strategy, and an answer the second's. The objective is
    "difference" (the first score minus the second) or "score" (the first alone).
    """

    def __init__(self, version: str = "classical", coins: int = 1) -> None:
        self.rules = read_version(version, coins)
        self.version, self.coins = self.rules.name, coins
        self.draws, self.calls = self.rules.draws, self.rules.calls
        self.paper_strategy = self.rules.paper_strategy

    def __repr__(self) -> str:
        return f"Chinos({self.version!r}, coins={self.coins})"

    def score(self, call: int, first_draw: int, second_draw: int) -> Fraction:
        """The mean score of a call, from 0 to 1."""
        draws = (check_choice(draw, self.draws) for draw in (first_draw, second_draw))
        return self.rules.score(check_choice(call, self.calls), *draws)

    def legal_replies(self, call: int) -> tuple[int, ...]:
        """What the second player may call."""
        return self.rules.legal_replies(check_choice(call, self.calls))

    def scores(self, opening: Opening | str, answer: GivenAnswer) -> tuple[Fraction, Fraction]:
        """The mean score of the first player and of the second."""
        return strategies.scores(self.rules, opening, Answer(*answer))

    def best_answer(
        self, opening: Opening | str, objective: str = "difference", draws: Mix | None = None
    ) -> tuple[Answer, Fraction]:
        """The second player's best strategy, or best calls for given draws; and the objective."""
        return strategies.best_answer(self.rules, opening, objective, draws)

    def best_opening(
        self, answer: GivenAnswer, objective: str = "difference"
    ) -> tuple[tuple[int, int], Fraction]:
        """The first player's best (draw, call) against this strategy, and the objective then."""
        return strategies.best_opening(self.rules, Answer(*answer), objective)

    def minimax(self, objective: str = "difference") -> Minimax:
        """The value of optimal play, and a strategy for each player that holds to it."""
        return minimax(self.rules, objective)

    def play(self, draw: int, seed: int | str | None = None) -> Round:
        """Start a round as second player, against the paper's strategy."""
        return Round(self.rules, draw, seed)
