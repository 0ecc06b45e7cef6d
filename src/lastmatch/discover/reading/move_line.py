"""One `move` line of a rules file: its changes, its amounts and its condition."""

import re
from collections.abc import Callable
from dataclasses import replace

from lastmatch.core.text.messages import excerpt, say
from lastmatch.discover.logic.conditions import TRUE, Formula, at_least, both, every
from lastmatch.discover.logic.game_rules import Action
from lastmatch.discover.logic.linear import Linear, variable
from lastmatch.discover.reading.expressions import Expressions, Meaning
from lastmatch.discover.reading.limits import limit_amounts
from lastmatch.discover.reading.names import LETTER, Names
from lastmatch.discover.reading.quantities import Quantity, calculate, outcomes, plain
from lastmatch.discover.reading.tokens import RulesSyntaxError, Token, Tokens

Reader = Callable[[Tokens, Meaning], Expressions]

#: Words that say how many. As names of amounts they would mean any number.
HOW_MANY = (
    *("all", "everything", "half", "double", "one", "two", "three"),
    *("все", "всё", "половина", "половину", "один", "одна", "одну", "два", "две", "три"),
    *("kõik", "pool", "üks", "kaks", "kolm"),
)


class MoveLine:
    """Reads from the cursor to the end of the condition. `least` is the smallest amount."""

    def __init__(self, tokens: Tokens, names: Names, least: int, reader: Reader) -> None:
        self.place, self.heaps, self.least = tokens.next, tuple(names.heaps), least
        self.amounts: list[str] = []
        self.changes: dict[str, Quantity] = {}
        self.condition: Formula = TRUE
        self._tokens, self._names = tokens, names
        self._changed: list[Token] = []
        self._in_values: list[Token] = []
        values = reader(tokens, self._heap_or_amount)
        while not self.changes or tokens.skip(",", ";", "and"):
            self._read_change(values)
        limit_amounts(self.amounts, self.place)
        conditions = reader(tokens, lambda token: variable(token.among(*self.heaps, *self.amounts)))
        if tokens.skip("if"):
            self.condition = conditions.condition()
        elif tokens.next.text == "or":
            raise _several_amounts(tokens.next, [*self.changes][-1])
        elif tokens.next.text:
            raise tokens.next.unexpected(say("a comma, “if” or the end of the line"))
        self.alternatives = conditions.alternatives
        self.names_zero = bool(tokens.uses("0"))
        self._check_names()

    @property
    def sizes(self) -> Formula:
        """No amount is too small."""
        return every(at_least(variable(amount), self.least) for amount in self.amounts)

    @property
    def values(self) -> list[Quantity]:
        """Each heap after the move."""
        return [self.changes.get(heap, plain(variable(heap))) for heap in self.heaps]

    def actions(self, label: str) -> list[Action]:
        """One action for each case of the new values."""
        found = []
        for case, after in outcomes(self.values, self.place):
            pairs = zip(self.heaps, after, strict=True)
            enough = (at_least(new) for heap, new in pairs if heap in self.changes)
            guard = both(self.sizes, self.condition, case, *enough)
            found.append(Action(tuple(self.amounts), guard, after, label))
        return found

    def _read_change(self, values: Expressions) -> None:
        tokens = self._tokens
        heap = tokens.take()
        if self.changes and heap.text.isdecimal():
            raise _several_amounts(heap, [*self.changes][-1])
        old = plain(variable(heap.among(*self.heaps)))
        if heap.text in self.changes:
            raise heap.error(say("“{word}” may be given only once.", word=heap.text))
        self._changed.append(heap)
        if (divided := values.divided_in_place(old)) is not None:
            self.changes[heap.text] = divided
            return
        sign = tokens.next
        tokens.expect("-=", "+=", "=")
        if tokens.next.text == "{":
            raise _several_amounts(tokens.next, heap.text)
        if sign.text == "=" and tokens.next.text in ("-", "+") and sign.touches(tokens.next):
            _turned_round(sign, tokens.next.text)
        value, operator = values.quantity(), replace(heap, text=sign.text[0])
        self.changes[heap.text] = value if sign.text == "=" else calculate(operator, old, value)

    def _heap_or_amount(self, token: Token) -> Linear:
        if token.text not in (*self.heaps, *self.amounts):
            # A misspelt heap, or a word such as "all", would pass for any amount.
            if not LETTER.fullmatch(token.text) and len(self._tokens.uses(token.text)) == 1:
                raise _not_a_heap(token)
            self.amounts.append(token.text)
        self._in_values.append(token)
        return variable(token.text)

    def _check_names(self) -> None:
        for amount in self.amounts:
            uses = self._tokens.uses(amount)
            self._names.add_amount(uses)
            if len(uses) == 1:
                _check_numeral(self._tokens.before(uses[0]), uses[0])
            if uses[-1] in self._in_values:
                _check_digits([self._glued(use) for use in uses], uses[0])
            if amount in HOW_MANY and uses[-1] in self._in_values:
                uses[0].doubt(_not_a_heap(uses[0]).problem)
        for use in self._in_values:
            if use.text in self.heaps:
                self._names.check_heap_in_value(use, self._changed, self._tokens.uses(use.text))

    def _glued(self, amount: Token) -> str:
        """An amount with the number that touches it, such as `2k`."""
        before = self._tokens.before(amount)
        return before.spelt * (before.text.isdecimal() and before.touches(amount)) + amount.spelt


def _check_digits(words: list[str], amount: Token) -> None:
    """Doubt an amount that is only ever written like a number, such as `l0` or `2l`."""
    if all(len(word) > 1 and re.fullmatch("[0-9_]*[lIІӀΙOoОоΟοЗз][0-9]*", word) for word in words):
        amount.doubt(
            say(
                "“{word}” has a letter that looks like a digit. Write a number in digits, and "
                "an amount with a letter such as k.",
                word=excerpt(words[0]),
            )
        )


def _check_numeral(before: Token, amount: Token) -> None:
    """Doubt `0x10` and `2x3`, which are hardly multiples of amounts."""
    word = before.spelt + amount.spelt
    if before.touches(amount) and re.fullmatch(r"(?i)0[bo][0-9]+|[0-9]+[xх][0-9]+", word):
        before.doubt(
            say(
                "“{word}” can be read in two ways. Write a number in digits, and a product "
                "with “*”.",
                word=excerpt(word),
            )
        )


def _turned_round(equals: Token, sign: str) -> None:
    problem = say(
        "“={sign}” is not “{sign}=”. To take from a heap write “-=”, and to add to it “+=”.",
        sign=sign,
    )
    if sign == "+":
        raise equals.error(problem)
    equals.doubt(problem)


def _not_a_heap(word: Token) -> RulesSyntaxError:
    return word.misread(
        say(
            "“{word}” is not a heap. For an amount that the player chooses, use "
            "one letter, such as k.",
            word=excerpt(word.text),
        )
    )


def _several_amounts(place: Token, heap: str) -> RulesSyntaxError:
    example = f"move {excerpt(heap)} -= k if k in {{1, 3, 4}}"
    return place.error(say("for a choice of amounts, write “{example}”.", example=example))
