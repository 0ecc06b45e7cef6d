"""Slips of the hand: a stray word, or a character that only looks right."""

from random import Random

from lastmatch import InputError

STRAY_WORDS = ["please", "x", "7", "no", "mustard", "ещё", "?", "#2", "(sic)", "3rd"]
LOOK_ALIKES = {
    **dict(zip("ABCEHKMOPTXYaceopxys", "АВСЕНКМОРТХУасеорхуѕ", strict=True)),
    "0": "O",
    "1": "l",
    "3": "З",
    "5": "S",
    "-": "−",
    " ": "\u00a0",
    "m": "м",
    "k": "к",
}


def assert_no_slip_is_ignored(read, texts, tries=120):
    """A stray word changes the reading or is refused. A look-alike is read as meant, or refused.

    Where any word is a name, a look-alike may also make another name, which keeps the letter.
    """
    rng = Random(1)
    for text in texts:
        meant = read(text)
        words = text.split(" ")
        for _ in range(tries):
            at = rng.randint(0, len(words))
            slip = " ".join([*words[:at], rng.choice(STRAY_WORDS), *words[at:]])
            assert reading(read, slip) != meant, slip
        for at, sign in enumerate(text):
            if twin := LOOK_ALIKES.get(sign):
                slip = text[:at] + twin + text[at + 1 :]
                found = reading(read, slip)
                renamed = not twin.isascii() and twin.lower() in repr(found)
                assert found in (meant, None) or renamed, slip


def reading(read, text):
    try:
        return read(text)
    except InputError:
        return None
