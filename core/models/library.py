"""scikit-learn's learners as the labs set them up. Links depend on every constant here."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from core.checks import Floats
from core.models.base import Fit
from core.models.estimator import Estimator
from core.sample import Sample

Levels = Iterable[float]


class Discriminant(Estimator):
    """A class with too few rows to have a covariance counts as missing from the training set."""

    def _fit(self, train: Sample) -> Fit:
        sizes = np.bincount(train.y)
        if self.name.startswith("Quadratic"):
            usable = sizes[train.y] > train.inputs
        else:  # one covariance serves all classes, so it is enough that one has two rows
            usable = np.full(len(train), sizes.max() > 1)
        if usable.all():
            return super()._fit(train)
        rows = usable if usable.any() else train.y == sizes.argmax()
        return PartialFit(train, super()._fit(train.subset(rows)))


class PartialFit(Fit):
    notices = ("A class has too few points for its spread to be estimated, so it is never chosen.",)

    def __init__(self, train: Sample, of_part: Fit) -> None:
        super().__init__(train)
        self._of_part = of_part

    def predict(self, x: Floats) -> Floats:
        return self._of_part.predict(x)


def lda() -> Estimator:
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

    return Discriminant(LinearDiscriminantAnalysis())


def qda() -> Estimator:
    from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

    # `tol` only decides when to refuse. The default refuses any class that is narrow in its units.
    return Discriminant(QuadraticDiscriminantAnalysis(tol=1e-12))


def tree(leaves: Levels, *, classes: bool) -> Estimator:
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    kind = DecisionTreeClassifier if classes else DecisionTreeRegressor
    return Estimator(kind(random_state=0), "max_leaf_nodes", leaves)


def forest(leaves: Levels, *, classes: bool, trees: int) -> Estimator:
    return Estimator(_forest(classes, n_estimators=trees), "max_leaf_nodes", leaves)


def growing_forest(trees: Levels, *, classes: bool, leaves: int) -> Estimator:
    return Estimator(_forest(classes, max_leaf_nodes=leaves), "n_estimators", trees)


def boosting(rounds: Levels, *, classes: bool) -> Estimator:
    from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

    kind = GradientBoostingClassifier if classes else GradientBoostingRegressor
    return Estimator(kind(max_depth=2, random_state=0), "n_estimators", rounds)


def svm(gammas: Levels, *, classes: bool, standardise: bool = False) -> Estimator:
    from sklearn.svm import SVC, SVR

    return _scaled(SVC() if classes else SVR(C=3), "gamma", gammas, standardise, not classes)


def network(epochs: Levels, *, classes: bool, width: int, depth: int) -> Estimator:
    """Nothing stops it early, so that it can be watched as it overfits."""
    from sklearn.neural_network import MLPClassifier, MLPRegressor

    learner = (MLPClassifier if classes else MLPRegressor)(
        hidden_layer_sizes=(width,) * depth,
        activation="tanh",
        learning_rate_init=0.03,
        n_iter_no_change=10_000,
        random_state=0,
    )
    return _scaled(learner, "max_iter", epochs, True, not classes)


def _forest(classes: bool, **size: int) -> Any:
    from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

    if classes:
        return RandomForestClassifier(random_state=0, **size)
    # scikit-learn would try every input at each split, which is bagging. A third is Breiman's.
    return RandomForestRegressor(max_features=0.34, random_state=0, **size)


def _scaled(learner: Any, parameter: str, levels: Levels, inputs: bool, outcome: bool) -> Estimator:
    """The learner, behind whatever standardises its inputs and its outcome."""
    from sklearn.compose import TransformedTargetRegressor
    from sklearn.pipeline import Pipeline
    from sklearn.preprocessing import StandardScaler

    if outcome:
        learner = TransformedTargetRegressor(learner, transformer=StandardScaler())
        parameter = f"regressor__{parameter}"
    if inputs:
        learner = Pipeline([("scale", StandardScaler()), ("fit", learner)])
        parameter = f"fit__{parameter}"
    return Estimator(learner, parameter, levels)
