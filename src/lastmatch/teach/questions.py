"""The three kinds of drill question, made for any game from its rules alone."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from lastmatch.core.errors import OutOfBudgetError
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Outcome, P
from lastmatch.teach.examiner import Examiner, Study

GAMES_SAMPLED = 12
MOVES_SHOWN = 5
FEWEST_MOVES_SHOWN = 3


class QuestionKind(StrEnum):
    """What a question asks."""

    OUTCOME = "outcome"
    MOVE = "move"
    MISTAKE = "mistake"


@dataclass(frozen=True)
class Question:
    """One position, or for a mistake the positions of a few moves. `level` indexes LEVELS."""

    game: str
    kind: QuestionKind
    positions: tuple[str, ...]
    level: int

    def prompt(self) -> Message:
        """What the learner is asked."""
        return {
            QuestionKind.OUTCOME: say("It is your turn. With best play, do you win or lose?"),
            QuestionKind.MOVE: say("It is your turn. Find a winning move."),
            QuestionKind.MISTAKE: say("One of these moves threw a win away. Which one?"),
        }[self.kind]


def make_question(
    examiner: Examiner[P],
    kind: QuestionKind,
    level: int,
    rng: Random,
    avoid: Collection[Question] = (),
) -> Question | None:
    """A question as near to that level as the game allows, or None if it has none of that kind."""
    # The answer is drawn first, so that always saying "win" scores only a half.
    wanted = (
        rng.choice([Outcome.WIN, Outcome.LOSS]) if kind is QuestionKind.OUTCOME else Outcome.WIN
    )

    def misfit(candidate: tuple[Question, Outcome]) -> tuple[int, ...]:
        question, outcome = candidate
        too_short = kind is QuestionKind.MISTAKE and len(question.positions) <= FEWEST_MOVES_SHOWN
        return question in avoid, abs(question.level - level), too_short, outcome is not wanted

    found: list[tuple[Question, Outcome]] = []
    try:
        for _ in range(GAMES_SAMPLED):
            studies = list(examiner.sample(rng, level))
            rng.shuffle(studies)
            for study in studies:
                for question in _questions_from(examiner, kind, study, rng):
                    found.append(
                        (question, study.outcome if kind is QuestionKind.OUTCOME else wanted)
                    )
                    if not any(misfit(found[-1])):
                        return question
    except OutOfBudgetError:
        if not found:
            raise
    return min(found, key=misfit)[0] if found else None


def _questions_from(
    examiner: Examiner[P], kind: QuestionKind, study: Study[P], rng: Random
) -> Iterator[Question]:
    game = examiner.game
    can_go_wrong = study.winning and (study.losing or study.drawing)
    if kind is QuestionKind.OUTCOME or (kind is QuestionKind.MOVE and can_go_wrong):
        yield Question(game.name, kind, (game.format(study.position),), study.level)
    if kind is QuestionKind.MISTAKE:
        sound = _sound_play(examiner, study.position, MOVES_SHOWN - 1, rng)
        studies = enumerate(map(examiner.study, sound))
        chances = [(ply, at) for ply, at in studies if at and at.winning and at.losing]
        if chances:
            ply, slip = rng.choice(chances)
            rest = _sound_play(examiner, rng.choice(slip.losing), MOVES_SHOWN - ply - 1, rng)
            line = tuple(map(game.format, sound[: ply + 1] + rest))
            if len(line) > 2:
                yield Question(game.name, kind, line, slip.level)


def _sound_play(examiner: Examiner[P], start: P, moves: int, rng: Random) -> list[P]:
    """The positions of a few moves in which nobody throws a win away."""
    line = [start]
    while len(line) <= moves and (study := examiner.study(line[-1])):
        line.append(rng.choice(study.winning or study.losing))
    return line
