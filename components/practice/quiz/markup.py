"""HTML and XML for a platform, which has none of our styles or scripts."""

import re
from collections.abc import Mapping
from functools import cache
from html import escape

from components.framework.files import ASSETS
from components.framework.picture import Element

VOID = ("br", "hr", "img")
FORMULA = re.compile(r'<math\b([^>]*?) alttext="([^"]*)">.*?</math>', re.DOTALL)
CELL = re.compile(r"<(t[dh])(?=[ >])(?![^>]*style=)")
CELL_STYLE = "border:1px solid #aab1bd;padding:2px 10px;text-align:right"


def opening(tag: str, attributes: Mapping[str, str]) -> str:
    named = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{named}>"


def written(content: Element | str) -> str:
    """As HTML or as XML. Strings stay text."""
    if isinstance(content, str):
        return escape(str(content), quote=False)
    start = opening(content.tag, content.attributes)
    if content.tag in VOID:
        return start
    return f"{start}{''.join(map(written, content.children))}</{content.tag}>"


def with_tex(html: str) -> str:
    """Moodle and Canvas both hand what stands between these brackets to MathJax."""

    def bracketed(found: re.Match[str]) -> str:
        size = r"\displaystyle " if 'display="block"' in found[1] else ""
        return rf"\({size}{found[2]}\)"

    return FORMULA.sub(bracketed, html)


def with_ruled_tables(html: str) -> str:
    ruled = CELL.sub(rf'<\1 style="{CELL_STYLE}"', html)
    return ruled.replace("<table>", '<table style="border-collapse:collapse;margin:0.5em 0">')


def in_light(style: str) -> str:
    """With each colour of the palette as the light theme has it."""
    return re.sub(r"var\((--[\w-]+)\)", lambda found: _light()[found[1]], style)


@cache
def _light() -> dict[str, str]:
    sheet = (ASSETS / "styles" / "palette.css").read_text(encoding="utf-8")
    return dict(re.findall(r"(--[\w-]+): light-dark\((#\w+),", sheet))
