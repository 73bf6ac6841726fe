"""Beat least squares: drag a line of your own, and watch its residual sum of squares."""

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.bar_chart import Bar, bar_chart
from components.figures.curves import CURVE_GRID, CURVE_LAYOUT, fitted_curve, sample_points
from components.figures.traces import line, points, segments
from components.framework.ask import Ask
from components.framework.picture import Figure, Picture, Pointer, Readout
from components.labs.regression.controls import LEFT, REVEAL, RIGHT, simulation
from components.teaching.scripts import script
from components.teaching.verdicts import gap
from components.teaching.wording import line_equation, number
from core.assessment.errors import losses
from core.models.least_squares import LeastSquares

YOURS = theme.CLASS_COLOURS[1]
HANDLES = [Pointer(y=LEFT.key, drags=True, near_x=0), Pointer(y=RIGHT.key, drags=True, near_x=1)]


def own_line_view(ask: Ask) -> Picture:
    _, train, code = simulation(ask)
    x, ends, revealed = train.x[:, 0], [ask[LEFT], ask[RIGHT]], ask[REVEAL]
    fit = LeastSquares().fit(train)
    guesses = np.array(
        [np.interp(x, [0, 1], ends), fit.fitted()[0], np.full(len(x), train.y.mean())]
    )
    yours, least, flat = losses(guesses, train).sum(axis=1)

    traces = [
        segments(x, train.y, x, guesses[0], theme.TRAIN, name="Residual", width=1.2, keyed=True),
        *sample_points(train),
        *(fitted_curve(fit.predict(CURVE_GRID)[0], "Least squares") if revealed else []),
        line([0, 1], ends, YOURS, name="Your line", width=3, keyed=True),
        points([0, 1], ends, YOURS, size=17),
    ]
    alt = "Your line over the training points, with a stick from each point to the line."
    groups = {
        "Flat line": [Bar("Flat line", flat, number(flat, 1), theme.FAINT)],
        "Your line": [Bar("Your line", yours, number(yours, 1), YOURS)],
        "Least squares": [
            Bar("Least squares", least if revealed else None, number(least, 1), theme.FIT)
        ],
    }
    readouts = [
        Readout("your-rss", "Your RSS", number(yours, 1), YOURS, "the sticks, squared and summed")
    ]
    results = {"Your RSS": "((train.y - yours) ** 2).sum()"}
    code += f"yours = np.interp(train.x[:, 0], [0, 1], {ends})\n"
    if revealed:
        assert fit.coefficients is not None
        equation = line_equation(*fit.coefficients)
        readouts.append(Readout("least-rss", "The least RSS", number(least, 1), hint=equation))
        results["The least RSS"] = "((train.y - least) ** 2).sum()"
        code += "least = LeastSquares().predict(train, train.x)[0]"
    return Picture(
        [
            Figure("fit", "Drag either end of the line", alt, traces, CURVE_LAYOUT, HANDLES, 1.5),
            bar_chart("rss", "Residual sum of squares", "RSS", groups, round_up(2 * flat)),
        ],
        _caption(yours, least, flat, revealed),
        readouts,
        code=script(code, results, decimals=1),
    )


def _caption(yours: float, least: float, flat: float, revealed: bool) -> str:
    if not revealed:
        standing = "better" if gap(flat, yours, 1) > 0 else "no better"
        return (
            f"Your line does {standing} than a flat line at the average of y. "
            "Make its RSS as small as you can, then reveal least squares."
        )
    if not (above := gap(yours, least, 1)):
        return "You have matched least squares. No line has a smaller RSS."
    return (
        f"Your RSS is {number(above, 1)} above the least possible. Least squares cannot be "
        "beaten on these points: it is, by definition, the line with the smallest RSS."
    )
