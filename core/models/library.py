"""scikit-learn's learners as the labs set them up. Links depend on every constant here."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.checks import Floats, Indices
from core.language import tr, trn
from core.models.base import Fit, Model
from core.models.estimator import Estimator
from core.models.scaling import Rescaling
from core.models.stages import innermost
from core.sample import Sample
from core.wording import quoted

Levels = Iterable[float]


class Discriminant(Estimator):
    """scikit-learn's LDA or QDA. A class with too few rows to have a covariance is left out."""

    def fold_notices(self, sample: Sample, fold_ids: Indices) -> tuple[str, ...]:
        folds = range(int(fold_ids.max()) + 1)
        lost = np.sum([self._too_small(sample.subset(fold_ids != fold)) for fold in folds], axis=0)
        return tuple(
            trn(
                "Leaving out {count} of the folds leaves too few points of {name} to estimate "
                "their spread, so that class is never chosen in that fold.",
                "Leaving out any of {count} folds leaves too few points of {name} to estimate "
                "their spread, so that class is never chosen in those folds.",
                int(count),
                name=quoted(name),
            )
            for name, count in zip(sample.classes, lost, strict=True)
            if count
        )

    def _too_small(self, train: Sample) -> NDArray[np.bool_]:
        """For each class. If all are, the largest is kept, and always chosen."""
        from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

        sizes = np.bincount(train.y, minlength=len(train.classes))
        if isinstance(innermost(self.estimator)[1], QuadraticDiscriminantAnalysis):
            small = sizes <= train.inputs
        else:  # one covariance serves all classes, so it is enough that one has two rows
            small = (sizes == 0) | (sizes.max() < 2)
        small[sizes.argmax()] = False
        return np.asarray(small)

    def _fit(self, train: Sample) -> Fit:
        small = self._too_small(train)
        if not small.any():
            return super()._fit(train)
        fit = PartialFit(train, super()._fit(train.subset(~small[train.y])))
        fit.notices = tuple(
            tr(
                "The training set has too few points of {name} to estimate their spread, "
                "so that class is never chosen.",
                name=quoted(train.classes[place]),
            )
            for place in np.flatnonzero(small)
        )
        return fit


class PartialFit(Fit):
    def __init__(self, train: Sample, of_part: Fit) -> None:
        super().__init__(train)
        self._of_part = of_part

    def predict(self, x: Floats) -> Floats:
        return self._of_part.predict(x)

    def predict_on(self, points: Sample) -> Floats:
        return self._of_part.predict_on(points)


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

    model = Estimator(SVC() if classes else SVR(C=3), "gamma", gammas)
    return rescaled(model, Rescaling(standardise, not classes))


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
    return rescaled(Estimator(learner, "max_iter", epochs), Rescaling(True, not classes))


def _forest(classes: bool, **size: int) -> Any:
    from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

    if classes:
        return RandomForestClassifier(random_state=0, **size)
    # scikit-learn would try every input at each split, which is bagging. A third is Breiman's.
    return RandomForestRegressor(max_features=0.34, random_state=0, **size)


def rescaled(model: Model, what: Rescaling) -> Estimator:
    """An estimator, behind whatever standardises its inputs and its outcome."""
    from sklearn.compose import TransformedTargetRegressor
    from sklearn.pipeline import Pipeline
    from sklearn.preprocessing import StandardScaler

    assert isinstance(model, Estimator)
    learner, parameter = model.estimator, model.parameter
    if what.outcome:
        learner = TransformedTargetRegressor(learner, transformer=StandardScaler())
        parameter = f"regressor__{parameter}"
    if what.inputs:
        learner = Pipeline([("scale", StandardScaler()), ("fit", learner)])
        parameter = f"fit__{parameter}"
    knob = (parameter, model.levels) if model.parameter else ()
    return type(model)(learner, *knob)
