"""The model families that labs offer. One that is added here appears in every lab that it suits.

Costs are rough seconds on a laptop. They decide which levels a link shows, so they are constants.
"""

from collections.abc import Collection, Iterable
from importlib import import_module
from math import sqrt
from typing import Any

from components.teaching import recipes
from components.teaching.family import Family, Knob, Work
from core.language import N_
from core.models import library
from core.models.knn import KNN
from core.models.least_squares import LeastSquares
from core.models.logistic import Logistic
from core.models.penalised import Lasso, Ridge
from core.models.polynomial import Polynomial
from core.models.regression_spline import RegressionSpline
from core.models.scaling import for_trees, inputs_only
from core.models.smoothing_spline import SmoothingSpline

# Mostly odd, so that two classes seldom tie. Any K up to the knob's largest can be typed.
K_LADDER = (175, 151, 131, 115, 100, 85, 75, 65, 57, 51, 45, 39, 35, 31, *range(27, 10, -2), 10)
K = Knob("k", "K", N_("K nearest neighbours"), (*K_LADDER, 9, 7, 5, 3, 1), 15, most=200)
DEGREE = Knob(
    "degree", N_("degree"), N_("Polynomial degree"), tuple(range(1, 21)), 3, logarithmic=False
)
DF_LADDER = (*range(2, 13), 14, 16, 18, 20, 22, 25, 28, 32, 36, 40)
DF = Knob("df", "df", N_("Degrees of freedom, df"), DF_LADDER, 6)
_LEAVES = (2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32, 48, 64, 100)
LEAVES = Knob("leaves", N_("leaves"), N_("Leaves in a tree"), _LEAVES, 8, relation="≤")
_TREES = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100)
TREES = Knob(
    "trees",
    N_("trees"),
    N_("Trees in the forest"),
    _TREES,
    30,
    ends=(N_("few"), N_("many")),
    most=200,
)
_COUNTS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500)
ROUNDS = Knob("rounds", N_("rounds"), N_("Rounds of boosting"), _COUNTS, 30)
_LONG = (*_COUNTS, 700, 1000, 1500, 2000)
EPOCHS = Knob(
    "epochs",
    N_("epochs"),
    N_("Training time, in epochs"),
    _LONG,
    50,
    step_label=N_("Train further"),
)
_WIDTHS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
WIDTH = Knob("width", N_("width"), N_("Neurons in a layer"), _WIDTHS, 16, ends=("", ""))
DEPTH = Knob("depth", N_("depth"), N_("Hidden layers"), (1, 2, 3, 4), 2, ends=("", ""))


def _decades(lowest: int, highest: int, steps: Iterable[float]) -> tuple[float, ...]:
    rungs = (round(step * 10.0**power, 4) for power in range(lowest, highest) for step in steps)
    return (*rungs, 10.0**highest)


GAMMA = Knob("gamma", "γ", N_("Kernel’s narrowness, γ"), _decades(-2, 3, (1, 2, 5)), 1.0)
PENALTY = Knob("penalty", "λ", N_("Penalty, λ"), _decades(-3, 3, (1, 1.5, 2, 3, 5, 7))[::-1], 0.1)


def _tree_seconds(work: Work) -> float:
    return 0.0012 + 6e-7 * work.rows * work.inputs


def _forest_seconds(work: Work) -> float:
    each = 0.0015 + 5e-7 * work.rows * sqrt(work.inputs) + 2e-8 * work.queries
    return work.knobs["trees"] * each


def _boosting_seconds(work: Work) -> float:
    trees = work.knobs["rounds"] * (work.classes if work.classes > 2 else 1)
    return 0.002 + trees * (0.0007 + 2e-7 * work.rows * work.inputs + 1e-8 * work.queries)


def _svm_seconds(work: Work) -> float:
    return 0.002 + work.rows * (work.rows + work.queries) * (3e-8 + 1e-9 * work.inputs)


def _network_seconds(work: Work) -> float:
    width, depth = work.knobs["width"], work.knobs["depth"]
    weights = width * (work.inputs + width * (depth - 1))
    epoch = max(1, work.rows / 200) * 2e-4 * (1 + depth) + 2e-9 * work.rows * weights
    return 0.004 + work.knobs["epochs"] * epoch


# Fields that most of scikit-learn's families share.
_BOTH: dict[str, Any] = {"parametric": False, "told_the_task": True}
_CURVE: dict[str, Any] = {"for_classes": False, "one_input": True}
_LINEAR: dict[str, Any] = {"parametric": True, "straight": True}

FAMILIES = {
    "knn": Family(
        N_("KNN"),
        KNN,
        K,
        plain=recipes.knn,
        parametric=False,
        uses_distance=True,
        shows="neighbours",
    ),
    "linear": Family(
        N_("Least squares"),
        LeastSquares,
        plain=recipes.linear,
        nickname=N_("Line"),
        probabilities=False,
        shows="coefficients",
        **_LINEAR,
    ),
    "logistic": Family(
        N_("Logistic"),
        Logistic,
        plain=recipes.logistic,
        for_numbers=False,
        shows="coefficients",
        **_LINEAR,
    ),
    "polynomial": Family(
        N_("Polynomial"), Polynomial, DEGREE, plain=recipes.polynomial, parametric=True, **_CURVE
    ),
    "regression-spline": Family(
        N_("Regression spline"),
        RegressionSpline,
        DF,
        plain=recipes.regression_spline,
        parametric=False,
        **_CURVE,
    ),
    "smoothing-spline": Family(
        N_("Smoothing spline"),
        SmoothingSpline,
        DF,
        plain=recipes.smoothing_spline,
        parametric=False,
        **_CURVE,
    ),
    "lda": Family(
        N_("LDA"),
        library.lda,
        plain=recipes.lda,
        for_numbers=False,
        shows="densities",
        seconds=_tree_seconds,
        **_LINEAR,
    ),
    "qda": Family(
        N_("QDA"),
        library.qda,
        plain=recipes.qda,
        rescaling=inputs_only,
        for_numbers=False,
        shows="densities",
        parametric=True,
        seconds=_tree_seconds,
    ),
    "tree": Family(
        N_("Tree"),
        library.tree,
        LEAVES,
        plain=recipes.tree,
        rescaling=for_trees,
        shows="tree",
        seconds=_tree_seconds,
        **_BOTH,
    ),
    "forest": Family(
        N_("Random forest"),
        library.forest,
        LEAVES,
        plain=recipes.forest,
        rescaling=for_trees,
        dials=(TREES,),
        nickname=N_("Forest"),
        shows="out-of-bag",
        seconds=_forest_seconds,
        other_path=Family(
            N_("Random forest"),
            library.growing_forest,
            TREES,
            plain=recipes.forest,
            dials=(LEAVES,),
            seconds=_forest_seconds,
            one_fit=True,
            **_BOTH,
        ),
        **_BOTH,
    ),
    "boosting": Family(
        N_("Boosting"),
        library.boosting,
        ROUNDS,
        plain=recipes.boosting,
        rescaling=for_trees,
        seconds=_boosting_seconds,
        one_fit=True,
        **_BOTH,
    ),
    "svm": Family(
        N_("SVM"),
        library.svm,
        GAMMA,
        plain=recipes.svm,
        uses_distance=True,
        probabilities=False,
        shows="support",
        seconds=_svm_seconds,
        **_BOTH,
    ),
    "network": Family(
        N_("Neural network"),
        library.network,
        EPOCHS,
        plain=recipes.network,
        dials=(WIDTH, DEPTH),
        nickname=N_("Network"),
        seconds=_network_seconds,
        one_fit=True,
        parametric=True,
        told_the_task=True,
    ),
    "ridge": Family(N_("Ridge"), Ridge, PENALTY, plain=recipes.ridge, for_classes=False, **_LINEAR),
    "lasso": Family(
        N_("Lasso"),
        Lasso,
        PENALTY,
        plain=recipes.lasso,
        for_classes=False,
        seconds=_tree_seconds,
        one_fit=True,
        **_LINEAR,
    ),
}


def family_in(name: str) -> Family:
    """The `FAMILY` of this folder's file of that name."""
    family: Family = import_module(f".{name.replace('-', '_')}", __name__).FAMILY
    return family


FAMILIES |= {name: family_in(name) for name in ["naive-bayes", "local"]}  # a new family goes here
# The lectures' models. Stored links range over these, so no family may join them.
LECTURES = ("knn", "linear", "logistic", "polynomial", "regression-spline", "smoothing-spline")
# A wider set that links name, and as closed. Later families need a set of their own.
TEXTBOOK = (
    *LECTURES,
    *("lda", "qda", "tree", "forest", "boosting", "svm", "network", "ridge", "lasso"),
)
# The lectures' two extremes, which views use as a default or as a yardstick.
LOCAL, STRAIGHT = FAMILIES["knn"], FAMILIES["linear"]


def families_for(
    *, classes: bool, inputs: int, among: Collection[str] = LECTURES
) -> dict[str, Family]:
    """The families that suit a task, by name. For all of them, pass `among=FAMILIES`."""
    return {
        name: family
        for name, family in FAMILIES.items()
        if name in among and family.suits(classes=classes, inputs=inputs)
    }


def knobs_of(families: Iterable[Family]) -> list[Knob]:
    """Each knob once, and then each dial."""
    listed = list(families)
    knobs = [family.knob for family in listed if family.knob]
    return list({k.key: k for k in (*knobs, *(d for f in listed for d in f.dials))}.values())
