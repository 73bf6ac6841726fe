"""Censored lifetimes: the Kaplan-Meier curve, the log-rank test and Cox's model.

These are NumPy, tested against statsmodels, because a drag needs thousands of them at once and
statsmodels' Cox model loops over the events in Python.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri

from core.assessment.identifiable import require_identifiable
from core.checks import Flags, Floats, Indices, InputError
from core.language import tr
from core.wording import quoted

Z_95 = float(ndtri(0.975))
MOST_STEPS, LONGEST_STEP = 25, 2.0  # of Newton's method, with standardised inputs


@dataclass(frozen=True, eq=False)
class KaplanMeier:
    """A row for each time with an event. Whoever is censored at that time is still at risk."""

    times: Floats
    at_risk: Indices
    events: Indices
    censored: Floats  # the times at which someone was

    @property
    def survival(self) -> Floats:
        return np.cumprod(1 - self.events / self.at_risk, dtype=np.float64)

    @property
    def end(self) -> float:
        return float(max(self.times.max(initial=0), self.censored.max(initial=0)))

    def at(self, time: ArrayLike) -> Floats:
        """NaN beyond the last observation, unless the curve has reached 0."""
        values = np.append(1, self.survival)[np.searchsorted(self.times, time, "right")]
        return np.where(np.greater(time, self.end) & (values > 0), np.nan, values)

    @property
    def median(self) -> float:
        """Where the curve rests at exactly a half, the middle of that stretch."""
        firsts = [at for by in (1e-9, -1e-9) for at in self.times[self.survival <= 0.5 + by][:1]]
        return float(np.mean(firsts)) if firsts else np.nan

    @property
    def band(self) -> tuple[Floats, Floats]:
        """95% intervals from Greenwood's variance of the logarithm. There is none at 0."""
        left = np.where(self.at_risk > self.events, self.at_risk - self.events, np.nan)
        factor = np.exp(Z_95 * np.sqrt(np.cumsum(self.events / self.at_risk / left)))
        return self.survival / factor, np.minimum(self.survival * factor, 1)


def kaplan_meier(time: Floats, event: Flags) -> KaplanMeier:
    times, events = np.unique(time[event], return_counts=True)
    at_risk = len(time) - np.searchsorted(np.sort(time), times)
    return KaplanMeier(times, at_risk, events, np.unique(time[~event]))


def expected_events(time: Floats, event: Flags, group: Indices) -> Floats:
    """In each group, if all had the same hazard."""
    pooled = kaplan_meier(time, event)
    hazard = np.append(0, np.cumsum(pooled.events / pooled.at_risk))
    return np.asarray(np.bincount(group, hazard[np.searchsorted(pooled.times, time, "right")]))


class LogRank(NamedTuple):
    statistic: Floats  # chi-squared
    p: Floats


def untied_log_rank(time: Floats, event: Flags, group: Indices) -> LogRank:
    """Of groups 0 and 1, for one study or a row for each. No two events may share a time."""
    order = np.argsort(-time, axis=-1)
    ones, event = group[order], np.take_along_axis(event, order, axis=-1)
    share = ones.cumsum(axis=-1) / np.arange(1, len(group) + 1)
    excess = (event * (ones - share)).sum(axis=-1)
    variance = (event * share * (1 - share)).sum(axis=-1)
    statistic = excess**2 / np.where(variance > 0, variance, 1)
    return LogRank(statistic, 2 * ndtr(-np.sqrt(statistic)))


class CoxFit(NamedTuple):
    coefficients: Floats
    standard_errors: Floats

    @property
    def ratios(self) -> Floats:
        """(3, inputs): the hazard ratios, and the two ends of their 95% intervals."""
        reach = np.outer([0, -Z_95, Z_95], self.standard_errors)
        return np.asarray(np.exp(np.clip(self.coefficients + reach, -700, 700)))

    @property
    def p(self) -> Floats:
        return np.asarray(2 * ndtr(-np.abs(self.coefficients / self.standard_errors)))


class Cox:
    """The partial likelihood of these rows, with Efron's rule for tied events."""

    def __init__(self, time: Floats, event: Flags, x: Floats) -> None:
        # Whoever leaves before the first event is in no risk set.
        order = np.argsort(time, kind="stable")
        self._rows = order[time[order] >= time[event].min(initial=np.inf)]
        time, self._event, self._x = time[self._rows], event[self._rows], x[self._rows]
        self.times, self._first, self._tie, self._counts = np.unique(
            time[self._event], return_index=True, return_inverse=True, return_counts=True
        )
        self._start = np.searchsorted(time, self.times)
        self._last = np.searchsorted(self.times, time, "right") - 1
        rank = np.arange(len(self._tie)) - self._first[self._tie]
        self._gone = (rank / self._counts[self._tie])[:, None]

    def log_likelihood(self, coefficients: ArrayLike) -> float:
        score = self._x @ np.asarray(coefficients)
        return self._log_likelihood(score) if len(score) else 0.0

    def baseline(self, coefficients: ArrayLike) -> Floats:
        """The cumulative hazard at `times`, for inputs of zero."""
        if not len(self.times):
            return np.zeros(0)
        risks = np.exp(self._x @ np.asarray(coefficients))[:, None]
        return np.cumsum(self._by_time(1 / self._in_risk_set(risks)))

    def fit(self, names: Sequence[str], clusters: Indices | None = None) -> CoxFit:
        """With `clusters`, the standard errors allow for rows that share one."""
        require_identifiable(self._x, names)
        scale = self._x.std(axis=0)
        x = (self._x - self._x.mean(axis=0)) / scale
        beta = step = np.zeros(x.shape[1])
        for _ in range(MOST_STEPS):
            residuals, information = self._derivatives(x, beta)
            if not np.isfinite(information).all() or np.linalg.eigvalsh(information)[0] < 1e-9:
                break
            covariance = np.linalg.inv(information)
            step = covariance @ residuals.sum(axis=0)
            if np.abs(step).max() < 1e-8:
                if clusters is not None:
                    sums = [np.bincount(clusters[self._rows], it) for it in residuals.T]
                    influence = covariance @ np.array(sums)
                    covariance = influence @ influence.T
                return CoxFit(beta / scale, np.sqrt(np.diag(covariance)) / scale)
            step = step / max(1, np.abs(step).max() / LONGEST_STEP)
            least = self._log_likelihood(x @ beta)
            while not self._log_likelihood(x @ (beta + step)) >= least - 1e-10 * (1 + abs(least)):
                step = step / 2
            beta = beta + step
        raise InputError(
            tr(
                "{name} has no finite hazard ratio: it sorts the events perfectly, as when one "
                "group has none. Leave it out, or merge its labels.",
                name=quoted(names[int(np.abs(step).argmax())]),
            )
        )

    def _log_likelihood(self, score: Floats) -> float:
        totals = self._in_risk_set(np.exp(score - score.max())[:, None])
        if not totals.all():
            return -np.inf
        return float((score[self._event] - score.max()).sum() - np.log(totals).sum())

    def _derivatives(self, x: Floats, beta: Floats) -> tuple[Floats, Floats]:
        """Each row's part of the gradient, and the information matrix."""
        score = (x @ beta)[:, None]
        risks = np.exp(score - score.max())
        totals = self._in_risk_set(risks)
        means = self._in_risk_set(risks * x) / totals
        expected = risks * self._while_at_risk(1 / totals)
        residuals = risks * self._while_at_risk(means / totals) - expected * x
        at_event = self._by_time(means) / self._counts[:, None]
        residuals[self._event] += x[self._event] - at_event[self._tie]
        return residuals, x.T @ (expected * x) - means.T @ means

    def _by_time(self, of_events: Floats) -> Floats:
        return np.add.reduceat(of_events, self._first)

    def _in_risk_set(self, of_rows: Floats) -> Floats:
        """For each event, the sum over those at risk. Tied events leave little by little."""
        later = np.cumsum(of_rows[::-1], axis=0)[::-1][self._start]
        return later[self._tie] - self._gone * self._by_time(of_rows[self._event])[self._tie]

    def _while_at_risk(self, of_events: Floats) -> Floats:
        """For each row, the sum over the events at which it was at risk."""
        sums: Floats = np.cumsum(self._by_time(of_events), axis=0)[self._last]
        sums[self._event] -= self._by_time(self._gone * of_events)[self._tie]
        return sums
