"""Confidence and prediction bands, and how often each holds what it is for."""

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.path_chart import PathChart
from components.figures.placing import out_of_view
from components.figures.tables import long_table
from components.figures.traces import band, line, segments
from components.framework.ask import Ask
from components.framework.findings import Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Picture, Pointer
from components.framework.takeaway import Step
from components.framework.wording import percent, sentences
from components.labs.linear_model.controls import CONFIDENCE, FLAW, FLAWS, NOISE, X0, N
from components.labs.linear_model.shared import (
    REPEATS,
    band_code,
    dots,
    rate_paths,
    repeats_code,
    takeaway,
    true_line,
)
from components.labs.simulations import SEED
from components.teaching.scripts import seeded_script
from components.teaching.sweeps import along_slider
from core.assessment.coverage import band_coverage
from core.assessment.linear_fit import LinearFit
from core.language import N_, tr
from core.populations.plane import REACH, Plane, deviations, evenly_spaced

STRENGTH = 0.6
AXES = layout(axis("x", -1.05 * REACH, 1.05 * REACH), axis("y", -4, 9, grid=True), left=44)
MORALS = {
    "none": N_("Only the wider one allows for the new point’s own noise."),
    "curve": N_("The truth is curved, so the line is biased, and neither band allows for that."),
    "unequal": N_("The bands assume equal noise: too wide on the left, too narrow on the right."),
}


def bands_view(ask: Ask) -> Frames:
    flaw = ask.choose(FLAW, {key: FLAWS[key] for key in MORALS}, "none")
    n, seed, confidence = ask.prefer(N, 80), ask[SEED], ask[CONFIDENCE] / 100
    plane, x = Plane((2.0, 1.0), ask[NOISE], flaw, STRENGTH), evenly_spaced(n)
    ys, sweep = plane.outcomes(x, deviations(seed, n, REPEATS)), along_slider(ask, X0, "x₀")
    grid = np.array(sweep.levels)
    at, fit = grid[:, None], LinearFit(x, ys[0])
    rates = band_coverage(LinearFit(x, ys), plane, at, confidence)
    narrow, wide = fit.band(at, confidence), fit.band(at, confidence, new=True)
    ci, pi, new = tr("Confidence interval"), tr("Prediction interval"), tr("holds a new y")
    paths = rate_paths(
        sweep,
        rates,
        ("mean-coverage", ci, tr("holds the true mean"), tr("CI: mean"), theme.BIAS, "covered"),
        ("new-coverage", pi, new, tr("PI: new y"), theme.VARIANCE, "holds_new(wide)"),
        ("misused-coverage", ci, new, tr("CI: new y"), theme.MUTED, "holds_new(narrow)"),
    )
    promised = Quantity("promised", confidence, tr("Promised"), dash="dot", code=str(confidence))
    title = tr("Coverage in {count} samples", count=f"{REPEATS:,}")
    chart = PathChart(sweep, [promised, *paths], tr("Coverage"), 1.02, id="coverage", title=title)
    sample = [dots(x[:, 0], fit.y)]
    traces = [
        band(grid, *wide, theme.VARIANCE_TINT, tr("Prediction band")) | {"showlegend": True},
        band(grid, *narrow, theme.GHOST, tr("Confidence band")) | {"showlegend": True},
        *sample,
        *out_of_view(sample, AXES),
        *true_line(grid, plane.truth(at)),
        line(grid, fit.predict(at), theme.FIT, name=tr("Fit"), keyed=True),
    ]

    def table() -> list[Column]:
        curves = {"fit": fit.predict(at), "confidence, from": narrow.low}
        curves |= {"confidence, to": narrow.high, "prediction, from": wide.low}
        curves |= {"prediction, to": wide.high}
        blocks = ((None, name, grid, values) for name, values in curves.items())
        truth = "truth", "truth", grid, plane.truth(at)
        return long_table(("series", "x", "y"), (None, "points", x[:, 0], fit.y), *blocks, truth)

    def picture(x0: float) -> Picture:
        index = sweep.levels.index(x0)
        found = [promised, *(path.at(index) for path in paths)]
        code = f"x1 = np.linspace(-2, 2, {n})\ndesign = sm.add_constant(x1)\n"
        code += repeats_code(plane, n, "2 + x1") + band_code(plane, [x0], confidence)
        said = tr(
            "At x₀, the confidence interval holds the true mean in {mean} of samples, and the "
            "prediction interval holds a new y in {new}.",
            mean=percent(rates.mean[index]),
            new=percent(rates.new[index]),
        )

        def drawing() -> Columns:
            marks = [
                segments(x0, it.low[index], x0, it.high[index], colour, width=width)
                for it, colour, width in ((wide, theme.VARIANCE, 3), (narrow, theme.BIAS, 7))
            ]
            alt = tr("A fitted line in a narrow confidence band and a wide prediction band.")
            title, drag = tr("One sample and its bands"), [Pointer(x=X0.key, drags=True)]
            figure = Figure("fit", title, alt, [*traces, *marks], AXES, drag, 1.2, table=table)
            return [figure, chart.at(index)]

        caption = sentences(said, tr(MORALS[flaw]))
        return Picture(
            drawing,
            caption,
            found,
            code=seeded_script(seed, code, found),
            takeaway=lambda: [*takeaway(fit), _intervals(x0, confidence)],
        )

    return ask.frames(X0, picture)


def _intervals(x0: float, confidence: float) -> Step:
    return Step(
        f"print(fit.get_prediction([1, {x0}]).summary_frame(alpha={1 - confidence:.4g}).T)",
        f"""for (kind in c("confidence", "prediction"))
  print(predict(fit, data.frame(x1 = {x0}), interval = kind, level = {confidence}))""",
        said="This sample's two intervals. The page's coverage needs many samples.",
    )
