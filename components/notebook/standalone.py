"""A lab's figure as a Plotly figure, with the title, key and colours that a page would add."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import plotly.graph_objects as go
import plotly.io as pio

from components.figures import theme
from components.figures.traces import plain
from components.framework.files import ASSETS
from components.framework.picture import Figure

FONT = '-apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, Inter, system-ui, sans-serif'
WIDTH, HEIGHT = 640, 380
TITLE_ROOM, KEY_ROOM, SLIDER_ROOM, SQUARE_ROOM = 40, 26, 80, 90


def standalone(figures: Sequence[Figure], steps: Sequence[str], symbol: str) -> Any:
    """Several figures share one layout, and a slider with these `steps` moves between them."""
    opening = (len(figures) - 1) // 2
    first = figures[opening]
    owners = [place for place, figure in enumerate(figures) for _ in figure.traces]
    traces = [trace for figure in figures for trace in figure.traces]
    keyed = any(trace["showlegend"] for trace in traces)
    margin = dict(first.layout["margin"])
    margin |= {"t": TITLE_ROOM + KEY_ROOM * keyed, "l": margin["l"] + 10, "b": margin["b"] + 6}
    square = "scaleanchor" in first.layout["yaxis"]
    layout: dict[str, Any] = first.layout | {
        "template": "none",
        "width": WIDTH,
        "height": HEIGHT + margin["t"] + SQUARE_ROOM * square,
        "margin": margin,
        "font": first.layout["font"] | {"family": FONT},
        "title": {
            "text": plain(first.title),
            "font": {"size": 15, "color": theme.INK},
            **{"x": 0.02, "y": 1, "yanchor": "top", "pad": {"t": 14}},
        },
        "modebar": {"orientation": "v"},  # across the top, it would cover the title
        "showlegend": keyed,
        "legend": {"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom"},
    }
    if len(figures) > 1:
        layout["height"] += SLIDER_ROOM
        layout["sliders"] = [_slider(figures, owners, steps, symbol) | {"active": opening}]
    data = [trace | {"visible": at == opening} for at, trace in zip(owners, traces, strict=True)]
    if pio.renderers.default == "plotly_mimetype":
        # That needs Plotly's extension, which a JupyterLab in another environment lacks.
        pio.renderers.default = "plotly_mimetype+notebook"
    return go.Figure(_coloured(data), _coloured(layout))


def _slider(
    figures: Sequence[Figure], owners: Sequence[int], steps: Sequence[str], symbol: str
) -> dict[str, Any]:
    changes = [
        [{"visible": [owner == place for owner in owners]}, {"title.text": plain(figure.title)}]
        for place, figure in enumerate(figures)
    ]
    return {
        "steps": [
            {"label": plain(step), "method": "update", "args": change}
            for step, change in zip(steps, changes, strict=True)
        ],
        "currentvalue": {"prefix": plain(f"{symbol} = "), "font": {"color": theme.INK}},
        "pad": {"t": 44},
        "bordercolor": theme.RULE,
        "tickcolor": theme.RULE,
    }


def _coloured(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _coloured(part, name) for name, part in value.items() if name != "meta"}
    if isinstance(value, list):
        return [_coloured(part, key) for part in value]
    return _palette().get(value, value) if "color" in key and isinstance(value, str) else value


@cache
def _palette() -> dict[str, str]:
    """The light theme, in a form that Plotly's Python checks accept."""
    styles = (ASSETS / "styles" / "palette.css").read_text(encoding="utf-8")
    colours = {}
    for name, digits in re.findall(r"(--[\w-]+): light-dark\(#(\w+),", styles):
        red, green, blue, opacity = bytes.fromhex(f"{digits}ff"[:8])
        colours[f"var({name})"] = f"rgba({red},{green},{blue},{opacity / 255:.3g})"
    return colours
