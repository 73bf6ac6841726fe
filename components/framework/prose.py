"""Markdown with formulas as HTML. The formulas become MathML, which browsers set themselves."""

import re
from functools import cache
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin


def prose_html(text: str) -> str:
    """Safe for anyone's text: markup in it stays text, and it asks nothing of any server."""
    return str(_markdown().render(str(text)))


def phrase_html(text: str) -> str:
    """The same for part of a line, where "> 0" is no quotation and "1." no list."""
    return str(_markdown().renderInline(str(text)))


def prose_text(text: str) -> str:
    """The words alone, with each formula as its TeX."""
    parts = [part for block in _markdown().parse(str(text)) for part in block.children or [block]]
    return " ".join(
        "".join(p.content or (" " if p.block or "break" in p.type else "") for p in parts).split()
    )


@cache
def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("js-default")
    markdown.add_render_rule("image", _image)
    return markdown.use(
        dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_formula
    )


def _image(_: object, tokens: list[Token], index: int, *__: object) -> str:
    """A picture from elsewhere would be a request, so it becomes a link."""
    address, words = escape(str(tokens[index].attrs["src"])), escape(tokens[index].content)
    if address.startswith("data:image/"):
        return f'<img class="picture" src="{address}" alt="{words}">'
    return f'<a href="{address}">{words or address}</a>'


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
    math.set("alttext", " ".join(tex.split()))
    return tostring(math, encoding="unicode", short_empty_elements=False)
