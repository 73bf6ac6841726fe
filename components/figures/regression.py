"""A regression's summary and its diagnostic plots, for a simulation or a user's table."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.classes import marker_size
from components.figures.traces import line, points
from components.framework.findings import Quantity
from components.framework.picture import Column, Figure, Trace
from components.framework.wording import signed
from core.assessment.linear_fit import LinearFit
from core.checks import Floats, Indices
from core.language import tr

SMALLEST_P = 0.0001
OUTLYING, INFLUENTIAL = 3, 1  # the usual marks for a studentised residual and Cook's distance
LARGE_VIF = 10
MOST_DOTS, MOST_JOINED = 2000, 400
FEWEST_IN_BIN, MOST_BINS = 10, 10

LEVEL = 0.05  # below which a p-value is called significant


def p_text(p: float) -> str:
    return f"<{SMALLEST_P}" if p < SMALLEST_P else signed(p, 4)


def p_phrase(p: float) -> str:
    return f"p < {SMALLEST_P}" if p < SMALLEST_P else f"p = {p_text(p)}"


def fit_findings(fit: LinearFit) -> list[Quantity]:
    """R², adjusted R², the residual standard error and F, for a script with statsmodels' `fit`."""
    p, rse = float(fit.f_p), float(fit.rse)
    hint = p_phrase(p)
    decimals = 3 if fit.is_exact else max(3, 2 - int(np.floor(np.log10(rse))))
    return [
        Quantity("r2", float(fit.r2), "R²", tr("variance explained"), code="fit.rsquared"),
        Quantity("adjusted-r2", float(fit.adjusted_r2), tr("Adjusted R²"), code="fit.rsquared_adj"),
        Quantity(
            "rse",
            rse,
            tr("RSE"),
            tr("residual standard error"),
            decimals=decimals,
            code="fit.scale**0.5",
        ),
        Quantity("f", float(fit.f), tr("F-statistic"), hint, decimals=2, code="fit.fvalue"),
        Quantity("f-p", p, tr("p-value of F"), shown=False, write=p_text),
    ]


def residual_plot(fit: LinearFit, reach: float = 0, places: Indices | None = None) -> Figure:
    """Against the fitted values. `places` are the rows' lines, and `reach` the least range."""
    x, name = fit.fitted, tr("Local average")
    bins = np.array_split(np.argsort(x), np.clip(len(x) // FEWEST_IN_BIN, 1, MOST_BINS))
    middles, averages = [x[rows].mean() for rows in bins], np.empty(len(x))
    for rows in bins:
        averages[rows] = fit.residuals[rows].mean()
    trend = line(middles, [averages[rows[0]] for rows in bins], theme.TEST, name=name, keyed=True)
    title, pair = tr("Residuals against fitted values"), (tr("Fitted value"), tr("Residual"))
    figure = _dots("residuals", title, pair, x, fit.residuals, reach, [trend], places)
    return _with_column(figure, Column(name, averages))


def order_plot(residuals: Floats, reach: float = 0, places: Indices | None = None) -> Figure:
    rows = np.arange(1.0, len(residuals) + 1)
    joined = [line(rows, residuals, theme.FAINT, width=1)] if len(rows) <= MOST_JOINED else []
    title, pair = tr("Residuals in the order of the rows"), (tr("Order"), tr("Residual"))
    figure = _dots("in-order", title, pair, rows, residuals, reach, places=places)
    return replace(figure, traces=[*joined, *figure.traces])


def quantile_plot(fit: LinearFit, places: Indices | None = None) -> Figure:
    pair = tr("Normal quantile"), tr("Studentised residual")
    normal = line([-9, 9], [-9, 9], theme.FAINT, name=tr("Normal noise"), width=1.4, keyed=True)
    x, y = fit.normal_scores, fit.studentised
    return _dots("quantiles", tr("Normal Q-Q plot"), pair, x, y, 4, [normal], places)


def leverage_plot(
    fit: LinearFit, places: Indices | None = None, right: float = 0, reach: float = 4
) -> Figure:
    """Beyond its dotted curves, Cook's distance is over 1."""
    right = right or min(round_up(1.1 * fit.leverage.max()), 1.02)
    leverage = np.linspace(0, min(right, 0.999), 81)[1:]
    squared = INFLUENTIAL * (fit.inputs + 1) * (1 - leverage) / leverage
    edge = np.sqrt(squared * (fit.df - 1) / np.where(squared < fit.df, fit.df - squared, np.nan))
    across, up = np.r_[leverage, np.nan, leverage], np.r_[edge, np.nan, -edge]
    name, pair = tr("Cook’s distance of 1"), (tr("Leverage"), tr("Studentised residual"))
    contour = line(across, up, theme.TEST, name=name, dash="dot", width=1.6, keyed=True)
    x, y, title = fit.leverage, fit.studentised, tr("Outliers and leverage")
    in_view = [contour] if (edge < np.fmax.reduce(np.abs(y), initial=reach)).any() else []
    figure = _dots("leverage-plot", title, pair, x, y, reach, in_view, places, (0, right))
    return _with_column(figure, Column(tr("Cook’s distance"), fit.cooks_distance))


def _with_column(figure: Figure, column: Column) -> Figure:
    assert figure.table
    columns = [*figure.table(), column]
    return replace(figure, table=lambda: columns)


def _dots(
    id: str,
    title: str,
    names: tuple[str, str],
    x: Floats,
    y: Floats,
    reach: float,
    over: Sequence[Trace] = (),
    places: Indices | None = None,
    ends: tuple[float, float] | None = None,
) -> Figure:
    """Around a line at zero. Hovering names a dot's place, and the table has every row."""
    known, shown = ~np.isnan(y), _worth_drawing(x, y)
    reach = max(reach, round_up(1.05 * np.abs(y[known]).max(initial=0)))
    if ends is None:
        low, high = (x[known].min(), x[known].max()) if known.any() else (0, 0)
        room = (high - low) / 25 or 1
        ends = low - room, high + room
    size = min(marker_size(len(shown)), 7)
    dots = points(x[shown], y[shown], theme.MUTED, name=tr("Points"), size=size, opacity=0.8)
    first = Column("row", range(1, len(x) + 1))
    if places is not None:
        first, said = Column("line", places), tr("Line {number}", number="%{customdata}")
        template = dots["hovertemplate"].replace("%{fullData.name}", said)
        dots |= {"customdata": places[shown].tolist(), "hovertemplate": template}
    traces = [line(ends, [0, 0], theme.FAINT, width=1.2), dots, *over]
    axes = layout(axis(names[0], *ends), axis(names[1], -reach, reach, grid=True), left=44)
    alt = tr("A dot for each row. Up: {up}. Across: {across}.", up=names[1], across=names[0])
    columns = [first, Column(names[0], x), Column(names[1], y)]
    return Figure(id, title, alt, traces, axes, table=lambda: columns)


def _worth_drawing(x: Floats, y: Floats) -> Indices:
    """Of a large table, evenly spread rows and all the most extreme."""
    rows = np.flatnonzero(~np.isnan(y))
    if len(rows) <= MOST_DOTS:
        return rows
    few = MOST_DOTS // 40
    orders = [rows[np.argsort(values[rows])] for values in (x, y)]
    extremes = [end for order in orders for end in (order[:few], order[-few:])]
    return np.unique(np.concatenate([rows[:: 1 + len(rows) // MOST_DOTS], *extremes]))
