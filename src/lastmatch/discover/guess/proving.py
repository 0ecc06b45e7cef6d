"""From a guess to a proof that the checker has passed, or to a state where the guess is wrong."""

from dataclasses import dataclass

from lastmatch.core.budget import Budget
from lastmatch.discover.check import find_flaw, smt
from lastmatch.discover.check.obligations import arithmetic, must_win, safety
from lastmatch.discover.check.proof import Proof, Ranking
from lastmatch.discover.guess.replies import ReplyFinder
from lastmatch.discover.guess.table import OutcomeTable
from lastmatch.discover.guess.textbook import numeration_for
from lastmatch.discover.logic.conditions import TRUE, Formula, both
from lastmatch.discover.logic.game_rules import GameRules, State
from lastmatch.discover.logic.winning_rule import WinningRule


@dataclass(frozen=True)
class SoundGame:
    """A game that is known to stay legal and to end."""

    rules: GameRules
    misere: bool
    ranking: Ranking


def prove(
    problem: SoundGame, rule: WinningRule, table: OutcomeTable | None, budget: Budget
) -> Proof | State:
    """A checked proof, or a counterexample. Raises OutOfBudgetError if neither comes in time."""
    numeration = numeration_for(rule.main)
    if numeration:
        proof = Proof(rule, problem.misere, problem.ranking, numeration=numeration)
    else:
        attempt = ProofAttempt(problem, rule, table, budget)
        if (state := attempt.counterexample(TRUE)) is not None:
            return state
        replies, stalls = tuple(attempt.wins.found), tuple(attempt.stalls.found)
        proof = Proof(rule, problem.misere, problem.ranking, replies, stalls)
    flaw = find_flaw(problem.rules, proof, budget)
    return proof if flaw is None else flaw.state


class ProofAttempt:
    """Tests an arithmetic rule, and gathers its strategy on the way."""

    def __init__(
        self, problem: SoundGame, rule: WinningRule, table: OutcomeTable | None, budget: Budget
    ) -> None:
        self.rules, self.budget, self.table = problem.rules, budget, table
        self.losing = arithmetic(rule.formula())
        self.wins = ReplyFinder(self.rules, self.losing, budget)
        self.stalls = ReplyFinder(self.rules, TRUE, budget)
        self._duties = [(self.wins, must_win(self.rules, self.losing, problem.misere))]
        if problem.misere:
            self._duties.append((self.stalls, both(self.rules.legal, self.losing)))

    def counterexample(self, within: Formula) -> State | None:
        """A state of that region at which the rule contradicts the moves."""
        for duty in safety(self.rules, self.losing):
            found = smt.example(both(duty.breach, within), self.budget, self.rules.variables)
            if found is not None:
                return tuple(found[name] for name in self.rules.variables)
        for replies, needy in self._duties:
            if self.table and not replies.found:
                replies.learn_from(self.table, losing=replies is self.stalls)
            if (state := replies.complete(both(needy, within))) is not None:
                return state
        return None
