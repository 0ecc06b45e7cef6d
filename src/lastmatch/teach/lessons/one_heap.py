"""The lessons on one heap: 21, any limit, last one loses, and counting aloud."""

from lastmatch.core.text.messages import say
from lastmatch.games.classics.rounds import replies
from lastmatch.teach.lessons.steps import (
    Colour,
    Find,
    Guess,
    Judge,
    Lesson,
    LessonGame,
    Play,
    Read,
    RuleGuess,
)

PLAY_FIRST = say("Play first. Watch for the moment when you know who will win.")
BACKWARDS = say("Work backwards from the end. It is your turn: with best play, do you win or lose?")
TEST_IT = say("Test your pattern: beat the bot that never slips.")
CHOOSE_AND_WIN = say("Choose who starts, and then beat the bot.")
FIRST_OR_SECOND = say("To be sure of winning, would you go first or second?")


def _multiple(of: int) -> RuleGuess:
    words = say("At a multiple of {number}.", number=of)
    return RuleGuess(words, lambda heaps: heaps[0] % of == 0)


def _stops(*numbers: int) -> RuleGuess:
    words = say("After the numbers {numbers}.", numbers=numbers)
    return RuleGuess(words, lambda said: said in numbers)


TWENTY_ONE = LessonGame("21")
UP_TO_FOUR = LessonGame("take:4")
LAST_LOSES = LessonGame("21", misere=True)
TO_FOURTEEN = LessonGame("count:14:3")

_first_colours = Colour(BACKWARDS, TWENTY_ONE, range(1, 10))
_limit_colours = Colour(BACKWARDS, UP_TO_FOUR, range(3, 12))
_misere_colours = Colour(BACKWARDS, LAST_LOSES, range(1, 10))
_count_colours = Colour(
    say(
        "Work backwards from the end. The other player has just stopped on this number: with best "
        "play, do you win or lose?"
    ),
    TO_FOURTEEN,
    range(13, 4, -1),
)

LESSONS = (
    Lesson(
        "21",
        say("The game of 21"),
        say("Find the trick yourself, by working backwards."),
        "/drill?game=21",
        (
            Play(PLAY_FIRST, TWENTY_ONE, "13", test=False),
            _first_colours,
            Guess(_first_colours, (_multiple(2), _multiple(3), _multiple(4))),
            Play(TEST_IT, TWENTY_ONE, "21"),
            Find(say("Change the numbers. What do you take from this heap?"), TWENTY_ONE, "30"),
            Judge(FIRST_OR_SECOND, TWENTY_ONE, "24"),
            Read(
                say("The rule: always leave a multiple of {round}.", round=4),
                (
                    say("It works because you can answer any move so that the two add up to 4."),
                    replies(3, say("They take"), say("You take")),
                ),
            ),
        ),
    ),
    Lesson(
        "limit",
        say("Any limit"),
        say("What if you may take up to 4, or up to 6?"),
        "/drill?game=limit",
        (
            Play(PLAY_FIRST, UP_TO_FOUR, "16", test=False),
            _limit_colours,
            Guess(_limit_colours, (_multiple(4), _multiple(5), _multiple(6))),
            Play(TEST_IT, UP_TO_FOUR, "23"),
            Find(say("Now the limit is 6. What do you take?"), LessonGame("take:6"), "25"),
            Play(CHOOSE_AND_WIN, LessonGame("take:5"), "18", choose=True),
            Read(
                say("The rule: add 1 to the limit, and always leave a multiple of that."),
                (say("It is the only total that you can reach after every move of theirs."),),
            ),
        ),
    ),
    Lesson(
        "last-loses",
        say("The last one loses"),
        say("Turn the goal upside down, and see what moves."),
        "/drill?game=limit&misere=true",
        (
            Play(PLAY_FIRST, LAST_LOSES, "12", test=False),
            _misere_colours,
            Guess(
                _misere_colours,
                (
                    _multiple(4),
                    RuleGuess(
                        say("At one more than a multiple of 4."),
                        lambda heaps: heaps[0] % 4 == 1,
                    ),
                    RuleGuess(say("At any odd number."), lambda heaps: heaps[0] % 2 == 1),
                ),
            ),
            Play(CHOOSE_AND_WIN, LAST_LOSES, "21", choose=True),
            Find(
                say("Now the limit is 6. What do you take?"),
                LessonGame("take:6", misere=True),
                "25",
            ),
            Read(
                say("The rule: set the last match aside, and play the usual game with the rest."),
                (say("Whoever wins that game leaves the last match to the other player."),),
            ),
        ),
    ),
    Lesson(
        "counting",
        say("Counting aloud"),
        say("The same trick with no matches: take turns counting to 21."),
        "/drill?game=count",
        (
            Play(PLAY_FIRST, TO_FOURTEEN, "0", test=False),
            _count_colours,
            Guess(_count_colours, (_stops(2, 6, 10), _stops(4, 8, 12), _stops(2, 5, 8, 11))),
            Play(
                say("Now count to 21. Step back from the end before you start."),
                LessonGame("count"),
                "0",
            ),
            Find(
                say("Change the numbers. Where do you stop first?"), LessonGame("count:23:4"), "0"
            ),
            Play(CHOOSE_AND_WIN, LessonGame("count", misere=True), "0", choose=True),
            Read(
                say(
                    "The rule: step back from the number that wins, by the limit plus 1 each time."
                ),
                (say("It is the game of matches again: the numbers not yet said are the heap."),),
            ),
        ),
    ),
)
