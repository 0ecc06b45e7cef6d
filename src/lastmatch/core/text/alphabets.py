"""Which letters pass for others. Unicode's own list will not do: it keeps к apart from k."""

import unicodedata

from lastmatch.core.errors import UnreadableError
from lastmatch.core.text.messages import excerpt, say

PLAIN = "LATIN"
#: Scripts whose look-alikes are all listed here, or which have none.
CHARTED = (PLAIN, "CYRILLIC", "GREEK", "CJK", "HIRAGANA", "KATAKANA", "HANGUL")

# Each letter, followed by the Latin one that it is taken for.
_ALIKE = (
    "аa вb ьb гr еe ёë иu кk мm нh оo пn рp сc тt уy хx ѕs іi їï јj ԁd һh ӏl Ӏl ԛq ԝw үy ѵv ӧö ӓä "
    "Αa Βb Εe Ζz Ηh Ιi ιi Κk κk Μm Νn νv Οo οo Ρp Τt Υy υu Χx ϲc Ϲc ϳj Ϝf "
    "ĸk ıi ȷj ɑa ɡg ɩi ƅb ǀl օo ոn սu հh ցg զq"
)
#: These are told from their Latin twins at a glance, but not when both are in one text.
_NEAR = "αa βb γy εe ηn μu ρp τt χx ωw"
_LATIN_FOR = {pair[0]: pair[1] for pair in f"{_ALIKE} {_NEAR}".split()}
_EVERYDAY_LATIN = "ßæøþðłđœ"
#: Those that most fonts draw just as the Latin ones. Stored graphs were checked against this list.
TWINS = "аеорсухкіјѕԁһԛԝАВЕКМНОРСТУХІЈЅҺԚԜοικρνυχΑΒΕΖΗΙΚΜΝΟΡΤΥΧıɑɡ"


def to_latin(letters: str) -> dict[int, str]:
    """For `str.translate`: from each of these letters to the small Latin one that it looks like."""
    return {ord(letter): _as_latin(letter) for letter in letters}


def _as_latin(char: str) -> str:
    plain = unicodedata.normalize("NFKC", char)
    small = plain.lower()
    words = unicodedata.name(char, "").split()
    if words[:4] == ["LATIN", "LETTER", "SMALL", "CAPITAL"] and len(words[-1]) == 1:
        return words[-1].lower()
    return _LATIN_FOR.get(char) or _LATIN_FOR.get(plain) or _LATIN_FOR.get(small, small)


def looks(word: str) -> str:
    """What a word looks like: the same for two that can be taken for each other."""
    return "".join(map(_as_latin, word))


def script(char: str) -> str:
    """The alphabet of a letter. Each styled one, such as the fullwidth, counts as its own."""
    if char.isascii() or unicodedata.normalize("NFD", char)[0].isascii():
        return PLAIN
    first = unicodedata.name(char, "?").split()[0]
    if unicodedata.normalize("NFKC", char) != char:
        return "STYLED"
    return "PHONETIC" if first == PLAIN and char.lower() not in _EVERYDAY_LATIN else first


def is_invisible(char: str) -> bool:
    """Whether it leaves no mark of its own. Unicode counts the Hangul fillers as letters."""
    unseen = not char.isprintable() or unicodedata.category(char) == "Mn"
    return unseen or unicodedata.name(char, "").endswith("FILLER")


def passes_for_latin(word: str) -> bool:
    """Whether a word looks like plain ASCII, and is not."""
    return not word.isascii() and looks(word).isascii() and not set(word) & set(_NEAR[::3])


def odd_character(word: str) -> str | None:
    """The code and name of the character that makes a word other than it seems, if one does."""
    odd = [char for char in word if is_invisible(char)]
    if passes_for_latin(word):
        odd += (char for char in word if not char.isascii())
    return named(odd[0]) if odd else None


def named(char: str) -> str:
    """A character as Unicode knows it."""
    return f"U+{ord(char):04X} {unicodedata.name(char, '')}".rstrip()


def check_latin(text: str) -> None:
    """Refuse a Cyrillic or Greek letter by name, since the eye may find nothing wrong with it."""
    for letter in text:
        if unicodedata.name(letter, "").startswith(("CYRILLIC", "GREEK")):
            raise UnreadableError(
                say(
                    "In “{text}”, the letter {letter} is not a Latin one. "
                    "Switch the keyboard to English, and type it again.",
                    text=excerpt(text),
                    letter=letter,
                )
            )
