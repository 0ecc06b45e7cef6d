"""Finding a language, and a template's translation in it."""

from __future__ import annotations

import gettext
import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "ru": "Русский", "et": "Eesti"}
LOCALE_FOLDER = Path(__file__).parents[2] / "locale"

PLURAL_RULES = {
    ENGLISH: "n != 1",
    "ru": "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2",
    "et": "n != 1",
}


def first_known(tags: Iterable[str]) -> str:
    """The first language we speak among tags such as `ru_RU.UTF-8` or `et-EE;q=0.9`."""
    codes = (re.split(r"[^a-z]", tag.strip().lower())[0] for tag in tags)
    return next((code for code in codes if code in LANGUAGES), ENGLISH)


def translate(lang: str, template: str, plural: str | None = None, n: int = 1) -> str:
    """The template in that language, in the form that fits `n`; English if it has none."""
    forms = catalogue(lang).get(template)
    if forms is None:
        return template if plural is None or n == 1 else plural
    return forms[0 if plural is None else _plural_form(lang)(abs(n))]


@cache
def catalogue(lang: str) -> dict[str, tuple[str, ...]]:
    """Every translated template of a language, with its plural forms."""
    if lang == ENGLISH or lang not in LANGUAGES:
        return {}
    import polib

    forms = {}
    for path in sorted((LOCALE_FOLDER / lang).glob("*.po")):
        for entry in polib.pofile(str(path)).translated_entries():
            plurals = tuple(text for _, text in sorted(entry.msgstr_plural.items()))
            forms[entry.msgid] = plurals or (entry.msgstr,)
    return forms


@cache
def _plural_form(lang: str) -> Callable[[int], int]:
    return gettext.c2py(PLURAL_RULES[lang])
