"""From the source to .po files, and from those to a sentence."""

import pytest

from lastmatch.core.files import saving
from lastmatch.core.text import languages
from scripts import messages

MATCHES = 'msgid "{n} match"\nmsgid_plural "{n} matches"\nmsgstr[0] "a"\nmsgstr[1] "b"\n'


@pytest.fixture
def russian(tmp_path, monkeypatch):
    """An empty folder of Russian catalogues, in an empty package."""
    for module in (languages, messages):
        monkeypatch.setattr(module, "LOCALE_FOLDER", tmp_path / "locale")
    monkeypatch.setattr(messages, "PACKAGE", tmp_path)
    monkeypatch.setattr(languages, "_translations", languages._translations.__wrapped__)
    (folder := tmp_path / "locale" / "ru").mkdir(parents=True)
    return folder


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def test_an_edit_shows_at_the_next_start_and_only_then_is_compiled(russian, monkeypatch):
    for word in ("раз", "два"):
        put(russian / "core.po", f'\ufeffmsgid "one"\nmsgstr "{word}"\n')
        assert languages.translate("ru", "one") == word
    assert len(list(russian.glob("*.mo"))) == 1
    monkeypatch.delattr(languages, "compiled")
    assert languages.translate("ru", "one") == "два"


def test_a_read_only_folder_still_translates(russian, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(saving, "replace_file", refuse)
    put(russian / "core.po", 'msgid "one"\nmsgstr "раз"\n')
    assert languages.translate("ru", "one") == "раз"


def test_what_is_unfinished_stays_in_english(russian):
    unfinished = 'msgid "one"\nmsgstr ""\n\n#, fuzzy\nmsgid "two"\nmsgstr "три"\n\n'
    put(russian / "core.po", f'{unfinished}{MATCHES}msgstr[2] ""\n')
    assert [languages.translate("ru", text) for text in ("one", "two", "")] == ["one", "two", ""]
    assert languages.translate("ru", "{n} match", "{n} matches", 21) == "{n} matches"


def test_messages_are_filed_by_their_folder_and_keep_their_translations(russian, tmp_path):
    put(tmp_path / "arena/__init__.py", 'say("both"); say_n("{n} match", "{n} matches", 2)')
    put(tmp_path / "web/__init__.py", 'say("both")')
    put(tmp_path / "web/static/arena/lobby.js", 'show(`${t("join")}`);')
    put(tmp_path / "web/templates/home.html", '{{ _("new") }}')
    put(russian / "a.po", 'msgid "join"\nmsgstr "войти"\n\nmsgid "gone"\nmsgstr "нет"\n')
    put(russian / "b.po", f'msgid "join"\nmsgstr ""\n\n{MATCHES}msgstr[2] "c"\n')

    def filed():
        return {
            path.stem: {
                template: entry.string for template, entry in messages.entries(path).items()
            }
            for path in russian.glob("*.po")
        }

    messages.write_apart(russian / "c.po", messages.source_messages())
    assert filed()["c"] == {"both": "", "new": ""}
    messages.refile("ru", messages.messages_by_topic())
    assert filed() == {
        "arena": {"{n} match": ("a", "b", "c"), "join": "войти"},
        "core": {"both": ""},
        "web": {"new": ""},
    }
