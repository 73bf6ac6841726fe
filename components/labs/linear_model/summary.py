"""The summary table of one sample, beside the coefficients that made it."""

from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.regression import fit_findings
from components.figures.traces import answer, line, points, segments
from components.framework.ask import Ask
from components.framework.elements import el
from components.framework.findings import Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Picture
from components.framework.wording import listed, sentences
from components.labs.linear_model.controls import NOISE, N
from components.labs.linear_model.shared import LEVEL, dots, script_of, summary_table
from components.labs.simulations import SEED
from core.assessment.linear_fit import LinearFit
from core.language import tr
from core.populations.plane import Plane, deviations, normals
from core.randomness import Stream

COEFFICIENTS, NAMES = (2.0, 1.0, 0.2, 0.0), ("x₁", "x₂", "x₃")
HEIGHTS = np.array([0.0, -1.0, -2.0])


def summary_view(ask: Ask) -> Frames:
    plane, seed = Plane(COEFFICIENTS, ask[NOISE]), ask[SEED]
    x = normals(seed, Stream.POINTS, N.high, len(NAMES))
    y = plane.outcomes(x, deviations(seed, N.high)[0])

    def picture(n: int) -> Picture:
        fit = LinearFit(x[:n], y[:n])
        found = fit_findings(fit)
        for place, name in enumerate(NAMES, 1):
            found.append(Quantity(f"p{place}", fit.p[place], name, shown=False))
        code = f"""x = normals(0, {n}, 3)
y = {COEFFICIENTS[0]} + x @ {list(COEFFICIENTS[1:])} + {plane.noise} * normals(5, {n}, 1)[:, 0]
fit = sm.OLS(y, sm.add_constant(x)).fit()
print(fit.summary())"""

        def drawing() -> Columns:
            said = tr("t is the estimate over its standard error. Bold marks a p-value below 0.05.")
            summary = summary_table(fit, NAMES, COEFFICIENTS, el("p", said, class_="hint"))
            return [[replace(summary, width=1.35), _slopes(fit)], _against_truth(fit, plane)]

        return Picture(drawing, _caption(fit), found, code=script_of(seed, code, found))

    return ask.frames(N, picture)


def _slopes(fit: LinearFit) -> Figure:
    (low, high), estimate, true = fit.intervals(), fit.estimate[1:], COEFFICIENTS[1:]
    truth = segments(true, HEIGHTS - 0.35, true, HEIGHTS + 0.35, theme.TRUTH, name=tr("Truth"))
    traces = [
        line([0, 0], [-2.6, 0.6], theme.FAINT, width=1.2),
        segments(low[1:], HEIGHTS, high[1:], HEIGHTS, theme.FIT),
        points(estimate, HEIGHTS, theme.FIT, name=tr("Estimate"), size=10, keyed=True),
        *answer("truth", truth | {"showlegend": True, "line": truth["line"] | {"dash": "dash"}}),
    ]
    up = axis("", -2.6, 0.6, ticks=dict(zip(HEIGHTS, NAMES, strict=True)), grid=True)
    columns = [Column("input", NAMES), Column("estimate", estimate), Column("95% from", low[1:])]
    columns += [Column("95% to", high[1:]), Column("truth", true, "truth")]
    title, alt = tr("Slopes and 95% intervals"), tr("Each slope’s estimate, on its 95% interval.")
    axes = layout(axis(tr("Slope"), -1, 2), up, left=34)
    return Figure("slopes", title, alt, traces, axes, table=lambda: columns)


def _against_truth(fit: LinearFit, plane: Plane) -> list[Figure]:
    """Each input against y less what the fit gives to the others, so that its slope shows."""
    figures, ends = [], np.array([-3.2, 3.2])
    for place, name in enumerate(NAMES):
        x, slope = fit.x[:, place], fit.estimate[place + 1]
        y, reach = fit.residuals + slope * x, 2.5 + 2 * plane.noise
        truth = line(ends, COEFFICIENTS[place + 1] * ends, theme.TRUTH, dash="dash")
        traces = [dots(x, y), *answer("truth", truth), line(ends, slope * ends, theme.FIT)]
        axes = layout(axis("", *ends), axis("", -reach, reach, grid=True), left=30, bottom=22)
        title = tr("y against {input}, the others held fixed", input=name)
        alt = tr("The partial residuals of {input}, with its fitted slope.", input=name)
        columns = [Column(name, x), Column("partial residual", y)]
        figures.append(Figure(f"x{place + 1}", title, alt, traces, axes, table=columns.copy))
    return figures


def _caption(fit: LinearFit) -> str:
    *useful, useless = fit.p[1:] < LEVEL
    missed = [name for name, found in zip(NAMES, useful, strict=False) if not found]
    said = tr("The t-tests find both inputs that matter, even the weak x₂.")
    if missed:
        said = tr(
            "This sample misses the real effect of {inputs}: “not significant” does not mean "
            "“no effect”.",
            inputs=listed(missed),
        )
    if useless:
        return sentences(said, tr("x₃ has no effect but is significant, as in 1 sample of 20."))
    return sentences(said, tr("x₃ has no effect, and its estimate is no more than chance."))
