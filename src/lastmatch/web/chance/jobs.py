"""What the routes for chance and puzzles ask of the pool, within the server's own limits.

NumPy is imported by the jobs that need it, so that the server starts without it.
"""

from itertools import islice

from lastmatch.chance.chinos import Chinos
from lastmatch.chance.chinos import report as chinos_report
from lastmatch.chance.penney import Race
from lastmatch.chance.penney import report as penney_report
from lastmatch.core.budget import Budget
from lastmatch.core.reports import Findings, check_range
from lastmatch.core.text.messages import say
from lastmatch.puzzles.checkers import Puzzle
from lastmatch.puzzles.checkers import report as checkers_report

# The limits keep every job to a second or two. The budget only guards an overloaded server.
SECONDS = 25
MOST_WORDS = 16
MOST_WORDS_FOR_A_REPLY = 6
LONGEST_REPLY = 10


def penney(
    words: str, heads: str, reply: bool, reply_length: int | None, lengths: int | None
) -> Findings:
    """The odds of a race, after the best reply if that is asked for."""
    race = Race(words, heads)
    replying = reply or reply_length is not None
    most = MOST_WORDS_FOR_A_REPLY if replying else MOST_WORDS
    check_range(say("The number of words"), len(race.words), 1, most)
    if replying:
        check_range(say("The length of a word"), max(map(len, race.words)), 1, LONGEST_REPLY)
    return penney_report.analysis(race, reply, reply_length, lengths, Budget(SECONDS))[1]


def ruin(stacks: str, payouts: str | None) -> Findings:
    """How a game for three finishes."""
    from lastmatch.chance.ruin import Ruin, report

    return report.outcome(Ruin(stacks), payouts)


def chinos_round(name: str, coins: int, draw: int, seed: str, reply: int | None) -> Findings:
    """The computer's call; with a reply, how the round came out."""
    played = Chinos(name, coins).play(draw, seed)
    if reply is None:
        called = say("The computer calls {call}.", call=played.call)
        return Findings({"legal": played.legal}, (called,))
    scores = list(map(float, played.reply(reply)))
    return Findings({"scores": scores}, (chinos_report.reveal(played, reply),))


def checkers(black: int, white: int, white_first: bool, after: int | None, most: int) -> Findings:
    """The shortest solution, one of its boards, and some of the other solutions."""
    puzzle = Puzzle(black, white)
    listed = list(map(list, islice(puzzle.solutions(), most))) if most else []
    moves = Findings({"gaps": list(puzzle.gaps(white_first)), "listed": listed}, ())
    findings = checkers_report.summary(puzzle) + moves
    return (
        findings if after is None else findings + checkers_report.after(puzzle, after, white_first)
    )


def mahjong(
    tiles: str, available: str | None, seen: str, changes: int | None, rules: dict[str, bool]
) -> Findings:
    """A hand's deficiency and discards."""
    from lastmatch.puzzles.mahjong import Hand, report

    hand = Hand(tiles, available=available, seen=seen, **rules)
    return report.analysis(hand, changes, Budget(SECONDS))
