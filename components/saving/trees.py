"""Dash's component trees as plain elements, in the form that the player's `fromTree` builds."""

from collections.abc import Callable, Iterator
from typing import Any

Tree = str | list[Any]  # a text, or [tag, attributes, *children]
Attributes = dict[str, str]
# Changes an element's attributes. False leaves the element out.
Edit = Callable[[str, Attributes], bool]
DASH_ONLY = {"children", "disable_n_clicks", "n_clicks", "key"}
INPUT_TYPES = {"RadioItems": "radio", "Checklist": "checkbox"}


def trees(components: Any, edit: Edit) -> list[Tree]:
    """`components` are as Dash writes them in JSON: one, several or none."""
    if components is None:
        return []
    if isinstance(components, list):
        return [tree for component in components for tree in trees(component, edit)]
    if not isinstance(components, dict):
        return [str(components)]
    kind, props = components["type"], components["props"]
    if components["namespace"] != "dash_html_components":
        return [_widget(kind, props, edit)]
    attributes = {
        {"className": "class"}.get(name, name): _text(value)
        for name, value in props.items()
        if name not in DASH_ONLY and value is not None and value is not False
    }
    tag = kind.lower()
    if not edit(tag, attributes):
        return []
    return [[tag, attributes, *trees(props.get("children"), edit)]]


def elements(nodes: list[Tree]) -> Iterator[tuple[str, Attributes]]:
    for node in nodes:
        if not isinstance(node, str):
            yield node[0], node[1]
            yield from elements(node[2:])


def _text(value: Any) -> str:
    return "" if value is True else str(value)


def _widget(kind: str, props: dict[str, Any], edit: Edit) -> Tree:
    """assets/saved/dash.js works these. They have Dash's classes, so one style sheet serves."""
    if kind == "Slider":
        slider = ["input", {"type": "range", "role": "slider", "class": "dash-slider-root"}]
        return ["div", {"id": props["id"], "class": "dash-slider-container"}, slider]
    box = {"type": INPUT_TYPES[kind], "name": props["id"]}
    options = [
        [
            "label",
            {"class": "dash-options-list-option"},
            ["input", box | {"value": option["value"]}],
            ["span", {"class": "dash-options-list-option-text"}, *trees(option["label"], edit)],
        ]
        for option in props["options"]
    ]
    style = f"dash-options-list {props.get('className', '')}".strip()
    return ["div", {"id": props["id"], "class": style, "data-type": box["type"]}, *options]
