from collections import Counter
from functools import cache
from string import Formatter

import pytest

from lastmatch.core.text.languages import catalogue, first_known, po_files
from lastmatch.core.text.messages import say, say_n
from scripts.messages import TRANSLATED, entries, plural_forms, source_messages
from tests.support.catalogue import optional_sentences

messages = cache(source_messages)  # which reads every file of the source


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


@pytest.mark.parametrize("lang", TRANSLATED)
def test_every_released_message_is_translated(lang):
    wanted = set(messages()) - optional_sentences()
    assert wanted - set(catalogue(lang)) == set(), "run make messages, and translate these"


@pytest.mark.parametrize("lang", TRANSLATED)
def test_no_translation_is_stale(lang):
    stale = set(catalogue(lang)) - set(messages())
    assert stale == set(), "run make messages, which drops these"


@pytest.mark.parametrize("lang", TRANSLATED)
def test_translations_keep_their_placeholders_and_plurals(lang):
    for template, plural in messages().items():
        forms = catalogue(lang).get(template, ())
        if not forms:
            continue
        assert len(forms) == (plural_forms(lang) if plural else 1), template
        counted = {"n"} if plural else set()
        for form in forms:
            assert placeholders(form) | counted == placeholders(template) | counted, template


@pytest.mark.parametrize("lang", TRANSLATED)
def test_no_message_is_translated_twice(lang):
    counts = Counter(template for path in po_files(lang) for template in entries(path))
    assert [template for template, count in counts.items() if count > 1] == []


def test_russian_has_three_plural_forms():
    shown = [say_n("{n} match left", "{n} matches left", n).render("ru") for n in (1, 2, 5, 11, 21)]
    assert [text.split()[-1] for text in shown] == [
        "спичка",
        "спички",
        "спичек",
        "спичек",
        "спичка",
    ]


def test_values_are_never_expanded():
    assert say("take {amount}", amount="{amount.real}").render() == "take {amount.real}"


@pytest.mark.parametrize(
    ("tags", "lang"),
    [(["ru_RU.UTF-8"], "ru"), (["fi", " et-EE;q=0.8", "en"], "et"), (["C"], "en"), ([], "en")],
)
def test_the_first_known_language_is_picked(tags, lang):
    assert first_known(tags) == lang
