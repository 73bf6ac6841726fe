"""A cohort's estimates in plain statsmodels and in R."""

import numpy as np

from components.framework.takeaway import Step
from components.teaching import steps
from core.populations.lifetimes import MEDIAN, Cohort


def _read(cohort: Cohort) -> list[Step]:
    return [
        steps.inputs(cohort.time[:, None], ["time"], event=cohort.event.astype(int)),
        Step(
            'import statsmodels.api as sm\ntime, event = data["time"], data["event"]',
            "outcome <- survival::Surv(data$time, data$event)",
            said="event is 1 for a death, and 0 for a patient who was censored.",
        ),
    ]


def curve(cohort: Cohort, deaths: int) -> list[Step]:
    prints = {
        "month": (f"curve.surv_times[{deaths - 1}]", f"curve$time[{deaths}]"),
        "estimate": (f"curve.surv_prob[{deaths - 1}]", f"curve$surv[{deaths}]"),
    }
    fit = Step(
        "curve = sm.SurvfuncRight(time, event)\nprint(curve.summary())",
        "curve <- summary(survival::survfit(outcome ~ 1))\nprint(curve)",
        prints if deaths else {},
    )
    return [*_read(cohort), fit]


def shortcuts(cohort: Cohort) -> list[Step]:
    read = Step(
        "curve = sm.SurvfuncRight(time, event)",
        "curve <- survival::survfit(outcome ~ 1)",
        {
            "estimate": (
                f"curve.surv_prob[curve.surv_times <= {MEDIAN}].min(initial=1)",
                f"min(1, curve$surv[curve$time <= {MEDIAN}])",
            ),
            "dropped": (
                f"np.mean(time[event == 1] > {MEDIAN})",
                f"mean(data$time[data$event == 1] > {MEDIAN})",
            ),
            "as-deaths": (f"np.mean(time > {MEDIAN})", f"mean(data$time > {MEDIAN})"),
            "censored": ("np.sum(event == 0)", "sum(data$event == 0)"),
        },
        said=f"The share alive at {MEDIAN:g} months.",
    )
    return [*_read(cohort), read]


def two_groups(cohort: Cohort) -> list[Step]:
    cox = 'sm.PHReg(time, data[["treated"]], event, ties="efron").fit()'
    compared = Step(
        prints={
            "log-rank": (
                'sm.duration.survdiff(time, event, data["treated"])[0]',
                "survival::survdiff(outcome ~ data$treated)$chisq",
            ),
            "cox-ratio": (
                f"np.exp({cox}.params[0])",
                "exp(coef(survival::coxph(outcome ~ data$treated)))",
            ),
        },
        columns=[("treated", np.asarray(cohort.group, int))],
    )
    return [*_read(cohort), compared]
