"""Finding a language, and a template's translation in it.

Babel compiles a language's .po files into one .mo file, which gettext reads. A wheel comes with
that file, and a checkout makes it again at the first use after a change.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "ru": "Русский", "et": "Eesti"}
LOCALE_FOLDER = Path(__file__).parents[2] / "locale"


def first_known(tags: Iterable[str]) -> str:
    """The first language we speak among tags such as `ru_RU.UTF-8` or `et-EE;q=0.9`."""
    codes = (re.split(r"[^a-z]", tag.strip().lower())[0] for tag in tags)
    return next((code for code in codes if code in LANGUAGES), ENGLISH)


def translate(lang: str, template: str, plural: str | None = None, n: int = 1) -> str:
    """The template in that language, in the form that fits `n`; English if it has none."""
    if plural is None:
        return template and _translations(lang).gettext(template)  # "" would find the header
    return _translations(lang).ngettext(template, plural, abs(n))


@cache
def catalogue(lang: str) -> dict[str, tuple[str, ...]]:
    """Every translated template of a language, with its plural forms."""
    forms: dict[str, tuple[str, ...]] = {}
    for key, text in getattr(_translations(lang), "_catalog", {}).items():
        if template := key if isinstance(key, str) else key[0]:
            forms[template] = (*forms.get(template, ()), text)
    return forms


@cache
def _translations(lang: str) -> NullTranslations:
    if lang == ENGLISH or lang not in LANGUAGES:
        return NullTranslations()
    path = compiled_path(lang)
    with suppress(OSError):
        return GNUTranslations(BytesIO(path.read_bytes()))
    from lastmatch.core.files.saving import replace_file

    data = compiled(lang)
    with suppress(OSError):  # the folder may be read-only
        for outdated in path.parent.glob("[!.]*.mo"):
            outdated.unlink()
        replace_file(path, data)
    return GNUTranslations(BytesIO(data))


def po_files(lang: str) -> list[Path]:
    """The files that translators edit, one for each topic."""
    return sorted((LOCALE_FOLDER / lang).glob("*.po"))


def compiled_path(lang: str) -> Path:
    """Where the .mo file belongs. It is named by its sources, since installers change dates."""
    from zlib import crc32

    return LOCALE_FOLDER / lang / f"{crc32(b''.join(map(Path.read_bytes, po_files(lang)))):08x}.mo"


def compiled(lang: str) -> bytes:
    """All finished translations into a language, as a .mo file."""
    from datetime import UTC, datetime

    from babel.messages import Catalog, mofile, pofile

    whole = Catalog(lang, creation_date=datetime.fromtimestamp(0, UTC), fuzzy=False)
    for path in po_files(lang):
        with path.open(encoding="utf-8-sig") as file:
            for entry in pofile.read_po(file, lang, abort_invalid=True):
                if entry.id and entry.string and all(entry.string) and not entry.fuzzy:
                    whole[entry.id] = entry
    mofile.write_mo(data := BytesIO(), whole)
    return data.getvalue()
