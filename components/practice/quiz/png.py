"""A figure as a small PNG. This module loads matplotlib, so import it on first use.

The marks go straight onto a roomy sheet, which is then cropped. That is several times faster than
matplotlib's own axes, and no label is cut off. Lengths are CSS pixels.
"""

import io
from collections.abc import Iterator
from html import unescape
from typing import Any

import numpy as np
from matplotlib import figure as sheets
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.ticker import LogLocator, MaxNLocator
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image, ImageChops, ImageOps

from components.figures import theme
from components.figures.axes import Axis
from components.figures.placing import Scale, scales
from components.framework.languages import LOCALES
from components.framework.picture import Figure, Trace
from components.practice.quiz.markup import in_light
from core.checks import Floats
from core.language import language, per_language

SHARPNESS = 1.5
WIDTH, HEIGHT, SQUARE = 440, 270, 320  # of the plot itself
BESIDE, BELOW, ABOVE, BORDER = 190, 70, 130, 8
TICK, TYPE = 4, 0.95  # matplotlib's own font is wider than the page's
DASHES = {"solid": "-", "dash": (0, (4, 3)), "dot": (0, (1.2, 2)), "dashdot": (0, (4, 2, 1, 2))}
# With the size that gives each the area that it has in Plotly.
SYMBOLS = {
    "circle": ("o", 1.0),
    "triangle-up": ("^", 1.05),
    "triangle-down": ("v", 1.05),
    "square": ("s", 1.0),
    "diamond": ("D", 0.92),
    "cross": ("P", 1.2),
    "x": ("X", 1.15),
}
# A label that stands on one side of its point is held by the other.
HELD_BY = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}


def png(figure: Figure) -> tuple[bytes, int]:
    """The file, and the width at which to show it."""
    sheet = _Sheet(figure.without_webgl or figure)
    sheet.canvas.draw()
    whole = Image.fromarray(np.asarray(sheet.canvas.buffer_rgba())).convert("RGB")
    inked = whole.crop(ImageChops.invert(whole).getbbox())
    image, held = ImageOps.expand(inked, round(BORDER * SHARPNESS), "white"), io.BytesIO()
    # The quicker octree would merge the grid with the white.
    image.quantize(method=Image.Quantize.MAXCOVERAGE).save(held, "PNG")
    return held.getvalue(), round(image.width / SHARPNESS)


class _Sheet:
    def __init__(self, figure: Figure) -> None:
        x, y = figure.layout["xaxis"], figure.layout["yaxis"]
        self.across, self.up = scales(figure.layout)
        self.width, self.height = float(WIDTH), float(HEIGHT)
        if "scaleanchor" in y:
            shape = abs(np.ptp(x["range"]) / np.ptp(y["range"]))
            self.height = min(SQUARE, WIDTH / shape)
            self.width = self.height * shape
        size = (self.width + 2 * BESIDE) / 72, (self.height + BELOW + ABOVE) / 72
        self.page = sheets.Figure(size, dpi=72 * SHARPNESS, facecolor="white")
        self.canvas = FigureCanvasAgg(self.page)
        self.pixels = Affine2D().translate(BESIDE, BELOW).scale(SHARPNESS)
        self.plot = Bbox.from_bounds(0, 0, self.width, self.height).transformed(self.pixels)
        self._axis(x, self.across, upright=False)
        self._axis(y, self.up, upright=True)
        keyed = {}
        for trace in figure.traces:
            for mark in self._marks(trace):
                mark.set_clip_box(self.plot if trace.get("cliponaxis", True) else None)
                self._add(mark)
                if trace["showlegend"]:
                    keyed[unescape(trace["name"])] = mark
        self._heading(figure.title, keyed, self.height + figure.layout["margin"]["t"])

    def _add(self, artist: Artist, layer: int = 1) -> Artist:
        artist.set(transform=self.pixels, zorder=layer)
        self.page.add_artist(artist)
        return artist

    def _write(self, x: float, y: float, words: str, size: float = 12, **style: Any) -> Artist:
        return self._add(_text(x, y, words, size, **{"color": theme.MUTED} | style), layer=2)

    def _axis(self, axis: Axis, scale: Scale, upright: bool) -> None:
        if not axis.get("visible", True):
            return
        length, depth = (self.height, self.width) if upright else (self.width, self.height)

        def rule(along: list[float], out: list[float], colour: str, layer: int) -> None:
            x, y = (out, along) if upright else (along, out)
            self._add(Line2D(x, y, color=in_light(colour), linewidth=1), layer)

        for edge in [-0.5, depth + 0.5][: axis["showline"] * (2 if axis.get("mirror") else 1)]:
            rule([0, length], [edge, edge], axis["linecolor"], 0)
        widest = 0.0
        for share, name in _ticks(axis, scale):
            at = share * length
            if axis["showgrid"]:
                rule([at, at], [0, depth], axis["gridcolor"], -1)
            if axis["ticks"]:
                rule([at, at], [-TICK, 0], axis["tickcolor"], 0)
            if not axis.get("showticklabels", True):
                continue
            if upright:
                tick = self._write(-TICK - 3, at, name, ha="right", va="center_baseline")
                widest = max(widest, tick.get_window_extent().width / SHARPNESS)
            else:
                self._write(at, -TICK - 3, name, ha="center", va="top")
        title = unescape(axis["title"]["text"])
        if upright:
            self._write(-widest - 15, length / 2, title, 12.5, ha="right", va="center", rotation=90)
        else:
            self._write(length / 2, -27, title, 12.5, ha="center", va="top")

    def _marks(self, trace: Trace) -> Iterator[Artist]:
        shares = np.array([self.across.share(trace["x"]), self.up.share(trace["y"])])
        x, y = np.clip(shares, -1000, 1000) * [[self.width], [self.height]]
        if trace["mode"] == "text":
            inside = (np.abs(shares - 0.5) <= 0.5 + 1e-9).all(axis=0)
            yield from (
                _label(x[at], y[at], trace["text"][at], trace) for at in np.flatnonzero(inside)
            )
        elif trace["mode"] == "markers":
            yield _dots(x, y, trace["marker"])
        elif "fill" in trace:
            yield _area(x, y, trace)
        else:
            pen = trace["line"]
            style = {"linewidth": pen["width"], "linestyle": DASHES[pen["dash"]]}
            yield Line2D(x, y, color=in_light(pen["color"]), solid_capstyle="butt", **style)

    def _heading(self, title: str, keyed: dict[str, Artist], foot: float) -> None:
        if keyed:
            key = self.page.legend(
                list(keyed.values()),
                [*map(str, keyed)],
                loc="lower left",
                bbox_to_anchor=(-8, foot - 6),
                bbox_transform=self.pixels,
                ncols=len(keyed) if sum(len(name) + 6 for name in keyed) < 70 else 3,
                frameon=False,
                prop={"size": 12 * TYPE, "family": _fonts()},
                labelcolor=in_light(theme.MUTED),
                columnspacing=1.2,
                handletextpad=0.4,
            )
            for name in key.get_texts():
                name.set_parse_math(False)
            foot += key.get_window_extent().height / SHARPNESS
        weight = "normal" if _fonts()[1:] else "bold"  # a language's own font has no bold
        self._write(0, foot + 4, title, 14, color=theme.INK, va="bottom", weight=weight)


def _ticks(axis: Axis, scale: Scale) -> list[tuple[float, str]]:
    """Each one's share of the axis, and its name."""
    if "tickvals" in axis:
        values, names = axis["tickvals"], [unescape(name) for name in axis["ticktext"]]
    else:
        locator = LogLocator() if scale.log else MaxNLocator(7, steps=[1, 2, 5, 10])
        values = locator.tick_values(*sorted([scale.value(0), scale.value(1)]))
        names = [f"{round(value, 12):z,.10g}".replace("-", "−") for value in values]
    named = zip(scale.share(values), names, strict=True)
    return [(share, name) for share, name in named if abs(share - 0.5) <= 0.5 + 1e-9]


@per_language
def _fonts() -> list[str]:
    """A language whose letters matplotlib's own font lacks has a font in its folder."""
    paths = LOCALES.glob(f"{language().code.replace('-', '_')}/*.[ot]tf")
    names = ["DejaVu Sans"]
    for path in paths:
        fontManager.addfont(path)
        names.append(FontProperties(fname=path).get_name())
    return names


def _text(x: float, y: float, words: str, size: float, color: str, **style: Any) -> Text:
    style["family"] = _fonts()
    return Text(x, y, words, color=in_light(color), size=size * TYPE, parse_math=False, **style)


def _label(x: float, y: float, words: str, trace: Trace) -> Text:
    va, ha = (HELD_BY.get(side, "center") for side in trace["textposition"].split())
    font, halo = trace["textfont"], [withStroke(linewidth=3, foreground="white")]
    gap = {"left": 2, "right": -2}.get(ha, 0)
    return _text(x + gap, y, unescape(str(words)), **font, ha=ha, va=va, path_effects=halo)


def _dots(x: Floats, y: Floats, marker: dict[str, Any]) -> Line2D:
    symbol, size = SYMBOLS[marker["symbol"].removesuffix("-open")]
    return Line2D(
        x,
        y,
        linestyle="none",
        marker=symbol,
        markersize=marker["size"] * size,
        markerfacecolor="none" if marker["symbol"].endswith("-open") else in_light(marker["color"]),
        markeredgecolor=in_light(marker["line"]["color"]),
        markeredgewidth=marker["line"]["width"],
        alpha=None if marker["opacity"] == 1 else marker["opacity"],
    )


def _area(x: Floats, y: Floats, trace: Trace) -> PathPatch:
    runs = np.split(np.column_stack([x, y]), np.flatnonzero(np.isnan(x + y)))
    corners = (run[~np.isnan(run).any(axis=1)] for run in runs)
    polygons = [Path(np.vstack([it, it[0]]), closed=True) for it in corners if len(it)]
    return PathPatch(
        Path.make_compound_path(*polygons),
        facecolor=in_light(trace["fillcolor"]),
        edgecolor=in_light(trace["line"]["color"]),
        linewidth=trace["line"]["width"],
    )
