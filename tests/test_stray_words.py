"""No reader of typed text lets a word or a letter vanish. The seeds are those of fuzz/."""

import re
from random import Random

import pytest

from fuzz.targets import TARGETS

READERS = ["game-name", "position", "move", "heap-rule", "heap-size", "sweep-pattern"]
STRAYS = ["zq", "not", "x", "minus", "кот", "9z", "?!"]
LOOK_ALIKES = {
    **dict(zip("abcekoptxyABCEKP", "аЬсекортхуАВСЕКР", strict=True)),
    **dict(zip("0136.,:-", "Оl3б․‚꞉−", strict=True)),
    "3": "З",
    " ": "\u200b",
}


def seeds(name):
    """Each seed that is read: the lines that only set the scene, the user's text, the result."""
    for seed in TARGETS[name].seeds:
        if (result := TARGETS[name].check(seed)) is not None:
            scene, newline, text = seed.decode().rpartition("\n")
            yield scene + newline, text, result


@pytest.mark.parametrize("name", READERS)
def test_a_stray_word_is_refused_or_changes_what_is_read(name):
    rng, ignored = Random(1), []
    for scene, text, result in seeds(name):
        gaps = [0, *(gap.start() for gap in re.finditer("[ ,:]", text)), len(text)]
        for gap in rng.sample(gaps, min(4, len(gaps))):
            changed = f"{scene}{text[:gap]} {rng.choice(STRAYS)} {text[gap:]}"
            if TARGETS[name].check(changed.encode()) == result:
                ignored.append(changed)
    assert ignored == []


@pytest.mark.parametrize("name", READERS)
def test_a_look_alike_is_never_read_as_nothing(name):
    rng, ignored = Random(2), []
    for scene, text, result in seeds(name):
        places = [place for place, letter in enumerate(text) if letter in LOOK_ALIKES]
        for place in rng.sample(places, min(6, len(places))):
            before, after = scene + text[:place], text[place + 1 :]
            changed = before + LOOK_ALIKES[text[place]] + after
            found = TARGETS[name].check(changed.encode())
            if found not in (None, result) and found == TARGETS[name].check(
                (before + after).encode()
            ):
                ignored.append(changed)
    assert ignored == []
