"""What the views share: lines of their scripts, the summary table, and a scatter plot's parts."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from components.figures import theme
from components.figures.classes import marker_size
from components.figures.regression import LEVEL, p_text
from components.figures.traces import answer, line, points
from components.framework.elements import Content, el, table
from components.framework.findings import Path, Sweep
from components.framework.picture import Column, Panel, Trace
from components.framework.takeaway import Step
from components.framework.wording import signed
from components.teaching import steps
from core.assessment.linear_fit import LinearFit
from core.checks import Floats
from core.language import tr
from core.populations.plane import Plane
from core.sample import Sample

REPEATS = 1000
COMPANION = """other = sm.OLS(other, sm.add_constant(x1)).fit().resid
x2 = r * (x1 - x1.mean()) / x1.std() + np.sqrt(1 - r**2) * other / other.std()
"""


def takeaway(fit: LinearFit, **prints: tuple[str, str]) -> list[Step]:
    return [steps.points(Sample(fit.x, fit.y)), steps.least_squares(**prints)]


def repeats_code(plane: Plane, n: int, straight: str) -> str:
    """Makes `fits` from `x1` and `design`. `straight` is the true mean of y but for a curve."""
    lines = [f"errors = normals(5, {n}, {REPEATS})  # a column for each sample"]
    if memory := plane.memory:
        lines.append(f"for row in range(1, {n}):")
        own = f"np.sqrt(1 - {memory}**2) * errors[row]"
        lines.append(f"    errors[row] = {memory} * errors[row - 1] + {own}")
    lines.append(f"mean = {straight} + {plane.bend} * x1**2")
    lines.append(f"ys = mean + {plane.noise} * np.exp({plane.fanning} * x1) * errors.T")
    if plane.shift:
        lines.append(f"ys[:, {2 * n // 3}] += {plane.shift:g}")
    return "\n".join([*lines, "fits = [sm.OLS(y, design).fit() for y in ys]\n"])


def band_code(plane: Plane, at: list[float], confidence: float) -> str:
    """Makes `covered` and `holds(band)` from `fits`, at one point."""
    point = np.array([at])
    return f"""truth, scatter = {plane.truth(point)[0]:.10g}, {plane.scatter(point)[0]:.10g}
there = [fit.get_prediction({[1, *at]}) for fit in fits]
narrow = np.vstack([it.conf_int(alpha={1 - confidence:.4g}) for it in there])
wide = np.vstack([it.conf_int(obs=True, alpha={1 - confidence:.4g}) for it in there])
covered = np.mean((narrow[:, 0] <= truth) & (truth <= narrow[:, 1]))
def holds_new(band):
    return np.diff(norm.cdf(band, truth, scatter)).mean()
"""


def summary_table(
    fit: LinearFit, names: Sequence[str], truth: Sequence[float], *more: Content, width: float = 1
) -> Panel:
    """Terms beyond the fit's own are left out of it, and have only their truth."""
    names, absent = [tr("Intercept"), *names], [np.nan] * (len(names) - fit.inputs)
    arrays = [np.append(it, absent) for it in (fit.estimate, fit.standard_error, fit.t, fit.p)]
    header = [tr("Estimate"), tr("Std. error"), "t", tr("p-value")]

    def row(
        name: str, true: float, estimate: float, error: float, t: float, p: float
    ) -> list[Content]:
        judged = el("strong", p_text(p)) if p < LEVEL else p_text(p)
        known = el(
            "strong",
            signed(true, 1 if true == round(true, 1) else 2),
            style=f"color:{theme.TRUTH}",
            answer="truth",
        )
        return [name, signed(estimate, 3), signed(error, 3), signed(t, 2), judged, known]

    rows = [row(*cells) for cells in zip(names, truth, *arrays, strict=True)]
    columns = [Column("term", names), *map(Column, header, arrays)]
    columns.append(Column(tr("Truth"), truth, "truth"))
    body = [table(["", *header, tr("Truth")], rows, "compact"), *more]
    return Panel("summary-table", tr("The summary table"), body, width, lambda: columns)


def dots(x: Floats, y: Floats, name: str = "", group: int | None = None) -> Trace:
    """The sample, or one group of it."""
    size, name = min(marker_size(len(x)), 7.5), name or tr("Points")
    if group is None:
        return points(x, y, theme.MUTED, name=name, size=size)
    colour, symbol = theme.CLASS_COLOURS[group], theme.CLASS_SYMBOLS[group]
    return points(x, y, colour, name=name, size=size, symbol=symbol, opacity=0.75, keyed=True)


def true_line(x: ArrayLike, y: ArrayLike) -> list[Trace]:
    return answer("truth", line(x, y, theme.TRUTH, name=tr("Truth"), dash="dash", keyed=True))


def rate_paths(sweep: Sweep, rates: Iterable[Floats], *ways: Sequence[str]) -> list[Path]:
    """Shares of many samples. Each way is a key, name, hint, short name, colour and code."""
    return [
        Path(key, sweep, values, name, hint, short=short, colour=ink, answer="truth", code=code)
        for values, (key, name, hint, short, ink, code) in zip(rates, ways, strict=True)
    ]
