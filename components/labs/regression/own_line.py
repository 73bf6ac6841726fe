"""Beat least squares: drag a line of your own, and watch its residual sum of squares."""

from dataclasses import replace
from functools import partial

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.bar_chart import Bar, bar_chart
from components.figures.curves import (
    CURVE_GRID,
    CURVE_LAYOUT,
    curve_table,
    fitted_curve,
    sample_points,
)
from components.figures.traces import line, points, segments
from components.framework.ask import Ask
from components.framework.findings import Quantity
from components.framework.picture import Columns, Figure, Picture, Pointer
from components.framework.takeaway import Step
from components.framework.wording import line_equation, number, sentences
from components.labs.regression.controls import LEFT, REVEAL, RIGHT, simulation
from components.teaching import steps
from components.teaching.families import STRAIGHT
from components.teaching.scripts import script
from components.teaching.verdicts import gap
from core.assessment.errors import losses
from core.language import tr
from core.models.least_squares import LeastSquares

YOURS = theme.CLASS_COLOURS[1]
HANDLES = [Pointer(y=LEFT.key, drags=True, near_x=0), Pointer(y=RIGHT.key, drags=True, near_x=1)]


def own_line_view(ask: Ask) -> Picture:
    _, train, code = simulation(ask)
    x, ends, revealed = train.x[:, 0], [ask[LEFT], ask[RIGHT]], ask[REVEAL]
    fit = LeastSquares().fit(train)
    guesses = np.interp(x, [0, 1], ends)
    sums = losses(np.array([guesses, *fit.fitted(), 0 * x + train.y.mean()]), train).sum(axis=1)
    assert fit.coefficients is not None
    rss, equation = partial(Quantity, decimals=1), line_equation(*fit.coefficients)
    yours = rss("your-rss", sums[0], tr("Your RSS"), tr("the residuals, squared and summed"))
    yours = replace(yours, better="low", colour=YOURS, code="((train.y - yours) ** 2).sum()")
    least = rss("least-rss", sums[1], tr("The least RSS"), equation, model=STRAIGHT.title)
    above = rss("excess-rss", gap(sums[0], sums[1], 1), tr("Above the least"), shown=False)
    found = [yours, rss("flat-rss", sums[2], tr("Flat line"), shown=False)]
    code += f"yours = np.interp(train.x[:, 0], [0, 1], {ends})\n"
    if revealed:
        found += [replace(least, code="((train.y - least) ** 2).sum()"), above]
        code += "least = LeastSquares().predict(train, train.x)[0]"

    def drawing() -> Columns:
        own, best = tr("Your line"), tr("Least squares")
        fits = {best: fit.predict(CURVE_GRID)[0]} if revealed else {}
        traces = [
            segments(
                x, train.y, x, guesses, theme.TRAIN, name=tr("Residual"), width=1.2, keyed=True
            ),
            *sample_points(train),
            *(fitted_curve(fits[best], best) if revealed else []),
            line([0, 1], ends, YOURS, name=own, width=3, keyed=True),
            points([0, 1], ends, YOURS, size=17),
        ]
        bars = [
            Bar(tr("Flat line"), sums[2], number(sums[2], 1), theme.FAINT),
            Bar(own, yours.value, yours.text, YOURS),
            Bar(best, least.value if revealed else None, least.text, theme.FIT),
        ]
        title, groups = tr("Drag either end of the line"), {bar.name: [bar] for bar in bars}
        alt = tr("Your line over the training points, with the residual of each point.")
        table = partial(curve_table, None, train, fits, (None, own, [0, 1, *x], [*ends, *guesses]))
        return [
            Figure("fit", title, alt, traces, CURVE_LAYOUT, HANDLES, 1.5, table=table),
            bar_chart(
                "rss", tr("Residual sum of squares"), tr("RSS"), groups, round_up(2 * sums[2])
            ),
        ]

    def takeaway() -> list[Step]:
        own = Step(
            f"yours = np.interp(x[:, 0], [0, 1], {ends})",
            f"yours <- approx(c(0, 1), c({ends[0]}, {ends[1]}), x[, 1])$y",
            {"your-rss": ("np.sum((y - yours) ** 2)", "sum((y - yours)^2)")},
        )
        return [
            steps.points(train),
            own,
            steps.least_squares(least_rss=("fit.ssr", "deviance(fit)")),
        ]

    caption = _against_least(above) if revealed else _against_flat(gap(sums[2], sums[0], 1) > 0)
    return Picture(
        drawing, caption, found, code=script(code, found), takeaway=takeaway if revealed else None
    )


def _against_flat(better: bool) -> str:
    said = tr("Your line does no better than a flat line at the average of y.")
    if better:
        said = tr("Your line does better than a flat line at the average of y.")
    return sentences(said, tr("Make its RSS as small as you can, then reveal least squares."))


def _against_least(above: Quantity) -> str:
    if not above.value:
        return tr("You have matched least squares. No line has a smaller RSS.")
    return tr(
        "Your RSS is {above} above the least possible. Least squares cannot be beaten on these "
        "points: it is, by definition, the line with the smallest RSS.",
        above=above,
    )
