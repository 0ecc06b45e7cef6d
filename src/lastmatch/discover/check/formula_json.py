"""Sums and conditions as JSON, and back. Reading trusts nothing, and raises ValueError."""

from typing import Any

from lastmatch.discover.logic.conditions import (
    All,
    Formula,
    Not,
    NotNegative,
    Remainder,
    Some,
    Zero,
    at_least,
    equal,
    every,
    leaves,
    negate,
    some,
)
from lastmatch.discover.logic.game_rules import MOST_VARIABLES
from lastmatch.discover.logic.linear import Linear
from lastmatch.discover.logic.numeration import Numeration
from lastmatch.discover.logic.patterns import (
    NOWHERE,
    Beatty,
    ColumnSums,
    Machine,
    Power,
    SameTwos,
    XorOfRemainders,
)

LARGEST_XOR_MODULUS = 1024


def write_sum(total: Linear) -> list[Any]:
    """`[{"a": 1, "b": -2}, 3]` is a - 2b + 3."""
    return [dict(total.terms), total.constant]


def write_formula(formula: Formula) -> list[Any]:
    """A list that starts with the kind of condition."""
    match formula:
        case NotNegative(total) | Zero(total):
            return ["= 0" if isinstance(formula, Zero) else ">= 0", write_sum(total)]
        case Remainder(total, modulus, remainders):
            return ["mod", write_sum(total), modulus, list(remainders)]
        case All(parts) | Some(parts):
            return ["and" if isinstance(formula, All) else "or", *map(write_formula, parts)]
        case Not(part):
            return ["not", write_formula(part)]
        case ColumnSums(sums, base, modulus):
            return ["columns", list(map(write_sum, sums)), base, modulus]
        case XorOfRemainders(sums, moduli, total):
            return ["xor of remainders", list(map(write_sum, sums)), list(moduli), write_sum(total)]
        case Power(total, base):
            return ["power", write_sum(total), base]
        case SameTwos(names):
            return ["same twos", list(names)]
        case Beatty(names, step):
            return ["beatty", list(names), step]
        case Machine(names, system, table, final):
            return [
                "automaton",
                list(names),
                [system.a, system.b],
                [*map(list, table)],
                list(final),
            ]
    raise TypeError(formula)


def whole(value: object, low: int | None = None, high: int | None = None) -> int:
    """A whole number, within the bounds that are given."""
    if (
        type(value) is not int
        or (low is not None and value < low)
        or (high is not None and value > high)
    ):
        raise ValueError(value)
    return value


def _base(value: object) -> int:
    return Numeration(whole(value)).a


class Decoder:
    """Reads sums and conditions that speak of these variables only."""

    def __init__(self, variables: tuple[str, ...]) -> None:
        self.variables = variables

    def names(self, names: Any) -> tuple[str, ...]:
        """Some of the variables, none twice."""
        if len(set(names) & set(self.variables)) != len(names):
            raise ValueError(names)
        return tuple(names)

    def sum(self, data: Any) -> Linear:
        """The inverse of `write_sum`."""
        factors, constant = data
        return Linear.of(((n, whole(factors[n])) for n in self.names(factors)), whole(constant))

    def _few_sums(self, data: Any) -> tuple[Linear, ...]:
        whole(len(data), 1, MOST_VARIABLES)
        return tuple(map(self.sum, data))

    def formula(self, data: Any) -> Formula:
        """The inverse of `write_formula`."""
        match data:
            case [">= 0", total]:
                return at_least(self.sum(total))
            case ["= 0", total]:
                return equal(self.sum(total))
            case ["mod", total, modulus, remainders]:
                return leaves(self.sum(total), whole(modulus, 1), map(whole, remainders))
            case ["and", *parts]:
                return every(list(map(self.formula, parts)))
            case ["or", *parts]:
                return some(map(self.formula, parts))
            case ["not", part]:
                return negate(self.formula(part))
            case ["columns", sums, base, modulus]:
                return ColumnSums(self._few_sums(sums), _base(base), whole(modulus, 2))
            case ["xor of remainders", sums, moduli, total] if len(sums) == len(moduli):
                sizes = tuple(whole(modulus, 1, LARGEST_XOR_MODULUS) for modulus in moduli)
                return XorOfRemainders(self._few_sums(sums), sizes, self.sum(total))
            case ["power", total, base]:
                return Power(self.sum(total), _base(base))
            case ["same twos", [_, *_] as names]:
                return SameTwos(self.names(names))
            case ["beatty", names, step]:
                first, second = self.names(names)
                return Beatty((first, second), whole(step, 1, 16))
            case ["automaton", [_, *_] as names, [a, b], [_, *_] as table, final]:
                return self._machine(
                    self.names(names), Numeration(whole(a), whole(b)), table, final
                )
        raise ValueError(data)

    def _machine(
        self, names: tuple[str, ...], system: Numeration, table: Any, final: Any
    ) -> Machine:
        rows = tuple(tuple(whole(to, NOWHERE, len(table) - 1) for to in row) for row in table)
        if {len(row) for row in rows} != {system.digits ** len(names)}:
            raise ValueError(table)
        return Machine(names, system, rows, tuple(whole(s, 0, len(rows) - 1) for s in final))
