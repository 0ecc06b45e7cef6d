"""Rules cannot divide. A line that does is answered with one that states the same moves."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from lastmatch.core.budget import Budget
from lastmatch.core.errors import InputError, OutOfBudgetError
from lastmatch.core.text.messages import Message, say
from lastmatch.discover.logic.conditions import (
    TRUE,
    All,
    Formula,
    NotNegative,
    Some,
    Zero,
    at_least,
    at_most,
    both,
    every,
    names_in,
    negate,
    put,
    some,
)
from lastmatch.discover.logic.linear import Linear, number, variable
from lastmatch.discover.reading import possible
from lastmatch.discover.reading.expressions import DIVISIONS, ROUNDINGS, Meaning
from lastmatch.discover.reading.limits import limit_amounts
from lastmatch.discover.reading.move_line import MoveLine
from lastmatch.discover.reading.names import Names
from lastmatch.discover.reading.quantities import Quantity, constant_of, plain
from lastmatch.discover.reading.tokens import Token, Tokens
from lastmatch.discover.reading.whole_terms import Terms
from lastmatch.discover.show.game_clauses import as_typed

#: It brackets the name of a quotient. No name in a file has it.
MARK = "#"
LONGEST_ADVICE = 400


class _NoAdviceError(Exception):
    """No line is known that says the same."""


@dataclass(frozen=True)
class Quotient:
    """`total` over `divisor`: rounded down, or `exact`."""

    total: Linear
    divisor: int
    exact: bool

    def equals(self, value: Linear) -> Formula:
        """The quotient is this whole number."""
        rest = self.total - value * self.divisor
        return both(at_least(rest), at_most(rest, 0 if self.exact else self.divisor - 1))


class Dividing(Terms):
    """Reads quotients too, each as a name in `quotients`. `exact` is how it takes a bare `/`."""

    products = (*Terms.products, *DIVISIONS)

    def __init__(
        self, quotients: dict[str, Quotient], exact: bool, tokens: Tokens, meaning: Meaning
    ) -> None:
        super().__init__(tokens, meaning)
        self.quotients, self.exact = quotients, exact

    def _named(self, quotient: Quotient) -> Linear:
        known = (name for name, other in self.quotients.items() if other == quotient)
        name = next(known, f"{MARK}{len(self.quotients)}{MARK}")
        self.quotients[name] = quotient
        limit_amounts(self.quotients, self.tokens.next)
        return variable(name)

    def calculate(self, operator: Token, left: Quantity, right: Quantity) -> Quantity:
        if operator.text not in DIVISIONS:
            return super().calculate(operator, left, right)
        total, divisor = left[0][1], constant_of(right, operator)
        if divisor < 1 or MARK in str(total):
            raise _NoAdviceError
        exact = self.exact and operator.text in ("/", "÷")
        if not total.terms and not (exact and total.constant % divisor):
            return plain(number(total.constant // divisor))
        return plain(self._named(Quotient(total, divisor, exact)))

    def divided_in_place(self, old: Quantity) -> Quantity | None:
        if self.tokens.next.text not in DIVISIONS:
            return None
        operator = self.tokens.take()
        self.tokens.expect("=")
        return self.calculate(operator, old, self.quantity())

    def factor(self) -> Formula | Quantity:
        opener = self.tokens.next.text
        if opener not in ROUNDINGS:
            return super().factor()
        self.tokens.take()
        if opener.isalpha():
            self.tokens.expect("(")
        outside, self.exact = self.exact, True
        with self.tokens.nested():
            total = self.quantity()[0][1]
        self.exact = outside
        self.tokens.expect(")", "⌋", "⌉")
        total, divisor = self._without_fractions(total)
        if MARK in str(total) or (opener == "int" and "-" in str(total)):  # int() rounds towards 0
            raise _NoAdviceError
        upwards = (divisor - 1) * (opener in ("ceil", "⌈"))
        return plain(self._named(Quotient(total + upwards, divisor, False)))

    def _without_fractions(self, total: Linear) -> tuple[Linear, int]:
        """A multiple of the sum that has no exact quotient, and which multiple it is."""
        times = 1
        for name, quotient in self.quotients.items():
            if quotient.exact and total.factor(name):
                total = total.put({name: quotient.total}, quotient.divisor)
                times *= quotient.divisor
        return total, times

    def compare(self, sign: str, left: Quantity, right: Quantity, place: Token) -> Formula:
        gap, _ = self._without_fractions(left[0][1] - right[0][1])
        return self._cleared(super().compare(sign, plain(gap), plain(number(0)), place))

    def parity(self, value: Quantity, odd: bool, place: Token) -> Formula:
        return self._cleared(super().parity(value, odd, place))

    def _cleared(self, formula: Formula) -> Formula:
        for name in sorted(names_in(formula) & self.quotients.keys()):
            formula = _without(formula, name, self.quotients[name])
        return formula


def _without(formula: Formula, name: str, quotient: Quotient) -> Formula:
    """The same condition, with a quotient multiplied away."""
    total, divisor = quotient.total, quotient.divisor
    if quotient.exact:
        return put(formula, {name: total}, divisor)
    match formula:
        case All(parts) | Some(parts):
            join = every if isinstance(formula, All) else some
            return join(_without(part, name, quotient) for part in parts)
        case NotNegative(gap) if gap.factor(name) == 1:
            return at_least(total, gap.without(name) * -divisor)
        case NotNegative(gap) if gap.factor(name) == -1:
            return at_most(total, (gap.without(name) + 1) * divisor - 1)
        case Zero(gap) if abs(gap.factor(name)) == 1:
            return quotient.equals(gap.without(name) * -gap.factor(name))
    return put(formula, {name: total - variable(f"(({total}) mod {divisor})")}, divisor)


def advice(statement: str, tokens: Tokens, names: Names, least: int) -> Message:
    """What to write in place of the statement at the cursor."""
    lines = []
    with suppress(InputError, OutOfBudgetError, _NoAdviceError):
        lines = [_rewritten(statement, tokens.again(), names, least, x) for x in (False, True)]
    if not lines:
        return say(
            "rules cannot divide. Multiply the other side instead: “k <= n / 2” is “2*k <= n”."
        )
    if lines[0] == lines[1]:
        return say("rules cannot divide. For the same game, write “{line}”.", line=lines[0])
    return say(
        "rules cannot divide. To round down, write “{rounded}”. To divide exactly, write "
        "“{exact}”.",
        rounded=lines[0],
        exact=lines[1],
    )


def _rewritten(statement: str, tokens: Tokens, names: Names, least: int, exact: bool) -> str:
    quotients: dict[str, Quotient] = {}
    reader = partial(Dividing, quotients, exact)
    if statement == "move":
        line = _move(MoveLine(tokens, names, least, reader), quotients, names)
    else:
        tokens.skip("if")
        condition = reader(tokens, lambda token: variable(token.among(*names.heaps))).condition()
        line = f"{'over if' if statement == 'over' else statement} {as_typed(condition)}"
    if tokens.next.text or MARK in line or len(line) > LONGEST_ADVICE:
        raise _NoAdviceError
    return line


def _move(line: MoveLine, quotients: dict[str, Quotient], names: Names) -> str:
    """Each quotient in the changes becomes a new amount, which the condition pins down."""
    budget = Budget(possible.SECONDS)
    heaps = list(line.changes)
    after = [value[0][1] for value in line.changes.values()]
    used = {name: quotient for name, quotient in quotients.items() if name in str(after)}
    if any(quotient.exact for quotient in used.values()) and not _is_one_fraction(after, used):
        raise _NoAdviceError
    known = both(
        possible.from_least(line.heaps),
        line.sizes,
        line.condition,
        *(quotient.equals(variable(name)) for name, quotient in used.items()),
        *map(at_least, after),
    )
    real = possible.changes_something(heaps, after)
    limit_amounts([*used, *line.amounts], line.place)
    spare = (
        name for name in "kjmqrstuvwxyzfgh" if names.is_free(name) and name not in line.amounts
    )
    values: dict[str, Linear] = {}
    for name, letter in zip(used, spare, strict=False):
        # No move may be lost because its amount would be too small.
        amount = next(
            amount
            for amount in _amounts_for(name, used[name], heaps, after, line.least)
            if "abs(" in str(amount)
            or not possible.can_hold(both(known, real, at_most(amount, line.least - 1)), budget)
        )
        known = both(known, at_least(amount, line.least))
        values[name] = (variable(letter) - amount.without(name)) * amount.factor(name)
    # Half of 0 is 0, and a move that changes nothing could be made for ever.
    idle = bool(used) and possible.can_hold(both(known, negate(real)), budget)
    pinned = every(quotient.equals(values[name]) for name, quotient in used.items())
    condition = both(pinned, line.condition, put(real, values) if idle else TRUE)
    changes = ", ".join(map(_change, heaps, (new.put(values) for new in after)))
    text = f"move {changes}" + f" if {as_typed(condition)}" * (condition != TRUE)
    for name, value in values.items():
        text = text.replace(name, f"({value})" if " " in str(value) else str(value))
    return text


def _is_one_fraction(after: list[Linear], used: dict[str, Quotient]) -> bool:
    """Whether each new value is whole just when its quotient is. `2 * (n / 2)` always is."""
    factors = ([new.factor(name) for name in used if name in str(new)] for new in after)
    return all(found in ([], [1], [-1], [0]) for found in factors)


def _amounts_for(
    name: str, quotient: Quotient, heaps: list[str], after: list[Linear], least: int
) -> Iterator[Linear]:
    """What a new amount could stand for, the plainest first. The last is never too small."""
    yield variable(name)
    for heap, new in zip(heaps, after, strict=True):
        taken = variable(heap) - new
        if abs(taken.factor(name)) == 1 and set(taken.names) <= {name, heap}:
            yield taken
    yield variable(name) + least
    yield variable(name) + variable(f"abs({quotient.total})") + least


def _change(heap: str, new: Linear) -> str:
    gain = new - variable(heap)
    if new.factor(heap) != 1:
        return f"{heap} = {new}"
    lowers = gain.terms[0][1] < 0 if gain.terms else gain.constant < 0
    return f"{heap} -= {-gain}" if lowers else f"{heap} += {gain}"
