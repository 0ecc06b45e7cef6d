"""How to find the winning move. Each recipe is given only where it follows from the proof."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product

from lastmatch.core.text.messages import Message, say
from lastmatch.discover.check.proof import Proof, ReplyFormula
from lastmatch.discover.logic.conditions import TRUE, Remainder
from lastmatch.discover.logic.game_rules import GameRules, State, written
from lastmatch.discover.logic.linear import Linear, variable
from lastmatch.discover.logic.moves import moves_of
from lastmatch.discover.logic.patterns import Beatty, ColumnSums, XorOfRemainders
from lastmatch.discover.show.lists import all_of, in_turn, one_of
from lastmatch.discover.show.winning_words import bracketed, place, spans, xor_terms
from lastmatch.discover.strategy import destination

MOST_REPLIES_LISTED = 8
MOST_OPTIONS_TRIED = 2000


def describe(names: Sequence[str], state: State, option: State) -> Message:
    """A move as an order, such as "take 2 from a, add 2 to b"."""
    changes = [(name, old - new) for name, old, new in zip(names, state, option, strict=True)]
    return all_of([_shift(name, abs(less), less > 0) for name, less in changes if less])


def _shift(name: str, amount: object, taken: bool) -> Message:
    if taken:
        return say("take {amount} from {name}", amount=amount, name=name)
    return say("add {amount} to {name}", amount=amount, name=name)


def advice(rules: GameRules, proof: Proof) -> list[Message]:
    """The recipe, and a worked example."""
    if proof.rule.main == TRUE and not proof.rule.wins:
        return []
    return [*recipe(rules, proof), *islice(_examples(rules, proof), 1)]


def recipe(rules: GameRules, proof: Proof) -> list[Message]:
    """The aim, and the way to reach it where that is short."""
    aim = say(
        "To win, always move to a position where the rule says that the player to move loses."
    )
    plain = not proof.rule.losses and not proof.rule.wins
    way = (_shortcut(rules, proof) if plain else None) or _candidates(rules, proof.replies)
    return [aim, way] if way else [aim]


def _shortcut(rules: GameRules, proof: Proof) -> Message | None:
    match main := proof.rule.main:
        case ColumnSums(_, 2, 2) | XorOfRemainders() if _one_term_at_a_time(rules, main):
            return say(
                "Work out s = {xor}. Then change one term t into t xor s: some move can.",
                xor=" xor ".join(xor_terms(main)),
            )
        case ColumnSums():
            return say(
                "Go through the columns from the left, and choose the new digits so that each "
                "column adds up to a multiple of {modulus}.",
                modulus=main.modulus,
            )
        case Beatty((first, second)):
            pairs = [(low, high) for high in range(40) for low in range(high + 1)]
            lost = [place(p) for p in pairs if main.holds({first: p[0], second: p[1]})]
            return say(
                "The losing pairs begin {pairs}, in either order. Keep one heap and change the "
                "other into its partner, or change both and let the new gap pick the pair.",
                pairs=lost[:6],
            )
        case Remainder(total, modulus, (remainder,)) if len(rules.variables) == 1:
            heap = variable(rules.variables[0])
            taken = [heap * r.divisor - destination(rules, r)[0] for r in proof.replies]
            whole = all(r.divisor == 1 for r in proof.replies)
            if (
                total == heap
                and whole
                and all(not t.terms and 0 < t.constant < modulus for t in taken)
            ):
                return say("Take {amount}.", amount=f"{bracketed(heap - remainder)} mod {modulus}")
    return None


def _one_term_at_a_time(rules: GameRules, pattern: ColumnSums | XorOfRemainders) -> bool:
    terms = pattern.sums + ((pattern.total,) if isinstance(pattern, XorOfRemainders) else ())
    return all(
        sum(term.put(rules.changes(action)) != term for term in terms) <= 1
        for action in rules.actions
    )


def _candidates(rules: GameRules, replies: Sequence[ReplyFormula]) -> Message | None:
    """The replies in words, with fixed amounts from one heap gathered in one."""
    orders: dict[str, Message] = {}
    fixed: dict[str, set[int]] = {}
    for reply in replies:
        pairs = zip(rules.variables, destination(rules, reply), strict=True)
        changes = [(name, new) for name, new in pairs if new != variable(name) * reply.divisor]
        name, less = changes[0][0], variable(changes[0][0]) * reply.divisor - changes[0][1]
        if len(changes) == 1 and reply.divisor == 1 and not less.terms and less.constant > 0:
            fixed.setdefault(name, set()).add(less.constant)
        else:
            order = all_of([_change(name, new, reply.divisor) for name, new in changes])
            orders[str(order)] = order
    taking = [_shift(n, one_of(spans(sorted(amounts))), True) for n, amounts in fixed.items()]
    found = [*taking, *orders.values()]
    if not 0 < len(found) <= MOST_REPLIES_LISTED:
        return None
    return say("Where you can win, one of these does it: {moves}.", moves=in_turn(found))


def _change(name: str, new: Linear, divisor: int) -> Message:
    def shown(total: Linear) -> str:
        if all(n % divisor == 0 for n in (total.constant, *dict(total.terms).values())):
            return str(total // divisor)
        return f"{bracketed(total)} / {divisor}"

    less = variable(name) * divisor - new
    if not new.factor(name) or (less.terms and len(new.terms) < len(less.terms)):
        return say("change {name} to {value}", name=name, value=shown(new))
    adds = all(factor < 0 for _, factor in less.terms) and less.constant <= 0
    return _shift(name, shown(-less if adds else less), not adds)


def _examples(rules: GameRules, proof: Proof) -> Iterator[Message]:
    sizes = ((9, 14, 5, 3, 1, 0), (13, 6, 4, 2, 1, 0), (5, 16, 2, 1, 0))
    tries = product(*(sizes[min(i, 2)] for i in range(len(rules.variables))))
    for state in filter(rules.is_legal, [*filter(None, [rules.start]), *islice(tries, 500)]):
        options = islice(moves_of(rules).options(state), MOST_OPTIONS_TRIED)
        for option in () if proof.rule.loses(state) else filter(proof.rule.loses, options):
            yield say(
                "For example, from {position}: {move}, leaving {option}.",
                position=written(state),
                move=describe(rules.variables, state, option),
                option=written(option),
            )
