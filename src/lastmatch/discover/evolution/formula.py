"""A formula in the heaps, as a list of genes of which each uses only earlier ones."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.text.messages import say
from lastmatch.discover.logic.game_rules import State
from lastmatch.discover.reading.tokens import Reading, Token, Tokens

#: In the kernel's order. Division rounds down, and both it and `mod` give 0 for a divisor of 0.
OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "div": lambda x, y: x // y if y else 0,
    "mod": lambda x, y: x % y if y else 0,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "not": lambda x, _: ~x,
}
HEAP, NUMBER = "heap", "number"
LOOSEST_FIRST = (("or",), ("xor",), ("and",), ("+", "-"), ("*", "div", "mod"))
SYMBOLS = {
    "|": "or",
    "^": "xor",
    "⊕": "xor",
    "&": "and",
    "~": "not",
    "%": "mod",
    "/": "div",
    "//": "div",
}
WORD = re.compile(r"[0-9]+|[^\W\d]\w*|//|==|\S")
MOST_CHARACTERS = 1000
MOST_BITS = 10_000


@dataclass(frozen=True)
class Gene:
    """An operator and the places of its operands, or a HEAP or NUMBER that `first` gives."""

    kind: str
    first: int = 0
    second: int = 0


@dataclass(frozen=True)
class Expression:
    """The value of the last gene."""

    genes: tuple[Gene, ...]

    @staticmethod
    def ending_at(genes: Sequence[Gene], last: int) -> Expression:
        """The formula of one gene, with only the genes that it uses."""
        used = {last}
        for index in range(last, -1, -1):
            if index in used and genes[index].kind in OPERATORS:
                used |= {genes[index].first, genes[index].second}
        place = {old: new for new, old in enumerate(sorted(used))}
        return Expression(
            tuple(
                Gene(gene.kind, place[gene.first], place[gene.second])
                if gene.kind in OPERATORS
                else gene
                for gene in map(genes.__getitem__, place)
            )
        )

    def values(self, state: State) -> list[int]:
        """The exact value of each gene."""
        values: list[int] = []
        for gene in self.genes:
            if gene.kind in OPERATORS:
                values.append(OPERATORS[gene.kind](values[gene.first], values[gene.second]))
            else:
                values.append(state[gene.first] if gene.kind == HEAP else gene.first)
            if values[-1].bit_length() > MOST_BITS:
                raise NotAllowedError(say("The numbers in this formula grow too large."))
        return values

    def loses(self, state: State) -> bool:
        """Whether the formula is 0."""
        return self.values(state)[-1] == 0

    def __str__(self) -> str:
        """With every bracket written. A long part that is used again is named first."""
        texts: list[str] = []
        named: list[str] = []
        for gene in self.genes:
            if gene.kind not in OPERATORS:
                text = f"a{gene.first + 1}" if gene.kind == HEAP else str(gene.first)
            elif gene.kind == "not":
                text = f"(not {texts[gene.first]})"
            else:
                text = f"({texts[gene.first]} {gene.kind} {texts[gene.second]})"
            if len(text) > MOST_CHARACTERS // 2 and len(texts) < len(self.genes) - 1:
                named.append(f"t{len(named) + 1} = {text[1:-1]}; ")
                text = f"t{len(named)}"
            texts.append(text)
        return "".join(named) + (texts[-1][1:-1] if texts[-1][0] == "(" else texts[-1])


def read_formula(text: str, variables: Sequence[str]) -> Expression:
    """A typed formula. Heaps are a1, a2, ... or their names. Operators bind as in Python."""
    if len(text) > MOST_CHARACTERS:
        raise NotAllowedError(
            say("A formula can have at most {most} characters.", most=MOST_CHARACTERS)
        )
    names = {"n": Gene(NUMBER, len(variables))}
    for labels in ([f"a{index + 1}" for index in range(len(variables))], variables):
        names |= {label: Gene(HEAP, index) for index, label in enumerate(labels)}
    parser = _Parser(Tokens([(1, text.lstrip("\ufeff"))], WORD, Reading()), names)
    last = parser.level(0)
    if parser.tokens.skip("=", "=="):
        right = parser.level(0)
        last = (
            last if parser.genes[right] == Gene(NUMBER, 0) else parser.add(Gene("-", last, right))
        )
    parser.tokens.expect_end(say("an operator"))
    return Expression.ending_at(parser.genes, last)


def _word(token: Token) -> str:
    return SYMBOLS.get(token.text, token.text)


class _Parser:
    def __init__(self, tokens: Tokens, names: dict[str, Gene]) -> None:
        self.tokens, self.names = tokens, names
        self.genes: list[Gene] = []

    def add(self, gene: Gene) -> int:
        self.genes.append(gene)
        return len(self.genes) - 1

    def level(self, depth: int) -> int:
        if depth == len(LOOSEST_FIRST):
            with self.tokens.nested():
                return self._operand(self.tokens.take())
        left = self.level(depth + 1)
        while _word(self.tokens.next) in LOOSEST_FIRST[depth]:
            kind = _word(self.tokens.take())
            left = self.add(Gene(kind, left, self.level(depth + 1)))
        return left

    def _operand(self, token: Token) -> int:
        if token.text == "(":
            inner = self.level(0)
            self.tokens.expect(")")
            return inner
        if _word(token) in ("not", "-"):
            inner = self.level(len(LOOSEST_FIRST))
            first = inner if _word(token) == "not" else self.add(Gene(NUMBER, 0))
            return self.add(Gene(_word(token), first, inner))
        if token.text.isdecimal():
            return self.add(Gene(NUMBER, token.number()))
        if token.text not in self.names:
            raise token.unknown(sorted(self.names))
        return self.add(self.names[token.text])
