"""A drill in the terminal."""

import math
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from time import monotonic
from typing import Any

from lastmatch.cli.commands.playing.session import ask
from lastmatch.cli.output import Output
from lastmatch.cli.render import show_paragraph
from lastmatch.core.errors import InputError
from lastmatch.core.game import Game
from lastmatch.core.play.bots import Bot
from lastmatch.core.text.messages import Message, say, say_n
from lastmatch.teach.drills import SPRINT_SECONDS, Drill, level_name
from lastmatch.teach.marking import Marking, PlayOut
from lastmatch.teach.questions import Question, QuestionKind

MOST_MOVES_PLAYED_OUT = 6


@dataclass
class TerminalDrill:
    """Asks, marks and keeps the score. It counts first tries, and every answer of a sprint."""

    output: Output
    drill: Drill
    seconds: float
    asked: int = 0
    right: int = 0
    _rules_shown: str = ""

    def run(self, questions: int) -> None:
        """The questions or the sprint, then the missed ones until they are right."""
        with suppress(EOFError):
            if self.drill.mode == "sprint":
                self._sprint()
            else:
                self.output.line(say("Type quit to stop."))
                while self.asked < questions:
                    self._practise(self._next())
            while self.drill.progress.missed:
                self._practise(self.drill.progress.missed[0].question)
        self.output.line()
        counts = {"right": self.right, "asked": self.asked}
        if self.drill.mode == "sprint":
            self.output.line(say("Right: {right} of {asked}.", **counts), bold=True)
        else:
            score = say("Right at the first try: {right} of {asked}.", **counts)
            self.output.line(score, bold=True)

    def _next(self) -> Question:
        return self.drill.next(self.output.budget(self.seconds))

    def _practise(self, question: Question) -> None:
        again = self.drill.progress.owes(question)
        self._show(
            question, say("You missed this one before.") if again else level_name(question.level)
        )
        marking = self._marked_answer(question)
        if not again:
            self._count(marking)
        for sentence in marking.words:
            show_paragraph(self.output, sentence)
        if marking.play_out:
            self._play_out(self.drill.game_of(question), marking.play_out)

    def _sprint(self) -> None:
        """The clock runs only while a question waits. An answer after the bell is not scored."""
        self.output.line(say("Find as many winning moves as you can in a minute."))
        ask(self.output, say("Press Enter to start."))
        left: float = SPRINT_SECONDS
        while left > 0:
            question = self._next()
            self._show(question, say_n("{n} second left", "{n} seconds left", math.ceil(left)))
            began = monotonic()
            marking = self._marked_answer(question)
            left -= monotonic() - began
            if left >= 0:
                self._count(marking)
                verdict = say("Right!") if marking.right else say("Not quite.")
                self.output.line(verdict, colour="green" if marking.right else "red")
        self.output.line(say("Time is up!"), bold=True)

    def _count(self, marking: Marking) -> None:
        self.asked += 1
        self.right += marking.right

    def _show(self, question: Question, heading: Message) -> None:
        game = self.drill.game_of(question)
        line = list(map(game.parse, question.positions))
        self.output.line()
        self.output.line(heading, bold=True)
        if self._rules_shown != game.name:
            self._rules_shown = game.name
            show_paragraph(self.output, say("{rules} {goal}", rules=game.rules(), goal=game.goal()))
        for row in game.board(line[0]).lines():
            self.output.line("  " + row, colour="yellow")
        if game.sides:
            self.output.line(say("Position: {position}.", position=question.positions[0]))
        for ply, (before, after) in enumerate(pairwise(line), 1):
            move = game.move(before, after)
            self.output.line(f"  {ply}. {move.message.render(self.output.lang)} -> {move.notation}")
        self.output.line(question.prompt())

    def _marked_answer(self, question: Question) -> Marking:
        """Ask until the answer can be read and is legal."""
        game = self.drill.game_of(question)
        position = game.parse(question.positions[0])
        prompt = {
            QuestionKind.OUTCOME: say("Type 1 for a win or 2 for a loss."),
            QuestionKind.MOVE: game.move_prompt(position),
            QuestionKind.MISTAKE: say("Type the number of the move."),
        }[question.kind]
        while True:
            if not (text := ask(self.output, prompt)):
                continue
            try:
                if question.kind is QuestionKind.MOVE:
                    text = game.format(game.parse_move(position, text))
                return self.drill.answer(question, text, self.output.budget(self.seconds))
            except InputError as error:
                self.output.line(error.message, colour="red")

    def _play_out(self, game: Game[Any], play_out: PlayOut) -> None:
        bot = Bot(game, "hard", seed=0, seconds=self.seconds)
        position, yours = game.parse(play_out.position), play_out.learner_first
        self.output.line(say("Played out from {position}:", position=play_out.position))
        for _ in range(MOST_MOVES_PLAYED_OUT):
            move = bot.move(position)
            player = say("You") if yours else say("Bot")
            words = say("{player}: {move}.", player=player, move=move.message)
            self.output.line(f"  {words.render(self.output.lang)} -> {move.notation}")
            position, yours = move.to, not yours
            if game.is_over(position):
                self.output.line(say("The bot won."))
                return
        self.output.line(say("And so on, until the bot wins."))
