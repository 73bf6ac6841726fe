"""A categorical input and an interaction: one line, parallel lines, or a slope for each group."""

from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.path_chart import PathChart
from components.figures.placing import HALF_HEIGHT, out_of_view
from components.figures.traces import line
from components.framework.ask import Ask
from components.framework.findings import Path
from components.framework.picture import Column, Columns, Figure, Frames, Picture
from components.framework.wording import sentences
from components.labs.linear_model.controls import INTERACTION, NOISE, TERMS, N
from components.labs.linear_model.shared import dots, summary_table, takeaway, true_line
from components.labs.simulations import SEED
from components.teaching.scripts import seeded_script
from components.teaching.sweeps import along_slider
from core.assessment.linear_fit import LinearFit
from core.checks import Floats
from core.language import N_, tr
from core.populations.plane import Plane, deviations, normals
from core.randomness import Stream

NAMES = ("x", "B", "x × B")
MODELS = (N_("one line"), N_("parallel"), N_("two slopes"))
READINGS = (
    N_("One line ignores the groups."),
    N_("The dummy variable B is 1 in group B and 0 in group A. Its coefficient is the gap."),
    N_("The interaction x × B is how much steeper B’s line is. B alone is the gap at x = 0."),
)
ENDS = np.array([-3.2, 3.2])
AXES = layout(axis("x", *ENDS), axis("y", -5, 9, grid=True), left=44)


def _terms(x: Floats, in_b: Floats) -> Floats:
    return np.column_stack([x, in_b, x * in_b])


# They have the mean and variance of x in each group, so a line's mean squared error is exact.
NODES = _terms(np.array([-1.0, 1, -1, 1]), np.array([0.0, 0, 1, 1]))


def groups_view(ask: Ask) -> Frames:
    n, seed, plane = ask[N], ask[SEED], Plane((1.0, 1.0, 1.5, ask[INTERACTION]), ask[NOISE])
    x = _terms(normals(seed, Stream.POINTS, n, 1)[:, 0], np.resize([0.0, 1.0], n))
    y, titles = plane.outcomes(x, deviations(seed, n)[0]), [tr(it) for it in MODELS]
    fits = [LinearFit(x[:, :terms], y) for terms in TERMS.ladder]
    sweep = replace(
        along_slider(ask, TERMS, tr("terms")),
        title="",
        name_at=titles.__getitem__,
        ends=(0.7, 3.1),
        ticks=dict(enumerate(titles, 1)),
    )
    gaps = np.array([fit.predict(NODES[:, : fit.inputs]) - plane.truth(NODES) for fit in fits])
    train = Path(
        "train-error",
        sweep,
        np.array([fit.rss / n for fit in fits]),
        tr("Training MSE"),
        short=tr("Training"),
        colour=theme.TRAIN,
        code=f"fit.ssr / {n}",
    )
    test = Path(
        "test-error",
        sweep,
        (gaps**2).mean(axis=1) + plane.noise**2,
        tr("Test MSE"),
        short=tr("Test"),
        better="low",
        answer="test",
        code=f"np.mean(gaps**2) + {plane.noise}**2",
    )
    top = round_up(1.3 * max(train.values.max(), test.values.max()))
    chart = PathChart(sweep, [train, test], tr("MSE"), top, height=HALF_HEIGHT)

    def picture(terms: int) -> Picture:
        fit, found = fits[terms - 1], [train.at(terms - 1), test.at(terms - 1)]
        code = f"""def design(x, b):
    return np.column_stack([np.ones(len(x)), x, b, x * b])
true = {list(plane.coefficients)}
terms = design(normals(0, {n}, 1)[:, 0], np.arange({n}) % 2)
fit = sm.OLS(terms @ true + {plane.noise} * normals(5, {n}, 1)[:, 0], terms[:, :{terms + 1}]).fit()
print(fit.summary())
new = design(np.array([-1, 1, -1, 1]), np.array([0, 0, 1, 1]))  # x has mean 0 and variance 1
gaps = fit.predict(new[:, :{terms + 1}]) - new @ true"""
        verdict = tr("Of the three models, this one predicts best.")
        if test.best != terms - 1:
            verdict = tr(
                "Another model predicts better, with a test MSE of {least}.", least=test.at_best
            )

        def drawing() -> Columns:
            summary = summary_table(fit, NAMES, plane.coefficients, width=1.05)
            return [_scatter(fit, x, plane), [summary, chart.at(terms - 1)]]

        caption = sentences(tr(READINGS[terms - 1]), verdict)
        return Picture(
            drawing,
            caption,
            found,
            code=seeded_script(seed, code, found),
            takeaway=lambda: takeaway(fit),
        )

    return ask.frames(TERMS, picture)


def _scatter(fit: LinearFit, x: Floats, plane: Plane) -> Figure:
    ends = [_terms(ENDS, np.full(2, group)) for group in (0.0, 1.0)]
    truths = np.r_[plane.truth(ends[0]), np.nan, plane.truth(ends[1])]
    traces = true_line(np.r_[ENDS, np.nan, ENDS], truths)
    for group, name in enumerate((tr("Group A"), tr("Group B"))):
        rows, own = x[:, 1] == group, fit.predict(ends[group][:, : fit.inputs])
        colour = theme.CLASS_COLOURS[group] if fit.inputs > 1 else theme.FIT
        traces += [dots(x[rows, 0], fit.y[rows], name, group), line(ENDS, own, colour, width=2.8)]
    columns = [Column("x", x[:, 0]), Column("B", x[:, 1]), Column("y", fit.y)]
    columns += [Column("fitted value", fit.fitted), Column("truth", plane.truth(x), "truth")]
    alt = tr("The points of two groups, and the line that the model gives to each.")
    traces += out_of_view(traces, AXES)
    return Figure("fit", tr("Two groups"), alt, traces, AXES, table=lambda: columns)
