"""Reading for people, and not for the prover: `abs`, `min`, `max` and `mod` are kept whole.

Each becomes a name that spells it, such as `min(a, b)`, so no number splits into cases.
"""

from lastmatch.discover.logic.conditions import Formula, leaves
from lastmatch.discover.logic.linear import variable
from lastmatch.discover.reading.expressions import FUNCTIONS, Expressions
from lastmatch.discover.reading.quantities import Quantity, constant_of, plain
from lastmatch.discover.reading.tokens import Token


class Terms(Expressions):
    """Every number that it reads has one case."""

    def calculate(self, operator: Token, left: Quantity, right: Quantity) -> Quantity:
        kind, first, second = operator.text, left[0][1], right[0][1]
        if kind not in (*FUNCTIONS, "mod", "%") or not (first.terms or second.terms):
            return super().calculate(operator, left, right)
        if kind == "abs":
            return plain(variable(f"abs({first})"))
        one_name = first.terms and first == variable(first.names[0])
        if kind in FUNCTIONS:
            goes_on = one_name and str(first).startswith(f"{kind}(")
            opening = str(first)[:-1] if goes_on else f"{kind}({first}"
            return plain(variable(f"{opening}, {second})"))
        total = first if one_name else f"({first})"
        return plain(variable(f"({total} mod {constant_of(right, operator)})"))

    def parity(self, value: Quantity, odd: bool, place: Token) -> Formula:
        return leaves(value[0][1], 2, [int(odd)])
