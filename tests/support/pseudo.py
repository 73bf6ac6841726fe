"""A made-up language with no Latin letter, so that any English that is left stands out."""

import re
from contextlib import contextmanager
from functools import cache

import pytest

from components.framework import languages
from components.framework.languages import KEPT, forms_of
from core.language import Language
from deploy import messages

SMALL = "abcdefghijklmnopqrstuvwxyz"
CYRILLIC = "абцдефгхийклмнопщрстувшжыз"
LETTERS = str.maketrans(SMALL + SMALL.upper(), CYRILLIC + CYRILLIC.upper())
UNTOUCHED = re.compile(rf"({KEPT.pattern}|</?\w+>|\]\(.*?\))", re.DOTALL)
SHOWN = {
    *("text", "title", "label", "name", "hint", "alt", "caption", "notices", "rule", "ticktext"),
    *("children", "aria-label", "placeholder", "options", "hovertext", "description", "about"),
    *("summary", "question", "answer", "choices", "feedback", "prompt", "hints", "solution"),
    *("names", "skill", "windowTitle", "outline", "findings", "unit"),
}
BY_NAME = {"notes", "glossary", "prose", "weeks", "topics"}
NOT_WORDS = re.compile(r"<math.*?</math>|<[^>]*>|&\w+;|\{\{.*?\}\}|\$[^$]+\$|%\{.*?\}", re.DOTALL)
NAMES = {"Curve", "components", "locales"}
template = cache(messages.template)


def disguised(text):
    pieces = UNTOUCHED.split(text)
    return "".join(it if at % 2 else it.translate(LETTERS) for at, it in enumerate(pieces))


@cache
def pseudo():
    known = [(forms_of(it.id), it.locations) for it in template() if it.id]
    in_scripts = [it[0] for it, places in known if any("assets/" in path for path, _ in places)]
    forms = {it[0]: [*map(disguised, it)] for it, _ in known}
    return Language("qps", forms, in_scripts=in_scripts)


@contextmanager
def offered():
    """As if its folder were among the languages."""
    listed, read = {**languages.catalogues(), "qps": None}, languages._read
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(languages, "catalogues", lambda: listed)
        patch.setattr(languages, "_read", lambda code: pseudo() if code == "qps" else read(code))
        yield


def english_in(sent):
    """The English words that a reader would see or hear in a text, a scene or a page's JSON."""
    found = (re.findall(r"[A-Za-z]{3,}", NOT_WORDS.sub(" ", it)) for it in _shown(sent, "text"))
    return {word for words in found for word in words if not word.isupper()} - NAMES


def _shown(sent, key):
    match sent:
        case str() if key in SHOWN:
            yield sent
        case {"props": {"data-language": _}}:  # each is named in itself
            return
        case [str(tag), dict(attributes), *children]:
            yield from _shown(attributes, "")
            yield from _shown([] if tag in ("code", "pre") else children, "text")
        case [str(), str(label)] if key == "options":
            yield label
        case dict():
            for name, inner in sent.items():
                if key == "glossary":
                    yield name
                yield from _shown(inner, "text" if key in BY_NAME else name)
        case list() | tuple():
            for inner in sent:
                yield from _shown(inner, "text" if key == "parts" else key)


if __name__ == "__main__":
    with offered():
        import app

        app.main()
