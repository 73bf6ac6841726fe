"""What a page has of languages: the menu, and the words that its scripts need."""

import json
from html import escape

from dash import html
from dash.development.base_component import Component

from components.framework.languages import codes, name_of
from components.page.tags import action, popup, tag
from core.language import ENGLISH, language, tr

COUNTS = 200  # above these, every language's plurals repeat by the hundred


def language_menu() -> Component:
    spoken = language().code
    choices = [
        action(
            name_of(code), lang=code, data_language=code, aria_pressed=json.dumps(code == spoken)
        )
        for code in codes()
    ]
    said = tr(
        "The translations were made by a language model. To correct one, open its file in "
        "{folder} with Poedit.",
        folder="components/locales",
    )
    title = tag(html.Span, spoken.upper(), title=tr("Language"))
    items = [*choices, html.P(said, className="hint")]
    return popup(title, items, "served", id="language-menu", aria_label=tr("Language"))


def words_element() -> str:
    """For assets/player/language.js. An English page has none."""
    spoken = language()
    if spoken is ENGLISH:
        return ""
    forms = {english: spoken.forms[english] for english in spoken.in_scripts}
    words = {"forms": forms, "plurals": [*map(spoken.plural, range(COUNTS))]}
    text = json.dumps(words, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
    return f'<script id="words" type="application/json">{text}</script>'


def html_lang() -> str:
    return escape(language().code)
