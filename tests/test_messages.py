"""The sentences that `make messages` gathers, and each language's translations of them."""

import re
import string

import pytest
from babel.messages.pofile import read_po
from pseudo import template

from components.framework.languages import catalogues, fits, forms_of
from deploy.messages import in_python, in_script

COMPLETE = ("es", "zh")  # the languages in which every sentence must be translated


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
