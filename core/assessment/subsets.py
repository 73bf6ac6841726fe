"""Subset selection: the least-squares fit of each size, and the rules that choose among sizes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import stdtr

from core.assessment.folds import Split
from core.checks import Floats
from core.models.subset_search import SEARCHES, Flags, triangle_of
from core.sample import Sample
from core.ties import lowest

# Below this share of the total, a sum of squares is rounding: all such fits are equally perfect.
PERFECT = 1e-20
# A fold without some rare label has a column that adds nothing. A slight penalty zeroes its slope.
NOTHING_NEW, FOLD_RIDGE = 1e-10, 1e-5


@dataclass(frozen=True, eq=False)
class Selection:
    """Each array has a row for each size, from no input to all of them."""

    chosen: Flags
    slopes: Floats
    rss: Floats
    rows: int
    fold_errors: Floats  # (folds, sizes). Every fold makes its own search.

    @cached_property
    def scores(self) -> dict[str, Floats]:
        """Cp is on the scale of an MSE. AIC and BIC are less a constant, as BIC is in R's leaps."""
        n, rss, size = self.rows, self.rss, np.arange(len(self.rss))
        misfit = n * np.log(rss / rss[0])
        scores = {
            "rss": rss,
            "adjusted": 1 - rss / (n - size - 1) / (rss[0] / (n - 1)),
            "cp": (rss + 2 * size * self.noise_variance) / n,
            "aic": misfit + 2 * (size + 1),
            "bic": misfit + np.log(n) * (size + 1),
        }
        return scores | ({"cv": self.fold_errors.mean(axis=0)} if len(self.fold_errors) else {})

    @property
    def noise_variance(self) -> float:
        """As the fit with every input estimates it."""
        return float(self.rss[-1] / (self.rows - len(self.rss)))

    @property
    def mallows_cp(self) -> Floats:
        """As R prints it. It is lowest where Cp is."""
        return self.rss / self.noise_variance - self.rows + 2 * np.arange(1, len(self.rss) + 1)

    def pick(self, rule: str) -> int:
        return lowest(1 - self.scores[rule] if rule == "adjusted" else self.scores[rule])


def select(sample: Sample, search: str, split: Split | None = None) -> Selection:
    """The inputs must be of full rank, with at least two rows more than there are of them."""
    table, scale = _on_one_scale(sample)
    ids = split.ids if split else np.full(len(sample), -1)
    count, width = int(ids.max()) + 1, table.shape[1]
    # A triangle stands in for each fold's rows, so that a long table is gone through once.
    parts = {fold: _triangle(table[ids == fold]) for fold in range(-1, count)}
    triangles, ridge = [_triangle(*parts.values())], FOLD_RIDGE * np.eye(width)[1:-1]
    for fold in range(count):
        others = range(-1, fold) if split and split.forward else sorted(parts.keys() - {fold})
        own = _triangle(*(parts[other] for other in others))
        is_whole = len(own) == width and np.abs(np.diag(own)[:-1]).min() > NOTHING_NEW
        triangles.append(own if is_whole else _triangle(own, ridge))
    stack = np.array(triangles)
    chosen, slopes = SEARCHES[search](stack[:, 1:, 1:])
    # Weights that turn a row of the table into its residual.
    weights = np.concatenate([-slopes, np.ones_like(slopes[..., :1])], axis=2)
    offsets = -weights @ (stack[:, 0, 1:] / stack[:, 0, :1])[..., None]
    weights = np.concatenate([offsets, weights], axis=2)

    def squares(triangle: Floats, fit: int) -> Floats:
        total = np.sum((weights[fit] @ triangle.T) ** 2, axis=1)
        return np.asarray(np.maximum(total, PERFECT) * scale[-1] ** 2)

    errors = [squares(parts[fold], fold + 1) / np.sum(ids == fold) for fold in range(count)]
    unscaled = slopes[0] * scale[-1] / scale[:-1]
    return Selection(chosen[0], unscaled, squares(stack[0], 0), len(ids), np.array(errors))


def p_values(sample: Sample, chosen: Flags) -> Floats:
    """The usual t test of each slope, in the fit of each row of `chosen`. NaN if left out."""
    table = _on_one_scale(sample)[0]
    x, y = table[:, 1:-1], table[:, -1]
    both = chosen[:, :, None] & chosen[:, None, :]
    inverse = np.linalg.inv(np.where(both, x.T @ x, np.eye(sample.inputs)))
    slopes = np.einsum("sij,sj->si", inverse, chosen * (y @ x))
    freedom = len(y) - 1 - chosen.sum(axis=1, keepdims=True)
    variance = np.sum((y - slopes @ x.T) ** 2, axis=1, keepdims=True) / freedom
    t = slopes / np.sqrt(variance * np.einsum("sii->si", inverse))
    return np.where(chosen, 2 * stdtr(freedom, -np.abs(t)), np.nan)


def _on_one_scale(sample: Sample) -> tuple[Floats, Floats]:
    """Ones, and then x and y centred and of length 1; with the lengths that they had."""
    table = np.column_stack([sample.x, sample.y])
    middle = table.mean(axis=0)
    scale = np.linalg.norm(table - middle, axis=0)
    return np.column_stack([np.ones(len(table)), (table - middle) / scale]), scale


def _triangle(*blocks: Floats) -> Floats:
    return triangle_of(np.vstack(blocks))
