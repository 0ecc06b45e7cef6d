"""The conditions of winning rules that go beyond linear arithmetic."""

from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import product
from math import isqrt
from operator import xor

from lastmatch.discover.logic.conditions import Pattern
from lastmatch.discover.logic.digit_walks import Steps, accepts
from lastmatch.discover.logic.linear import Linear, Values
from lastmatch.discover.logic.numeration import Numeration

NOWHERE = -1


@dataclass(frozen=True)
class ColumnSums(Pattern):
    """No sum is negative, and in this base each column of digits adds up to a multiple."""

    sums: tuple[Linear, ...]
    base: int = 2
    modulus: int = 2

    def holds(self, values: Values) -> bool:
        numbers = [total.at(values) for total in self.sums]
        if min(numbers) < 0:
            return False
        if self.base == self.modulus == 2:
            return reduce(xor, numbers) == 0
        while any(numbers):
            if sum(number % self.base for number in numbers) % self.modulus:
                return False
            numbers = [number // self.base for number in numbers]
        return True


@dataclass(frozen=True)
class XorOfRemainders(Pattern):
    """The xor of the sums, each taken modulo its own modulus, is `total`."""

    sums: tuple[Linear, ...]
    moduli: tuple[int, ...]
    total: Linear

    def holds(self, values: Values) -> bool:
        pairs = zip(self.sums, self.moduli, strict=True)
        return reduce(xor, (part.at(values) % m for part, m in pairs)) == self.total.at(values)


@dataclass(frozen=True)
class SameTwos(Pattern):
    """The variables are above 0, and 2 divides each of them the same number of times."""

    names: tuple[str, ...]

    def holds(self, values: Values) -> bool:
        lowest_bits = {values[name] & -values[name] for name in self.names}
        return len(lowest_bits) == 1 and 0 not in lowest_bits


@dataclass(frozen=True)
class Power(Pattern):
    """The sum is 1, or the base, or a higher power of the base."""

    sum: Linear
    base: int

    def holds(self, values: Values) -> bool:
        number = self.sum.at(values)
        while number > 1 and number % self.base == 0:
            number //= self.base
        return number == 1


@dataclass(frozen=True)
class Beatty(Pattern):
    """Two variables differ by n times `step`, and the smaller is floor(n * slope).

    The slope is (step + sqrt(step^2 + 4)) / 2 + 1 - step: the golden ratio when `step` is 1.
    """

    names: tuple[str, str]
    step: int

    def holds(self, values: Values) -> bool:
        low, high = sorted(values[name] for name in self.names)
        n, rest = divmod(high - low, self.step)
        return not rest and low == (n * (2 - self.step) + isqrt(n * n * (self.step**2 + 4))) // 2


@dataclass(frozen=True)
class Machine(Pattern):
    """An automaton accepts the digits of the variables.

    `table[state]` has the next state, or NOWHERE, for each column of digits in counting order.
    """

    names: tuple[str, ...]
    numeration: Numeration
    table: tuple[tuple[int, ...], ...]
    final: tuple[int, ...]

    @cached_property
    def steps(self) -> Steps:
        """The table in the form that digit_walks reads."""
        columns = list(product(range(self.numeration.digits), repeat=len(self.names)))
        return [
            {column: to for column, to in zip(columns, row, strict=True) if to != NOWHERE}
            for row in self.table
        ]

    def holds(self, values: Values) -> bool:
        numbers = [values[name] for name in self.names]
        return accepts(self.steps, self.final, self.numeration.a, self.numeration.b, numbers)
