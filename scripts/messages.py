"""Keep the translation catalogues in step with the source: `make messages`.

Each message is filed in `locale/LANG/TOPIC.po`, by the folder that uses it. It keeps its
translation from whichever file has one, and a message that the source does not have is dropped.

`make messages TOPIC=name` writes only that one file, with the messages that no other file has.
"""

from __future__ import annotations

import ast
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message, pofile
from babel.messages.extract import extract_from_file

from lastmatch.core.text.languages import ENGLISH, LANGUAGES, LOCALE_FOLDER, po_files

PACKAGE = LOCALE_FOLDER.parent
TRANSLATED = [lang for lang in LANGUAGES if lang != ENGLISH]
SHARED_TOPIC = "core"
HEADER = r"""# Model-translated.
msgid ""
msgstr ""
"Language: {catalogue.locale}\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: {catalogue.plural_forms}\n"

"""
# By ending: Babel's reader, the calls that it looks for, and its options.
_PAGE_READERS = {
    ".html": ("jinja2.ext:babel_extract", {"_": None}, {"silent": "false"}),
    ".js": ("javascript", {"t": None, "tn": (1, 2)}, {"parse_template_string": True, "jsx": False}),
}

#: Templates, each with its plural template if it has one.
Templates = dict[str, str | None]


def messages_by_file() -> dict[Path, Templates]:
    """The templates in each source file of the package."""
    return {
        path: dict(_in_python(path) if path.suffix == ".py" else _in_page(path))
        for path in sorted(PACKAGE.rglob("*"))
        if path.suffix in (".py", *_PAGE_READERS)
    }


def source_messages() -> Templates:
    """Every template in the package."""
    return dict(pair for found in messages_by_file().values() for pair in found.items())


def _in_python(path: Path) -> Iterator[tuple[str, str | None]]:
    # Babel's own reader misses some nested calls, and lets a template that is no literal pass.
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.Call(ast.Name("say"), [ast.Constant(str(template)), *_]):
                yield template, None
            case ast.Call(ast.Name("say_n"), [ast.Constant(str(one)), ast.Constant(str(many)), *_]):
                yield one, many
            case ast.Call(ast.Name("say" | "say_n")):
                raise ValueError(f"A template must be a literal: {ast.unparse(node)}")


def _in_page(path: Path) -> Iterator[tuple[str, str | None]]:
    reader, calls, options = _PAGE_READERS[path.suffix]
    for _, found, *_ in extract_from_file(reader, path, calls, options=options):
        yield (found, None) if isinstance(found, str) else found


def topic_of(path: Path) -> str:
    """The innermost folder with a package's name, so web/static/arena/ belongs to `arena`."""
    folders = reversed(path.relative_to(PACKAGE).parent.parts)
    packages = (name for name in folders if (PACKAGE / name / "__init__.py").exists())
    return next(packages, SHARED_TOPIC)


def messages_by_topic() -> dict[str, Templates]:
    """The templates of each topic. One that several topics use goes to the shared topic."""
    plurals, users = {}, defaultdict(set)
    for path, found in messages_by_file().items():
        plurals |= found
        for template in found:
            users[template].add(topic_of(path))
    filed = defaultdict(dict)
    for template, topics in users.items():
        filed[topics.pop() if len(topics) == 1 else SHARED_TOPIC][template] = plurals[template]
    return filed


def plural_forms(lang: str) -> int:
    """How many forms a language has."""
    return Catalog(lang).num_plurals


def entries(path: Path) -> dict[str, Message]:
    """The entries of a .po file, by template."""
    with path.open(encoding="utf-8-sig") as file:
        read = pofile.read_po(file, path.parent.name, abort_invalid=True)
    return {entry.id[0] if entry.pluralizable else entry.id: entry for entry in read if entry.id}


def _is_finished(entry: Message) -> bool:
    return bool(entry.string) and all(entry.string) and not entry.fuzzy


def write(path: Path, templates: Templates, known: dict[str, Message]) -> None:
    """Write one catalogue with the translations that are known, and say what is left to do."""
    catalogue = Catalog(path.parent.name)
    for template, plural in templates.items():
        old = known.get(template, Message(template))
        entry = catalogue.add((template, plural) if plural else template)
        if old.pluralizable == entry.pluralizable:
            entry.string, entry.user_comments = old.string, old.user_comments
        entry.flags = old.flags & {"fuzzy"}
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        file.write(HEADER.format(catalogue=catalogue).encode())
        pofile.write_po(file, catalogue, width=0, omit_header=True)
    if left := sum(not _is_finished(entry) for entry in catalogue if entry.id):
        print(f"{path.parent.name}/{path.name}: {left} to translate")


def refile(lang: str, topics: dict[str, Templates]) -> None:
    """Put the catalogues of these topics in the place of all that a language has."""
    old = po_files(lang)
    pairs = [pair for path in old for pair in entries(path).items()]
    known = dict(sorted(pairs, key=lambda pair: _is_finished(pair[1])))
    for topic, templates in topics.items():
        write(LOCALE_FOLDER / lang / f"{topic}.po", templates, known)
    for path in old:
        if path.stem not in topics:
            path.unlink()


def write_apart(path: Path, templates: Templates) -> None:
    """Write one catalogue with the templates that no other has."""
    files = {other: entries(other) for other in po_files(path.parent.name)}
    known = files.pop(path, {})
    elsewhere = set().union(*files.values())
    write(path, {one: many for one, many in templates.items() if one not in elsewhere}, known)


if __name__ == "__main__":
    if sys.argv[1:]:
        in_source = source_messages()
        for language in TRANSLATED:
            write_apart(LOCALE_FOLDER / language / f"{sys.argv[1]}.po", in_source)
    else:
        by_topic = messages_by_topic()
        for language in TRANSLATED:
            refile(language, by_topic)
