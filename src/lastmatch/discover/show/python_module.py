"""A proved rule and its strategy as a Python module that needs only the standard library.

Nothing that a user typed becomes code: names are checked or replaced, and the rest is numbers.
"""

from __future__ import annotations

import builtins
import inspect
import keyword
import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from lastmatch.core.budget import Budget
from lastmatch.core.text.messages import excerpt
from lastmatch.discover.check.obligations import succeeds
from lastmatch.discover.logic import digit_walks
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
    cases,
)
from lastmatch.discover.logic.linear import Linear, variable
from lastmatch.discover.logic.numeration import Numeration
from lastmatch.discover.logic.patterns import (
    Beatty,
    ColumnSums,
    Machine,
    Power,
    SameTwos,
    XorOfRemainders,
)
from lastmatch.discover.show.winning_words import bracketed, sentence, sides
from lastmatch.discover.strategy import Strategy, destination

TAKEN = {"loses", "move", "state", "option", "spell", "accepts", "completions", "isqrt"}

COLUMNS = '''def _columns(numbers, base, modulus):
    """Whether each column of digits adds up to a multiple of the modulus."""
    while any(numbers):
        if min(numbers) < 0 or sum(number % base for number in numbers) % modulus:
            return False
        numbers = [number // base for number in numbers]
    return True'''

POWER = """def _is_power(number, base):
    while number > 1 and number % base == 0:
        number //= base
    return number == 1"""

BY_DIGITS = '''def _find_move(state):
    """Each automaton accepts a state followed by the new values of a winning move."""
    for changed, steps, final in _MOVES:
        for values in completions(steps, final, {a}, {b}, state):
            new = dict(zip(changed, values))
            return tuple(new.get(index, old) for index, old in enumerate(state))
    return None'''


def python_module(strategy: Strategy, budget: Budget) -> str:
    """The source of a module with `loses(*state)` and `move(*state)`."""
    return _Writer(strategy, budget).module()


def _is_safe(name: str) -> bool:
    reserved = keyword.iskeyword(name) or hasattr(builtins, name) or name in TAKEN
    return bool(re.fullmatch(r"[a-z][a-z0-9_]*", name)) and not reserved


def _wrapped(text: str, indent: str) -> list[str]:
    return textwrap.wrap(
        text,
        96,
        initial_indent=indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _tuple(items: list[str]) -> str:
    return f"({', '.join(items)}{',' * (len(items) == 1)})"


class _Writer:
    def __init__(self, strategy: Strategy, budget: Budget) -> None:
        self.strategy, self.budget = strategy, budget
        self.rules, self.proof = strategy.rules, strategy.proof
        given = self.rules.variables
        self.names = (
            list(given) if all(map(_is_safe, given)) else [f"x{i + 1}" for i in range(len(given))]
        )
        self.renaming = {old: variable(new) for old, new in zip(given, self.names, strict=True)}
        self.arguments = ", ".join(self.names)
        self.imports: set[str] = set()
        self.helpers: dict[str, None] = {}

    def module(self) -> str:
        functions = ["\n".join(lines) for lines in (self._loses(), self._move(), self._check())]
        play = (
            "misere play: the last player to move loses"
            if self.proof.misere
            else "normal play: the last player to move wins"
        )
        head = [
            '"""A winning rule and its strategy, proved for all sizes by lastmatch.\n',
            f'This is {play}.\n"""\n',
            f"# Game: {excerpt(self.rules.name, 80)}",
            *_wrapped(f"Rule: {excerpt(sentence(self.proof.rule), 2000)}.", "# "),
            *["", *sorted(self.imports)] * bool(self.imports),
        ]
        return "\n\n\n".join(["\n".join(head), *functions, *self.helpers]) + "\n"

    def _loses(self) -> Iterator[str]:
        rule = self.proof.rule
        yield f"def loses({self.arguments}):"
        yield '    """Whether the player to move loses against best play."""'
        yield f"    _check({self.arguments})"
        for states, answer in ((rule.losses, True), (rule.wins, False)):
            if states:
                yield f"    if {_tuple(self.names)} in {set(states)}:\n        return {answer}"
        ways = [self._code(case) for case in cases(rule.main)] or ["False"]
        joined = "\n        or ".join(ways)
        yield f"    return {joined}" if len(ways) == 1 else f"    return (\n        {joined}\n    )"

    def _check(self) -> Iterator[str]:
        yield f"def _check({self.arguments}):"
        yield f"    if not {self._code(self.rules.legal, True)}:"
        yield '        raise ValueError("not a legal position")'

    def _move(self) -> Iterator[str]:
        yield f"def move({self.arguments}):"
        yield '    """The state after a winning move, or None if there is no such move."""'
        over = "" if self.rules.over == FALSE else f" or {self._code(self.rules.over, True)}"
        yield f"    if loses({self.arguments}){over}:\n        return None"
        if self.proof.numeration:
            yield f"    return _find_move({_tuple(self.names)})"
            self._add_finders(self.proof.numeration)
            return
        in_play = replace(self.rules, over=FALSE)
        for reply in self.proof.replies:
            sums = [total.put(self.renaming) for total in destination(self.rules, reply)]
            values = [str(s) if reply.divisor == 1 else f"({s}) // {reply.divisor}" for s in sums]
            legal = self._code(succeeds(in_play, reply, TRUE))
            yield f"    if ({legal}) and loses(*(option := {_tuple(values)})):"
            yield "        return option"
        yield "    return None"

    def _add_finders(self, system: Numeration) -> None:
        finders = self.strategy.finders(system, self.budget)
        data = [(finder.changed, finder.steps, sorted(finder.final)) for finder in finders]
        self.helpers[BY_DIGITS.format(a=system.a, b=system.b)] = None
        self._add_walks(digit_walks.completions)
        self._add_data("_MOVES", data)

    def _add_walks(self, function: Callable[..., object]) -> None:
        self.imports.add("from __future__ import annotations")
        for needed in (function, digit_walks.spell):
            self.helpers[inspect.getsource(needed).rstrip()] = None

    def _add_data(self, name: str, data: Sequence[object]) -> None:
        self.helpers["\n".join([f"{name} = [", *_wrapped(repr(data)[1:-1], "    "), "]"])] = None

    def _sum(self, total: Linear) -> str:
        return bracketed(total.put(self.renaming))

    def _code(self, formula: Formula, inner: bool = False) -> str:
        match formula:
            case NotNegative(total) | Zero(total):
                left, right = sides(total.put(self.renaming))
                return f"{left} {'==' if isinstance(formula, Zero) else '>='} {right}"
            case Remainder(total, modulus, remainders):
                test = f"== {remainders[0]}" if len(remainders) == 1 else f"in {remainders}"
                return f"{self._sum(total)} % {modulus} {test}"
            case All(parts) | Some(parts):
                word = " and " if isinstance(formula, All) else " or "
                text = word.join(self._code(part, True) for part in parts) or str(formula == TRUE)
                return f"({text})" if inner else text
            case Not(part):
                return f"not ({self._code(part)})"
        return f"({self._pattern(formula)})" if inner else self._pattern(formula)

    def _pattern(self, pattern: Formula) -> str:
        def named(names: tuple[str, ...]) -> list[str]:
            return [self._sum(variable(name)) for name in names]

        match pattern:
            case ColumnSums(sums, 2, 2) if all(total == variable(total.names[0]) for total in sums):
                return " ^ ".join(map(self._sum, sums)) + " == 0"
            case ColumnSums(sums, base, modulus):
                self.helpers[COLUMNS] = None
                return f"_columns([{', '.join(map(self._sum, sums))}], {base}, {modulus})"
            case XorOfRemainders(sums, moduli, total):
                terms = (f"({self._sum(s)} % {m})" for s, m in zip(sums, moduli, strict=True))
                return f"{' ^ '.join(terms)} == {self._sum(total)}"
            case Power(total, base):
                self.helpers[POWER] = None
                return f"_is_power({self._sum(total)}, {base})"
            case SameTwos(names):
                return " == ".join(f"{name} & -{name}" for name in named(names)) + " != 0"
            case Beatty(names, step):
                self.imports.add("from math import isqrt")
                first, second = named(names)
                n = (
                    f"abs({first} - {second})"
                    if step == 1
                    else f"(abs({first} - {second}) // {step})"
                )
                floor = f"({2 - step} * {n} + isqrt({step**2 + 4} * {n} ** 2)) // 2".replace(
                    "(1 * ", "("
                )
                whole = f"({first} - {second}) % {step} == 0 and " * (step > 1)
                return f"{whole}min({first}, {second}) == {floor}"
            case Machine(names, system):
                self._add_walks(digit_walks.accepts)
                self._add_data("_RULE", [pattern.steps, pattern.final])
                return f"accepts(*_RULE, {system.a}, {system.b}, {_tuple(named(names))})"
        raise TypeError(pattern)
