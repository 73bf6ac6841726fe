from itertools import combinations

import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from core.assessment.tuning import (
    candidates_population,
    chance_to_beat,
    contest,
    grid_cells,
    true_map,
    validated_map,
)
from ucurve import named_curve


def test_the_maps_are_scikit_learns():
    population, knobs, folds = named_curve(), ([1, 30, 1000], [10, 0.1, 0.001]), np.arange(30) % 5
    train, fresh = population.sample(30, 1), population.sample(40_000, 2)
    grid = [{"gamma": [gamma], "alpha": [alpha]} for gamma in knobs[0] for alpha in knobs[1]]
    search = GridSearchCV(
        KernelRidge(kernel="rbf"), grid, cv=PredefinedSplit(folds), scoring="neg_mean_squared_error"
    ).fit(train.x, train.y)
    errors = validated_map(train, folds, *knobs)
    assert errors.ravel() == pytest.approx(-search.cv_results_["mean_test_score"])
    on_fresh = -search.score(fresh.x, fresh.y)
    assert true_map(train, population, *knobs).flat[errors.argmin()] == pytest.approx(
        on_fresh, 0.03
    )


def test_a_grid_is_even_and_the_chance_to_beat_it_is_a_count():
    assert grid_cells((6, 9), 3).tolist() == [9 * i + j for i in (1, 3, 5) for j in (1, 4, 7)]
    errors = np.arange(9.0).reshape(3, 3)
    wins = [min(drawn) < 2 for drawn in combinations(errors.flat, 4)]
    assert chance_to_beat(errors, 2, 4) == pytest.approx(np.mean(wins))


def test_the_winner_and_the_nested_estimate_are_scikit_learns():
    population, n = candidates_population(4, 0.5), 40
    sample, folds = population.sample(2 * n, 7, balanced=True), np.arange(n) // 2 % 5

    def search(ids):
        model = make_pipeline(FunctionTransformer(np.take), NearestCentroid())
        inputs = [{"indices": [j], "axis": 1} for j in range(4)]
        return GridSearchCV(
            model, {"functiontransformer__kw_args": inputs}, cv=PredefinedSplit(ids)
        )

    x, y, found = sample.x[:n], sample.y[:n], contest(population, n, 7)[0]
    whole, fresh = search(folds).fit(x, y), population.sample(100_000, 8)
    nested = [
        cross_val_score(search(folds[folds != k]), x, y, cv=PredefinedSplit((folds == k) - 1))
        for k in range(5)
    ]
    final = whole.score(sample.x[n:], sample.y[n:])
    own = [found.score[-1], found.nested[-1], found.final[-1]]
    assert own == pytest.approx(1 - np.array([whole.best_score_, np.mean(nested), final]))
    assert found.truth[-1] == pytest.approx(1 - whole.score(fresh.x, fresh.y), abs=0.005)


def test_the_winners_score_is_the_least_of_independent_draws_and_the_others_are_fair():
    found, scores, _ = zip(
        *(contest(candidates_population(30, 0), 50, s) for s in range(300)), strict=True
    )
    score, truth, nested, final = np.mean(found, axis=0)[:, -1]
    pooled = np.sort(np.ravel(scores))
    least = pooled @ -np.diff(np.linspace(1, 0, len(pooled) + 1) ** 30)
    assert score == pytest.approx(least, abs=0.006)
    assert [nested, final] == pytest.approx([truth] * 2, abs=0.015)
    assert truth - score > 0.1
