"""The kinds of step in a lesson. A step holds no answers: it asks the solver for them.

Each gives one or more screens, with the marking of every answer that the screen allows.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from lastmatch.core.budget import Budget
from lastmatch.core.solver import Solver
from lastmatch.core.steps import Step, outcome_word, step_json
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Json, Outcome
from lastmatch.games.catalogue import find_game
from lastmatch.teach.examiner import with_commas
from lastmatch.teach.marking import Marking, decided, mark_move, mark_outcome, refutation


class LessonStep(Protocol):
    """A part of a lesson."""

    def screens(self, lang: str) -> Iterator[Json]:
        """What the page shows, one after another: `kind` picks the renderer."""


@dataclass(frozen=True)
class Lesson:
    """`practice` is the address of the page on which to go on practising."""

    slug: str
    title: Message
    blurb: Message
    practice: str
    steps: tuple[LessonStep, ...]

    def screens(self, lang: str) -> list[Json]:
        """The whole lesson in one language."""
        return [screen for step in self.steps for screen in step.screens(lang)]


@dataclass(frozen=True)
class LessonGame:
    """A catalogue game and its play convention."""

    game: str
    misere: bool = False

    def solver(self) -> Solver[Any]:
        """A solver for it."""
        return Solver(find_game(self.game, self.misere), Budget())

    def screen(self, kind: str, text: Message, lang: str, **rest: object) -> Json:
        """A screen about this game."""
        game = self.solver().game
        words = {"rules": game.rules().render(lang), "goal": game.goal().render(lang)}
        return {"kind": kind, "text": text.render(lang), "ref": vars(self), **words, **rest}


def choice(label: Message, marking: Marking, lang: str) -> Json:
    """An answer to choose, and the response to it."""
    return {"label": label.render(lang), "marking": marking.to_json(lang)}


@dataclass(frozen=True)
class Read:
    """Something to read, perhaps with the pictures of an explanation."""

    text: Message
    more: tuple[Step, ...] = ()

    def screens(self, lang: str) -> Iterator[Json]:
        more = [step_json(step, lang) for step in self.more]
        yield {"kind": "read", "text": self.text.render(lang), "more": more}


@dataclass(frozen=True)
class AtPosition:
    """What the steps about one position share."""

    text: Message
    rules: LessonGame
    position: str

    def _screen(self, kind: str, lang: str, **rest: object) -> Json:
        return self.rules.screen(kind, self.text, lang, position=self.position, **rest)


@dataclass(frozen=True)
class Play(AtPosition):
    """A game against the hard bot. A `test` must be won; the learner may `choose` who starts."""

    test: bool = True
    choose: bool = False

    def screens(self, lang: str) -> Iterator[Json]:
        yield self._screen("play", lang, test=self.test, choose=self.choose)


@dataclass(frozen=True)
class Colour:
    """Positions to call won or lost, each resting on those before it. No rule is given away."""

    text: Message
    rules: LessonGame
    positions: Sequence[object]

    def screens(self, lang: str) -> Iterator[Json]:
        solver = self.rules.solver()
        cells = [
            _cell(solver, position)
            | {
                "choices": [
                    choice(outcome_word(said), _mark_backwards(solver, position, said), lang)
                    for said in (Outcome.WIN, Outcome.LOSS)
                ]
            }
            for position in map(solver.game.position, self.positions)
        ]
        yield self.rules.screen("colour", self.text, lang, cells=cells)


def _cell(solver: Solver[Any], position: object) -> Json:
    text = solver.game.format(position)
    return {"position": text, "label": with_commas(text), "outcome": decided(solver, position)}


def _mark_backwards(solver: Solver[Any], position: object, said: Outcome) -> Marking:
    wins = solver.solve(position).winning_moves
    if said is not decided(solver, position):
        doubt = (
            say("You say that this loses. Then you should beat the bot when it starts here.")
            if wins
            else say("You say that this wins. Then you should beat the bot when you start here.")
        )
        return Marking(False, (doubt,), refutation(solver, position))
    if not wins:
        why = say("Whatever you do, the other player can then win.")
    elif solver.game.is_over(wins[0].to):
        why = say("You can win at once: {move}.", move=wins[0].message)
    else:
        why = say("You can leave them a losing position: {move}.", move=wins[0].message)
    return Marking(True, (say("Right!"), why))


@dataclass(frozen=True)
class RuleGuess:
    """A guess at the rule: the positions that it calls lost."""

    words: Message
    loses: Callable[[Any], bool]


@dataclass(frozen=True)
class Guess:
    """Patterns for what was coloured. A wrong one is played out where it first fails."""

    coloured: Colour
    patterns: tuple[RuleGuess, ...]

    def screens(self, lang: str) -> Iterator[Json]:
        solver = self.coloured.rules.solver()
        positions = list(map(solver.game.position, self.coloured.positions))
        yield self.coloured.rules.screen(
            "choose",
            say("Guess the pattern. When does the player whose turn it is lose?"),
            lang,
            cells=[_cell(solver, position) for position in positions],
            choices=[choice(p.words, _test(solver, p, positions), lang) for p in self.patterns],
        )


def _test(solver: Solver[Any], pattern: RuleGuess, positions: Sequence[object]) -> Marking:
    for position in positions:
        loses = pattern.loses(position)
        if loses != (decided(solver, position) is Outcome.LOSS):
            at = _cell(solver, position)["label"]
            doubt = (
                say("By that pattern, {position} loses. See if you can beat the bot.", position=at)
                if loses
                else say(
                    "By that pattern, {position} wins. See if you can beat the bot.", position=at
                )
            )
            return Marking(False, (doubt,), refutation(solver, position))
    return Marking(True, (say("That fits all that you found. Now test it in a longer game."),))


@dataclass(frozen=True)
class Judge(AtPosition):
    """One position to call won or lost, by the rule."""

    def screens(self, lang: str) -> Iterator[Json]:
        solver = self.rules.solver()
        here = solver.game.parse(self.position)
        answers = ((say("go first"), Outcome.WIN), (say("go second"), Outcome.LOSS))
        choices = [choice(words, mark_outcome(solver, here, said), lang) for words, said in answers]
        yield self._screen("choose", lang, choices=choices)


@dataclass(frozen=True)
class Find(AtPosition):
    """A winning move to find. Any will do."""

    def screens(self, lang: str) -> Iterator[Json]:
        solver = self.rules.solver()
        here = solver.game.parse(self.position)
        markings = {
            move.notation: mark_move(solver, here, move.to).to_json(lang)
            for move in solver.game.moves(here)
        }
        yield self._screen("find", lang, markings=markings)


@dataclass(frozen=True)
class Split:
    """Heaps to write as sums of 4, 2 and 1."""

    text: Message
    heaps: tuple[int, ...]

    def screens(self, lang: str) -> Iterator[Json]:
        columns = [1 << bit for bit in reversed(range(max(self.heaps).bit_length()))]
        yield {
            "kind": "split",
            "text": self.text.render(lang),
            "heaps": self.heaps,
            "columns": columns,
        }
