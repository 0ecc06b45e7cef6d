"""Sums of whole multiples of named numbers, such as `a - 2*k + 1`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

Values = Mapping[str, int]


@dataclass(frozen=True, slots=True, order=True)
class Linear:
    """`terms` pairs each name, in alphabetical order, with a factor that is not 0."""

    terms: tuple[tuple[str, int], ...] = ()
    constant: int = 0

    @staticmethod
    def of(terms: Iterable[tuple[str, int]], constant: int = 0) -> Linear:
        """The sum of any terms, repeated names included."""
        factors: dict[str, int] = {}
        for name, factor in terms:
            factors[name] = factors.get(name, 0) + factor
        return Linear(tuple(sorted(item for item in factors.items() if item[1])), constant)

    @property
    def names(self) -> tuple[str, ...]:
        """The names that the sum depends on."""
        return tuple([name for name, _ in self.terms])

    @property
    def largest(self) -> int:
        """The size of the largest factor, or of the constant."""
        return max(map(abs, (self.constant, *dict(self.terms).values())))

    @property
    def never_negative(self) -> bool:
        """Whether it is 0 or more whenever all its names are."""
        return self.constant >= 0 and all(factor > 0 for _, factor in self.terms)

    def factor(self, name: str) -> int:
        """How many times that name is counted."""
        for known, factor in self.terms:
            if known == name:
                return factor
        return 0

    def without(self, name: str) -> Linear:
        """The sum with that name set to 0."""
        return Linear(tuple(term for term in self.terms if term[0] != name), self.constant)

    def at(self, values: Values) -> int:
        """The value of the sum."""
        total = self.constant
        for name, factor in self.terms:
            total = total + factor * values[name]
        return total

    def put(self, sums: Mapping[str, Linear], divisor: int = 1) -> Linear:
        """`divisor` times the sum, when each of these names stands for its sum over `divisor`."""
        if divisor == 1 and sums.keys().isdisjoint(self.names):
            return self
        terms: list[tuple[str, int]] = []
        constant = self.constant * divisor
        for name, factor in self.terms:
            if name in sums:
                terms += ((inner, factor * times) for inner, times in sums[name].terms)
                constant += factor * sums[name].constant
            else:
                terms.append((name, factor * divisor))
        return Linear.of(terms, constant)

    def __add__(self, other: Linear | int) -> Linear:
        if isinstance(other, int):
            return Linear(self.terms, self.constant + other)
        return Linear.of(self.terms + other.terms, self.constant + other.constant)

    def __mul__(self, times: int) -> Linear:
        terms = tuple((name, factor * times) for name, factor in self.terms if times)
        return Linear(terms, self.constant * times)

    def __floordiv__(self, divisor: int) -> Linear:
        """For a divisor of every factor. The constant is rounded down."""
        if divisor == 1:
            return self
        terms = tuple((name, factor // divisor) for name, factor in self.terms)
        return Linear(terms, self.constant // divisor)

    def __neg__(self) -> Linear:
        return self * -1

    def __sub__(self, other: Linear | int) -> Linear:
        return self + -other if other else self

    def __str__(self) -> str:
        parts = [
            (factor, name if abs(factor) == 1 else f"{abs(factor)}*{name}")
            for name, factor in self.terms
        ]
        if self.constant or not parts:
            parts.append((self.constant, str(abs(self.constant))))
        parts.sort(key=lambda part: part[0] < 0)
        text = " ".join(f"{'-' if sign < 0 else '+'} {size}" for sign, size in parts)
        return text[2:] if text[0] == "+" else "-" + text[2:]


def variable(name: str) -> Linear:
    """The sum that is just this name."""
    return Linear(((name, 1),))


def number(value: int) -> Linear:
    """The sum that is just this number."""
    return Linear((), value)
