"""A linear or logistic fit's coefficients, with intervals, and what those leave out."""

from dataclasses import replace
from functools import partial

import numpy as np

from components.figures.intervals import intervals
from components.figures.regression import fit_findings, p_text
from components.figures.tables import long_table
from components.framework.ask import Ask
from components.framework.elements import Content, download_button, el, table
from components.framework.findings import Quantity
from components.framework.picture import Card, Column, Figure, Panel, Picture
from components.framework.takeaway import Step
from components.framework.wording import sentences, signed
from components.labs.your_data.comparison import Unfittable
from components.labs.your_data.least_squares import contrasts_code
from components.labs.your_data.notes import about
from components.labs.your_data.rows import words_for
from components.labs.your_data.source import Source
from components.teaching import steps
from components.teaching.families import families_for
from components.teaching.scripts import script
from core.assessment.coefficients import contrasts, has_intervals
from core.assessment.comparison import FEW_ROWS
from core.assessment.effects import Effects, effects
from core.checks import Floats
from core.language import tr, trn
from core.sample import Sample
from core.tables.prepare import Prepared
from core.wording import quoted, shortened

FILE = "coefficients.csv"
MOST_DRAWN = 15
LONGEST_NAME = 36
ONE_LINE = "white-space:nowrap"
JACKKNIFE = """from scipy.stats import t
# The jackknife: leave out one fold of whole groups at a time.
folds = cross_validate(model, sample, {count}, seed=0, groups=groups).fold_ids
fits = [model.fit(sample.subset(folds != fold)).coefficients for fold in range({count})]
error = np.sqrt(({count} - 1) * np.var(fits, axis=0))
estimate, reach = model.fit(sample).coefficients, t.ppf(0.975, {count} - 1) * error
print(estimate, estimate - reach, estimate + reach, sep="\\n")
print("p-values:", 2 * t.sf(abs(estimate) / np.where(error, error, np.nan), {count} - 1))
"""
OLS = "import statsmodels.api as sm\nfit = sm.OLS(sample.y, sm.add_constant(sample.x)).fit()\n"
WALD = """from scipy.stats import norm
found = coefficient_intervals(model, sample)
print(found.estimate, found.low, found.high, sep="\\n")
print("p-values:", 2 * norm.sf(abs(found.estimate / found.standard_error)))
"""
SPANS = "groups = np.searchsorted(np.sort(times), times) * {spans} // len(times)  # spans of time\n"


def coefficients_view(ask: Ask, source: Source, prepared: Prepared) -> Picture:
    (sample, against), classes = contrasts(prepared.sample), prepared.sample.classes
    names = list(sample.names)
    families = families_for(classes=bool(classes), inputs=sample.inputs).values()
    family = next(family for family in families if has_intervals(family.model(), sample))
    if not family.model().is_affordable(sample.subset(slice(FEW_ROWS))):
        raise Unfittable(tr("With so many inputs and classes, fitting would take too long."))
    found = effects(family.model(), sample, source.dependence)
    outcomes = [tr("{one} against {other}", one=name, other=classes[0]) for name in classes[1:]]
    outcomes = outcomes or [prepared.outcome]
    references = [
        tr("The labels of {name} are set against {label}.", name=quoted(name), label=quoted(label))
        for name, label in against.items()
    ]
    if found.fit and found.folds:
        references.append(tr("There is no F-test, since it needs independent rows."))
    buttons = [download_button(tr("Coefficients as CSV"), FILE)]
    notes = about(ask, source, prepared, references, buttons)
    outcome = tr("log-odds of {name}", name=prepared.outcome) if classes else prepared.outcome
    tables = _tables(found, names, outcomes, bool(classes))
    right: list[Card] = [] if found.lacking else [_figure(found, names, outcomes, bool(classes))]
    header = ["coefficient", "standard error", "95% from", "95% to", _statistic(found), "p-value"]
    arrays, findings = (*found.columns, found.t, found.p), _findings(found)
    code = f"{source.code(prepared)}model = {family.model()!r}\n"
    if found.lacking or found.folds or found.fit:
        code += contrasts_code(prepared, sample)
    return Picture(
        [Panel("coefficients", f"{family.title}: {outcome}", tables, 1.45), [*right, notes]],
        sentences(source.caveat, found.lacking or _caption(source, found, bool(classes))),
        findings,
        code=script(code + _fitting(found), findings),
        downloads={FILE: partial(_tidy, header, outcomes, ["Intercept", *names], arrays)},
        takeaway=None if found.lacking else partial(_takeaway, sample, found),
    )


def _takeaway(sample: Sample, found: Effects) -> list[Step]:
    fit = steps.least_squares()
    if count := len(sample.classes):
        kind, r = "Logit", "glm(y ~ ., binomial, data.frame(x, y))"
        if count > 2:
            kind = "MNLogit"
            r = "nnet::multinom(y ~ ., data.frame(x, y), maxit = 9999, reltol = 1e-14)"
        fit = Step(fit.python.replace("OLS", kind), f"fit <- {r}\nprint(summary(fit))")
    said = "These standard errors take the rows for independent. The page's allow for their ties."
    return [steps.points(sample), replace(fit, said=said) if found.folds else fit]


def _findings(found: Effects) -> list[Quantity]:
    """The F-test takes rows for independent, so tied ones have none."""
    whole = fit_findings(found.fit) if found.fit else []
    return [it for it in whole if not (found.folds and it.key in ("f", "f-p"))]


def _statistic(found: Effects) -> str:
    return "z" if np.isinf(found.df) else "t"


def _tidy(
    header: list[str], outcomes: list[str], names: list[str], arrays: tuple[Floats, ...]
) -> list[Column]:
    blocks = ((None, of, names, *(a[:, at] for a in arrays)) for at, of in enumerate(outcomes))
    return long_table(["outcome", "input", *header], *blocks)


def _tables(found: Effects, names: list[str], outcomes: list[str], classes: bool) -> list[Content]:
    def row(place: int, column: int, name: str) -> list[Content]:
        estimate, error, low, high = (values[place, column] for values in found.columns)
        if found.lacking:
            return [name, _digits(estimate, abs(estimate) / 10)]
        shown = _digits(estimate, error)
        interval = tr("{low} to {high}", low=_digits(low, error), high=_digits(high, error))
        clear = place and found.is_clear[place - 1, column]
        test = signed(t[place, column], 2), p_text(p[place, column])
        marked = el("strong", shown) if clear else shown
        return [name, marked, _digits(error, error), *test, el("span", interval, style=ONE_LINE)]

    t, p, tests = found.t, found.p, (_statistic(found), tr("p-value"))
    header = ["", tr("Coefficient"), tr("Std. error"), *tests, tr("95% interval")]
    labels = [tr("Intercept"), *(shortened(name, LONGEST_NAME) for name in names)]
    body: list[Content] = []
    for column, outcome in enumerate(outcomes):
        rows = [row(place, column, name) for place, name in enumerate(labels)]
        body += [el("h3", outcome)] if classes else []
        body.append(table(header[: len(rows[0])], rows, "compact"))
    return body


def _figure(found: Effects, names: list[str], outcomes: list[str], classes: bool) -> Figure:
    """On one scale, the largest at the top."""
    order = np.argsort(-np.abs(found.standardised[0]).max(axis=1), kind="stable")[:MOST_DRAWN]
    (estimate, low, high), drawn = (a[order] for a in found.standardised), [names[i] for i in order]
    across = tr("Change per standard deviation")
    traces, axes = intervals(estimate, low, high, drawn, outcomes, across, classes)
    title = tr("On one scale") if len(order) == len(names) else tr("The largest, on one scale")
    alt = tr("Each coefficient and its 95% interval, for one standard deviation of its input.")
    header, arrays = (
        ["change for one standard deviation", "95% from", "95% to"],
        (estimate, low, high),
    )
    return Figure(
        "effects", title, alt, traces, axes, table=lambda: _tidy(header, outcomes, drawn, arrays)
    )


def _caption(source: Source, found: Effects, classes: bool) -> str:
    clear, count = found.is_clear.sum(), found.is_clear.size
    return sentences(
        tr("A coefficient is how much the log-odds change when its input alone rises by 1.")
        if classes
        else tr(
            "A coefficient is how much the prediction changes when its input alone rises by 1."
        ),
        trn(
            "Zero lies outside {n} of {count} interval.",
            "Zero lies outside {n} of {count} intervals.",
            count,
            n=clear,
        ),
        words_for(source.dependence).intervals,
        tr("Intervals ignore the choice of model: if results guided it, they are too narrow."),
    )


def _fitting(found: Effects) -> str:
    if found.lacking:
        return "print(model.fit(sample).coefficients)"
    ols = OLS if found.fit else ""
    if found.folds:
        spans = SPANS.format(spans=found.spans) if found.spans else ""
        return spans + JACKKNIFE.format(count=found.folds) + ols
    return f"{ols}print(fit.summary())" if ols else WALD


def _digits(value: float, error: float) -> str:
    """To the second figure of its standard error, which is as far as it means anything."""
    size = max(error, abs(value) * 1e-6) or 1e-12
    if value and not 1e-12 <= size < 1e15:
        figures = np.floor(np.log10(abs(value))) - np.floor(np.log10(size))
        return f"{value:.{max(int(figures) + 1, 1)}e}".replace("-", "−")
    decimals = max(0, 1 - int(np.floor(np.log10(size))))
    return f"{value:z,.{decimals}f}".replace("-", "−")
