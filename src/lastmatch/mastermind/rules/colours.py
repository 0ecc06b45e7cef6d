"""The colours that pegs come in: their names, and the letters that stand for them."""

from collections.abc import Sequence
from functools import cache

from lastmatch.core.text.alphabets import to_latin
from lastmatch.core.text.languages import ENGLISH, LANGUAGES
from lastmatch.core.text.messages import Message, say

# In the order of the digits 1, 2, ... 9, 0. Purple is V as in violet, and black is K as in print.
COLOURS: dict[str, tuple[str, Message]] = {
    "red": ("R", say("red")),
    "green": ("G", say("green")),
    "blue": ("B", say("blue")),
    "yellow": ("Y", say("yellow")),
    "orange": ("O", say("orange")),
    "pink": ("P", say("pink")),
    "purple": ("V", say("purple")),
    "white": ("W", say("white")),
    "black": ("K", say("black")),
    "cyan": ("C", say("cyan")),
    "brown": ("N", say("brown")),
    "grey": ("E", say("grey")),
}
BY_LETTER = {letter.lower(): name for name, (letter, _) in COLOURS.items()}
OTHER_NAMES = {"violet": "purple", "gray": "grey", "turquoise": "cyan"}

_AS_LATIN = to_latin("авекмнорстух")  # as the capitals look

# By letter, the colours that it may stand for. More than one makes it ambiguous.
Alphabet = dict[str, tuple[str, ...]]


def folded(name: str) -> str:
    """A name without the differences that people do not type."""
    return " ".join(name.lower().replace("ё", "е").replace("-", " ").split())


def colour_called(word: str) -> str | None:
    """The English name of a colour that is named in any of our languages."""
    word = word.lower()
    if word in COLOURS:
        return word
    if all(letter in BY_LETTER for letter in word):
        return None  # a code, which is no reason to load the catalogues
    return OTHER_NAMES.get(word) or _translated_names().get(folded(word))


@cache
def _translated_names() -> dict[str, str]:
    return {
        folded(message.render(lang)): name
        for name, (_, message) in COLOURS.items()
        for lang in LANGUAGES
    }


def own_initials(palette: Sequence[str]) -> str:
    """The letters that some names are written with, or none if they would not tell them apart."""
    if all(name in COLOURS for name in palette):
        return "".join(COLOURS[name][0] for name in palette)
    letters = "".join(name[0].upper()[0] for name in palette)
    return letters if len(set(letters)) == len(palette) else ""


@cache
def letters_in(lang: str) -> dict[str, str]:
    """By colour, its letter in a language. A letter that two colours begin with is the first's.

    Another language in Latin letters has none, since its R could be taken for red.
    """
    if lang == ENGLISH:
        return {name: letter for name, (letter, _) in COLOURS.items()}
    firsts = {words.render(lang)[0].upper(): name for name, (_, words) in reversed(COLOURS.items())}
    return {name: letter for letter, name in firsts.items() if not letter.isascii()}


def usual_alphabet(lang: str = ENGLISH) -> Alphabet:
    """The letters of all colours in a language."""
    return {letter.lower(): (name,) for name, letter in letters_in(lang).items()}


def alphabets(palette: Sequence[str], initials: str) -> list[Alphabet]:
    """The sets of letters that a palette's codes may be typed in, its own `initials` first.

    A set is left out if one of its letters looks like an earlier set's letter for another colour.
    """
    colours = [colour_called(name) or name for name in palette]
    offered: list[Alphabet] = [
        {a.lower(): (colour,) for a, colour in zip(initials, colours, strict=True) if a.isalpha()},
        _first_letters(palette, colours),
        usual_alphabet() if set(colours) <= set(COLOURS) else {},
    ]
    kept: list[Alphabet] = []
    looks: Alphabet = {}
    for alphabet in filter(None, offered):
        used = {a.translate(_AS_LATIN): b for a, b in alphabet.items() if b[0] in colours}
        if all(looks.get(letter, meant) == meant for letter, meant in used.items()):
            kept.append(alphabet)
            looks |= used
    return kept


def _first_letters(palette: Sequence[str], colours: Sequence[str]) -> Alphabet:
    """Where only English colours share a letter the usual ones decide: B is blue, and K black."""
    usual = {a: meant for a, meant in usual_alphabet().items() if meant[0] in palette}
    sharing: Alphabet = {}
    for name, colour in zip(palette, colours, strict=True):
        sharing[name[0]] = (*sharing.get(name[0], ()), colour)
    others = {name[0] for name in palette if name not in COLOURS}
    return sharing | {letter: meant for letter, meant in usual.items() if letter not in others}
