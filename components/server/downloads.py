"""The files that a picture can be saved as."""

import html

import numpy as np

from components.picture import Figure, Picture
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
    rows = [
        (html.unescape(trace["name"]), *vertex)
        for trace in figure.traces
        if trace.get("name")
        for vertex in zip(*(np.ravel(trace[name]).tolist() for name in axes), strict=True)
        if not np.isnan(vertex).any()
    ]
    names = [
        " ".join(title.replace("← rigid", "").replace("flexible →", "").split()) for title in titles
    ]
    return to_csv(["series", *(name or axis for name, axis in zip(names, axes, strict=True))], rows)
