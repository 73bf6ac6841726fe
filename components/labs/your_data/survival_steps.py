"""A table's survival analysis in plain statsmodels and in R."""

import json
from collections.abc import Sequence

import numpy as np

from components.framework.takeaway import Step
from components.teaching import steps
from core.checks import Flags, Indices
from core.tables.lifetimes import Design, Durations


def survival_steps(seen: Durations, codes: Indices, labels: Sequence[str], at: float) -> list[Step]:
    named = ", ".join(f"{code} is {json.dumps(label)}" for code, label in enumerate(labels))
    curve = Step(
        """import statsmodels.api as sm
time, event, group = data["time"], data["event"], data["group"]
curve = sm.SurvfuncRight(time, event)
# Where the curve rests at exactly a half, the median is the middle of that stretch.
half = [t for by in (1e-9, -1e-9) for t in curve.surv_times[curve.surv_prob <= 0.5 + by][:1]]""",
        """outcome <- survival::Surv(data$time, data$event)
curve <- survival::survfit(outcome ~ 1)
# Where the curve rests at exactly a half, the median is the middle of that stretch.
half <- sapply(c(1e-9, -1e-9), function(by) curve$time[curve$surv <= 0.5 + by][1])""",
        {
            "survival": (
                f"curve.surv_prob[curve.surv_times <= {at}].min(initial=1)",
                f"min(1, curve$surv[curve$time <= {at}])",
            ),
            "events": ("event.sum()", "sum(data$event)"),
            "median": ("np.mean(half)", "mean(half, na.rm = TRUE)"),
            "log-rank": (
                "sm.duration.survdiff(time, event, group)[0]",
                "survival::survdiff(outcome ~ data$group)$chisq",
            ),
        },
        said=f"event is 0 for a row that was censored. Of the groups, {named}.",
    )
    more = {"event": seen.event.astype(int), "group": codes}
    return [steps.inputs(seen.time[:, None], ["time"], **more), curve]


def cox_step(inputs: Design, kept: Flags, clusters: Indices | None) -> Step:
    """Its inputs are the last columns, and are read by place, since they may have any name."""
    count, x = len(inputs.names), np.full((len(kept), len(inputs.names)), np.nan)
    x[kept] = inputs.x
    python = f"""x = data.iloc[:, -{count}:].dropna()
fit = sm.PHReg(time[x.index], x, event[x.index], ties="efron").fit()
"""
    r = f"x <- as.matrix(data[tail(seq_along(data), {count})])\n"
    r += "fit <- survival::coxph(outcome ~ x{})\nprint(summary(fit))"
    said, columns = "Cox's model, on the rows with no gap.", [*zip(inputs.names, x.T, strict=True)]
    if clusters is None:
        return Step(f"{python}print(fit.summary())", r.format(""), columns=columns, said=said)
    return Step(
        f'{python}print(pd.Series(np.exp(fit.params), x.columns, name="hazard ratio"))',
        r.format(", cluster = data$cluster"),
        columns=[("cluster", clusters), *columns],
        said=f"{said} Rows of one cluster are not independent. The page's intervals allow for "
        "that as R's coxph() does; statsmodels has another method, so it gives only the ratios.",
    )
