"""Patients whose lifetimes follow a known curve, and who may leave the study before they die."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_ndtr

from core.checks import Flags, Floats, Indices
from core.populations.plane import normals
from core.randomness import Stream

# In months: the untreated patients' median, the end of the study, and the end of the early period.
MEDIAN, END, EARLY = 24, 60, 12
SHAPE = 1.5  # of the Weibull distribution: the hazard grows with time


class Cohort(NamedTuple):
    time: Floats
    event: Flags  # False where the time is censored
    group: Indices  # 1 for the treated


class Luck(NamedTuple):
    """What decides each patient's fate, whatever the treatment. Each is exponential, of mean 1."""

    life: Floats
    stay: Floats


def luck(n: int, seed: int, studies: int = 0, frailty: float = 0.0) -> Luck:
    """Of one study, or a row for each of `studies` others.

    With `frailty` above 0, those who would die soon tend to leave soon; below 0, the healthy do.
    """
    if studies:
        first, other = np.split(normals(seed, Stream.REPEATS, n, 2 * studies).T.copy(), 2)
    else:
        first, other = normals(seed, Stream.OUTCOMES, n, 2).T
    return Luck(-log_ndtr(-first), -log_ndtr(-frailty * first - np.sqrt(1 - frailty**2) * other))


def untreated_hazard(time: ArrayLike) -> Floats:
    """Cumulative, up to `time`."""
    return np.asarray(np.log(2) * (np.asarray(time) / MEDIAN) ** SHAPE)


@dataclass(frozen=True)
class Lifetimes:
    """Every second patient is treated, which multiplies the hazard by `early` and then `late`."""

    dropout: float  # the share who would leave within MEDIAN months, if nobody died
    early: float = 1.0
    late: float = 1.0

    def survival(self, time: ArrayLike, group: int = 0) -> Floats:
        hazard = untreated_hazard(time)
        first = np.minimum(hazard, untreated_hazard(EARLY))
        return np.exp(-(self.early * first + self.late * (hazard - first)) if group else -hazard)

    def observed(self, luck: Luck) -> Cohort:
        group = np.arange(luck.life.shape[-1]) % 2
        early, late = np.where(group, self.early, 1), np.where(group, self.late, 1)
        first = np.minimum(luck.life, early * untreated_hazard(EARLY))
        life = MEDIAN * ((first / early + (luck.life - first) / late) / np.log(2)) ** (1 / SHAPE)
        rate = -np.log1p(-self.dropout) / MEDIAN
        stay = np.minimum(luck.stay / rate, END) if rate else END
        return Cohort(np.minimum(life, stay), life <= stay, group)
