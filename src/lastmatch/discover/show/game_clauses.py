"""A condition of a game's rules as a clause, with all that it says of one sum said at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import inf

from lastmatch.core.text.messages import say, show
from lastmatch.discover.logic.conditions import (
    FALSE,
    TRUE,
    All,
    Formula,
    Not,
    NotNegative,
    Remainder,
    Some,
    Zero,
    atoms_of,
    cases,
    conjuncts,
    every,
    some,
)
from lastmatch.discover.logic.linear import Linear
from lastmatch.discover.show.lists import Words, all_of, chained, one_of
from lastmatch.discover.show.winning_words import bracketed, sides

#: Rising stretches of whole numbers that do not touch. The outer ends may be infinite.
Spans = list[tuple[float, float]]

_TYPED = {"≤": "<=", "≥": ">=", "≠": "!=", " is in ": " in ", " is not in ": " not in "}


def clause(formula: Formula) -> Words:
    """The condition in words and signs."""
    return chained(_alternatives(formula), one_of)


def as_typed(formula: Formula) -> str:
    """The condition as a rules file has it, from which the English differs little."""
    text = show(clause(formula))
    for shown, typed in _TYPED.items():
        text = text.replace(shown, typed)
    return text


def subject(formula: Formula) -> Linear | None:
    """The sum that all of a condition's comparisons set against numbers, if there is one."""
    sums = set()
    for atom in atoms_of(formula):
        if not isinstance(atom, NotNegative | Zero):
            return None
        sums.add(Linear(atom.sum.terms) * (1 if atom.sum.terms[0][1] > 0 else -1))
    return sums.pop() if len(sums) == 1 else None


def spans_of(formula: Formula) -> Spans:
    """The values of its `subject` at which a condition holds."""
    match formula:
        case NotNegative(total):
            return [(-total.constant, inf) if total.terms[0][1] > 0 else (-inf, total.constant)]
        case Zero(total):
            return [(-total.constant, -total.constant)]
        case Some(parts):
            return _union(span for part in parts for span in spans_of(part))
        case All(parts):
            return gaps(_union(gap for part in parts for gap in gaps(spans_of(part))))
    raise TypeError(formula)


def _union(spans: Iterable[tuple[float, float]]) -> Spans:
    merged: Spans = []
    for low, high in sorted(spans):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(merged[-1][1], high)
        else:
            merged.append((low, high))
    return merged


def gaps(spans: Spans) -> Spans:
    """The numbers that are left out."""
    lows = [-inf, *(high + 1 for _, high in spans)]
    highs = [*(low - 1 for low, _ in spans), inf]
    return [(low, high) for low, high in zip(lows, highs, strict=True) if low < inf and high > -inf]


def plainly_fails(formula: Formula) -> bool:
    """Whether the condition leaves some sum no value at all."""
    groups = map(every, _gathered(conjuncts(formula)))
    return formula == FALSE or any(subject(group) and not spans_of(group) for group in groups)


def _gathered(parts: Sequence[Formula]) -> Iterable[list[Formula]]:
    groups: dict[object, list[Formula]] = {}
    for part in parts:
        groups.setdefault(subject(part) or part, []).append(part)
    return groups.values()


def _alternatives(formula: Formula) -> list[Words]:
    """Clauses of which one must hold."""
    found = [
        _requirements(part) for group in _gathered(cases(formula)) for part in _apart(some(group))
    ]
    if len(found) == 1:
        return [chained(found[0], all_of)]
    return [_bracketed(clauses, all_of) for clauses in found] or ["0 = 1"]


def _apart(formula: Formula) -> list[Formula]:
    return [formula] if subject(formula) else list(cases(formula))


def _requirements(formula: Formula) -> list[Words]:
    """Clauses that must all hold."""
    found: list[Words] = []
    for part in map(every, _gathered(conjuncts(formula))):
        if total := subject(part):
            found += _within(total, spans_of(part))
        elif isinstance(part, Some):
            found.append(_bracketed(_alternatives(part), one_of))
        else:
            found.append(_remainder(part))
    return found or ["0 = 0"]


def _bracketed(clauses: Sequence[Words], join: Callable[[list[Words]], Words]) -> Words:
    whole = chained(clauses, join)
    return say("({condition})", condition=whole) if len(clauses) > 1 else whole


def _within(total: Linear, spans: Spans) -> Iterator[Words]:
    if spans in ([], [(-inf, inf)]):
        yield clause(TRUE if spans else FALSE)
        return
    low, high, name = spans[0][0], spans[-1][1], _alone(total)
    holes = [gap for gap in gaps(spans) if low < gap[0] and gap[1] < high]
    if low == high:
        yield _compared(total, "=", int(low))
    elif -inf < low and high < inf and holes:
        yield say("{sum} is in {{{values}}}", sum=name, values=_listed(spans))
    elif -inf < low and high < inf:
        yield _between(total, int(low), int(high))
    else:
        if low > -inf or high < inf:
            yield _compared(total, *(("≥", int(low)) if low > -inf else ("≤", int(high))))
        if len(holes) == 1 and holes[0][0] == holes[0][1]:
            yield _compared(total, "≠", int(holes[0][0]))
        elif holes:
            yield say("{sum} is not in {{{values}}}", sum=name, values=_listed(holes))


def _listed(spans: Spans) -> list[str]:
    return [str(low) if low == high else f"{low}..{high}" for low, high in spans]


def _between(total: Linear, low: int, high: int) -> str:
    """With no minus before a name, and the plainer side in the middle."""
    left, right = sides(total)
    if right.terms and len(str(right)) < len(str(left)):
        return f"{left - high} ≤ {right} ≤ {left - low}"
    return f"{right + low} ≤ {_alone(left)} ≤ {right + high}"


def _compared(total: Linear, sign: str, value: int) -> str:
    """With no minus before a name, and a strict sign where that saves adding 1."""
    left, right = sides(total)
    if right.terms and sign == "≥":
        left, right, sign, value = right, left, "≤", -value
    if right.terms and sign == "≤" and value < 0:
        return f"{left} < {right}" if value == -1 else f"{left - value} ≤ {right}"
    return f"{_alone(left)} {sign} {right + value}"


def _alone(total: Linear) -> str:
    """A remainder needs no brackets when it is all of the first side."""
    text = str(total)
    return text[1:-1] if total.names == (text,) and text.startswith("(") else text


def _remainder(formula: Formula) -> Words:
    atom = formula.part if isinstance(formula, Not) else formula
    assert isinstance(atom, Remainder)
    total, denied = atom.sum, atom is not formula
    if atom.modulus == 2:
        odd = atom.remainders[0] != denied
        return say("{sum} is odd", sum=total) if odd else say("{sum} is even", sum=total)
    rest = f"{bracketed(total)} mod {atom.modulus}"
    if len(atom.remainders) == 1:
        return f"{rest} {'≠' if denied else '='} {atom.remainders[0]}"
    if denied:
        return say("{sum} is not in {{{values}}}", sum=rest, values=atom.remainders)
    return say("{sum} is in {{{values}}}", sum=rest, values=atom.remainders)
