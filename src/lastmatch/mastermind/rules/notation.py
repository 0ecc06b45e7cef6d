"""Reading palettes, codes and rows as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from lastmatch.core.errors import InputError, NotAllowedError, UnreadableError
from lastmatch.core.text.alphabets import check_latin
from lastmatch.core.text.languages import ENGLISH
from lastmatch.core.text.messages import excerpt, say, say_n
from lastmatch.core.text.numbers import plain
from lastmatch.mastermind.rules import marks
from lastmatch.mastermind.rules.board import (
    BLANK,
    BLANK_WORDS,
    DIGITS,
    WORD,
    Board,
    Reply,
    Row,
    in_words,
)
from lastmatch.mastermind.rules.colours import (
    BY_LETTER,
    COLOURS,
    OTHER_NAMES,
    Alphabet,
    alphabets,
    colour_called,
    folded,
    usual_alphabet,
)

MOST_ROWS = 100
LONGEST_TEXT = 200
ROW_SEPARATOR = re.compile(r"=|:|[-−–—]>|→")
# O or the Russian З among digits, and 0 or 3 among the letters that they may stand for.
_LETTER_OR_DIGIT = re.compile(
    r"^(?=.*\d)(?=.*[oозl])[\doозl_.]+$|[^\W\d_]0|0[^\W\d_]|[а-я]3|3[а-я]"
)
# A-F or A,B,...,F, but not the list R-G-B.
_RANGE = re.compile(r"(?<![\w-])(?<!- )\w ?(?:-+|[:~]) ?\w(?!\w| ?-)|\.\.|\w (?:to|до|kuni) \w")

ReplyLike = str | tuple[int, int]
RowLike = str | tuple[str, ReplyLike]


def _clean(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise UnreadableError(say("“{text}” is too long.", text=excerpt(text)))
    return re.sub("[\ufeff\ufe0f]", "", plain(unicodedata.normalize("NFKC", text))).lower()


def read_palette(text: str) -> tuple[str, ...]:
    """Names in order. They may be any words, or the usual initials of colours."""
    if _RANGE.search(_clean(text)):
        raise UnreadableError(
            say("“{text}” looks like a range. List every name, as in a,b,c.", text=excerpt(text))
        )
    text = re.sub(r"\s(and|и|ja)\s", ",", _clean(text))
    words = WORD.findall(text)
    if len(words) == 1 and not colour_called(words[0]):
        words = list(words[0])
    if all(word in BY_LETTER or colour_called(word) for word in words):
        words = [BY_LETTER.get(word, word) for word in words]
    elif re.search("[,;/|]", text):
        items = (item.strip(" ()[]'\"“”«»") for item in re.split("[,;/|]", text))
        words = [name for item in items for name in _names_in(item)]
    return tuple(OTHER_NAMES.get(word, word) for word in words)


def _names_in(item: str) -> list[str]:
    """`light blue` is one name, and `red blue` two."""
    words = item.split()
    return words if all(map(colour_called, words)) else [" ".join(words)]


def pegs_in(board: Board, text: str, lang: str = ENGLISH) -> list[str]:
    """Each peg of a code: a digit, the blank or a colour. Its letters are all of one alphabet."""
    words = WORD.findall(_clean(text))
    known = [usual_alphabet(), usual_alphabet(lang)]
    if board.palette:
        known = alphabets(board.palette, board.signs)
    refusals = []
    for alphabet in known:
        pegs: list[str] = []
        try:
            pegs.extend(_spell(board, words, alphabet, lang))
        except UnreadableError as error:
            refusals.append((len(pegs), error))
        else:
            return pegs
    raise max(refusals, key=lambda refusal: refusal[0])[1]


def _spell(board: Board, words: list[str], alphabet: Alphabet, lang: str) -> Iterator[str]:
    names = {
        tuple(WORD.findall(folded(name))): colour_called(name) or name for name in board.palette
    }
    spelled = []
    while words:
        starts = (tuple(map(folded, words[:count])) for count in range(len(words), 0, -1))
        name = next((start for start in starts if start in names), ())
        word, words = words[0], words[len(name) or 1 :]
        if name:
            yield names[name]
        elif colour := BLANK if word in BLANK_WORDS else colour_called(word):
            yield colour
        elif all(sign in DIGITS or sign in BLANK_WORDS or sign in alphabet for sign in word):
            yield from (_meant_by(sign, alphabet) for sign in word)
            spelled.append(word)
        else:
            raise _no_colour(board, word, lang)
    if _LETTER_OR_DIGIT.search(code := "".join(spelled)):
        raise UnreadableError(
            say(
                "“{text}” mixes letters and digits that look alike, such as O and 0. "
                "Write the code in letters only, or in digits only.",
                text=code.upper(),
            )
        )


def _meant_by(sign: str, alphabet: Alphabet) -> str:
    first, *others = alphabet.get(sign, (BLANK if sign in BLANK_WORDS else sign,))
    if others:
        raise NotAllowedError(
            say(
                "The letter {letter} begins several names: {names}. Write the name, or its digit.",
                letter=sign.upper(),
                names=[*map(in_words, (first, *others))],
            )
        )
    return first


def _no_colour(board: Board, word: str, lang: str) -> UnreadableError:
    if re.search("[a-z]", word) and "".join(board.palette).isascii():
        try:
            check_latin(word.upper())
        except UnreadableError as error:
            return error
    if board.is_bulls_and_cows:
        message = say("“{word}” is not made of digits.", word=excerpt(word))
    elif board.palette:
        message = say(
            "“{word}” is not a colour of this board. Use digits, initials or names: {key}.",
            word=excerpt(word),
            key=board.key(),
        )
    else:
        letters = usual_alphabet(lang) or usual_alphabet()
        meant = {colours[0]: letter.upper() for letter, colours in letters.items()}
        message = say(
            "“{word}” is not a colour. Use digits, names, or these initials: {initials}.",
            word=excerpt(word),
            initials=[
                say("{letter} {colour}", letter=meant[name], colour=in_words(name))
                for name in COLOURS
                if name in meant
            ],
        )
    return UnreadableError(message)


def with_palette(board: Board, texts: Iterable[str], lang: str = ENGLISH) -> Board:
    """The board with a palette that has the colours named in some codes or rows, if any are.

    Sets come in different colours, so one that is not in the usual palette takes the place of
    the last that nobody has named. The letters are the language's, unless English ones were typed.
    """
    codes = [ROW_SEPARATOR.split(text)[0] for text in texts]
    pegs = [peg for code in codes for peg in pegs_in(board, code, lang)]
    named = [name for name in COLOURS if name in pegs]
    if board.palette or not named:
        return board
    palette = list(COLOURS)[: board.colours]
    places = [i for i, name in enumerate(palette) if name not in named and DIGITS[i] not in pegs]
    for name in [name for name in named if name not in palette]:
        if not places:
            raise NotAllowedError(
                say(
                    "More colours are used than the {colours} of this board: {named}.",
                    colours=board.colours,
                    named=[COLOURS[name][1] for name in named],
                )
            )
        palette[places.pop()] = name
    spelled = [
        word for word in _words(codes) if word not in BLANK_WORDS and not colour_called(word)
    ]
    in_english = set("".join(spelled)) & set(BY_LETTER)
    return replace(board, palette=tuple(palette)).with_colour_names(ENGLISH if in_english else lang)


def _words(texts: Iterable[str]) -> Iterator[str]:
    return (word for text in texts for word in WORD.findall(_clean(text)))


def read_code(board: Board, text: str, *, secret: bool = False) -> str:
    """A guess, or a secret, from digits, initials or names."""
    code = "".join(_symbol(board, peg) for peg in pegs_in(board, text))
    if len(code) != board.pegs:
        raise UnreadableError(
            say_n(
                "A code has {n} peg, but “{text}” has {found}.",
                "A code has {n} pegs, but “{text}” has {found}.",
                board.pegs,
                text=excerpt(text.strip()),
                found=len(code),
            )
        )
    if secret and BLANK in code and board.blanks != "secret":
        raise NotAllowedError(say("On this board only guesses may have blanks."))
    for symbol in code if not board.repeats else "":
        if code.count(symbol) > 1:
            board = with_palette(board, [text])  # name the colour as it was typed
            raise NotAllowedError(
                say(
                    "This board allows no repeats, but {code} repeats {colour}.",
                    code=board.write(code),
                    colour=board.name(symbol),
                )
            )
    return code


def _symbol(board: Board, peg: str) -> str:
    digits = DIGITS[: board.colours]
    if peg not in (*DIGITS, BLANK):
        for digit in digits:
            if board.colour_of(digit) == peg:
                return digit
        raise NotAllowedError(
            say(
                "This board has no {colour}. It has: {colours}.",
                colour=in_words(peg),
                colours=[in_words(board.colour_of(digit)) for digit in digits],
            )
        )
    if peg in board.symbols:
        return peg
    if peg == "0" and BLANK in board.symbols:
        return BLANK
    if peg == BLANK:
        raise NotAllowedError(say("This board has no blanks."))
    raise NotAllowedError(
        say("This board has no {colour}. It has: {colours}.", colour=peg, colours=list(digits))
    )


def read_reply(board: Board, reply: ReplyLike) -> Reply:
    """A reply from `1,2`, `1 black 2 white`, `1A2B`, `+1 -2`, `BWW` and the like."""
    readings = readings_of(reply)
    return _possible(board, *marks.choose(board, readings, [readings], str(reply)))


def readings_of(reply: ReplyLike) -> marks.Readings:
    """What a reply says in each notation that it fits. There is at least one."""
    if not isinstance(reply, str):
        return dict.fromkeys(marks.NOTATIONS, reply)
    if readings := marks.readings(_clean(reply)):
        return readings
    if re.search("[a-zA-Z]", reply):
        check_latin(reply)
    raise UnreadableError(
        say(
            "Cannot read “{text}” as a reply. Write black, then white: 1,2 or 1 black 2 white.",
            text=excerpt(reply.strip()),
        )
    )


def _possible(board: Board, black: int, white: int) -> Reply:
    if (black, white) in board.replies:
        return Reply(black, white)
    if (black, white) == (board.pegs - 1, 1):
        raise NotAllowedError(
            say(
                "The reply {reply} is impossible: when all pegs but one are in place, "
                "the last has nowhere else to go.",
                reply=f"({black},{white})",
            )
        )
    raise NotAllowedError(
        say(
            "The reply {reply} is impossible: black and white together are 0 to {most}.",
            reply=f"({black},{white})",
            most=board.pegs,
        )
    )


def read_rows(board: Board, rows: Iterable[RowLike]) -> tuple[Row, ...]:
    """Rows such as `1122=1,1`, whose replies share one notation. An error names its row."""
    typed = []
    for number, row in enumerate([rows] if isinstance(rows, str) else rows, 1):
        if number > MOST_ROWS:
            raise NotAllowedError(say("A game has at most {most} rows.", most=MOST_ROWS))
        with _naming(number):
            guess, reply = _sides(row) if isinstance(row, str) else row
            typed.append((read_code(board, guess), readings_of(reply), str(reply)))
    game = [readings for _, readings, _ in typed]
    read = []
    for number, (guess, readings, text) in enumerate(typed, 1):
        with _naming(number):
            read.append(Row(guess, _possible(board, *marks.choose(board, readings, game, text))))
    return tuple(read)


def _sides(row: str) -> Sequence[str]:
    sides = ROW_SEPARATOR.split(row, maxsplit=1)
    if len(sides) != 2:
        raise UnreadableError(
            say("“{text}” has no reply. Write a row as 1122=1,1.", text=excerpt(row.strip()))
        )
    return sides


@contextmanager
def _naming(row: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(say("Row {row}: {cause}", row=row, cause=error.message)) from None
