"""The numbers and conditions of a rules file, read by recursive descent."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise

from lastmatch.core.text.messages import say
from lastmatch.discover.logic.conditions import Formula, both, every, negate, some
from lastmatch.discover.logic.game_rules import MOST_DIGITS
from lastmatch.discover.logic.linear import Linear, number
from lastmatch.discover.reading import quantities
from lastmatch.discover.reading.quantities import Quantity, plain
from lastmatch.discover.reading.tokens import Token, Tokens

WORD = re.compile(r"[0-9]+(?:_[0-9]+)*|[^\W\d]\w*|[-+<>=!]=|\.\.|\*\*|//|\S")
FUNCTIONS = ("abs", "min", "max")
KEYWORDS = {"and", "or", "not", "if", "in", "is", "mod", "odd", "even", *FUNCTIONS}
SIGNS = {sign: sign for sign in quantities.COMPARISONS} | {
    "==": "=",
    "≠": "!=",
    "≤": "<=",
    "≥": ">=",
}
EQUALITIES = {sign for sign, meaning in SIGNS.items() if meaning in ("=", "!=")}
DIVISIONS = ("/", "//", "÷", "div")
ROUNDINGS = ("floor", "ceil", "int", "⌊", "⌈")

Meaning = Callable[[Token], Linear]


@dataclass(frozen=True)
class Alternative:
    """An item of a list, or one side of an `or`. It is `denied` if it stands under a `not`."""

    formula: Formula
    place: Token
    denied: bool = False


def is_name(token: Token) -> bool:
    """Whether the word can name a heap or an amount. A raised letter, as in 2ⁿ, is a power."""
    raised = any("<super>" in unicodedata.decomposition(char) for char in token.text)
    return token.text.isidentifier() and token.text not in KEYWORDS and not raised


def first_division(words: Sequence[Token], heaps: Sequence[str]) -> Token | None:
    """The first word that divides or rounds."""
    for word, after in pairwise(words):
        rounds = word.text in ROUNDINGS and (after.text == "(" or not word.text.isalpha())
        if rounds or (word.text in DIVISIONS and word.text not in heaps):
            return word
    return None


def _refuse_loose_mod(operators: list[Token], rivals: set[str]) -> None:
    """A mathematician reads `a + b mod 3` and `a = b mod 3` one way, and a programmer another."""
    texts = [operator.text for operator in operators]
    if texts[-1:] == ["mod"] and texts.count("mod") + texts.count("%") == 1 and rivals & {*texts}:
        raise operators[-1].error(
            say(
                "“mod” can be read in two ways here. Use brackets, as in “(a - b) mod 3 = 0” or "
                "“a = (b mod 3)”."
            )
        )


class Expressions:
    """Reads from the cursor. `meaning` gives the sum that a name stands for, or raises."""

    products: tuple[str, ...] = ("*", "mod", "%")

    def __init__(self, tokens: Tokens, meaning: Meaning) -> None:
        self.tokens = tokens
        self.meaning = meaning
        self.alternatives: list[Alternative] = []
        self._denied = False

    def condition(self) -> Formula:
        """Comparisons joined by `and`, `or` and `not`."""
        return self._as_condition(self._alternatives())

    def quantity(self) -> Quantity:
        """A number."""
        place = self.tokens.next
        return self._as_number(self._sum([]), place)

    # What the words come to. The readers in whole_terms.py and division.py differ in these.

    def calculate(self, operator: Token, left: Quantity, right: Quantity) -> Quantity:
        """An operation on two numbers."""
        return quantities.calculate(operator, left, right)

    def compare(self, sign: str, left: Quantity, right: Quantity, place: Token) -> Formula:
        """The condition that two numbers compare so."""
        return quantities.compare(sign, left, right, place)

    def parity(self, value: Quantity, odd: bool, place: Token) -> Formula:
        """The condition that a number is odd, or even."""
        rest = self.calculate(replace(place, text="mod"), value, plain(number(2)))
        return self.compare("=", rest, plain(number(int(odd))), place)

    def divided_in_place(self, old: Quantity) -> Quantity | None:
        """A heap's new value, if `/=` follows it and this reader can divide."""
        return None

    # A bracket may open a number or a condition, so the levels below return either.

    def _as_condition(self, value: Formula | Quantity) -> Formula:
        if isinstance(value, list):
            raise self.tokens.next.unexpected(say("a comparison, such as “<= 3”"))
        return value

    def _as_number(self, value: Formula | Quantity, place: Token) -> Quantity:
        if not isinstance(value, list):
            raise place.unexpected(say("a number or a name"))
        return value

    def _alternatives(self) -> Formula | Quantity:
        return self._joined("or", some, lambda: self._joined("and", every, self._negation))

    def _joined(
        self,
        word: str,
        join: Callable[[list[Formula]], Formula],
        read: Callable[[], Formula | Quantity],
    ) -> Formula | Quantity:
        place, first = self.tokens.next, read()
        if self.tokens.next.text != word:
            return first
        parts, starts = [self._as_condition(first)], [place]
        while self.tokens.skip(word):
            starts.append(self.tokens.next)
            parts.append(self._as_condition(read()))
        if word == "or":
            self.alternatives += map(self._alternative, parts, starts)
        return quantities.limit_size(join(parts), place)

    def _alternative(self, formula: Formula, place: Token) -> Alternative:
        return Alternative(formula, place, self._denied)

    @contextmanager
    def _denying(self) -> Iterator[None]:
        outside, self._denied = self._denied, True
        yield
        self._denied = outside

    def _negation(self) -> Formula | Quantity:
        if not self.tokens.skip("not"):
            return self._comparison()
        with self.tokens.nested(), self._denying():
            return negate(self._as_condition(self._negation()))

    def _comparison(self) -> Formula | Quantity:
        operators: list[Token] = []
        place, left = self.tokens.next, self._sum(operators)
        if not isinstance(left, list):
            return left
        if self.tokens.skip("is"):
            return self.parity(left, self.tokens.expect("odd", "even") == "odd", place)
        if self.tokens.skip("not"):
            self.tokens.expect("in")
            with self._denying():
                return negate(self._membership(left, place))
        if self.tokens.skip("in"):
            return self._membership(left, place)
        links = []
        while self.tokens.next.text in SIGNS:
            sign, start = self.tokens.take(), self.tokens.next
            operators = [*operators, sign] if sign.text in EQUALITIES else []
            right = self._as_number(self._sum(operators), start)
            links.append(self.compare(SIGNS[sign.text], left, right, place))
            left = right
        return every(links) if links else left

    def _membership(self, member: Quantity, place: Token) -> Formula:
        opener = self.tokens.skip("{", "(", "[")
        choices: list[Formula] = []
        while not choices or (opener and self.tokens.skip(",", ";")):
            start = self.tokens.next
            choices.append(self._item(member, place))
            self.alternatives.append(self._alternative(choices[-1], start))
        if opener:
            self.tokens.expect({"{": "}", "(": ")", "[": "]"}[opener])
        elif self.tokens.next.text == ",":
            raise place.error(say("put a list in braces, as in “k in {{1, 3, 4}}”."))
        return quantities.limit_size(some(choices), place)

    def _item(self, member: Quantity, place: Token) -> Formula:
        ahead = self.tokens.again()
        start, dash, end = ahead.take(), ahead.take(), ahead.take()
        low, dots = self.quantity(), say("write a range with two dots, as in “1..3”.")
        if start.text.isdecimal() and all(not n.terms and n.constant < 0 for _, n in low):
            raise start.error(dots)
        if not self.tokens.skip(".."):
            if start.text.isdecimal() and dash.text == "-" and dash.touches(end):
                start.doubt(dots)
            return self.compare("=", member, low, place)
        high = self.quantity()
        if len(low) == len(high) == 1:
            width = high[0][1] - low[0][1]
            if not width.terms and width.constant < 0:
                start.doubt(say("this range is empty. Put the smaller end first, as in “1..3”."))
        return both(self.compare(">=", member, low, place), self.compare("<=", member, high, place))

    def _sum(self, operators: list[Token]) -> Formula | Quantity:
        """`operators` has those that came before outside any bracket, and gets this sum's."""

        def product() -> Formula | Quantity:
            return self._chain(self.products, self.factor, operators)

        earlier = len(operators)
        total = self._chain(("+", "-"), product, operators)
        _refuse_loose_mod(operators[earlier:], {"+", "-"})
        _refuse_loose_mod(operators, EQUALITIES)
        return total

    def _chain(
        self, wanted: tuple[str, ...], read: Callable[[], Formula | Quantity], seen: list[Token]
    ) -> Formula | Quantity:
        place, left = self.tokens.next, read()
        while self.tokens.next.text in wanted:
            operator, start = self.tokens.take(), self.tokens.next
            seen.append(operator)
            left = self.calculate(
                operator, self._as_number(left, place), self._as_number(read(), start)
            )
        return left

    def factor(self) -> Formula | Quantity:
        """A name, a number, or whatever brackets hold."""
        token = self.tokens.take()
        with self.tokens.nested():
            if token.text == "-":
                return quantities.negative(self._as_number(self.factor(), token))
            if token.text == "(":
                inner = self._alternatives()
                self.tokens.expect(")")
                return inner
            if token.text in FUNCTIONS:
                return self._call(token)
        if token.text[:1].isdecimal():
            return plain(self._multiple(token))
        if not is_name(token):
            raise token.unexpected(say("a number or a name"))
        return plain(self.meaning(token))

    def _multiple(self, digits: Token) -> Linear:
        """`12`, `10^6`, or `2k`."""
        value, after = digits.number(), self.tokens.next
        if re.fullmatch(r"0[0-9]{2}", digits.text):  # else {1,000} would be the list of 1 and 0
            raise digits.error(say("write a large number with no commas, as in “1000”."))
        if self.tokens.skip("^", "**"):
            power = self.tokens.take().number()
            if power > 4 * MOST_DIGITS or value**power >= 10**MOST_DIGITS:
                raise digits.error(
                    say("a number can have at most {most} digits.", most=MOST_DIGITS)
                )
            return number(value**power)
        if is_name(after) and digits.touches(after):
            if re.fullmatch(r"e[0-9]+", after.text):  # 1e6 is not meant as an amount called e6
                raise digits.error(say("write a power of ten with “^”, as in “2 * 10^6”."))
            return self.meaning(self.tokens.take()) * value
        return number(value)

    def _call(self, function: Token) -> Quantity:
        self.tokens.expect("(")
        result = self.quantity()
        if function.text == "abs":
            result = self.calculate(function, result, quantities.negative(result))
        while function.text != "abs" and self.tokens.skip(","):
            result = self.calculate(function, result, self.quantity())
        self.tokens.expect(")")
        return result
