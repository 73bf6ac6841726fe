"""Whether a least-squares fit to the table can be trusted: its residuals, leverages and VIFs."""

import numpy as np

from components.figures.regression import (
    INFLUENTIAL,
    LARGE_VIF,
    OUTLYING,
    leverage_plot,
    order_plot,
    quantile_plot,
    residual_plot,
)
from components.framework.ask import Ask
from components.framework.elements import Content, download_button, el, table
from components.framework.findings import Quantity
from components.framework.picture import Column, Columns, Panel, Picture
from components.framework.takeaway import Step
from components.framework.wording import sentences, signed
from components.labs.your_data.comparison import Unfittable
from components.labs.your_data.least_squares import contrasts_code, needs_a_number
from components.labs.your_data.notes import about
from components.labs.your_data.source import Source
from components.teaching import steps
from components.teaching.scripts import script
from core.assessment.coefficients import contrasts
from core.assessment.identifiable import require_identifiable
from core.assessment.linear_fit import LinearFit, p_value
from core.checks import Floats, InputError
from core.language import N_, tr, trn
from core.tables.prepare import Prepared
from core.wording import quoted, shortened

FILE, LONGEST_NAME = "diagnostics.csv", 24
SCRIPT = """import statsmodels.api as sm
fit = sm.OLS(sample.y, sm.add_constant(sample.x)).fit()
leverage = fit.get_influence().hat_matrix_diag
free = leverage < 1 - 1e-10  # a row with a coefficient to itself has no residual
standardised = fit.resid[free] / np.sqrt(fit.scale * (1 - leverage[free]))
spare = np.maximum(fit.df_resid - standardised**2, 1e-10)
studentised = standardised * np.sqrt((fit.df_resid - 1) / spare)
cook = standardised**2 * leverage[free] / (1 - leverage[free]) / len(fit.params)
vif = np.diag(np.linalg.inv(np.atleast_2d(np.corrcoef(sample.x.T))))
"""
EXTREMES = Step(
    "pull = fit.get_influence()",
    prints={
        "leverage": ("pull.hat_matrix_diag.max()", "max(hatvalues(fit))"),
        "cook": (
            "np.nanmax(pull.cooks_distance[0][pull.hat_matrix_diag < 1 - 1e-10])",
            "max(cooks.distance(fit), na.rm = TRUE)",
        ),
        "vif": (
            "np.linalg.inv(np.atleast_2d(np.corrcoef(x.T))).diagonal().max()",
            "max(diag(solve(cor(x))))",
        ),
    },
    said="The largest of each.",
)
TIES = {
    "copies": N_("Copies share a residual, so each row looks less influential than it is."),
    "groups": N_("Within a group, residuals have a correlation of {likeness}."),
    "time": N_("Each residual has a correlation of {likeness} with the one before."),
}


def diagnostics_view(ask: Ask, source: Source, prepared: Prepared) -> Picture:
    if prepared.sample.classes:
        return needs_a_number(ask, source)
    sample, dependence, lines = contrasts(prepared.sample)[0], source.dependence, prepared.lines
    try:
        require_identifiable(sample.x, sample.names)
    except InputError as error:
        raise Unfittable(str(error)) from None
    fit = LinearFit(sample.x, sample.y)
    if fit.is_exact:
        raise Unfittable(tr("The outcome follows exactly from these inputs: no residual is left."))
    if fit.df == 1:
        raise Unfittable(tr("Judging a residual takes two more rows than there are coefficients."))

    def most(key: str, name: str, values: Floats, decimals: int, code: str) -> Quantity:
        at = np.nanargmax(np.abs(values))
        hint = tr("largest: row {row} (line {line})", row=prepared.rows[at] + 1, line=lines[at])
        return Quantity(key, values[at], name, hint, decimals=decimals, code=code)

    furthest = "max(studentised, key=abs)"
    worst = shortened(sample.names[fit.vif.argmax()], LONGEST_NAME)
    found = [
        most("studentised", tr("Studentised residual"), fit.studentised, 2, furthest),
        most("leverage", tr("Leverage"), fit.leverage, 3, "leverage.max()"),
        most("cook", tr("Cook’s distance"), fit.cooks_distance, 3, "cook.max()"),
        Quantity("vif", fit.vif.max(), tr("Largest VIF"), worst, decimals=2, code="vif.max()"),
    ]
    ties = ""
    if dependence.kind != "none":
        likeness = dependence.likeness(fit.residuals[:, None])[0]
        found.append(Quantity("likeness", likeness, tr("Correlation"), shown=False, decimals=2))
        ties = tr(TIES[dependence.kind], likeness=found[-1])

    def every_row() -> list[Column]:
        names = "row", "line", "fitted value", "residual", "studentised residual", "leverage"
        arrays = prepared.rows + 1, lines, fit.fitted, fit.residuals, fit.studentised, fit.leverage
        return [*map(Column, names, arrays), Column("Cook’s distance", fit.cooks_distance)]

    def drawing() -> Columns:
        order = np.argsort(dependence.values, kind="stable")  # by time, or group after group
        buttons = [download_button(tr("Every row as CSV"), FILE)]
        return [
            [
                residual_plot(fit, places=lines),
                order_plot(fit.residuals[order], places=lines[order]),
            ],
            [leverage_plot(fit, lines), quantile_plot(fit, lines)],
            [_inflation(fit, sample.names), about(ask, source, prepared, _facts(fit), buttons)],
        ]

    code = source.code(prepared) + contrasts_code(prepared, sample) + SCRIPT
    caption = sentences(source.caveat, _caption(fit, quoted(worst)), ties)
    return Picture(
        drawing,
        caption,
        found,
        code=script(code, found),
        downloads={FILE: every_row},
        takeaway=lambda: [steps.points(sample), steps.least_squares(), EXTREMES],
    )


def _inflation(fit: LinearFit, names: tuple[str, ...]) -> Panel:
    def row(name: str, vif: float) -> list[Content]:
        text = signed(vif, 2)
        return [shortened(name, LONGEST_NAME), el("strong", text) if vif > LARGE_VIF else text]

    rows = map(row, names, fit.vif)
    columns = [Column("input", names), Column("VIF", fit.vif)]
    body = [table([tr("Input"), tr("VIF")], rows, "compact")]
    return Panel("inflation", tr("Collinearity"), body, 0.8, lambda: columns)


def _facts(fit: LinearFit) -> list[str]:
    alone = int(np.isnan(fit.studentised).sum())
    said = trn(
        "{count} row has a coefficient to itself, so its residual is zero and cannot be judged.",
        "{count} rows each have a coefficient to themselves, so their residuals cannot be judged.",
        alone,
    )
    return [said] if alone else []


def _caption(fit: LinearFit, worst: str) -> str:
    outlying = int((np.abs(fit.studentised) > OUTLYING).sum())
    expected = round(len(fit.x) * float(p_value(OUTLYING, fit.df - 1)))
    influential = int((fit.cooks_distance > INFLUENTIAL).sum())
    return sentences(
        tr("Look for a curve or a funnel in the residuals."),
        trn(
            "{count} row has a studentised residual beyond ±3.",
            "{count} rows have a studentised residual beyond ±3.",
            outlying,
        ),
        tr("Chance alone would give about {count}.", count=expected) if expected else "",
        trn(
            "{count} row has a Cook’s distance above 1.",
            "{count} rows have a Cook’s distance above 1.",
            influential,
        )
        if influential
        else "",
        tr("{name} nearly follows from other inputs.", name=worst)
        if fit.vif.max() > LARGE_VIF
        else "",
    )
