"""The sentences that `make messages` gathers, and each language's translations of them."""

import re
import string
from functools import cache

import pytest
from babel.messages.pofile import read_po
from pseudo import template

from components.framework.languages import catalogues, fits, forms_of
from deploy.messages import in_python, in_script

COMPLETE = ("es", "zh")  # the languages in which every sentence must be translated

# A name is in bold or in quotes, or has a capital after a word that points to a control.
MARKED = re.compile(r"\*\*(.+?)\*\*|“([A-Z].*?)[.,]?”")
POINTING = re.compile(
    r"\b(?i:press|choose|tick|untick|open|under|then|switch (?:on|off|to)) (?=([A-Z][^.,;?]*))"
)


@cache
def read(code):
    with catalogues()[code].open("rb") as file:
        return read_po(file)


def test_code_scripts_notes_glossaries_and_tours_are_all_gathered():
    places = {path for message in template() for path, _ in message.locations}
    ends = ("/shell.py", "/main.js", "/notes.md", "/glossary.toml", "/lesson.toml", "/beyond.toml")
    assert [end for end in ends if not any(path.endswith(end) for path in places)] == []


def test_a_call_is_found_inside_another():
    expected = {("{count} row", "{count} rows"), "Tree"}
    python = 'trn("{count} row", "{count} " "rows", n, of=f"{tr(\'Tree\')}", it=tr(NAMES["key"]))'
    script = 'trn("{count} row", "{count} " + "rows", n, { of: `${tr("Tree")}` })'
    assert {message for message, _ in in_python(python)} == expected
    assert {message for message, _ in in_script(script)} == expected


def test_every_blank_has_a_plain_name():
    """A translator must be able to move a blank, and to tell what it stands for."""
    unnamed = [
        (message.locations[0], blank)
        for message in template()
        for form in forms_of(message.id)
        for _, blank, _, _ in string.Formatter().parse(re.sub(r"\$\$?[^$]+\$\$?", "", form))
        if blank is not None and not blank.isidentifier()
    ]
    assert unnamed == []


@pytest.mark.parametrize("code", catalogues())
def test_every_sentence_is_translated_with_its_blanks_keys_and_formulas(code):
    catalogue, missing, unfit = read(code), [], []
    for wanted in filter(lambda it: it.id, template()):
        found = catalogue.get(wanted.id)
        if not found or found.id != wanted.id or found.fuzzy or not all(forms_of(found.string)):
            missing.append(wanted.id)
        elif not fits(forms_of(wanted.id), forms_of(found.string)):
            unfit.append(wanted.id)
        elif any(path.startswith("assets/") for path, _ in wanted.locations):
            assert any(path.startswith("assets/") for path, _ in found.locations), "make messages"
    assert unfit == []
    assert code not in COMPLETE or missing == [], "Run make messages, and translate these."


def names_in(sentence, labels):
    yield from (bold or quoted for bold, quoted in MARKED.findall(sentence))
    for words in map(str.split, POINTING.findall(sentence)):
        starts = (" ".join(words[:count]) for count in range(len(words), 0, -1))
        yield next((start for start in starts if start in labels), "")


@pytest.mark.parametrize("code", COMPLETE)
def test_a_sentence_calls_a_control_by_its_label(code):
    said = {
        " ".join(forms_of(it.id)[-1].split()): " ".join(forms_of(it.string)[-1].split()).casefold()
        for it in read(code)
        if it.id
    }
    labels = {
        english: own.partition("|")[0] for english, own in said.items() if english[0].isupper()
    }
    named = [(it, name) for it in said for name in names_in(it, labels) if name in labels]
    assert any(name == "New split" for _, name in named)
    assert [(labels[name], said[it]) for it, name in named if labels[name] not in said[it]] == []
