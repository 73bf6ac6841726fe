"""Logistic regression by Newton's method; multinomial for more than two classes."""

import numpy as np
from scipy.special import log_softmax, softmax

from core.checks import Floats, InputError
from core.language import N_
from core.models.base import Fit, Model
from core.models.least_squares import LinearBasis
from core.sample import Sample

# Too small to move an ordinary fit, but it keeps the weights of separable classes finite.
RIDGE = 1e-12
SEPARATED_BELOW = 1e-9
MOST_WORK = 1e8  # multiplications in one step of Newton's method
SEPARATED = N_(
    "A straight line separates these classes perfectly, so logistic regression "
    "has no best slope. It stops at a steep one, and its probabilities are "
    "overconfident."
)
PARTLY_SEPARATED = N_(
    "A straight line cuts off a region where one class never occurs, though "
    "elsewhere the classes mix. So some of logistic regression’s slopes have no "
    "best value, and it stops at steep ones."
)


class Logistic(Model):
    """Class probabilities whose log-odds are linear in the inputs, by maximum likelihood."""

    def is_affordable(self, sample: Sample) -> bool:
        coefficients = (len(sample.classes) - 1) * (sample.inputs + 1)
        return coefficients**2 * len(sample) <= MOST_WORK

    def _fit(self, train: Sample) -> Fit:
        if not train.classes:
            raise InputError("Logistic regression needs classes, but this Sample has classes=().")
        return LogisticFit(train)


class LogisticFit(Fit):
    def __init__(self, train: Sample) -> None:
        super().__init__(train)
        self._basis = LinearBasis(train)
        self._present = np.unique(train.y)
        indicators = train.targets[:, self._present].T
        self._weights, separation = _maximise_likelihood(self._basis.at_train, indicators)
        # Log-odds against the first class that the sample holds.
        self.coefficients = np.zeros((train.inputs + 1, len(train.classes)))
        self.coefficients[:, self._present] = self._basis.coefficients(self._weights.T)
        self.notices = self._basis.notices + separation

    def predict(self, x: Floats) -> Floats:
        scores = np.zeros((len(self.train.classes), len(x)))
        scores[self._present] = softmax(self._weights @ self._basis.at(x).T, axis=0)
        return scores.T[None]


def _maximise_likelihood(design: Floats, indicators: Floats) -> tuple[Floats, tuple[str, ...]]:
    """(classes, d) weights, the first row zero, and a notice if the likelihood has no maximum."""
    free, d = len(indicators) - 1, design.shape[1]
    weights = np.zeros((free + 1, d))
    if not free:
        return weights, ()

    def evaluate(trial: Floats) -> tuple[float, Floats]:
        logs = log_softmax(trial @ design.T, axis=0)
        return RIDGE / 2 * (trial**2).sum() - (indicators * logs).sum(), np.exp(logs[1:])

    loss, chances = evaluate(weights)
    for _ in range(100):
        gradient = ((chances - indicators[1:]) @ design + RIDGE * weights[1:]).ravel()
        hessian = _hessian(design, chances)
        step = np.linalg.solve(hessian + RIDGE * np.eye(free * d), gradient)
        promised = gradient @ step
        for size in 0.5 ** np.arange(30):
            trial = weights - size * np.vstack([np.zeros(d), step.reshape(free, d)])
            trial_loss, trial_chances = evaluate(trial)
            if trial_loss <= loss + 1e-10:
                weights, loss, chances = trial, trial_loss, trial_chances
                break
        if promised < 1e-10:
            break
    if loss < np.log(2):  # then every point has more than half on its own class
        return weights, (SEPARATED,)
    return weights, (PARTLY_SEPARATED,) * bool(np.linalg.eigvalsh(hessian)[0] < SEPARATED_BELOW)


def _hessian(design: Floats, chances: Floats) -> Floats:
    d = design.shape[1]
    weighted = (chances.T[:, :, None] * design[:, None, :]).reshape(len(design), -1)
    hessian = -weighted.T @ weighted
    for index, chance in enumerate(chances):
        own = slice(index * d, (index + 1) * d)
        hessian[own, own] = (design.T * (chance * (1 - chance))) @ design
    return hessian
