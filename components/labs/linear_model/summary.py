"""The summary table of one sample, beside the coefficients that made it."""

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.placing import out_of_view
from components.figures.regression import LEVEL, fit_findings
from components.figures.traces import answer, line, points, segments
from components.framework.ask import Ask
from components.framework.elements import el
from components.framework.findings import Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Picture
from components.framework.wording import listed, sentences
from components.labs.linear_model.controls import NOISE, N
from components.labs.linear_model.shared import dots, summary_table, takeaway
from components.labs.simulations import SEED
from components.teaching.scripts import seeded_script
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
            summary = summary_table(
                fit, NAMES, COEFFICIENTS, el("p", said, class_="hint"), width=1.35
            )
            return [[summary, _slopes(fit)], _explained(fit)]

        return Picture(
            drawing,
            _caption(fit),
            found,
            code=seeded_script(seed, code, found),
            takeaway=lambda: takeaway(fit),
        )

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


def _explained(fit: LinearFit) -> Figure:
    ends, names = (-4, 8), (tr("Fitted value"), "y")
    exact = line(ends, ends, theme.FAINT, name=tr("Where R² would be 1"), width=1.4, keyed=True)
    traces = [exact, dots(fit.fitted, fit.y)]
    axes = layout(axis(names[0], *ends), axis(names[1], *ends, grid=True), left=44)
    traces += out_of_view(traces, axes)
    title, alt = tr("How well it fits"), tr("Each point’s outcome against its fitted value.")
    columns = [*map(Column, (*NAMES, *names), (*fit.x.T, fit.fitted, fit.y))]
    return Figure("explained", title, alt, traces, axes, table=lambda: columns)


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
    return sentences(said, tr("The estimate for x₃ is pure chance."))
