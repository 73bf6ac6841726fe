"""Markdown with formulas as HTML. Browsers set MathML themselves, which spares a page MathJax."""

import re
from functools import cache
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin


def prose_html(text: str) -> str:
    """Markup in the text stays text."""
    return str(_markdown().render(text))


@cache
def _markdown() -> MarkdownIt:
    # A picture from elsewhere would be a request, so it becomes a link.
    markdown = MarkdownIt("js-default").disable("image")
    markdown.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_formula)
    return markdown


def _formula(tex: str, options: dict[str, Any]) -> str:
    known = re.sub(r"\\arg(?![a-zA-Z])", r"\\operatorname{arg}", tex)  # the library lacks it
    try:
        math = convert_to_element(known, display="block" if options["display_mode"] else "inline")
    except Exception:  # the library's errors have no narrower base
        return f"<code>{escape(tex)}</code>"
    for element in math.iter():
        element.text = element.text and unescape(element.text)
        for name in ("href", "style", "src"):
            element.attrib.pop(name, None)
    return tostring(math, encoding="unicode", short_empty_elements=False)
