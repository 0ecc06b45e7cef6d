"""The checker: the only code that can call a rule proved. It imports nothing that guesses."""

from dataclasses import dataclass

from lastmatch.core.budget import Budget
from lastmatch.discover.check import smt
from lastmatch.discover.check.obligations import Duty, obligations
from lastmatch.discover.check.proof import Proof
from lastmatch.discover.logic.game_rules import GameRules, State


@dataclass(frozen=True)
class Flaw:
    """A state at which a proof fails. Automata do not say which duty it is."""

    state: State
    duty: Duty | None = None


def find_flaw(rules: GameRules, proof: Proof, budget: Budget) -> Flaw | None:
    """None if the proof holds for all states. Raises OutOfBudgetError if that cannot be told."""
    for obligation in obligations(rules, proof):
        breach = smt.example(obligation.breach, budget, rules.variables)
        if breach is not None:
            return Flaw(tuple(breach[name] for name in rules.variables), obligation.duty)
    if proof.numeration is None:
        return None
    from lastmatch.discover.check.condition_automata import Digits
    from lastmatch.discover.check.digit_proof import mismatch

    digits = Digits(proof.numeration, budget)
    state = mismatch(digits.of(proof.rule.formula()), rules, proof.misere, digits)
    return None if state is None else Flaw(state)
