"""The guided sheet: one heap, take 1 to K, and notes that reason backwards from the end.

All is worked out in objects `left`. Matches are spoken of in that way. Marbles and counted numbers
go in order, and are spoken of by the last one gone.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.text.messages import Message, say, say_n
from lastmatch.games.classics.rounds import shortened
from lastmatch.teach.sheets.blocks import Frame, InKey, Part, Table, rules_box
from lastmatch.teach.sheets.pen import Block
from lastmatch.teach.sheets.pictures import Objects
from lastmatch.teach.sheets.plans import Notes, Sheet, SheetPlan, first_or_second
from lastmatch.teach.sheets.prose import Blank, Choice, Paragraph

MOST_OBJECTS = 100
LARGEST_NUMBER = 999
ROUNDS_TRIED = 2
FURTHER_STARTS = 4
FURTHER_CHOICES = 16


@dataclass(frozen=True)
class Countdown:
    """A game of `size` objects that `look` like matches, marbles or numbers, after `gone`."""

    look: str
    size: int
    limit: int
    misere: bool
    gone: int = 0

    @property
    def round(self) -> int:
        """What a move and its reply can always be made to add up to."""
        return self.limit + 1

    @property
    def last(self) -> int:
        """The highest number in the picture."""
        return self.gone + self.size

    @property
    def stops(self) -> range:
        """What the winner leaves, from the end of the game back."""
        return range(int(self.misere), self.size + 1, self.round)

    @property
    def first_move(self) -> int:
        """The winning amount to start with, or 0 if there is none."""
        return self.size - self.stops[-1]

    def label(self, left: int) -> int:
        """The number by which the sheet speaks of a position."""
        return left if self.look == "matches" else self.last - left

    def can_be_left(self, left: int) -> bool:
        """Whether the sheet can speak of leaving this: no turn ends before the first number."""
        return self.look == "matches" or left < self.size

    def move(self, left: int, amount: int) -> object:
        """A move as the pupil writes it: how many matches, or which numbers."""
        if self.look == "matches":
            return amount
        first, last = self.label(left) + 1, self.label(left) + amount
        if amount > 1 and self.limit > 3:
            return f"{first}–{last}"
        return tuple(range(first, last + 1))


def plan(race: Countdown, copies: int) -> SheetPlan:
    """Copies take turns among the starts that need as many steps, and differ in the last part."""
    if not 1 <= race.size <= MOST_OBJECTS or race.last > LARGEST_NUMBER:
        raise NotAllowedError(
            say(
                "That does not fit on paper. A sheet can show 1 to {most} matches, marbles or "
                "numbers, and no number above {largest}.",
                most=MOST_OBJECTS,
                largest=LARGEST_NUMBER,
            )
        )
    if race.limit >= MOST_OBJECTS:
        raise NotAllowedError(
            say("That does not fit on paper. Use a limit below {most}.", most=MOST_OBJECTS)
        )
    sizes = [race.size]
    if race.first_move:
        alike = range(race.stops[-1] + 1, race.stops[-1] + race.round)
        most = min(MOST_OBJECTS, LARGEST_NUMBER - race.gone)
        sizes += [size for size in alike if size != race.size and size <= most]

    def make(index: int, rng: Random) -> Sheet:
        return _sheet(replace(race, size=sizes[index % len(sizes)]), rng)

    return SheetPlan("guided", make, _notes(race, sizes[:copies]))


def _sheet(race: Countdown, rng: Random) -> Sheet:
    larger = (replace(race, size=race.size + more) for more in range(1, 2 * FURTHER_CHOICES + 1))
    winnable = [other for other in larger if other.first_move][:FURTHER_CHOICES]
    further = sorted(rng.sample(winnable, FURTHER_STARTS), key=lambda other: other.size)
    parts = [*_reasoning(race, rng), _answer(race), _change_the_numbers(race, further)]
    picture = Objects(
        race.look, range(race.gone + 1, race.last + 1), tuple(map(race.label, race.stops))
    )
    blocks: tuple[Block, ...] = (
        rules_box(say("{rules} {goal}", rules=_rules(race), goal=_goal(race))),
        picture,
        Frame((Paragraph(_question(race), 12, bold=True),)),
        *(Part(number, part) for number, part in enumerate(parts, 1)),
    )
    return Sheet(_title(race), blocks, (race, *(other.size for other in further)))


def _title(race: Countdown) -> Message:
    if race.look == "matches":
        return say_n("The game of {n} match", "The game of {n} matches", race.size)
    if race.look == "marbles":
        return say_n("The game of {n} marble", "The game of {n} marbles", race.last)
    return say("Counting to {target}", target=race.last)


def _rules(race: Countdown) -> Message:
    amounts = shortened(1, race.limit, 1)
    if race.look == "matches":
        return say(
            "Two players take turns to take matches, from the highest number down. "
            "How many you may take in a turn: {amounts}.",
            amounts=amounts,
        )
    if race.look == "marbles":
        return say(
            "Two players take turns to take marbles in order, starting from number {first}. "
            "How many you may take in a turn: {amounts}.",
            first=race.gone + 1,
            amounts=amounts,
        )
    return say(
        "Two players take turns to count aloud, starting from {first}. "
        "How many numbers you may say in a turn: {amounts}.",
        first=race.gone + 1,
        amounts=amounts,
    )


def _goal(race: Countdown) -> Message:
    wins, loses = {
        "matches": (
            say("Whoever takes the last match wins."),
            say("Whoever takes the last match loses."),
        ),
        "marbles": (
            say("Whoever takes marble {target} wins.", target=race.last),
            say("Whoever takes marble {target} loses.", target=race.last),
        ),
        "numbers": (
            say("Whoever says {target} wins.", target=race.last),
            say("Whoever says {target} loses.", target=race.last),
        ),
    }[race.look]
    return loses if race.misere else wins


def _question(race: Countdown) -> Message:
    if not race.first_move:
        return say("To be sure of winning, would you go first or second?")
    return {
        "matches": say("You go first. How many matches must you take to be sure of winning?"),
        "marbles": say("You go first. How many marbles must you take to be sure of winning?"),
        "numbers": say("You go first. How many numbers must you say to be sure of winning?"),
    }[race.look]


def _reasoning(race: Countdown, rng: Random) -> Iterator[tuple[Block, ...]]:
    end, *earlier = race.stops
    goal = Blank(race.label(end))
    if race.look == "matches":
        start = say(
            "Start at the end. How many matches must your last move leave? {goal}", goal=goal
        )
    else:
        start = say("Start at the end. On which number must your last move end? {goal}", goal=goal)
    yield (Paragraph(start),)
    for left in earlier[:ROUNDS_TRIED]:
        yield _try_each_move(race, left, rng)
    further_back = filter(race.can_be_left, earlier[ROUNDS_TRIED:])
    if rest := [Blank(race.label(left), 34) for left in further_back]:
        if race.look == "matches":
            back = say("Keep going back in the same way. Before that, leave {stops}.", stops=rest)
        else:
            back = say("Keep going back in the same way. Before that, end on {stops}.", stops=rest)
        yield (Paragraph(back),)


def _try_each_move(race: Countdown, left: int, rng: Random) -> tuple[Block, ...]:
    goal, here = race.label(left - race.round), race.label(left)
    # With a limit of 1 the stops are 2 apart, and only one of them may be on offer.
    lowest = max(0, here - (rng.randrange(3) if race.limit > 1 else 1))
    neighbours = Choice(tuple(range(lowest, lowest + 3)), here)
    result = Choice((say("win"), say("lose")), say("lose"))
    if race.look == "matches":
        suppose = say_n(
            "Suppose that {n} match is left on your turn. Try each move. "
            "How can the other player then leave {goal}?",
            "Suppose that {n} matches are left on your turn. Try each move. "
            "How can the other player then leave {goal}?",
            left,
            goal=goal,
        )
        lesson = say(
            "Circle how many you should leave to the other player: {stop}", stop=neighbours
        )
    else:
        suppose = say(
            "Suppose that number {next} comes next on your turn. Try each move. "
            "How can the other player then end on {goal}?",
            next=here + 1,
            goal=goal,
        )
        lesson = say("Circle the number on which you should end a turn: {stop}", stop=neighbours)
    return (
        Paragraph(suppose),
        _tries(race, left),
        Paragraph(say("Circle what happens to you then: {result}", result=result)),
        *([Paragraph(lesson)] if race.can_be_left(left) else []),
    )


def _tries(race: Countdown, left: int) -> Table:
    spoken = race.look == "numbers"
    yours: list[object] = [say("You say") if spoken else say("You take")]
    theirs: list[object] = [say("They say") if spoken else say("They take")]
    for amount in shortened(1, race.limit, 1):
        if isinstance(amount, str):
            yours.append(amount)
            theirs.append(amount)
        else:
            yours.append(race.move(left, amount))
            theirs.append(Blank(race.move(left - amount, race.round - amount)))
    return Table((tuple(yours), tuple(theirs)))


def _answer(race: Countdown) -> tuple[Block, ...]:
    if race.first_move:
        answer = say("Now answer the question. How many? {amount}", amount=Blank(race.first_move))
    else:
        answer = say("Now answer the question: {choice}", choice=first_or_second(False))
    return Paragraph(answer, bold=True), InKey(_strategy(race))


def _strategy(race: Countdown) -> Message:
    stops = [race.label(left) for left in reversed(race.stops) if left != race.size]
    if not race.first_move:
        opening = say("Go second.")
    elif race.look == "matches":
        opening = say_n("Take {n} match.", "Take {n} matches.", race.first_move)
    elif race.look == "marbles":
        opening = say_n("Take {n} marble.", "Take {n} marbles.", race.first_move)
    else:
        opening = say_n("Say {n} number.", "Say {n} numbers.", race.first_move)
    if not stops:
        return opening
    if race.look == "matches":
        return say("{opening} Leave {stops}.", opening=opening, stops=stops)
    return say("{opening} End your turns on {stops}.", opening=opening, stops=stops)


def _change_the_numbers(race: Countdown, further: list[Countdown]) -> tuple[Block, ...]:
    size, move = {
        "matches": (say("Matches"), say("You take")),
        "marbles": (say("Last marble"), say("How many")),
        "numbers": (say("Count to"), say("How many")),
    }[race.look]
    rows = (
        (size, *(other.last for other in further)),
        (move, *(Blank(other.first_move) for other in further)),
    )
    ask = say("Now the game is longer, and you go first. How many do you start with?")
    return Paragraph(ask), Table(rows, widest_cell=70)


def _notes(race: Countdown, sizes: list[int]) -> Notes:
    copies = say(
        "The sheets are not all for the same game: its size runs from {least} to {most}, so "
        "neighbours get different answers. Match each sheet to its key by the code. For one game "
        "for the whole class, print one sheet many times.",
        least=race.gone + min(sizes),
        most=race.gone + max(sizes),
    )
    return Notes(
        aim=say(
            "Pupils find a winning strategy by reasoning backwards from the end, and see that "
            "the numbers to aim for are {round} apart.",
            round=race.round,
        ),
        timing=say(
            "About 40 minutes: 10 to play in pairs with real objects, 15 for the sheet, "
            "5 to test the answer on a partner, and 10 to discuss it."
        ),
        questions=(
            say("At what point did you know who would win? Could you have known a turn earlier?"),
            say(
                "Whatever the other player does, how can you make the two moves add up to "
                "{round}? Why does no other total work?",
                round=race.round,
            ),
            say("Is it always better to go first?"),
        ),
        mistakes=(
            say(
                "Stepping back by {limit}, the largest move, instead of by {round}. "
                "Let the pupil play that plan against you.",
                limit=race.limit,
                round=race.round,
            ),
            say("Mixing up the number to face with the number to hand to the other player."),
            say("Trusting a plan because it won once. It must work against every reply."),
        ),
        extension=say(
            "One pupil picks the size of the game and the largest move, and the other chooses who "
            "starts. Then swap whether the last move wins or loses. What changes?"
        ),
        basis=say("They are proved: the steps on the sheet are the proof."),
        copies=copies if len(sizes) > 1 else None,
    )
