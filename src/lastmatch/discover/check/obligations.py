"""What must be shown in arithmetic, derived from the game: conditions that nothing may meet."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce

from lastmatch.discover.check.proof import Measure, Proof, Ranking, ReplyFormula
from lastmatch.discover.logic.conditions import (
    TRUE,
    All,
    Formula,
    Not,
    Pattern,
    Some,
    at_least,
    at_most,
    atoms_of,
    both,
    either,
    equal,
    every,
    leaves,
    negate,
    put,
    some,
)
from lastmatch.discover.logic.game_rules import Action, GameRules
from lastmatch.discover.logic.linear import Linear, variable
from lastmatch.discover.logic.patterns import XorOfRemainders


class Duty(StrEnum):
    """The kinds of obligation."""

    WHOLE = "no legal state has a negative number"
    LEGAL = "no move leaves the legal states"
    ENDS = "every move lowers the rank"
    SAFE = "no move leads from a losing state to a losing state"
    WINS = "every other state has a move to a losing state, unless misere play has ended"
    STALLS = "in misere play every losing state has a move"


@dataclass(frozen=True)
class Obligation:
    """A duty holds when no numbers meet its `breach`."""

    duty: Duty
    breach: Formula
    action: Action | None = None


def arithmetic(formula: Formula) -> Formula:
    """The condition with each xor of remainders spelled out bit by bit."""
    match formula:
        case XorOfRemainders(sums, moduli, total):
            bits = (max(moduli) - 1).bit_length()
            pairs = [*zip(sums, moduli, strict=True), (total, 2**bits)]
            columns = (
                [leaves(part, m, (r for r in range(m) if r >> bit & 1)) for part, m in pairs]
                for bit in range(bits)
            )
            even = (Not(reduce(_differ, column)) for column in columns)
            return both(at_least(total), at_most(total, 2**bits - 1), *map(arithmetic, even))
        case All(parts):
            return every(map(arithmetic, parts))
        case Some(parts):
            return some(map(arithmetic, parts))
        case Not(part):
            return negate(arithmetic(part))
    return formula


def _differ(one: Formula, other: Formula) -> Formula:
    return either(both(one, negate(other)), both(negate(one), other))


def is_arithmetic(formula: Formula) -> bool:
    """Whether Z3 can take the condition."""
    return not any(isinstance(atom, Pattern) for atom in atoms_of(arithmetic(formula)))


def legality(rules: GameRules) -> Iterator[Obligation]:
    """Play stays among the legal states, which have no negative numbers."""
    negative = some(at_most(variable(name), -1) for name in rules.variables)
    yield Obligation(Duty.WHOLE, both(rules.legal, negative))
    for action in rules.actions:
        astray = negate(put(rules.legal, rules.changes(action)))
        yield Obligation(Duty.LEGAL, both(rules.can_play(action), astray), action)


def termination(rules: GameRules, ranking: Ranking) -> Iterator[Obligation]:
    """Play ends, since no sequence of ranks falls for ever."""
    for action in rules.actions:
        facts, falls, none_rose = [rules.can_play(action)], [], list[Formula]()
        for index, measure in enumerate(ranking):
            before = _measured(measure, {}, f"before {index}", facts)
            after = _measured(measure, rules.changes(action), f"after {index}", facts)
            falls.append(both(*none_rose, at_least(before), at_most(after + 1, before)))
            none_rose.append(at_most(after, before))
        yield Obligation(Duty.ENDS, both(*facts, negate(some(falls))), action)


def _measured(measure: Measure, state: dict[str, Linear], tag: str, facts: list[Formula]) -> Linear:
    """The measure as a sum, with a new name for each absolute value, defined in `facts`."""
    total = measure.sum.put(state)
    for index, distance in enumerate(measure.distances):
        size, inner = variable(f"{tag} {index}"), distance.put(state)
        facts += [at_least(size), either(equal(size, inner), equal(size, -inner))]
        total += size
    return total


def succeeds(rules: GameRules, reply: ReplyFormula, target: Formula) -> Formula:
    """The reply is a legal move, to a state that meets the target."""
    action = rules.actions[reply.action]
    whole = every(leaves(amount, reply.divisor, [0]) for amount in reply.amounts)
    wanted = both(negate(rules.over), action.guard, put(target, rules.changes(action)))
    amounts = dict(zip(action.amounts, reply.amounts, strict=True))
    return both(whole, put(wanted, amounts, reply.divisor))


def safety(rules: GameRules, losing: Formula) -> Iterator[Obligation]:
    """No move leads from a losing state to another."""
    for action in rules.actions:
        breach = both(rules.can_play(action), losing, put(losing, rules.changes(action)))
        yield Obligation(Duty.SAFE, breach, action)


def must_win(rules: GameRules, losing: Formula, misere: bool) -> Formula:
    """The states that need a winning move. In misère play, those that have no move need none."""
    playing = some(map(rules.can_play, rules.actions)) if misere else rules.legal
    return both(playing, negate(losing))


def strategy(rules: GameRules, proof: Proof) -> Iterator[Obligation]:
    """The replies win wherever the rule says that the mover wins."""
    losing = arithmetic(proof.rule.formula())
    answered = some(succeeds(rules, reply, losing) for reply in proof.replies)
    yield Obligation(Duty.WINS, both(must_win(rules, losing, proof.misere), Not(answered)))
    if proof.misere:
        moves = some(succeeds(rules, stall, TRUE) for stall in proof.stalls)
        yield Obligation(Duty.STALLS, both(rules.legal, losing, Not(moves)))


def obligations(rules: GameRules, proof: Proof) -> Iterator[Obligation]:
    """All that a proof owes in arithmetic. Automata settle the rest of a proof about digits."""
    yield from legality(rules)
    yield from termination(rules, proof.ranking)
    if proof.numeration is None:
        yield from safety(rules, arithmetic(proof.rule.formula()))
        yield from strategy(rules, proof)
