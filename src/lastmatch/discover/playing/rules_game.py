"""A game given by its rules, with all that a catalogue game has. A proved rule is its theorem."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import prod
from random import Random

from lastmatch.core.boards.basic import Board, HeapsBoard
from lastmatch.core.budget import Budget
from lastmatch.core.errors import UnreadableError
from lastmatch.core.steps import Step, advise
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Claim, Outcome, Verdict, win_if
from lastmatch.discover.check import smt
from lastmatch.discover.logic.conditions import holds, some
from lastmatch.discover.logic.game_rules import GameRules, State
from lastmatch.discover.logic.moves import Moves, moves_of
from lastmatch.discover.playing import starts
from lastmatch.discover.playing.judge import EASY_TO_SEARCH, Judge
from lastmatch.discover.playing.judged_game import SECONDS_TO_STUDY, JudgedGame
from lastmatch.discover.playing.notation import Notation
from lastmatch.discover.playing.sources import PROVED, LinearProof
from lastmatch.discover.playing.theory import Remembered, theory_of
from lastmatch.discover.show.advice import describe, recipe
from lastmatch.discover.show.game_words import ending, rules_in_words
from lastmatch.discover.show.winning_words import sentence

SECONDS_IF_EASY = 1.5


@dataclass(frozen=True, repr=False)
class RulesGame(JudgedGame):
    """A position lists the values of the rules' variables, in their order."""

    definition: GameRules

    @cached_property
    def judge(self) -> Judge:
        from lastmatch.discover.tables.defined import DefinedModel
        from lastmatch.discover.terms.linear import definition_of

        model = DefinedModel(definition_of(self.definition))
        return Judge(model, self.misere, linear=self._theory)

    @cached_property
    def _moves(self) -> Moves:
        return moves_of(self.definition)

    @cached_property
    def _theory(self) -> Remembered:
        return theory_of(self.definition, self.misere)

    @cached_property
    def _rules_in_words(self) -> Message:
        return rules_in_words(self.definition)

    def __repr__(self) -> str:
        heaps = ", ".join(self.definition.variables)
        return f"<Game {self.name}{', misère,' * self.misere} with heaps {heaps}>"

    @property
    def name(self) -> str:
        return self.definition.name or "rules"

    @cached_property
    def _has_opening(self) -> bool:
        return bool(self.definition.source and self.definition.source.opening)

    def check(self, heaps: State) -> State:
        if self._has_opening:
            heaps = Notation(self.judge.model).completed(heaps)
        return self.definition.checked(heaps)

    def options(self, position: State) -> Iterator[State]:
        return self._moves.options(position)

    def allows(self, position: State, option: State, budget: Budget) -> bool:
        fits = len(option) == len(position)
        return fits and self._moves.action_between(position, option) is not None

    def theorem(self, position: State, budget: Budget) -> Claim | None:
        """Most rules of this kind are found in a moment, so that is tried before a search."""
        if small := self.is_small(position):
            self._theory.work(min(budget.seconds_left / 2, SECONDS_IF_EASY), budget)
        if self._theory.strategy is None:
            return None if small else super().theorem(position, budget)
        loses = self._theory.strategy.proof.rule.loses(position)
        return Claim(win_if(not loses), 0 if loses and not self.misere else None, source=PROVED)

    def is_small(self, position: State) -> bool:
        return prod(size + 1 for size in position) <= EASY_TO_SEARCH

    def winning_options(self, position: State, budget: Budget) -> Iterator[State] | None:
        if strategy := self._theory.strategy:
            return LinearProof(strategy).winning_options(position, budget)
        return None if self.is_small(position) else super().winning_options(position, budget)

    def options_of_value(self, position: State, value: int, budget: Budget) -> None:
        return None

    def study(self, position: State, budget: Budget) -> None:
        if not self.is_small(position):
            self._theory.work(min(budget.seconds_left / 2, SECONDS_TO_STUDY), budget)

    def rules(self) -> Message:
        return self._rules_in_words

    def why_over(self, position: State) -> Message:
        if holds(self.definition.over, self.definition.values(position)):
            return ending(self.definition)
        return super().why_over(position)

    def board(self, position: State) -> Board:
        return HeapsBoard(position, labels=self.definition.variables)

    def describe(self, position: State, option: State) -> Message:
        return describe(self.definition, position, option)

    def why_lost(self, position: State) -> Message:
        if strategy := self._theory.strategy:
            return say(
                "The rule for the player to move: {rule}.", rule=sentence(strategy.proof.rule)
            )
        return super().why_lost(position)

    def explain(self, position: State, verdict: Verdict[State]) -> Iterator[Step]:
        if strategy := self._theory.strategy:
            yield self.why_lost(position)
            if verdict.outcome is not Outcome.LOSS:
                yield from recipe(self.definition, strategy.proof)
            yield from advise(verdict)
        elif not self.is_small(position):
            yield from super().explain(position, verdict)

    def start(self) -> State:
        return self.definition.start or self.random_start(Random(0))

    def random_start(self, rng: Random) -> State:
        if self._has_opening:
            with suppress(UnreadableError):
                return starts.drawn(self.judge.model, Notation(self.judge.model), self.is_over, rng)
        rules = self.definition
        largest = max(4, 24 // len(rules.variables))
        for attempt in range(400):
            least = largest // 2 if attempt < 100 else 0
            state = tuple(
                rng.randint(least, rng.choice((largest, least + 2))) for _ in rules.variables
            )
            if rules.is_legal(state) and not self.is_over(state):
                return state
        for wish in (some(map(rules.can_play, rules.actions)), rules.legal):
            if found := smt.example(wish, Budget(), rules.variables):
                return tuple(found[name] for name in rules.variables)
        return super().start()


def playable(rules: GameRules, misere: bool, budget: Budget) -> RulesGame:
    """The game, unless it can leave its legal states or go on for ever."""
    theory_of(rules, misere).examine(budget)
    return RulesGame(rules, misere=misere)
