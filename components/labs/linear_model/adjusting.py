"""Simple against multiple regression: a slope depends on what else is in the fit."""

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.path_chart import PathChart
from components.figures.placing import out_of_view
from components.figures.traces import line
from components.framework.ask import Ask
from components.framework.findings import Path, Quantity
from components.framework.picture import Column, Figure, Frames, Picture
from components.framework.wording import sentences
from components.labs.linear_model.controls import CORRELATION, NOISE, N
from components.labs.linear_model.shared import COMPANION, dots, takeaway
from components.labs.simulations import SEED
from components.teaching.scripts import seeded_script
from components.teaching.sweeps import along_slider
from core.assessment.linear_fit import LinearFit
from core.language import tr
from core.populations.plane import Plane, deviations, normals, with_companion
from core.randomness import Stream

EFFECT, OF_GRADE = 1.0, 3.0
ENDS = np.array([-3.2, 3.2])


def adjusting_view(ask: Ask) -> Frames:
    n, seed, plane = ask[N], ask[SEED], Plane((0.0, EFFECT, OF_GRADE), ask[NOISE])
    first, other = normals(seed, Stream.POINTS, n, 2).T
    sweep, errors = along_slider(ask, CORRELATION, "r"), deviations(seed, n)[0]
    inputs = [with_companion(first, other, r) for r in sweep.levels]
    fits = [LinearFit(x, plane.outcomes(x, errors)) for x in inputs]
    simples = [LinearFit(fit.x[:, :1], fit.y) for fit in fits]
    ways = (
        ("simple", simples, tr("Simple slope"), tr("tutoring alone"), tr("Simple"), theme.TEST),
        ("multiple", fits, tr("Multiple slope"), tr("at a fixed grade"), tr("Multiple"), theme.FIT),
    )
    paths = [
        Path(
            f"{key}-slope",
            sweep,
            np.array([fit.estimate[1] for fit in each]),
            name,
            hint,
            short=short,
            colour=colour,
            code=f"{key}.params[1]",
        )
        for key, each, name, hint, short, colour in ways
    ]
    effect = Quantity(
        "effect", EFFECT, tr("True effect"), answer="truth", dash="dash", code=str(EFFECT)
    )
    chart = PathChart(
        sweep,
        [effect, *paths],
        tr("Slope of tutoring"),
        5,
        bottom=-3,
        beneath=[line(sweep.ends, [0, 0], theme.FAINT, width=1.2)],
        id="slope-curve",
        title=tr("The two slopes"),
    )

    def picture(r: float) -> Picture:
        index = sweep.levels.index(r)
        simple, multiple = (path.at(index) for path in paths)
        found = [simple, multiple, effect]
        code = f"""r, (x1, other) = {r}, normals(0, {n}, 2).T  # x1 is tutoring, x2 the grade
{COMPANION}y = {EFFECT} * x1 + {OF_GRADE} * x2 + {plane.noise} * normals(5, {n}, 1)[:, 0]
simple = sm.OLS(y, sm.add_constant(x1)).fit()
multiple = sm.OLS(y, sm.add_constant(np.column_stack([x1, x2]))).fit()"""
        return Picture(
            lambda: [_scatter(fits[index], simples[index]), chart.at(index)],
            _caption(r, simple, multiple),
            found,
            code=seeded_script(seed, code, found),
            takeaway=lambda: takeaway(
                fits[index],
                simple_slope=("np.polyfit(x[:, 0], y, 1)[0]", "coef(lm(y ~ x[, 1]))[2]"),
                multiple_slope=("fit.params.iloc[1]", "coef(fit)[2]"),
            ),
        )

    return ask.frames(CORRELATION, picture)


def _scatter(fit: LinearFit, simple: LinearFit) -> Figure:
    """In thirds by the earlier grade, each with the multiple regression at its average grade."""
    (tutoring, grade), traces = fit.x.T, []
    names = tr("Low grade"), tr("Middle"), tr("High")
    for group, rows in enumerate(np.array_split(np.argsort(grade), 3)):
        own = fit.predict(np.column_stack([ENDS, [grade[rows].mean()] * 2]))
        traces.append(dots(tutoring[rows], fit.y[rows], names[group], group))
        traces.append(line(ENDS, own, theme.CLASS_COLOURS[group], width=1.8))
    alone = simple.predict(ENDS[:, None])
    traces.append(line(ENDS, alone, theme.TEST, name=tr("Simple"), width=3.2, keyed=True))
    across, up = tr("Tutoring, from the average"), tr("Exam score, from the average")
    axes = layout(axis(across, *ENDS), axis(up, -10, 10, grid=True), left=44)
    columns = [Column("tutoring", tutoring), Column("earlier grade", grade), Column("score", fit.y)]
    columns += [Column("simple fit", simple.fitted), Column("multiple fit", fit.fitted)]
    alt = tr("Exam score against tutoring, with one line for all and one for each third by grade.")
    traces += out_of_view(traces, axes)
    title = tr("Students, by their earlier grade")
    return Figure("fit", title, alt, traces, axes, width=1.2, table=lambda: columns)


def _caption(r: float, simple: Quantity, multiple: Quantity) -> str:
    if r == 0:
        return tr("With uncorrelated inputs, simple and multiple regression give the same slope.")
    said = tr(
        "Alone, tutoring has a slope of {simple}. Among students with the same earlier grade, it "
        "is {multiple}.",
        simple=simple,
        multiple=multiple,
    )
    why = tr("Stronger students get more tutoring, so alone it takes the credit for their grade.")
    if r < 0:
        why = tr("Weaker students get more tutoring, so alone it takes the blame for their grade.")
    flips = tr("The sign changes.") if simple.value * multiple.value < 0 else ""
    return sentences(said, flips, why)
