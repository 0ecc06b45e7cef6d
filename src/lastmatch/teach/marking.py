"""Whether an answer is right, why, and the game that shows a wrong one failing."""

from collections.abc import Sequence
from dataclasses import dataclass

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.game import check_move
from lastmatch.core.play.review import review
from lastmatch.core.play.sparring import judge_attempt
from lastmatch.core.solver import Solver
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Json, Outcome, P


@dataclass(frozen=True)
class PlayOut:
    """A game that the learner's answer says they can win, and that best play wins against them."""

    position: str
    learner_first: bool


@dataclass(frozen=True)
class Marking:
    """The response to an answer."""

    right: bool
    words: tuple[Message, ...]
    play_out: PlayOut | None = None

    def to_json(self, lang: str) -> Json:
        """The marking for a page."""
        return {
            "right": self.right,
            "text": " ".join(sentence.render(lang).strip() for sentence in self.words),
            "play_out": self.play_out and vars(self.play_out),
        }


def decided(solver: Solver[P], position: P) -> Outcome:
    """A certain win or loss. Anything else cannot be a question."""
    outcome = solver.search.outcome(position)
    if outcome not in (Outcome.WIN, Outcome.LOSS):
        raise NotAllowedError(say("This position has no certain winner, so it is no question."))
    return outcome


def refutation(solver: Solver[P], position: P) -> PlayOut | None:
    """The game from here with the learner on the losing side, if any of it is left to play."""
    if solver.game.is_over(position):
        return None
    return PlayOut(solver.game.format(position), decided(solver, position) is Outcome.LOSS)


def reason(solver: Solver[P], position: P) -> Message:
    """Why the player to move wins or loses."""
    game = solver.game
    if decided(solver, position) is Outcome.LOSS:
        return say(
            "Whoever moves here loses, so this is one to leave to the other player. {why}",
            why=game.why_lost(position),
        )
    moves, _ = solver.winning_moves(position, solver.judge(position))
    if not moves:
        return say("If it is your turn, you can win.")
    return say("Whoever moves here can win: {move}.", move=moves[0].message)


def mark_outcome(solver: Solver[P], position: P, said: Outcome) -> Marking:
    """Mark an answer to "win or lose?"."""
    if said is decided(solver, position):
        return Marking(True, (say("Right!"), reason(solver, position)))
    words = (say("Not quite."), reason(solver, position))
    return Marking(False, words, refutation(solver, position))


def mark_move(solver: Solver[P], position: P, option: P) -> Marking:
    """Mark a move. Every winning move is right, and an illegal one raises NotAllowedError."""
    decided(solver, position)
    check_move(solver.game, position, option, solver.budget)
    # Searched first, so that the mark never rests on a conjecture or on a spent budget.
    left = solver.search.outcome(option)
    _, why = judge_attempt(solver, position, option)
    play_out = refutation(solver, option) if left is Outcome.WIN else None
    return Marking(left is Outcome.LOSS, (why,), play_out)


def mark_mistake(solver: Solver[P], line: Sequence[P], ply: int) -> Marking:
    """Mark the choice of the move that threw a win away. Plies count from 1."""
    if not 1 <= ply < len(line):
        raise NotAllowedError(say("Choose a move from 1 to {last}.", last=len(line) - 1))
    outcomes = [decided(solver, position) for position in line]
    mistakes = {mistake.ply: mistake for mistake in review(solver, line).mistakes}
    solver.budget.check()
    if ply in mistakes:
        return Marking(True, (say("Right!"), *mistakes[ply].why))
    # The answer claims a win before the move and a win after it. The false one is played out.
    if outcomes[ply - 1] is Outcome.LOSS:
        doubted = line[ply - 1]
        excuse = say("Move {ply} threw nothing away: that player had no winning move.", ply=ply)
    else:
        doubted = line[ply]
        excuse = say("Move {ply} was a winning move.", ply=ply)
    found = [
        sentence
        for mistake in mistakes.values()
        for sentence in (say("The mistake was move {ply}.", ply=mistake.ply), *mistake.why)
    ]
    return Marking(False, (say("Not quite."), excuse, *found), refutation(solver, doubted))
