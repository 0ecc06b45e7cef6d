"""The Mastermind lessons: its replies, and its two human methods."""

from lastmatch.core.text.messages import say
from lastmatch.teach.lessons.mastermind_steps import Deduce, Follow, Score
from lastmatch.teach.lessons.steps import Lesson, Read

WHICH_FITS = say("Now the secret is hidden. Which code fits all the replies?")

LESSONS = (
    Lesson(
        "replies",
        say("Mastermind: the replies"),
        say("What blacks and whites tell you, and what they do not."),
        "/mastermind?mode=hold",
        (
            Score(
                say(
                    "A peg of the right colour earns a black if it is in the right place, and a "
                    "white if it is not. What does this guess earn?"
                ),
                "1234",
                "1253",
            ),
            Score(say("Each peg of the secret counts only once. And this guess?"), "1234", "1122"),
            Score(say("Find the blacks first, and then the whites."), "4423", "2444"),
            Deduce(WHICH_FITS, "2356", ("1122",)),
            Deduce(WHICH_FITS, "2356", ("1122", "3344", "2536")),
            Read(
                say("The rule: to test an idea, pretend that it is the secret."),
                (
                    say(
                        "Score your earlier guesses against it. Every reply must come out the same."
                    ),
                ),
            ),
        ),
    ),
    Lesson(
        "pairs",
        say("Mastermind: pairs"),
        say("Find the colours first, and then their places."),
        "/mastermind?strategy=pairs",
        (
            Read(
                say(
                    "In this method you count one colour, and then test the others a pair at a "
                    "time. When you know all four pegs, you put them in order."
                )
            ),
            Follow("pairs", "4234"),
        ),
    ),
    Lesson(
        "two-colours",
        say("Mastermind: two colours at a time"),
        say("A quicker method, which places each colour as it is found."),
        "/mastermind?strategy=two-colours",
        (
            Read(
                say(
                    "In this method you try two new colours at once. When one is there, you look "
                    "for its place, and fill the other places with a colour not yet tried."
                )
            ),
            Follow("two-colours", "3251"),
        ),
    ),
)
