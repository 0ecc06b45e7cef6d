"""The checkers puzzle in words. Solutions are left to the faces, which stream them."""

from lastmatch.core.reports import Findings
from lastmatch.core.text.messages import Message, say
from lastmatch.core.text.numbers import read_numbers
from lastmatch.puzzles.checkers.hints import Hint, hint
from lastmatch.puzzles.checkers.shortest import Puzzle

COUNT_CHECKED_TO = 7


def summary(puzzle: Puzzle) -> Findings:
    """The fewest moves, why, and in how many ways."""
    steps = [
        say(
            "Fewest moves: {length}. Shortest solutions: {count}.",
            length=puzzle.length,
            count=puzzle.count,
        )
    ]
    if pairs := puzzle.black * puzzle.white:
        steps.append(
            say(
                "Each black checker must pass each white one, by a jump: {jumps} in all. The "
                "rest of the way takes one slide for each checker: {slides} in all. Wang, Wang, "
                "Wu and Zhu proved that no solution is shorter.",
                jumps=pairs,
                slides=puzzle.black + puzzle.white,
            )
        )
    if min(puzzle.black, puzzle.white) > 1 and max(puzzle.black, puzzle.white) > COUNT_CHECKED_TO:
        steps.append(
            say(
                "The number of solutions is checked by search only up to {most} a side.",
                most=COUNT_CHECKED_TO,
            )
        )
    facts = {"start": puzzle.start, "length": puzzle.length, "solutions": puzzle.count}
    return Findings(facts, tuple(steps))


def after(puzzle: Puzzle, moves: int, white_first: bool) -> Findings:
    """One board of the shortest solution."""
    board = puzzle.board_after(moves, white_first)
    told = say("After move {number}: {board}", number=moves, board=board)
    return Findings({"board": board}, (told,))


def advice(board: str, played: str | None = None) -> Findings:
    """Check the moves played from a board, if any, and say how to go on."""
    gaps = read_numbers(played) if played else ()
    found = hint(board, gaps)
    steps = [_hint_sentence(found)]
    if gaps:
        steps.insert(0, say("After move {number}: {board}", number=len(gaps), board=found.board))
    if gaps and found.wasted is not None:
        steps.append(say("Moves wasted: {count}.", count=found.wasted))
    return Findings({**vars(found), "solved": found.move is None}, tuple(steps))


def _hint_sentence(found: Hint) -> Message:
    if found.move is None:
        return say("The puzzle is solved.")
    if found.distance is None:
        return say(
            "Move the checker at place {place}. That leads to the goal, but this board is too "
            "large to be sure of the shortest way.",
            place=found.move,
        )
    return say(
        "Move the checker at place {place}. Fewest moves from here: {distance}.",
        place=found.move,
        distance=found.distance,
    )
