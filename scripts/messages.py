"""Keep the translation catalogues in step with the source: `make messages TOPIC=name`.

Messages that no catalogue has yet are added to `locale/LANG/TOPIC.po`, and that file's messages
that the source no longer has, or that another topic has too, are removed.
"""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterator

import polib

from lastmatch.core.text.languages import ENGLISH, LANGUAGES, LOCALE_FOLDER, PLURAL_RULES

PACKAGE = LOCALE_FOLDER.parent
TRANSLATED = [lang for lang in LANGUAGES if lang != ENGLISH]

_LITERAL = r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_PAGE_CALL = re.compile(
    rf"(?<!\w)(?<!\w\.)(?:(?:t|_)\(\s*{_LITERAL}|tn\(\s*{_LITERAL},\s*{_LITERAL})"
)

Templates = Iterator[tuple[str, str | None]]


def source_messages() -> dict[str, str | None]:
    """Every template in the package, with its plural template if it has one."""
    readers = {".py": _in_python, ".html": _in_page, ".js": _in_page}
    return {
        template: plural
        for path in sorted(PACKAGE.rglob("*"))
        if path.suffix in readers
        for template, plural in readers[path.suffix](path.read_text("utf-8"))
    }


def _in_python(source: str) -> Templates:
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name("say"), [ast.Constant(str(template)), *_]):
                yield template, None
            case ast.Call(ast.Name("say_n"), [ast.Constant(str(one)), ast.Constant(str(many)), *_]):
                yield one, many
            case ast.Call(ast.Name("say" | "say_n")):
                raise ValueError(f"A template must be a literal: {ast.unparse(node)}")


def _in_page(source: str) -> Templates:
    for plain, one, many in _PAGE_CALL.findall(source):
        yield ast.literal_eval(plain or one), ast.literal_eval(many) if many else None


def plural_forms(lang: str) -> int:
    """How many forms a language has: one more than its rule has choices."""
    return max(2, PLURAL_RULES[lang].count("?") + 1)


def update(lang: str, topic: str, messages: dict[str, str | None]) -> int:
    """Bring one catalogue up to date, and count what is left to translate in it."""
    path = LOCALE_FOLDER / lang / f"{topic}.po"
    path.parent.mkdir(exist_ok=True)
    others = {
        entry.msgid
        for other in path.parent.glob("*.po")
        if other != path
        for entry in polib.pofile(str(other))
    }
    known = {entry.msgid: entry for entry in polib.pofile(str(path))} if path.exists() else {}
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header = "Model-translated."
    catalogue.metadata = {
        "Language": lang,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": f"nplurals={plural_forms(lang)}; plural=({PLURAL_RULES[lang]});",
    }
    for template, plural in messages.items():
        if template in others:
            continue
        blank = polib.POEntry(msgid=template)
        if plural:
            blank.msgid_plural = plural
            blank.msgstr_plural = dict.fromkeys(range(plural_forms(lang)), "")
        catalogue.append(known.get(template, blank))
    catalogue.save(str(path))
    return len(catalogue.untranslated_entries())


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Name the catalogue to update: make messages TOPIC=core")
    found = source_messages()
    for language in TRANSLATED:
        print(f"{language}/{sys.argv[1]}.po: {update(language, sys.argv[1], found)} to translate")
