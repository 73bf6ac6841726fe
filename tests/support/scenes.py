"""Look at a lab's pictures without a browser."""

import contextlib
import csv
import io
import re
from functools import cache
from urllib.parse import parse_qsl, urlsplit

import numpy as np

from components.framework.picture import Element, Figure
from components.labs.catalogue import LABS
from components.page.pages import page_at
from components.server.downloads import download, table_csv

VIEWS = [(name, view.key) for name, lab in LABS.items() for view in lab.views]


def every_view():
    """A link to each view, by lab."""
    views = {name: next(s for s in lab.settings if s.key == "view") for name, lab in LABS.items()}
    return {n: [f"/{LABS[n].path}?view={view}" for view in views[n].options] for n in LABS}


def scene_at(link):
    """The finished scene that a link such as "/regression?df=4" shows."""
    address = urlsplit(link)
    texts = dict(parse_qsl(f"{address.query}&{address.fragment}", keep_blank_values=True))
    return page_at(address.path.lstrip("./")).lab.finished_scene(texts, draft=True)


@cache
def default_scene(name, view):
    return LABS[name].finished_scene({"view": view}, draft=True)


def picture_at(link):
    return scene_at(link).picture


def readouts(picture):
    return {readout.key: readout.text for readout in picture.readouts}


def readouts_at(link):
    return readouts(picture_at(link))


def unfounded(picture, scene):
    """The decimals in a caption that are neither a finding's value nor a setting's."""
    values = [it.value for it in picture.quantities.values()]
    for path in picture.paths.values():
        values += [*path.values, *path.along.levels]
    for control in scene.ask.controls().values():
        values += control.get("ladder", ())
        values += map(float, re.findall(r"^-?[\d.]+$", control.get("value", "")))
    sizes = np.abs(np.array(values, dtype=float))
    return [
        whole + part + sign
        for whole, part, sign in re.findall(r"(\d[\d,]*)(\.\d+)(?![\de])(%?)", picture.caption)
        if not np.any(
            np.abs(sizes * (100 if sign else 1) - float(whole.replace(",", "") + part))
            <= 0.5001 * 10.0 ** (1 - len(part))
        )
    ]


def card(picture, id):
    return next(card for card in picture.cards if card.id == id)


def trace(picture, figure, name):
    return next(trace for trace in card(picture, figure).traces if trace.get("name") == name)


def words(content):
    """All the text of a panel's body, or of one element."""
    if isinstance(content, str):
        return content
    return " ".join(map(words, content.children if isinstance(content, Element) else content))


def figures(picture):
    return [card for card in picture.cards if isinstance(card, Figure)]


def written_on(figure):
    return [text for trace in figure.traces for text in trace.get("text", ())]


def all_text(picture):
    parts = [picture.caption, *(f"{r.text} {r.name} {r.hint}" for r in picture.readouts)]
    for each in picture.cards:
        if isinstance(each, Figure):
            parts += [each.title, each.alt, *written_on(each)]
            parts += [trace.get("name", "") for trace in each.traces]
        else:
            parts += [each.title, words(each.body)]
    return " ".join(parts)


def figure_csv(figure):
    return table_csv(figure.table())


def saved_rows(picture, name):
    """The file that a student downloads, with its header as the first row."""
    return list(csv.reader(io.StringIO(download(picture, f"{name}.csv"))))


def formulas_in(markdown):
    return [" ".join(tex.split()) for tex in re.findall(r"\$+([^$]+)\$+", markdown)]


def output_of(code):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(code, {})
    return output.getvalue()
