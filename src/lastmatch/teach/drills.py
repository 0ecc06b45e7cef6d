"""A run of questions that follows the learner's level and returns to what was missed."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.game import Game
from lastmatch.core.solver import Solver
from lastmatch.core.steps import outcome_word
from lastmatch.core.text.languages import LANGUAGES
from lastmatch.core.text.messages import Message, excerpt, say
from lastmatch.core.text.numbers import clean, read_number
from lastmatch.core.text.phrases import read_choice
from lastmatch.core.verdict import Outcome
from lastmatch.games.catalogue import ALIASES, CATALOGUE
from lastmatch.teach.examiner import LEVELS, Examiner
from lastmatch.teach.marking import Marking, mark_mistake, mark_move, mark_outcome, reason
from lastmatch.teach.questions import Question, QuestionKind, make_question

MODES = {
    "mixed": tuple(QuestionKind),
    **{kind.value: (kind,) for kind in QuestionKind},
    "sprint": (QuestionKind.MOVE,),
}
SPRINT_SECONDS = 60
RATED = "rated"

RIGHT_TO_RISE = 3
WRONG_TO_FALL = 2
QUESTIONS_BETWEEN = 2
MOST_MISSED = 20
MOST_RECENT = 8


@dataclass(frozen=True)
class Missed:
    """A question to ask again once `due` questions have been answered."""

    question: Question
    due: int


@dataclass
class Progress:
    """All that a drill remembers. `streak` counts right answers up and wrong ones down."""

    answered: int = 0
    level: int = 0
    streak: int = 0
    missed: list[Missed] = field(default_factory=list)
    recent: list[Question] = field(default_factory=list)

    def owes(self, question: Question) -> bool:
        """Whether this question was missed, and has not been answered right since."""
        return any(missed.question == question for missed in self.missed)

    def record(self, question: Question, right: bool) -> None:
        """Take note of an answer."""
        self.answered += 1
        self.recent = [*self.recent, question][-MOST_RECENT:]
        self.missed = [missed for missed in self.missed if missed.question != question]
        if not right:
            again = Missed(question, self.answered + QUESTIONS_BETWEEN)
            self.missed = [*self.missed, again][-MOST_MISSED:]
        self.streak = max(self.streak, 0) + 1 if right else min(self.streak, 0) - 1
        if self.streak in (RIGHT_TO_RISE, -WRONG_TO_FALL):
            self.level = max(0, min(self.level + (1 if right else -1), len(LEVELS) - 1))
            self.streak = 0


def drill_families(spec: str) -> list[tuple[str, ...]]:
    """The games that a drill draws from: first a family, then one of its games.

    `rated` stands for the three of rated play, and a bare family name for all its examples.
    """
    name = clean(spec).lower()
    if name == RATED:
        return [family for each in ("21", "take", "nim") for family in drill_families(each)]
    bare = [e.examples for e in CATALOGUE if e.required and e.name == ALIASES.get(name, name)]
    return bare or [(spec,)]


@dataclass
class Drill:
    """Questions of one mode about some games. With no `level`, it follows the learner."""

    families: Sequence[Sequence[Game[Any]]]
    mode: str
    seed: str
    level: str | None = None
    progress: Progress = field(default_factory=Progress)

    def __post_init__(self) -> None:
        self.mode = read_choice(self.mode, MODES)
        self.level = None if self.level is None else read_choice(self.level, LEVELS)

    @cached_property
    def _games(self) -> dict[str, Game[Any]]:
        return {game.name: game for family in self.families for game in family}

    def game_of(self, question: Question) -> Game[Any]:
        """The game that a question is about."""
        if question.game not in self._games or not question.positions:
            raise NotAllowedError(say("That question is not from this drill."))
        return self._games[question.game]

    def next(self, budget: Budget) -> Question:
        """A missed question whose time has come, or else a new one."""
        progress, kinds = self.progress, MODES[self.mode]
        for missed in progress.missed:
            fits = missed.question.kind in kinds and missed.question.game in self._games
            if fits and missed.due <= progress.answered:
                return missed.question
        rng = Random(f"{self.seed}/{progress.answered}")
        examiner = Examiner(rng.choice(rng.choice(self.families)), budget)
        # Rated games are played from their start, where only the rule helps.
        usual = len(LEVELS) - 1 if self.mode == "sprint" else progress.level
        level = usual if self.level is None else LEVELS.index(self.level)
        avoid = [*progress.recent, *(missed.question for missed in progress.missed)]
        for kind in rng.sample(kinds, len(kinds)):
            if question := make_question(examiner, kind, level, rng, avoid):
                return question
        raise NotAllowedError(
            say("No question of this kind was found for this game. Try another kind or game.")
        )

    def answer(self, question: Question, text: str, budget: Budget) -> Marking:
        """Mark and record an answer: a word, a position to leave, or the number of a move.

        An answer that is unreadable or illegal raises an InputError, and does not count.
        """
        solver = Solver(self.game_of(question), budget)
        line = list(map(solver.game.parse, question.positions))
        if question.kind is QuestionKind.OUTCOME:
            marking = mark_outcome(solver, line[0], read_outcome(text))
        elif question.kind is QuestionKind.MISTAKE:
            marking = mark_mistake(solver, line, read_number(clean(text).rstrip(".")))
        else:
            marking = mark_move(solver, line[0], solver.game.parse(text))
            if not marking.right:
                marking = replace(marking, words=(*marking.words, _better(solver, line[0])))
        self.progress.record(question, marking.right)
        return marking


def _better(solver: Solver[Any], position: object) -> Message:
    moves, _ = solver.winning_moves(position, solver.judge(position))
    return say("Better: {move}.", move=moves[0].message) if moves else reason(solver, position)


def read_outcome(text: str) -> Outcome:
    """A win or a loss from its number, or its word in any language, or the start of that word."""
    typed = clean(text).lower().rstrip(".!")
    words = {
        outcome: [number, outcome.value, *map(outcome_word(outcome).render, LANGUAGES)]
        for number, outcome in (("1", Outcome.WIN), ("2", Outcome.LOSS))
    }
    match [o for o in words if any(word.startswith(typed) for word in words[o])]:
        case [outcome]:
            return outcome
    raise UnreadableError(
        say("“{text}” is not an answer. Type 1 for a win or 2 for a loss.", text=excerpt(text))
    )


def level_name(level: int) -> Message:
    """The reasoning that a level needs."""
    return (
        say("Level 1: the end is in sight"),
        say("Level 2: think a few moves ahead"),
        say("Level 3: you need the rule"),
    )[max(0, min(level, len(LEVELS) - 1))]
