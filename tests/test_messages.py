"""The sentences that `make messages` gathers for translators."""

import re
import string

import pytest
from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po

from components.framework.files import ROOT


@pytest.fixture(scope="module")
def messages(tmp_path_factory):
    recipe = re.search(r"pybabel (extract .+)", (ROOT / "Makefile").read_text())[1].split()
    template = tmp_path_factory.mktemp("locales") / "ucurve.pot"
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        patch.setattr("sys.argv", ["pybabel"])
        CommandLineInterface().run(["pybabel", "-q", *recipe, "-o", str(template)])
    with template.open("rb") as file:
        return [message for message in read_po(file) if message.id]


def forms_of(message):
    return message.id if message.pluralizable else [message.id]


def test_sentences_plurals_and_constants_are_all_gathered(messages):
    from components.page.shell import STALE

    forms = [forms_of(message) for message in messages]
    assert [STALE] in forms
    assert any("{page}" in form[0] for form in forms)
    assert any(len(form) == 2 and "{count}" in form[1] for form in forms)
    assert not any(path.startswith("tests") for it in messages for path, _ in it.locations)


def test_every_blank_has_a_plain_name(messages):
    """A translator must be able to move a blank, and to tell what it stands for."""
    unnamed = [
        (message.locations[0], blank)
        for message in messages
        for form in forms_of(message)
        for _, blank, _, _ in string.Formatter().parse(re.sub(r"\$[^$]+\$", "", form))
        if blank is not None and not blank.isidentifier()
    ]
    assert unnamed == []
