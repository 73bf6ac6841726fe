"""Permutation importance: how much worse a fit predicts held-out rows with one input shuffled."""

from collections.abc import Callable, Sequence

import numpy as np

from core.checks import Floats, Indices

FOREST = {"n_estimators": 50, "max_features": 0.34, "random_state": 0}
FOREST_CODE = f"RandomForestRegressor({', '.join(f'{k}={v}' for k, v in FOREST.items())})"


def shuffled_errors(
    predict: Callable[[Floats], Floats],
    x: Floats,
    y: Floats,
    held: Indices,
    spans: Sequence[slice],
    repeats: int,
) -> Floats:
    """The squared error on the `held` rows as they are, and then with each span shuffled.

    A span is shuffled as one, so that a text column's indicators stay a label. Values come from
    all rows: held-out rows of a single group may share theirs, and a shuffle among them would
    change nothing. NumPy keeps RandomState's stream fixed, and a script can name it.
    """
    donors = [np.random.RandomState(seed).permutation(len(x))[held] for seed in range(repeats)]

    def error(rows: Indices, span: slice = slice(0)) -> float:
        points = x[rows]
        points[:, span] = x[np.concatenate(donors)[: len(rows)], span]
        return float(np.sum((predict(points) - y[rows]) ** 2) / len(rows))

    return np.array([error(held), *(error(np.tile(held, repeats), span) for span in spans)])


def forest_importances(
    x: Floats, y: Floats, train: Indices, held: Indices, spans: Sequence[slice], repeats: int
) -> tuple[float, Floats, Floats]:
    """A forest's held-out error; and for each span, its rise and its share of the impurity.

    For classes, `y` has an indicator of each. The squared error is then the Brier score, and the
    trees split by the Gini index.
    """
    from sklearn.ensemble import RandomForestRegressor

    forest = RandomForestRegressor(**FOREST).fit(x[train], y[train])
    errors, shares = (
        shuffled_errors(forest.predict, x, y, held, spans, repeats),
        forest.feature_importances_,
    )
    return float(errors[0]), errors[1:] - errors[0], np.array([shares[at].sum() for at in spans])
