"""Build the body of a panel."""

import json
from collections.abc import Iterable, Mapping, Sequence

from components.framework.findings import Answers
from components.framework.picture import Element

Content = Element | str


def el(tag: str, *children: Content, answer: Answers = None, **attributes: str) -> Element:
    """`class_="x"` gives class="x", and `aria_label` gives aria-label."""
    named = {name.rstrip("_").replace("_", "-"): value for name, value in attributes.items()}
    return Element(tag, named, children, answer)


def coloured(text: str, colour: str) -> Element:
    return el("strong", text, style=f"color:{colour}")


def button(label: Content, changes: Mapping[str, str], **attributes: str) -> Element:
    """A button that changes settings, given as a link would give them."""
    return el("button", label, answer=None, data_set=json.dumps(changes), **attributes)


def download_button(label: str, file_name: str) -> Element:
    """A button that saves one of the picture's `downloads`."""
    return el("button", label, data_download=file_name)


def table(header: Sequence[Content], rows: Iterable[Sequence[Content]], style: str = "") -> Element:
    """A table whose first cell in each row names that row."""
    head = el("tr", *(el("th", cell, scope="col") if cell else el("td") for cell in header))
    body = (
        el("tr", el("th", row[0], scope="row"), *(el("td", cell) for cell in row[1:]))
        for row in rows
    )
    return el("table", el("thead", head), el("tbody", *body), class_=style)


def share_bar(parts: Sequence[tuple[str, float, str]], answer: Answers = None) -> Element:
    """One bar divided among (label, amount, colour) parts, with a key below it."""
    total = sum(amount for _, amount, _ in parts) or 1.0
    pieces = (
        el("span", style=f"width:{100 * amount / total:.2f}%;background:{colour}")
        for _, amount, colour in parts
    )
    labels = (coloured(label, colour) for label, _, colour in parts)
    return el(
        "div",
        el("div", *pieces, class_="share-bar", aria_hidden="true"),
        el("div", *labels, class_="share-key"),
        answer=answer,
    )
