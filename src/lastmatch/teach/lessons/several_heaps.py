"""The lessons on several heaps: mirroring, columns, and misère Nim."""

from lastmatch.core.text.messages import say
from lastmatch.teach.lessons.one_heap import (
    BACKWARDS,
    CHOOSE_AND_WIN,
    FIRST_OR_SECOND,
    PLAY_FIRST,
    TEST_IT,
)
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
    Split,
)

NIM = LessonGame("nim")
MISERE_NIM = LessonGame("nim", misere=True)
EVEN_TOTAL = RuleGuess(
    say("The heaps add up to an even number."), lambda heaps: sum(heaps) % 2 == 0
)


def _all_even(heaps: tuple[int, ...]) -> bool:
    return all(sum(size & column > 0 for size in heaps) % 2 == 0 for column in (4, 2, 1))


EVEN_COLUMNS = RuleGuess(say("Every column of 4s, 2s and 1s has an even count."), _all_even)

_pairs = Colour(BACKWARDS, NIM, ("0 2", "1 1", "1 2", "1 3", "2 2", "2 3", "3 3"))
_triples = Colour(BACKWARDS, NIM, ("1 1 1", "1 1 2", "1 2 2", "1 2 3", "1 2 4", "1 3 4", "1 4 5"))
_endings = Colour(BACKWARDS, MISERE_NIM, ("1", "1 1", "1 1 1", "1 2", "1 1 2", "2 2", "1 2 3"))

LESSONS = (
    Lesson(
        "mirror",
        say("Two heaps"),
        say("Take as many as you like. A mirror helps."),
        "/play?game=nim&position=6+9&level=hard",
        (
            Play(PLAY_FIRST, NIM, "3 5", test=False),
            _pairs,
            Guess(
                _pairs,
                (
                    EVEN_TOTAL,
                    RuleGuess(say("The two heaps are equal."), lambda heaps: heaps[0] == heaps[1]),
                    RuleGuess(say("Both heaps are odd."), lambda heaps: all(h % 2 for h in heaps)),
                ),
            ),
            Play(TEST_IT, NIM, "5 8"),
            Find(say("A third heap! Can you still make a mirror?"), NIM, "2 5 5"),
            Read(
                say("The rule: make the heaps equal, and then copy each move in the other heap."),
                (say("If they can move, so can you. So the last match is yours."),),
            ),
        ),
    ),
    Lesson(
        "columns",
        say("Nim: 4s, 2s and 1s"),
        say("The mirror that is hidden in any number of heaps."),
        "/drill?game=nim",
        (
            Play(PLAY_FIRST, NIM, "2 3 4", test=False),
            _triples,
            Split(say("This position loses. Build each heap from 4, 2 and 1."), (1, 4, 5)),
            Split(say("This position wins. Build it too. What is different?"), (1, 3, 4)),
            Guess(
                _triples,
                (
                    EVEN_TOTAL,
                    RuleGuess(say("All the heaps are different."), lambda h: len(set(h)) == len(h)),
                    EVEN_COLUMNS,
                ),
            ),
            Split(say("Build these heaps, and remember which column is odd."), (3, 4, 5)),
            Find(say("Find a move that makes every column even."), NIM, "3 4 5"),
            Play(TEST_IT, NIM, "3 5 7"),
            Judge(FIRST_OR_SECOND, NIM, "1 3 5 7"),
            Read(
                say("The rule: always leave every column even."),
                (
                    say(
                        "Any move then makes some column odd. To mend it, choose a heap that has "
                        "a piece in the leftmost odd column, and switch its piece in each odd one."
                    ),
                ),
            ),
        ),
    ),
    Lesson(
        "misere-nim",
        say("Nim where the last one loses"),
        say("Almost nothing changes. Find what does."),
        "/drill?game=nim&misere=true",
        (
            Play(PLAY_FIRST, MISERE_NIM, "1 3 4", test=False),
            _endings,
            Guess(
                _endings,
                (
                    EVEN_COLUMNS,
                    RuleGuess(say("Some column has an odd count."), lambda h: not _all_even(h)),
                    RuleGuess(
                        say(
                            "Every column is even; but if no heap is above 1, their number is odd."
                        ),
                        lambda heaps: _all_even(heaps) == (max(heaps) > 1),
                    ),
                ),
            ),
            Find(say("Only one heap is above 1. What do you take?"), MISERE_NIM, "1 1 5"),
            Play(CHOOSE_AND_WIN, MISERE_NIM, "1 3 5 7", choose=True),
            Read(
                say("The rule: always leave every column even."),
                (
                    say(
                        "The last match loses, so there is one twist. When your move would leave "
                        "nothing larger than 1, leave an odd number of 1s instead."
                    ),
                ),
            ),
        ),
    ),
)
