"""What was found out about a game, and how it is known."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from lastmatch.core.budget import Budget, as_budget
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.steps import LINE_WIDTH, Step, step_json
from lastmatch.core.text.languages import ENGLISH
from lastmatch.core.text.messages import Message, excerpt, say, show
from lastmatch.core.text.numbers import check_numbers
from lastmatch.core.verdict import Json, Word, rules_field
from lastmatch.discover.logic.game_rules import State, check_count
from lastmatch.discover.logic.patterns import Machine
from lastmatch.discover.logic.winning_rule import WinningRule
from lastmatch.discover.show import winning_words
from lastmatch.discover.show.advice import advice
from lastmatch.discover.show.lists import Words
from lastmatch.discover.strategy import Strategy
from lastmatch.discover.subjects import Subject

SECONDS_TO_WRITE = 120.0
LONGEST_RULE_IN_A_REPR = 300

Numbers = int | Sequence[int]


class RuleStatus(Word):
    """How sure a rule is."""

    PROVED = "proved"
    CONJECTURED = "conjectured"
    UNKNOWN = "unknown"


@dataclass(frozen=True, repr=False)
class Discovery:
    """A game's rule. Printing it gives the English report.

    `checked_to` is None for a proof. Otherwise every position with no heap above it was computed.
    """

    _subject: Subject
    _rule: WinningRule | None
    _strategy: Strategy | None
    _method: Message
    _picture: tuple[Step, ...] = ()
    checked_to: int | None = None

    @property
    def game(self) -> str:
        """The game's name."""
        return self._subject.name

    @property
    def misere(self) -> bool:
        """Whether the last player to move loses."""
        return self._subject.misere

    @property
    def rules(self) -> str | None:
        """A user's own rules as they were read, in English."""
        rules = self._subject.rules_in_words()
        return str(rules) if rules else None

    @property
    def status(self) -> RuleStatus:
        """Proved, conjectured or unknown."""
        if self._strategy:
            return RuleStatus.PROVED
        return RuleStatus.CONJECTURED if self._rule else RuleStatus.UNKNOWN

    @property
    def rule(self) -> str | None:
        """The rule in English, for the player to move."""
        return str(winning_words.sentence(self._rule)) if self._rule else None

    @property
    def method(self) -> str:
        """How the rule is known, or why there is none, in English."""
        return str(self._method)

    @property
    def how_to_move(self) -> list[str]:
        """Sentences on finding the winning move, in English. Only a proved rule has any."""
        return list(map(str, self._advice))

    @property
    def variables(self) -> tuple[str, ...]:
        """The names of the numbers in a state, in order."""
        return self._subject.variables

    def loses(self, *state: Numbers) -> bool:
        """What the rule, proved or conjectured, says of a state: its numbers, or one tuple."""
        if self._rule is None:
            raise NotAllowedError(say("No rule was found."))
        return self._rule.loses(self._checked(state))

    def move(self, *state: Numbers) -> State | None:
        """The state after a winning move, or None if there is no such move."""
        wins = self._proved.winning_options(self._checked(state), Budget(SECONDS_TO_WRITE))
        return None if self.loses(*state) else next(wins, None)

    def python(self, budget: Budget | float | None = SECONDS_TO_WRITE) -> str:
        """The source of a module with `loses` and `move`, which needs only the standard library."""
        from lastmatch.discover.show.python_module import python_module

        return python_module(self._proved, as_budget(budget))

    def certificate(self) -> str:
        """The proof, for `verify`."""
        from lastmatch.discover.check.certificate import write_certificate

        return write_certificate(self._proved.rules, self._proved.proof)

    def smtlib(self) -> str:
        """The proof's arithmetic obligations, for any SMT solver."""
        from lastmatch.discover.check.certificate import write_smtlib

        return write_smtlib(self._proved.rules, self._proved.proof)

    @property
    def _proved(self) -> Strategy:
        if self._strategy is None:
            raise NotAllowedError(say("This needs a proved rule."))
        return self._strategy

    def _checked(self, numbers: tuple[Numbers, ...]) -> State:
        state = check_numbers(numbers[0] if len(numbers) == 1 else numbers)
        check_count(len(state), self.variables)
        return self._subject.rules.checked(state) if self._subject.rules else state

    @cached_property
    def _advice(self) -> list[Message]:
        return advice(self._strategy.rules, self._strategy.proof) if self._strategy else []

    def _layout(self) -> tuple[Message, list[Words], list[Step]]:
        """The headline, the cases, and what is needed to apply them."""
        if self._rule is None:
            return say("No rule was found."), [], []
        clause, cases, exceptions = winning_words.layout(self._rule)
        main = self._rule.main
        automaton = list(winning_words.automaton_steps(main)) if isinstance(main, Machine) else []
        stop = ":" if cases else "."
        if self._strategy:
            headline = say("Proved: on your turn, {rule}{stop}", rule=clause, stop=stop)
        else:
            headline = say(
                "Conjectured, not proved: on your turn, {rule}{stop}", rule=clause, stop=stop
            )
        return headline, cases, [*exceptions, *automaton]

    def _intro(self) -> Message:
        if self.misere:
            goal = say("Whoever makes the last move loses.")
        else:
            goal = say("Whoever makes the last move wins.")
        return say(
            "{game}, with heaps {names}. {goal}",
            game=self.game,
            names=self.variables,
            goal=goal,
        )

    def _paragraphs(self, lang: str) -> Iterator[str]:
        def fill(text: str, first: str = "") -> str:
            indents = {"initial_indent": first, "subsequent_indent": " " * len(first)}
            return textwrap.fill(text, LINE_WIDTH, break_long_words=False, **indents)  # type: ignore[arg-type]

        headline, cases, details = self._layout()
        if rules := self._subject.rules_in_words():
            yield fill(rules.render(lang))
        yield fill(self._intro().render(lang))
        yield "\n".join(
            [fill(headline.render(lang)), *(fill(show(c, lang), "  - ") for c in cases)]
        )
        how = [" ".join(part.render(lang) for part in self._advice)] if self._advice else []
        for step in (*details, *how, *self._picture, self._method):
            yield (
                fill(show(step, lang))
                if isinstance(step, Message | str)
                else "\n".join(step.lines(lang))
            )

    def render(self, lang: str = ENGLISH) -> str:
        """The report as plain text."""
        return "\n\n".join(self._paragraphs(lang))

    def to_json(self, lang: str = ENGLISH) -> Json:
        """The object that `lastmatch discover --json` prints."""
        return {
            "game": self.game,
            **rules_field(self._subject.rules_in_words(), lang),
            "misere": self.misere,
            "variables": list(self.variables),
            "status": self.status.value,
            "rule": winning_words.sentence(self._rule).render(lang) if self._rule else None,
            "method": self._method.render(lang),
            "checked_to": self.checked_to,
            "how_to_move": [part.render(lang) for part in self._advice],
        }

    def to_page(self, lang: str = ENGLISH) -> Json:
        """`to_json`, with the parts of the report apart, for our own page."""
        headline, cases, details = self._layout()
        return self.to_json(lang) | {
            "headline": headline.render(lang),
            "cases": [show(case, lang) for case in cases],
            "details": [step_json(step, lang) for step in details],
            "picture": [step_json(step, lang) for step in self._picture],
        }

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        bound = "" if self.checked_to is None else f", checked to {self.checked_to}"
        rule = f": {excerpt(self.rule, LONGEST_RULE_IN_A_REPR)}" if self.rule else ""
        return f"<Discovery {self.game}{', misère' * self.misere}, {self.status}{bound}{rule}>"
