"""Dash elements with data- and aria- attributes, which Python cannot spell as keywords."""

from collections.abc import Callable
from typing import Any

from dash import html
from dash.development.base_component import Component


def tag(kind: Callable[..., Component], children: Any = None, **properties: Any) -> Component:
    """`data_step` gives data-step, and `aria_label` gives aria-label."""
    named = {name.replace("_", "-"): _said(value) for name, value in properties.items()}
    # Clicks are heard by the player. Counting them in Dash would only redraw the element.
    return kind(_said(children), disable_n_clicks=True, **named)


def _said(value: Any) -> Any:
    return str(value) if isinstance(value, str) else value


def action(label: Any, **properties: Any) -> Component:
    return tag(html.Button, label, type="button", **properties)


def popup(title: Any, items: list[Component], className: str = "", **properties: Any) -> Component:
    parts = [html.Summary(title), html.Div(items, className="sheet")]
    return tag(html.Details, parts, className=f"popup {className}".strip(), **properties)


def thumbnail_of(lab_name: str, query: str) -> Component:
    """images.js loads it when it comes into view."""
    return tag(html.Img, alt="", data_src=f"thumbnail/{lab_name}?{query}")
