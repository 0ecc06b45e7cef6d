"""Our own rules file: one statement a line. docs/reference/rules-files.md describes it."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import permutations
from math import perm

from lastmatch.core.budget import Budget
from lastmatch.core.errors import InputError, OutOfBudgetError
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.text.numbers import read_numbers
from lastmatch.discover.logic.conditions import (
    FALSE,
    TRUE,
    Formula,
    atoms_of,
    both,
    conjuncts,
    either,
    holds,
    names_in,
    put,
)
from lastmatch.discover.logic.game_rules import Action, GameRules, State
from lastmatch.discover.logic.linear import Linear, variable
from lastmatch.discover.reading import possible
from lastmatch.discover.reading.expressions import (
    WORD,
    Alternative,
    Expressions,
    first_division,
    is_name,
)
from lastmatch.discover.reading.limits import limit_moves, limit_variables, spend
from lastmatch.discover.reading.move_line import MoveLine, Reader
from lastmatch.discover.reading.names import Names
from lastmatch.discover.reading.quantities import constant_of
from lastmatch.discover.reading.tokens import Reading, RulesSyntaxError, Token, Tokens
from lastmatch.discover.reading.whole_terms import Terms

VERSION = 1
LONGEST_NAME = 80
STATEMENTS = ("heaps", "move", "name", "start", "legal", "over", "amounts", "lastmatch")
REPEATABLE = ("move", "legal", "over")
SYNONYMS = {"heap": "heaps", "piles": "heaps", "pile": "heaps"}
# A name keeps the sign in "C# Nim" and in "Nim #2".
COMMENT = re.compile(r"#")
COMMENT_AFTER_NAME = re.compile(r"(?<=\s)#(?!\d)")


def read_rules_file(text: str) -> GameRules:
    """The game that a rules file states. Raises SlipError if it is not likely to be meant."""
    draft = _Draft()
    rules = draft.read(text)
    with suppress(RulesSyntaxError):  # as for a product with a remainder that is always 0
        rules = replace(rules, stated=_Draft(Terms).read(text))
    with suppress(OutOfBudgetError):
        draft.doubt_the_impossible(rules, Budget(possible.SECONDS))
    return draft.reading.unless_doubted(rules)


@dataclass
class _Draft:
    """What the lines so far have said."""

    reader: Reader = Expressions
    reading: Reading = field(default_factory=Reading)
    names: Names = field(default_factory=Names)
    any_order: bool = False
    separators: list[str | None] = field(default_factory=list)
    least_amount: int = 1
    name: str = ""
    legal: Formula = TRUE
    over: Formula = FALSE
    start: tuple[Token, State] | None = None
    actions: dict[Action, None] = field(default_factory=dict)
    moves: list[tuple[MoveLine, list[Action]]] = field(default_factory=list)
    alternatives: list[Alternative] = field(default_factory=list)
    said: set[str] = field(default_factory=set)
    used: set[str] = field(default_factory=set)

    @property
    def heaps(self) -> tuple[str, ...]:
        return tuple(self.names.heaps)

    @property
    def _for_the_prover(self) -> bool:
        return self.reader is Expressions

    def read(self, text: str) -> GameRules:
        last = Token("", 1, 1, self.reading)
        for number, whole in self.reading.lines(text, "#"):
            naming = re.match(r"\s*name\b", whole, re.IGNORECASE)
            line = (COMMENT_AFTER_NAME if naming else COMMENT).split(whole)[0]
            tokens = Tokens([(number, line)], WORD, self.reading)
            if tokens.next.text:
                self._read_line(tokens, line)
                last = tokens.next
        return self._finish(last)

    def _read_line(self, tokens: Tokens, line: str) -> None:
        first = tokens.take()
        statement = SYNONYMS.get(first.text, first.text)
        self._check_place(statement, first)
        tokens.skip(":")
        from_here = tokens.again()
        try:
            self._read_statement(
                statement, tokens, " ".join(line[tokens.next.column - 1 :].split())
            )
        except RulesSyntaxError as error:
            sign = first_division(from_here.rest, self.heaps)
            if statement not in REPEATABLE or sign is None or sign.column > error.column:
                raise
            from lastmatch.discover.reading.division import advice

            raise sign.error(advice(statement, from_here, self.names, self.least_amount)) from None
        if statement in REPEATABLE:
            self.used.update(token.text for token in from_here.rest)

    def _read_statement(self, statement: str, tokens: Tokens, rest: str) -> None:
        match statement:
            case "lastmatch":
                _read_version(tokens)
            case "name":
                self.name = excerpt(rest, LONGEST_NAME)
                return
            case "heaps":
                self._read_heaps(tokens)
            case "amounts":
                tokens.expect("from")
                self.least_amount = int(tokens.expect("0", "1"))
            case "legal":
                self.legal = both(self.legal, self._read_condition(tokens, ends_play=False))
            case "over":
                self.over = either(self.over, self._read_condition(tokens, ends_play=True))
            case "start":
                self._read_start(tokens, rest)
            case "move":
                self._read_move(tokens, rest)
        tokens.expect_end(say("the end of the line"))

    def _check_place(self, statement: str, first: Token) -> None:
        if statement in ("misere", "misère"):
            raise first.error(say("misère play is chosen beside the rules, not in them."))
        if statement not in STATEMENTS:
            raise first.unexpected(" / ".join(f"“{word}”" for word in STATEMENTS[:-1]))
        if statement in self.said and statement not in REPEATABLE:
            raise first.error(say("“{word}” may be given only once.", word=first.text))
        if statement in (*REPEATABLE, "start") and not self.heaps:
            raise first.unexpected(_heaps_line())
        if statement == "amounts" and "move" in self.said:
            raise first.error(say("put this line before the moves."))
        self.said.add(statement)

    def _read_heaps(self, tokens: Tokens) -> None:
        while not self.heaps or tokens.next.text not in ("", "in"):
            token = tokens.take()
            if not is_name(token) or token.text in self.heaps:
                raise token.unexpected(say("a new name"))
            self.names.add_heap(token)
            limit_variables(self.heaps, token)
            self.separators.append(tokens.skip(",", ";"))
        if tokens.skip("in"):
            tokens.expect("any")
            tokens.expect("order")
            self.any_order = True

    def _read_condition(self, tokens: Tokens, ends_play: bool) -> Formula:
        tokens.skip("if")
        place = tokens.next
        expressions = self.reader(tokens, lambda token: variable(token.among(*self.heaps)))
        condition = expressions.condition()
        self.alternatives += expressions.alternatives + [Alternative(condition, place)] * ends_play
        return condition

    def _read_start(self, tokens: Tokens, rest: str) -> None:
        """A position as it is typed anywhere, or numbers to work out, such as 10^6 - 1."""
        place, words = tokens.next, [token.text for token in tokens.rest]
        commas, signs = (sum(map(words.count, marks)) for marks in (",;", "+-"))
        sizes: State = ()
        with suppress(InputError):
            sizes = read_numbers(rest)
        if len(sizes) == len(self.heaps):
            clear = not commas and signs == len(sizes) - 1
            while tokens.take().text:
                pass
        else:
            sizes = tuple(_read_size(tokens) for _ in self.heaps)
            clear = commas >= len(sizes) - 1
        if signs and not clear:
            place.doubt(say("this can be read in two ways. Put a comma between each two heaps."))
        self.start = place, sizes

    def _read_move(self, tokens: Tokens, label: str) -> None:
        line = MoveLine(tokens, self.names, self.least_amount, self.reader)
        swapped = self.any_order and self._for_the_prover
        versions: list[Action] = []
        for action in line.actions(label):
            for version in self._in_any_order(action, line.place) if swapped else [action]:
                versions.append(version)
                self.actions.setdefault(version)
                limit_moves(len(self.actions), line.place)
        self.moves.append((line, versions))

    def _in_any_order(self, action: Action, place: Token) -> list[Action]:
        """The action with every choice of heaps for those that it names, but for plain twins."""
        heaps = self.heaps
        new = dict(zip(heaps, action.after, strict=True))
        new = {heap: value for heap, value in new.items() if value != variable(heap)}
        used = {*new, *names_in(action.guard)}.union(*(v.names for v in new.values()))
        named = [heap for heap in heaps if heap in used]
        size = sum(1 for _ in atoms_of(action.guard))
        spend(perm(len(heaps), len(named)) * (1 + size // 4), place)
        versions: dict[object, Action] = {}
        for choice in permutations(heaps, len(named)):
            swap = {old: variable(heap) for old, heap in zip(named, choice, strict=True)}
            moved = {swap[heap].names[0]: value.put(swap) for heap, value in new.items()}
            after = tuple(moved.get(heap, variable(heap)) for heap in heaps)
            version = Action(action.amounts, put(action.guard, swap), after, action.label)
            versions.setdefault(_shape(version), version)
        return list(versions.values())

    def _finish(self, end: Token) -> GameRules:
        if not self.heaps:
            raise end.unexpected(_heaps_line())
        if not self.moves:
            raise end.unexpected(say("a line such as “move {heap} -= k”", heap=self.heaps[0]))
        self.names.check_unused(self.used, set(self.separators[:-1]))
        legal = both(possible.from_least(self.heaps), self.legal)
        start = self.start[1] if self.start else None
        rules = GameRules(
            self.heaps, legal, self.over, tuple(self.actions), self.name, start, self.any_order
        )
        if self.start and self._for_the_prover and not holds(legal, rules.values(self.start[1])):
            raise self.start[0].error(say("the start is not a legal position."))
        return rules

    def doubt_the_impossible(self, rules: GameRules, budget: Budget) -> None:
        """Rules with no legal position are left to be refused as a whole."""
        if self.reading.slip or not possible.can_hold(rules.legal, budget):
            return
        heaps = possible.from_least(self.heaps)
        for line, actions in self.moves:
            possible.check_move(line, actions, rules, budget)
        parts = [(part, line.sizes) for line, _ in self.moves for part in line.alternatives]
        for part, sizes in (*parts, *((part, TRUE) for part in self.alternatives)):
            if not self.reading.slip:
                possible.check_alternative(part, heaps, sizes, budget)


def _shape(action: Action) -> object:
    """A key shared by actions that differ only in the names of their amounts."""
    order = [name for value in action.after for name in value.names if name in action.amounts]
    numbered = {name: variable(f"#{i}") for i, name in enumerate(dict.fromkeys(order))}
    guard = frozenset(conjuncts(put(action.guard, numbered)))
    return guard, tuple(value.put(numbered) for value in action.after)


def _read_size(tokens: Tokens) -> int:
    place = tokens.next
    size = Expressions(tokens, lambda token: Linear((), token.number())).quantity()
    tokens.skip(",", ";")
    return constant_of(size, place)


def _heaps_line() -> Message:
    return say("a line such as “heaps a, b”")


def _read_version(tokens: Tokens) -> None:
    tokens.skip("rules")
    token = tokens.take()
    if token.number() != VERSION:
        raise token.error(
            say("this program reads version {version} of the format only.", version=VERSION)
        )
