"""The numbers that a figure shows, as named columns."""

import html
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from components.framework.picture import Answers, Card, Column, Figure, Layout, Trace
from core.checks import Floats

# A curve is cut off somewhere beyond so many heights of its axis, so its values there are unknown.
CUT_OFF = 50


def table_of(figure: Card) -> Sequence[Column]:
    """What the figure declares. One whose marks stand at their own values need declare nothing."""
    if figure.table:
        return figure.table()
    assert isinstance(figure, Figure)
    return plotted(figure.traces, figure.layout)


def plotted(traces: Iterable[Trace], layout: Layout) -> list[Column]:
    """A row for each point of each named trace. Separate strokes of one trace are numbered."""
    rows = [
        (_name(trace) + " (outline)" * ("fill" in trace), number, *point)
        for trace in traces
        if trace.get("name")
        for number, piece in enumerate(_pieces(_inside(trace, layout)), 1)
        for point in _shown(piece, trace["mode"] == "lines", layout)
    ]
    x, y = layout.get("meta") or (layout[axis]["title"]["text"] for axis in ("xaxis", "yaxis"))
    columns = from_rows(["series", "piece", html.unescape(x), html.unescape(y)], rows)
    if all(row[1] == 1 for row in rows):
        del columns[1]
    return columns


def from_rows(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> list[Column]:
    return [Column(name, [row[place] for row in rows]) for place, name in enumerate(names)]


def long_table(names: Sequence[str], *blocks: tuple[Any, ...]) -> list[Column]:
    """Blocks of rows, one below another. Each is its answer and then an array or value per name."""
    rows, marks = [], list[Answers]()
    for answer, *cells in blocks:
        block = list(zip(*np.broadcast_arrays(*map(np.atleast_1d, cells)), strict=True))
        rows += block
        marks += [answer] * len(block)
    first, *others = from_rows(names, rows)
    return [replace(first, row_answers=marks), *others]


def marks_at(traces: Iterable[Trace], places: Iterable[float]) -> list[Column]:
    """A column for each named line or set of dots, with its height at each of `places`."""
    columns: list[Column] = []
    places = list(places)
    for trace in traces:
        if not trace.get("name") or "fill" in trace:
            continue
        pieces = _pieces(trace)
        if trace["mode"] == "markers" and len(set(trace["x"])) < len(trace["x"]):
            pieces = [point[None] for piece in pieces for point in piece]
        for number, piece in enumerate(pieces, 1):
            heights = dict(piece.tolist())
            level = piece[0, 1] if trace["mode"] == "lines" and _is_rule(piece, 1) else None
            name = _name(trace) + f" {number}" * (len(pieces) > 1)
            taken = sum(column.name.startswith(name) for column in columns)
            name += f" ({taken + 1})" * any(column.name == name for column in columns)
            columns.append(Column(name, [heights.get(x, level) for x in places], trace.get("meta")))
    return columns


def _name(trace: Trace) -> str:
    return html.unescape(trace["name"])


def _pieces(trace: Trace) -> list[Floats]:
    """(points, 2) arrays: the strokes of a line, or all the dots."""
    points = np.column_stack([trace["x"], trace["y"]])
    gaps = np.isnan(points[:, 0]) & (trace["mode"] == "lines")
    pieces = (part[~np.isnan(part).any(axis=1)] for part in np.split(points, np.flatnonzero(gaps)))
    return [piece for piece in pieces if len(piece)]


def _inside(trace: Trace, layout: Layout) -> Trace:
    """A boundary is closed by a stretch that runs round the plane, just out of sight."""
    if trace["mode"] != "lines" or "fill" in trace or "minallowed" not in layout["xaxis"]:
        return trace
    (left, right), (bottom, top) = (_range(layout[axis]) for axis in ("xaxis", "yaxis"))
    x, y = trace["x"], trace["y"]
    return trace | {
        "x": np.where((left <= x) & (x <= right) & (bottom <= y) & (y <= top), x, np.nan)
    }


def _is_rule(piece: Floats, coordinate: int) -> bool:
    return len(piece) == 2 and piece[0, coordinate] == piece[1, coordinate]


def _shown(piece: Floats, is_line: bool, layout: Layout) -> list[tuple[Any, Any]]:
    """A rule across the whole figure has one value: its ends are only those of the axis."""
    if not is_line:
        return [(x, y) for x, y in piece]
    across, up = (_range(layout[axis]) for axis in ("xaxis", "yaxis"))
    if _is_rule(piece, 1) and np.ptp(piece[:, 0]) >= 0.999 * np.ptp(across):
        return [(None, piece[0, 1])]
    if _is_rule(piece, 0) and np.ptp(piece[:, 1]) >= 0.999 * np.ptp(up):
        return [(piece[0, 0], None)]
    known = np.abs(piece[:, 1] - up.mean()) < CUT_OFF * np.ptp(up)
    return [(x, y if is_known else None) for (x, y), is_known in zip(piece, known, strict=True)]


def _range(axis: dict[str, Any]) -> Floats:
    ends = np.array(axis["range"], dtype=float)
    return 10**ends if axis["type"] == "log" else ends
