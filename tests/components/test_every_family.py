"""Every family in the catalogue, through every view that offers it, against scikit-learn itself.

A new family gets these checks by joining the catalogue. So does a throwaway one, added here.
"""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from made_up_tables import scene_of
from sampling import one_in
from scenes import card, output_of, picture_at, readouts, scene_at, trace, words, written_on
from sklearn import discriminant_analysis, ensemble, linear_model, naive_bayes, neighbors, svm, tree
from sklearn.base import BaseEstimator, RegressorMixin, clone
from sklearn.compose import TransformedTargetRegressor
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from statsmodels.nonparametric.smoothers_lowess import lowess

from components.framework.lab import UNFINISHED
from components.framework.wording import number
from components.labs.catalogue import LABS
from components.lessons.gallery import gallery_cards
from components.lessons.notes import notes_for
from components.teaching.families import FAMILIES, LECTURES, TEXTBOOK, families_for
from components.teaching.family import Family, Knob
from core.assessment.bias_variance import training_sets
from core.assessment.folds import random_folds
from core.assessment.useless_inputs import diluted
from core.models.wiring import reseeded
from ucurve import Estimator, named_curve, named_mixture

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def throwaway(levels, *, classes):
    if classes:
        return Estimator(linear_model.LogisticRegression(), "C", levels)
    return Estimator(KernelRidge(kernel="rbf", alpha=0.1), "gamma", levels)


SLACK = Knob("slack", "slack", "Slack", (0.004, 0.25, 12.5), 0.25)
THROWAWAY = Family("Throwaway", throwaway, SLACK, told_the_task=True, seconds=lambda work: 0.001)
NAMES = [*FAMILIES, "throwaway"]
SUITED = {task: families_for(classes=task, inputs=2, among=FAMILIES) for task in (True, False)}
# Typed levels, off each ladder. Short ladders and small dials keep the test quick.
LEVELS = {"k": 4, "degree": 4, "df": 13, "leaves": 7, "rounds": 4, "gamma": 0.35, "epochs": 4}
LEVELS |= {"penalty": 0.35, "slack": 0.035, "span": 0.45}
SHORT = {"leaves": (2, 8), "rounds": (1, 5), "gamma": (0.1, 1.0), "epochs": (1, 5), "trees": (1, 3)}
SMALL = {"trees": 2, "width": 3, "depth": 1, "n": 30, "sets": 2, "folds": 3}


def scaled_outcome(regressor):
    return TransformedTargetRegressor(regressor, transformer=StandardScaler())


class Lowess(RegressorMixin, BaseEstimator):
    def fit(self, x, y):
        self.points_ = np.asarray(y), np.ravel(x)
        return self

    def predict(self, x):
        return lowess(*self.points_, frac=0.45, it=0, xvals=np.ravel(x).copy())


def independent(name, classes):
    """What the family is documented to equal. None for those that test_models.py checks."""
    trees = {"max_leaf_nodes": 7, "random_state": 0}
    rounds = {"n_estimators": 4, "max_depth": 2, "random_state": 0}
    network = {"hidden_layer_sizes": (3,), "activation": "tanh", "learning_rate_init": 0.03}
    network |= {"max_iter": 4, "random_state": 0}
    for_classes = {
        "knn": neighbors.KNeighborsClassifier(4),
        "linear": linear_model.RidgeClassifier(alpha=1e-9),
        "logistic": linear_model.LogisticRegression(C=1e9, tol=1e-10),
        "lda": discriminant_analysis.LinearDiscriminantAnalysis(),
        "qda": discriminant_analysis.QuadraticDiscriminantAnalysis(),
        "naive-bayes": naive_bayes.GaussianNB(),
        "tree": tree.DecisionTreeClassifier(**trees),
        "forest": ensemble.RandomForestClassifier(2, **trees),
        "boosting": ensemble.GradientBoostingClassifier(**rounds),
        "svm": svm.SVC(gamma=0.35),
        "network": make_pipeline(StandardScaler(), MLPClassifier(**network)),
        "throwaway": linear_model.LogisticRegression(C=0.035),
    }
    for_numbers = {
        "knn": neighbors.KNeighborsRegressor(4),
        "linear": linear_model.LinearRegression(),
        "polynomial": make_pipeline(PolynomialFeatures(4), linear_model.LinearRegression()),
        "regression-spline": None,
        "smoothing-spline": None,
        "local": Lowess(),
        "tree": tree.DecisionTreeRegressor(**trees),
        "forest": ensemble.RandomForestRegressor(2, **trees),
        "boosting": ensemble.GradientBoostingRegressor(**rounds),
        "svm": scaled_outcome(svm.SVR(gamma=0.35, C=3)),
        "network": make_pipeline(StandardScaler(), scaled_outcome(MLPRegressor(**network))),
        "ridge": make_pipeline(StandardScaler(), linear_model.Ridge(0.35)),
        "lasso": make_pipeline(StandardScaler(), linear_model.Lasso(0.35)),
        "throwaway": KernelRidge(kernel="rbf", alpha=0.1, gamma=0.035),
    }
    return (for_classes if classes else for_numbers)[name]


def shortened(family):
    def short(knob):
        ladder = SHORT.get(knob and knob.key)
        return replace(knob, ladder=ladder, default=ladder[-1], most=None) if ladder else knob

    other = family.other_path and shortened(family.other_path)
    return replace(
        family, knob=short(family.knob), dials=tuple(map(short, family.dials)), other_path=other
    )


@pytest.fixture
def catalogue(monkeypatch):
    for name, family in list(FAMILIES.items()):
        if family.seconds:
            monkeypatch.setitem(FAMILIES, name, shortened(family))
    monkeypatch.setitem(FAMILIES, "throwaway", THROWAWAY)
    monkeypatch.setattr("components.labs.bias_variance.many_sets.FEWEST_DRAWS", 4)
    monkeypatch.setattr("components.labs.bias_variance.many_sets.MOST_DRAWS", 4)
    monkeypatch.setattr("components.labs.bias_variance.rates.FEWER_SETS", 3)
    monkeypatch.setattr("components.labs.cross_validation.how_many.FEWER_SETS", 2)
    monkeypatch.setattr("components.labs.cross_validation.split_again.REPEATS", 2)


def link(start, name):
    return f"{start}&model={name}&" + "&".join(f"{k}={v}" for k, v in (LEVELS | SMALL).items())


FOR_CLASSES = [
    *(f"/?view={view}" for view in ("boundary", "compare", "probe", "mistakes")),
    *(f"/bias-variance?view={view}" for view in ("classes", "rates")),
    *(f"/cross-validation?task=classification&view={view}" for view in ("folds", "choose")),
]
FOR_NUMBERS = [
    "/regression?view=fit",
    *(f"/bias-variance?view={view}" for view in ("fits", "point", "truths")),
    *(f"/cross-validation?view={view}" for view in ("folds", "choose", "again", "count")),
]
# The lectures' straight fits have a picture of their own in these, and an SVM has no probabilities.
NOT_OFFERED = {("linear", "classes"), ("linear", "rates"), ("svm", "classes")}


@pytest.mark.usefixtures("catalogue")
@pytest.mark.parametrize("name", one_in(4, NAMES))
def test_the_level_asked_for_is_fitted_and_the_script_prints_the_readouts(name):
    family = FAMILIES[name]
    for start in FOR_CLASSES * family.for_classes + FOR_NUMBERS * family.for_numbers:
        if (name, start.rpartition("=")[2]) in NOT_OFFERED:
            continue
        scene = scene_at(link(start, name))
        picture, controls = scene.picture, scene.ask.controls()
        assert (controls["model"]["value"], scene.ask.notices) == (name, []), start
        if knob := family.knob:
            assert (scene.frames.key, controls[knob.key]["hidden"]) == (knob.key, False), start
            assert f"[{LEVELS[knob.key]}]" in picture.code, start
        printed = output_of(picture.code).split()
        assert [r.key for r in picture.readouts if r.text not in [*printed, "–"]] == [], start


@pytest.mark.usefixtures("catalogue")
@pytest.mark.parametrize("name", NAMES)
def test_the_readouts_are_those_of_an_independent_fit(name):
    family = FAMILIES[name]
    for classes in [True] * family.for_classes + [False] * family.for_numbers:
        if (theirs := independent(name, classes)) is None:
            continue
        population = named_mixture() if classes else named_curve()
        train = population.sample(30, 1, balanced=True) if classes else population.sample(30, 1)
        theirs.fit(train.x, train.y)
        x, weights = population.nodes()
        truth, guesses, fitted = population.truth(x), theirs.predict(x), theirs.predict(train.x)
        if classes:
            errors = [
                np.mean(fitted != train.y),
                (truth.max(1) - truth[np.arange(len(x)), guesses]) @ weights,
            ]
        else:
            errors = [np.mean((fitted - train.y) ** 2), (guesses - truth) ** 2 @ weights]
        expected = [number(errors[0]), number(errors[1] + population.irreducible_error)]
        shown = readouts(picture_at(link("/?" if classes else "/regression?", name)))
        assert [shown["train-error"], shown["test-error"]] == expected

        sample = population.sample(30, 1)
        scoring = "accuracy" if classes else "neg_mean_squared_error"
        folds = PredefinedSplit(random_folds(sample, 3, 1))
        scores = cross_val_score(theirs, sample.x, sample.y, cv=folds, scoring=scoring)
        start = "/cross-validation?view=choose" + "&task=classification" * classes
        assert readouts(picture_at(link(start, name)))["estimate"] == number(
            classes - scores.mean()
        )


@pytest.mark.usefixtures("catalogue")
@pytest.mark.parametrize(
    "name", [*(name for name in SUITED[False] if name != "linear"), "throwaway"]
)
def test_any_family_meets_useless_inputs_as_an_independent_fit_does(name, monkeypatch):
    monkeypatch.setattr("components.labs.dimensions.grid.draws_for", lambda n: 2)
    scene = scene_at(link("/dimensions?view=useless&p=3", name).replace("n=30", "n=20"))
    assert (scene.ask.text("model"), scene.ask.notices) == (name, [])
    printed = output_of(scene.picture.code).split()
    assert set(readouts(scene.picture).values()) <= set(printed)
    if name in ("knn", "ridge"):  # noise integrates out of these, and test_dimensions.py has them
        return
    population, theirs = diluted("curved", 1.0, 3), independent(name, False)
    if name == "forest":
        theirs.set_params(max_features=1)
    (x, weights), misses = population.nodes(coarse=True), []
    for train in training_sets(population, 20, 1, range(2), fixed_inputs=False):
        guesses = reseeded(clone(theirs), train.seed).fit(train.x, train.y).predict(x)
        misses.append((guesses - population.truth(x)) ** 2 @ weights)
    assert readouts(scene.picture)["knn-error"] == number(1 + np.mean(misses))


@pytest.mark.usefixtures("catalogue")
@pytest.mark.parametrize("name", [*SUITED[True], "throwaway"])
def test_any_classifier_enters_the_league_and_its_cells_open_their_own_fits(name, monkeypatch):
    monkeypatch.setattr("components.labs.no_free_lunch.entrants.FOLDS", 2)
    monkeypatch.setattr("components.labs.no_free_lunch.league.FOLDS", 2)
    picture = picture_at(f"/no-free-lunch?methods={name}&n=20")
    errors = list(readouts(picture).values())
    assert re.findall(r"\d\.\d{3}", output_of(picture.code)) == errors
    address = re.findall(r"'href': '\.(.+?)'", str(card(picture, "league").body))[-1]
    assert readouts(picture_at(address))["test-error"] == errors[-1]


def test_the_lasso_and_ridge_cure_what_useless_inputs_cost_the_line():
    start = "/dimensions?view=useless&data=line&n=30&p=20"
    lasso, ridge = (
        {id: float(text) for id, text in readouts(picture_at(f"{start}&{more}")).items()}
        for more in ("model=lasso&penalty=0.3", "model=ridge&penalty=5")
    )
    assert lasso["knn-error"] < ridge["knn-error"] < ridge["line-error"]
    assert lasso["knn-error"] - 1 < (lasso["line-error"] - 1) / 4


@pytest.mark.parametrize("name", ["linear", "ridge", "lasso"])
def test_a_straight_fit_shows_its_coefficients(name):
    train = named_curve().sample(30, 1)
    start, end = independent(name, False).fit(train.x, train.y).predict([[0], [1]])
    about = card(picture_at(link("/regression?", name)), "about")
    assert f"ŷ = {start:.2f} + {end - start:.2f} x" in words(about.body)


@pytest.mark.usefixtures("catalogue")
@pytest.mark.parametrize("name", NAMES)
def test_a_users_table_is_cross_validated_as_by_an_independent_fit(name, tmp_path, monkeypatch):
    family = FAMILIES[name]
    monkeypatch.chdir(tmp_path)
    settings = {key: str(value) for key, value in (LEVELS | SMALL).items()}
    settings |= {"model": name, "folds": "5", "standardise": "0"}
    for classes in [True] * family.for_classes + [False] * family.for_numbers:
        sample = (named_mixture() if classes else named_curve()).sample(40, 1)
        table = pd.DataFrame(sample.x).add_prefix("x").assign(y=sample.y)
        table.to_csv("mine.csv", index=False)
        scene = scene_of(table, **settings)
        shown = readouts(scene.picture)
        assert (scene.ask.controls()["model"]["value"], scene.ask.notices) == (name, [])
        assert set(shown.values()) <= set(output_of(scene.picture.code).split())
        if (theirs := independent(name, classes)) is not None:
            scoring = "accuracy" if classes else "neg_mean_squared_error"
            folds = PredefinedSplit(random_folds(sample, 5, 1, classes))
            scores = cross_val_score(theirs, sample.x, sample.y, cv=folds, scoring=scoring)
            assert shown["estimate"] == number(classes - scores.mean())


# A library upgrade that moves one of these moves stored links. Never change them.
PINNED = {
    "/?model=lda": "0.260 0.315 0.202",
    "/?model=qda": "0.215 0.235 0.202",
    "/?model=tree": "0.185 0.232 0.202",
    "/?model=forest": "0.180 0.231 0.202 0.230",
    "/?model=boosting": "0.175 0.240 0.202",
    "/?model=svm": "0.190 0.222 0.202",
    "/?model=network": "0.200 0.221 0.202",
    "/regression?model=tree": "0.564 1.649 1.000",
    "/regression?model=forest": "0.505 1.296 1.000 1.259",
    "/regression?model=boosting": "0.525 1.321 1.000",
    "/regression?model=svm": "1.611 1.601 1.000",
    "/regression?model=network": "0.902 1.228 1.000",
    "/regression?model=ridge": "3.431 3.589 1.000",
    "/regression?model=lasso": "3.441 3.594 1.000",
}


@pytest.mark.parametrize("pinned", PINNED)
def test_a_familys_first_picture_keeps_its_numbers(pinned):
    path, _, name = re.split(r"(\?model=)", pinned)
    picture = LABS[path.strip("/") or "classification"].scene({"model": name}, draft=True).picture
    assert " ".join(readouts(picture).values()) == PINNED[pinned]


def test_each_textbook_family_has_a_pin_a_note_and_a_gallery_card():
    notes, cards = notes_for("classification"), " ".join(c.settings for c in gallery_cards())
    for name in set(TEXTBOOK) - set(LECTURES):
        assert any(pinned.endswith(f"model={name}") for pinned in PINNED)
        assert "$" in notes[f"boundary {name}"]
        assert f"model={name}" in cards or not FAMILIES[name].for_classes


def test_a_slow_path_fills_in_from_the_level_asked_for(monkeypatch):
    lab, texts = (
        LABS["classification"],
        {"model": "forest", "trees": "2", "leaves": "10", "n": "40"},
    )
    monkeypatch.setattr("components.teaching.filling.BATCH_SECONDS", 0.02)
    scenes = [lab.scene(texts)]
    while not scenes[-1].ask.study.progress.finished:
        scenes.append(lab.scene(texts, progress=scenes[-1].ask.study.progress))
    frames = [list(scene.frames.pictures) for scene in scenes]
    assert frames[0] == ["10"]
    assert {"8", "10", "12"} <= set(frames[1]) <= set(frames[-1][2:-2])
    assert frames[-1] == [str(leaves) for leaves in FAMILIES["forest"].knob.ladder]
    assert [scene.picture.caption == UNFINISHED for scene in scenes[-2:]] == [True, False]
    assert len({str(readouts(scene.picture)) for scene in scenes}) == 1


def test_a_costly_setting_is_capped_with_a_notice():
    texts = {"model": "network", "n": "2000", "width": "64", "depth": "4", "epochs": "1"}
    ask = LABS["classification"].scene(texts).ask
    assert max(ask.controls()["epochs"]["ladder"]) < 500
    assert "Neural network is slow with these settings" in ask.notices[0]
    ask = LABS["cross-validation"].scene({"model": "forest", "view": "count"}).ask
    assert "Random forest is too slow" in ask.notices[0]


def test_the_probe_lights_the_leaf_that_scikit_learn_finds():
    picture = picture_at("/?model=tree&view=probe&leaves=12&x1=-0.4&x2=0.9&data=three")
    train = named_mixture("three").sample(200, 1, balanced=True)
    theirs = tree.DecisionTreeClassifier(max_leaf_nodes=12, random_state=0).fit(train.x, train.y)
    together = train.x[theirs.apply(train.x) == theirs.apply([[-0.4, 0.9]])]
    lit = [t for t in card(picture, "boundary").traces if t["name"].endswith("voter")]
    assert sorted(np.concatenate([t["x"] for t in lit])) == sorted(together[:, 0])
    nodes = theirs.decision_path([[-0.4, 0.9]]).indices[:-1]
    asked = {f"{theirs.tree_.threshold[node]:.2f}".replace("-", "−") for node in nodes}
    assert asked <= {text.split()[-1] for text in written_on(card(picture, "tree"))}


def test_the_svm_rings_its_support_vectors():
    train = named_mixture().sample(200, 1, balanced=True)
    vectors = svm.SVC(gamma=2).fit(train.x, train.y).support_vectors_
    picture = LABS["classification"].scene({"model": "svm", "gamma": "2"}).picture
    rings = trace(picture, "boundary", f"{len(vectors)} support vectors")
    np.testing.assert_array_equal(np.column_stack([rings["x"], rings["y"]]), vectors)


@pytest.mark.parametrize("lab", ["classification", "regression"])
def test_the_out_of_bag_error_is_scikit_learns(lab):
    picture = LABS[lab].scene({"model": "forest"}).picture
    assert f"Out-of-bag error: {readouts(picture)['out-of-bag']}" in output_of(picture.code)
    assert readouts(LABS[lab].scene({"model": "forest", "trees": "1"}).picture)["out-of-bag"] == "–"


def test_more_trees_lower_the_variance_and_leave_the_bias(monkeypatch):
    along = FAMILIES["forest"].other_path
    fewer = replace(along, knob=replace(along.knob, ladder=(1, 10), default=10))
    monkeypatch.setitem(FAMILIES, "forest", replace(FAMILIES["forest"], other_path=fewer))
    monkeypatch.setattr("components.labs.bias_variance.many_sets.MOST_DRAWS", 20)
    picture = picture_at("/bias-variance?model=forest&along=dial&leaves=4&trees=10&sets=1")
    bias2, variance = (trace(picture, "decomposition", part)["y"] for part in ("Bias²", "Variance"))
    assert variance[-1] < variance[0] / 3
    assert abs(bias2[-1] - bias2[0]) < (variance[0] - variance[-1]) / 5
