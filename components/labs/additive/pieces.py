"""Piecewise polynomials: how many knots, where they go, and what must match at them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.curves import (
    CURVE_GRID,
    CURVE_LAYOUT,
    HIGH,
    LOW,
    curve_table,
    fitted_curve,
    sample_points,
    true_curve,
)
from components.figures.tables import long_table
from components.figures.traces import line, points, segments
from components.framework.ask import Ask
from components.framework.findings import Quantity
from components.framework.picture import Columns, Figure, Frames, Picture, Pointer, Trace
from components.framework.takeaway import Step
from components.framework.wording import sentences
from components.labs.additive.controls import CURVE, DEGREE, JOINS, KNOTS, PLACES
from components.labs.additive.trial import (
    LEAST_SQUARES_CODE,
    Trial,
    on_a_basis,
    u_chart,
)
from components.teaching.scripts import script
from components.teaching.sweeps import along_slider, toward_flexible
from components.teaching.verdicts import against_best
from core.checks import Floats
from core.language import N_, tr, trn
from core.models.additive import AdditiveFit, Pieces, Undetermined

POINTS_A_PIECE = 6
# By degree and joins: the fit's name, and what it does at a knot.
KINDS = {
    (0, 0): (N_("Step function"), N_("Each step is the average of its own points.")),
    (1, 0): (N_("Piecewise line"), N_("Each line has its own points, so the fit can jump.")),
    (1, 1): (N_("Linear spline"), N_("The lines meet at each knot, and turn a corner there.")),
    (3, 0): (N_("Piecewise cubic"), N_("Each cubic has its own points, so the fit can jump.")),
    (3, 1): (N_("Continuous cubics"), N_("The cubics meet at each knot, but can turn a corner.")),
    (3, 2): (N_("Cubics with no corner"), N_("Heights and slopes match, but curvature can jump.")),
    (3, 3): (N_("Cubic spline"), N_("Height, slope and curvature all match at each knot.")),
}
CODE = """knots = {knots}

def basis(x):
    powers = [x**power for power in range({order})]
    bends = [(x >= at) * (x - at) ** power for at in knots for power in range({joins}, {order})]
    return np.hstack(powers + bends)
"""


def pieces_view(ask: Ask) -> Frames:
    trial, shape = Trial(ask), _shape(ask)
    ask.limit(KNOTS, len(trial.train) // POINTS_A_PIECE - 1)
    sweep = toward_flexible(ask, KNOTS, tr("knots"))
    quantiles = (np.linspace(0, 1, int(count) + 2)[1:-1] for count in sweep.levels)
    each = [Pieces(np.quantile(trial.train.x, it).round(3).tolist(), *shape) for it in quantiles]
    fits = [_fit(trial, pieces) for pieces in each]
    name, at_a_knot = map(tr, KINDS[shape])
    errors = trial.errors(sweep, fits, name)
    chart = u_chart(errors)

    def picture(count: int) -> Picture:
        index = sweep.levels.index(count)
        pieces = each[index]
        found = [_parameters(pieces), *errors.at(index)]

        def drawing() -> Columns:
            rules = segments(
                pieces.knots, LOW, pieces.knots, HIGH, theme.FAINT, dash="dot", width=1.4
            )
            return [_figure(trial, pieces, fits[index], name, [rules]), chart.at(index)]

        said = at_a_knot if count else tr("With no knot, one piece must serve for every x.")
        caption = sentences(said, _counted(pieces), against_best(errors.test, index))
        return Picture(
            drawing,
            caption,
            found,
            code=script(_code(trial, pieces), found),
            takeaway=_takeaway(trial, pieces, fits[index]),
        )

    return ask.frames(KNOTS, picture)


def basis_view(ask: Ask) -> Frames:
    ask.choose(CURVE, CURVE.options, "curved")
    ask.choose(DEGREE, DEGREE.options, "1")
    trial, shape, others = Trial(ask), _shape(ask), [ask[it] for it in PLACES[1:]]
    sweep = along_slider(ask, PLACES[0], tr("blue knot"))
    each = [Pieces(sorted({at, *others}), *shape) for at in sweep.levels]
    fits = [_fit(trial, pieces) for pieces in each]
    errors = trial.errors(sweep, fits, tr(KINDS[shape][0]))

    def picture(first: float) -> Picture:
        index, places = sweep.levels.index(first), [first, *others]
        pieces, fit = each[index], fits[index]
        found = [_parameters(pieces), *errors.at(index)]

        def drawing() -> Columns:
            colours, handles = dict(zip(places, theme.CLASS_COLOURS, strict=False)), []
            for at, colour in colours.items():
                handles += [
                    line([at, at], [LOW, HIGH], colour, width=1.4, dash="dot"),
                    points([at], [LOW + 0.5], colour, symbol="triangle-up", size=20),
                ]
            pointers = [
                Pointer(x=slider.key, drags=True, near_x=at)
                for slider, at in zip(PLACES, places, strict=True)
            ]
            title = tr("{fit}: drag a knot", fit=errors.test.model)
            figure = replace(_figure(trial, pieces, fit, title, handles), pointers=pointers)
            return [figure, _basis_figure(pieces, colours)]

        caption = tr(
            "Too few points lie between some knots, so least squares has no single answer. Move "
            "the knots apart, or make more things match at them."
        )
        if fit:
            caption = tr(
                "The fit is a weighted sum of these {count} functions, with weights from least "
                "squares. A knot’s own functions are 0 up to it, so they let the fit change course "
                "there. The test MSE is {test}: can you lower it?",
                count=pieces.parameters,
                test=errors.test.at(index),
            )
        return Picture(
            drawing,
            caption,
            found,
            code=script(_code(trial, pieces), found),
            takeaway=_takeaway(trial, pieces, fit),
        )

    return ask.frames(PLACES[0], picture)


def _shape(ask: Ask) -> tuple[int, int]:
    """The degree, and the joins. Were one more to match, the pieces would be one polynomial."""
    degree = int(ask[DEGREE])
    if not degree:
        ask.conceal(JOINS)
        return 0, 0
    options = dict(list(JOINS.options.items())[: degree + 1])
    return degree, int(ask.choose(JOINS, options, str(degree)))


def _fit(trial: Trial, pieces: Pieces) -> AdditiveFit | None:
    try:
        return AdditiveFit(trial.train, pieces)
    except Undetermined:
        return None


def _parameters(pieces: Pieces) -> Quantity:
    name, hint = tr("Degrees of freedom"), tr("the parameters left free")
    return Quantity(
        "parameters", pieces.parameters, name, hint, decimals=0, code="basis(new).shape[1]"
    )


def _counted(pieces: Pieces) -> str:
    constraints = pieces.joins * len(pieces.knots)
    if not constraints:
        return ""
    return trn(
        "The pieces have {all} parameters, and {count} constraint leaves {free} free.",
        "The pieces have {all} parameters, and {count} constraints leave {free} free.",
        constraints,
        all=pieces.parameters + constraints,
        free=pieces.parameters,
    )


def _code(trial: Trial, pieces: Pieces) -> str:
    own = CODE.format(knots=pieces.knots, order=pieces.degree + 1, joins=pieces.joins)
    return trial.code + own + LEAST_SQUARES_CODE


def _takeaway(
    trial: Trial, pieces: Pieces, fit: AdditiveFit | None
) -> Callable[[], list[Step]] | None:
    def made() -> list[Step]:
        degree, knots = pieces.degree, ", ".join(map(str, pieces.knots))
        r = f"""basis <- function(v) {{
  bends <- function(at) (v[, 1] >= at) * outer(v[, 1] - at, {pieces.joins}:{degree}, "^")
  do.call(cbind, c(list(outer(v[, 1], 0:{degree}, "^")), lapply(c({knots}), bends)))
}}"""
        python = CODE.format(knots=pieces.knots, order=degree + 1, joins=pieces.joins)
        return trial.takeaway(on_a_basis(python, r))

    return made if fit else None


def _broken(values: Floats, jumps: Sequence[float]) -> Floats:
    """With the pen lifted just before each jump."""
    values = values.copy()
    values[np.searchsorted(CURVE_GRID[:, 0], jumps) - 1] = np.nan
    return values


def _figure(
    trial: Trial, pieces: Pieces, fit: AdditiveFit | None, title: str, marks: Sequence[Trace]
) -> Figure:
    fits = {tr("Fit"): fit.predict(CURVE_GRID)} if fit else {}
    traces = [*marks, *sample_points(trial.train, opacity=0.6), *true_curve(trial.population)]
    for name, values in fits.items():
        traces += fitted_curve(_broken(values, [] if pieces.joins else pieces.knots), name)
    alt = tr("The training points, and a fit made of pieces that change at the dotted knots.")
    table = partial(curve_table, trial.population, trial.train, fits)
    return Figure("fit", title, alt, traces, CURVE_LAYOUT, width=1.4, table=table)


def _basis_figure(pieces: Pieces, colours: dict[float, str]) -> Figure:
    x, traces, blocks = CURVE_GRID[:, 0], [], []
    for (knot, power), values in pieces.truncated_powers(CURVE_GRID).items():
        raised = ("", "", "²", "³")[power]
        if knot:
            name = f"(x − {knot:g})₊{raised}" if power else f"I(x ≥ {knot:g})"
        else:
            name = f"x{raised}" if power else "1"
        # Steps of one height would hide each other.
        height = 1 if power or not knot else 1 - 0.1 * (1 + pieces.knots.index(knot))
        keyed = not knot or power == pieces.degree
        colour, width = colours.get(knot, theme.FAINT), 2.4 if knot else 1.6
        scaled = values / values.max() * height
        traces.append(line(x, scaled, colour, name=name, width=width, keyed=keyed and knot > 0))
        blocks.append((None, name, x, values, scaled))
    axes = layout(axis("x", -0.02, 1.02), axis(tr("Each at its own scale"), -0.03, 1.05, ticks=[0]))
    alt = tr("The powers of x in grey, and for each knot the functions that start there.")
    table = partial(long_table, ("function", "x", "value", "as drawn"), *blocks)
    return Figure(
        "functions", tr("Basis functions; powers of x in grey"), alt, traces, axes, table=table
    )
