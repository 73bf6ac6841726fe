"""Additive models by least squares: an intercept, and a few basis functions for each term."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from core.checks import Floats, InputError
from core.language import tr
from core.models.natural_cubic import NaturalCubics
from core.sample import Sample

Term = Callable[[Floats], Floats]  # (m, p) inputs -> (m, d) functions, with no constant among them


class Undetermined(InputError):
    """Many sets of coefficients fit the points equally well."""


@dataclass(frozen=True)
class Pieces:
    """Polynomials on [0, 1]. Of height, slope and curvature, the first `joins` match at knots."""

    knots: Sequence[float]  # distinct, and in order
    degree: int
    joins: int

    @property
    def parameters(self) -> int:
        return (self.degree + 1) * (len(self.knots) + 1) - self.joins * len(self.knots)

    def __call__(self, x: Floats) -> Floats:
        """B-splines, which lose fewer digits than powers do. They sum to 1, so one is left out."""
        from scipy.interpolate import BSpline

        order = self.degree + 1
        knots = np.r_[[0.0] * order, np.repeat(self.knots, order - self.joins), [1.0] * order]
        return np.asarray(BSpline.design_matrix(x[:, 0], knots, self.degree).toarray()[:, 1:])

    def truncated_powers(self, x: Floats) -> dict[tuple[float, int], Floats]:
        """The textbook's basis of the same curves, by knot and power. Plain powers have knot 0."""
        powers = range(self.degree + 1)
        terms = [(0.0, it) for it in powers]
        terms += [(knot, it) for knot in self.knots for it in powers[self.joins :]]
        return {(knot, it): (x[:, 0] >= knot) * (x[:, 0] - knot) ** it for knot, it in terms}


def natural_term(column: int, knots: Floats) -> Term:
    cubics = NaturalCubics(knots)
    return lambda x: cubics.at(x[:, column])[:, 1:]


def spline_term(train: Sample, column: int, df: int) -> Term:
    """R's `ns(x, df)`: knots at the input's ends and at even quantiles. With df 1 it is a line."""
    return natural_term(column, np.quantile(train.x[:, column], np.linspace(0, 1, df + 1)))


def category_term(category: Callable[[Floats], Floats], count: int) -> Term:
    """`category` numbers each row's own from 0."""
    return lambda x: 1.0 * (category(x)[:, None] == np.arange(1, count))


class AdditiveFit:
    def __init__(self, train: Sample, *terms: Term) -> None:
        blocks = [term(train.x) for term in terms]
        self._terms, self._means = terms, [block.mean(axis=0) for block in blocks]
        design = np.hstack(blocks) - np.concatenate(self._means)
        self.parameters = design.shape[1] + 1
        left, sizes, right = np.linalg.svd(design, full_matrices=False)
        if self.parameters >= len(train) or (sizes < 1e-8).any():
            raise Undetermined(
                tr(
                    "These points cannot determine {parameters} parameters.",
                    parameters=self.parameters,
                )
            )
        # Each term's rows of the matrix that makes the design orthonormal.
        self._whitening = np.split(right.T / sizes, np.cumsum([*map(len, self._means)])[:-1])
        self._rows, self._intercept = len(train), train.y.mean()
        self._weights = left.T @ (train.y - self._intercept)
        self.residuals = train.y - self._intercept - left @ self._weights
        self.rss = float(self.residuals @ self.residuals)
        self.noise = float(np.sqrt(self.rss / (len(train) - self.parameters)))  # as estimated

    def predict(self, x: Floats) -> Floats:
        effects = (
            (term(x) - mean) @ (rows @ self._weights)
            for term, mean, rows in zip(self._terms, self._means, self._whitening, strict=True)
        )
        return np.asarray(self._intercept + sum(effects))

    def noise_gain(self, x: Floats) -> Floats:
        """The variance of a prediction, for unit noise in y."""
        whole = np.sum([self._whitened(term, x) for term in range(len(self._terms))], axis=0)
        return np.asarray(1 / self._rows + (whole**2).sum(axis=1))

    def effect(self, term: int, x: Floats) -> tuple[Floats, Floats]:
        """One term's part of the fit, which averages 0 on the training set; its standard error."""
        whitened = self._whitened(term, x)
        return whitened @ self._weights, self.noise * np.linalg.norm(whitened, axis=1)

    def _whitened(self, term: int, x: Floats) -> Floats:
        return np.asarray((self._terms[term](x) - self._means[term]) @ self._whitening[term])
