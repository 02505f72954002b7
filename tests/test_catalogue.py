"""`make messages` mends all of these but a translation that is empty, fuzzy or wrong."""

import re

import polib
import pytest

from tests import catalogue
from tests.programs import program

NAMED = re.compile(r"%\(\w+\)[.\d]*[a-z]|\{[^{}]*\}")
UNNAMED = re.compile(r"%[.\d]*[a-z%]")


@pytest.fixture(scope="module")
def spanish():
    return polib.pofile(catalogue.PO)


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def translations(entry):
    return [entry.msgstr_plural.get(n) for n in (0, 1)] if entry.msgid_plural else [entry.msgstr]


def placeholders(text):
    """Named ones may move; the others are filled in order. A stray mark would be an error."""
    rest = UNNAMED.sub("", NAMED.sub("", text))
    return set(NAMED.findall(text)), UNNAMED.findall(text), re.findall("[%{}]", rest)


def test_the_catalogue_has_the_messages_of_the_source_and_no_others(spanish):
    program("xgettext", "gettext")
    assert set(map(key, spanish)) == set(map(key, catalogue.in_the_source())), "make messages"


def test_every_message_is_translated(spanish):
    unfinished = [e.msgid for e in spanish if e.fuzzy or e.obsolete or not all(translations(e))]
    assert unfinished == []


def test_translations_keep_their_placeholders(spanish):
    wrong = [
        text
        for entry in spanish
        for text in filter(None, translations(entry))
        if placeholders(text) != placeholders(entry.msgid_plural or entry.msgid)
    ]
    assert wrong == []


def test_the_compiled_catalogue_is_up_to_date(spanish):
    compiled = {key(entry): translations(entry) for entry in polib.mofile(catalogue.MO)}
    expected = {key(entry): translations(entry) for entry in spanish.translated_entries()}
    assert compiled == expected, "make messages"
