"""The files that a picture can be saved as."""

import html

import numpy as np

from components.framework.picture import Figure, Picture, Trace
from core.checks import InputError
from core.tables.export import to_csv


def download(picture: Picture, file_name: str) -> str:
    if file_name in picture.downloads:
        return picture.downloads[file_name]()
    for card in picture.cards:
        if isinstance(card, Figure) and file_name == f"{card.id}.csv":
            return figure_csv(card)
    raise InputError("This view has no such file to download.")


def figure_csv(figure: Figure) -> str:
    """The vertices of every named trace, in long form."""
    axes = "xyz" if "scene" in figure.layout else "xy"
    holder = figure.layout.get("scene", figure.layout)
    titles = [html.unescape(holder[f"{name}axis"]["title"]["text"]) for name in axes]
    named = [trace for trace in figure.traces if trace.get("name")]
    rows = [row for trace in named for row in _rows(trace, axes)]
    names = [
        " ".join(title.replace("← rigid", "").replace("flexible →", "").split()) for title in titles
    ]
    return to_csv(["series", *(name or axis for name, axis in zip(names, axes, strict=True))], rows)


def _rows(trace: Trace, axes: str) -> list[tuple[object, ...]]:
    name = html.unescape(trace["name"]) + " (outline)" * bool(trace.get("fill"))
    vertices = np.column_stack([np.ravel(trace[axis]) for axis in axes])
    if trace.get("mode") == "lines" and vertices.shape == (2, 2) and not np.ptp(vertices[:, 1]):
        return [(name, None, float(vertices[0, 1]))]  # a level line: its ends are only the axis's
    whole = vertices[~np.isnan(vertices).any(axis=1)]
    return [(name, *(float(f"{value:.12g}") for value in vertex)) for vertex in whole]
