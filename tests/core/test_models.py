import numpy as np
import pytest
from scipy.interpolate import CubicSpline, make_smoothing_spline
from scipy.optimize import brentq
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.models.neighbours import nearest
from ucurve import (
    KNN,
    InputError,
    LeastSquares,
    Logistic,
    Polynomial,
    RegressionSpline,
    Sample,
    SmoothingSpline,
    error_curve,
    named_curve,
    named_mixture,
)

SMOOTHERS = [
    KNN([1, 4, 9]),
    LeastSquares(),
    Polynomial([0, 1, 5]),
    RegressionSpline([2, 3, 8]),
    SmoothingSpline([2, 4.5, 12]),
]


@pytest.mark.parametrize("name", ["mixture", "three"])
@pytest.mark.parametrize("n", [40, 1500])
def test_knn_votes_equal_scikit_learn(name, n):
    train, x = named_mixture(name).sample(n, 1), named_mixture(name).sample(700, 2).x
    ks = [15, 1, 2, 40, n // 4]
    scores, labels = KNN(ks).predict(train, x), KNN(ks).fit(train).guess(x)
    for level, k in enumerate(ks):
        peer = KNeighborsClassifier(k).fit(train.x, train.y)
        np.testing.assert_allclose(scores[level], peer.predict_proba(x), atol=1e-12)
        np.testing.assert_array_equal(labels[level], peer.predict(x))


def by_full_sort(train, x):
    squared = ((x[:, None] - train.x) ** 2).sum(axis=2)
    return train.y[np.lexsort((np.broadcast_to(train.tie_rank, squared.shape), squared))]


@pytest.mark.parametrize("n", [30, 900])
@pytest.mark.parametrize("rare", [0.5, 0.04, 0])
@pytest.mark.parametrize(
    "spoil",
    [lambda x: x, lambda x: (3 * x).round(), lambda x: x + 1e7, lambda x: x**5, lambda x: 0 * x],
)
def test_two_classes_get_the_majority_of_a_full_sort_without_a_count(n, rare, spoil):
    rng = np.random.default_rng(n)
    train = Sample(spoil(rng.normal(size=(n, 2))), (rng.random(n) < rare) * 1, "ab")
    x, ks = spoil(rng.normal(size=(600, 2))), np.array([30, 1, 2, 3, 10, 29])
    margin = (2 * by_full_sort(train, x).cumsum(axis=1)[:, ks - 1] - ks).T
    fit = KNN(ks).fit(train)
    np.testing.assert_array_equal(fit.guess(x), margin > 0)
    np.testing.assert_array_equal(np.sign(np.diff(fit.contest(x))[..., 0]), np.sign(margin))


@pytest.mark.parametrize(
    "inputs", [np.random.default_rng(0).normal(size=64), np.arange(64) / 8, np.arange(64) // 4]
)
def test_one_input_gets_the_average_of_a_full_sort_whether_or_not_distances_tie(inputs):
    train = Sample(inputs, np.append(1e12, np.random.default_rng(1).normal(size=63)))
    x, ks = np.arange(-80, 200)[:, None] / 16, np.array([64, 1, 2, 7, 63])
    expected = (by_full_sort(train, x).cumsum(axis=1)[:, ks - 1] / ks).T
    np.testing.assert_allclose(KNN(ks).predict(train, x), expected, rtol=1e-9)


def test_standardised_knn_regression_equals_scikit_learn():
    rng = np.random.default_rng(0)
    x, query = rng.normal(size=(2, 90, 5)) * [1, 10, 1e3, 0.01, 0]
    train = Sample(x, rng.normal(size=90))
    peer = make_pipeline(StandardScaler(), KNeighborsRegressor(7)).fit(x, train.y)
    np.testing.assert_allclose(
        KNN(7, standardise=True).predict(train, query)[0], peer.predict(query)
    )


@pytest.mark.parametrize("with_folds", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_pruned_search_equals_a_full_stable_sort_on_tied_data(seed, with_folds):
    rng = np.random.default_rng(seed)
    x, rank = rng.integers(0, 25, size=(900, 2)).astype(float), rng.random(900)
    folds = np.where(x[:, 0] < 5, 0, rng.integers(0, 4, 900))  # one fold owns a whole corner
    squared = ((x[:, None] - x) ** 2).sum(axis=2)
    if with_folds:
        squared[folds[:, None] == folds] = np.inf
    expected = np.lexsort((np.broadcast_to(rank, squared.shape), squared))[:, :30]
    for tags in (np.arange(900), rng.integers(0, 3, 900)):  # looked up, and riding in the keys
        found = np.empty((900, 30), dtype=int)
        for block, some in nearest(x, rank, tags, x, 30, (folds, folds) if with_folds else None):
            found[block] = some
        np.testing.assert_array_equal(found, tags[expected])


@pytest.mark.parametrize("name", ["mixture", "three"])
def test_sets_that_share_inputs_are_predicted_as_if_each_were_alone(name):
    population, model = named_mixture(name), KNN([300, 9, 8, 1], standardise=True)
    x, queries = population.sample(300, 1).x.round(1), population.sample(50, 2).x
    sets = [*(population.outcomes(x, seed) for seed in range(3)), population.sample(300, 3)]
    alone = [model.predict(train, queries) for train in sets]
    np.testing.assert_array_equal(list(model.predict_each(sets, queries)), alone)


def test_a_tied_vote_goes_to_the_first_class():
    train = Sample([[0.0], [1.0]], [1, 0], "ab")
    assert KNN(2).fit(train).guess(np.array([[0.1]])).item() == 0
    assert LeastSquares().fit(train).guess(np.array([[0.5]])).item() == 0


def test_ties_in_distance_favour_no_end_of_a_sorted_table():
    x = np.tile(np.arange(4000.0), 20)
    train = Sample(x, np.repeat([0, 1], 40_000), "ab")
    leaning = KNN([1, 3, 5]).fit(train).guess(x[:4000, None]).mean(axis=1)
    np.testing.assert_allclose(leaning, 0.5, atol=0.024)  # three standard errors


@pytest.mark.parametrize("name", ["mixture", "three"])
def test_linear_classifiers_equal_scikit_learn(name):
    train, x = named_mixture(name, 0.8).sample(150, 3), named_mixture(name).sample(50, 4).x
    line = LinearRegression().fit(train.x, np.eye(len(train.classes))[train.y])
    np.testing.assert_allclose(LeastSquares().predict(train, x)[0], line.predict(x), atol=1e-10)
    peer = LogisticRegression(C=1e12, tol=1e-12, max_iter=5000).fit(train.x, train.y)
    np.testing.assert_allclose(Logistic().predict(train, x)[0], peer.predict_proba(x), atol=1e-6)
    assert not Logistic().fit(train).notices


@pytest.mark.parametrize("x", [[0, 1, 2, 3], [0, 1, 1, 2]], ids=["complete", "touching"])
def test_logistic_on_separable_data_stays_finite_and_says_so(x):
    fit = Logistic().fit(Sample(x, [0, 0, 1, 1], "ab"))
    assert np.isfinite(fit.coefficients).all()
    assert fit.guess()[0, [0, 3]].tolist() == [0, 1]
    assert ("separates" if x[1] < x[2] else "cuts off a region") in fit.notices[0]


@pytest.mark.parametrize("model", [KNN(2), LeastSquares(), Logistic()], ids=repr)
def test_a_missing_class_gets_probability_zero(model):
    scores = model.predict(Sample([0, 1, 2, 3], [0, 2, 0, 2], "abc"), [0.5, 9])
    assert (scores[..., 1] == 0).all()
    np.testing.assert_allclose(scores.sum(axis=-1), 1)


def test_repeated_inputs_do_not_upset_least_squares():
    train = named_curve().sample(30, 1)
    doubled = LeastSquares().fit(Sample(train.x * [1, 2, 0], train.y))
    np.testing.assert_allclose(doubled.fitted(), LeastSquares().fit(train).fitted())
    assert doubled.notices


def test_polynomials_equal_numpy():
    train, x = named_curve().sample(80, 1), np.linspace(0, 1, 17)
    for degree, ours in zip([12, 0, 3], Polynomial([12, 0, 3]).predict(train, x), strict=True):
        peer = np.polynomial.Legendre.fit(train.x[:, 0], train.y, degree)
        np.testing.assert_allclose(ours, peer(x), rtol=1e-8)


def test_regression_spline_is_least_squares_on_natural_cubics():
    train = named_curve().sample(60, 1)
    x = train.x[:, 0]
    splines = CubicSpline(np.quantile(x, np.linspace(0, 1, 7)), np.eye(7), bc_type="natural")
    weights = np.linalg.lstsq(splines(x), train.y)[0]
    np.testing.assert_allclose(RegressionSpline(7).predict(train, x)[0], splines(x) @ weights)
    beyond = splines(x.max()) @ weights + (2 - x.max()) * splines(x.max(), 1) @ weights
    assert RegressionSpline(7).predict(train, [2]).item() == pytest.approx(beyond)


def test_smoothing_spline_equals_scipy_at_the_penalty_with_that_trace():
    x = np.sort(named_curve().sample(25, 1).x[:, 0])
    y = named_curve().outcomes(x[:, None], 1).y

    def trace(log_penalty):
        lam = np.exp(log_penalty)
        return np.trace([make_smoothing_spline(x, unit, lam=lam)(x) for unit in np.eye(25)])

    penalty = np.exp(brentq(lambda value: trace(value) - 6.5, -20, 5))
    inside = np.linspace(x[0], x[-1], 40)
    np.testing.assert_allclose(
        SmoothingSpline(6.5).predict(Sample(x, y), inside)[0],
        make_smoothing_spline(x, y, lam=penalty)(inside),
        rtol=1e-6,
    )


@pytest.mark.parametrize("n", [20, 200, 700])
def test_smoothing_spline_df_is_the_trace(n):
    dfs = [2, 2.01, 5, 19.5, 20]
    fit = SmoothingSpline(dfs).fit(named_curve().sample(n, 2))
    np.testing.assert_allclose(fit.leverage().sum(axis=1), dfs, atol=1e-6)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("model", [Polynomial(range(21)), SmoothingSpline(range(2, 41))], ids=repr)
def test_training_mse_never_rises_with_flexibility(model, seed):
    population = named_curve("wiggly")
    train = population.sample([10, 21, 50, 300][seed % 4], seed)
    curve = error_curve(model.supported(train), train, population)
    assert (np.diff(curve.train) <= 1e-10).all()
    assert (curve.test >= population.irreducible_error).all()


@pytest.mark.parametrize("model", SMOOTHERS, ids=repr)
def test_noise_gain_is_the_squared_norm_of_the_smoother_weights(model):
    x, query = named_curve().sample(30, 5).x, np.linspace(-0.1, 1.1, 9)[:, None]
    weights = np.array([model.predict(Sample(x, unit), query) for unit in np.eye(30)])
    gain = model.fit(Sample(x, np.zeros(30))).noise_gain(query)
    np.testing.assert_allclose(gain, (weights**2).sum(axis=0), rtol=1e-7)


FIVE = Sample([0, 1, 2, 3, 3], [1, 2, 3, 4, 5])


@pytest.mark.parametrize(
    ("call", "quoted"),
    [
        (lambda: KNN([6]).predict(FIVE, [0]), "K = 6.*5 rows"),
        (lambda: KNN([0]), "not 0"),
        (lambda: KNN([2.5]), "2.5"),
        (lambda: KNN([]), r"\[\]"),
        (lambda: KNN(None), "None"),
        (lambda: KNN(1).predict(FIVE, [np.nan]), "nan"),
        (lambda: KNN(1).predict(FIVE, [[1, 2]]), r"\(1, 2\)"),
        (lambda: KNN(1).predict([1, 2], [1]), "list"),
        (lambda: Polynomial(4).predict(FIVE, [0]), "degree = 4.*4 different"),
        (lambda: Polynomial(3).predict(FIVE, [1e50]), r"1e\+50"),
        (lambda: SmoothingSpline(5).predict(FIVE, [0]), "df = 5"),
        (lambda: SmoothingSpline(1.5), "1.5"),
        (lambda: RegressionSpline(2).predict(Sample(np.eye(3), [1, 2, 3]), np.eye(3)), "has 3"),
        (lambda: Logistic().predict(FIVE, [0]), "needs classes"),
        (lambda: Sample([1, 2], [1, 2, 3]), r"\(3,\)"),
        (lambda: Sample([1, 2], [0, 2], "ab"), "holds 2"),
        (lambda: Sample([1, np.inf], [0, 1]), "inf"),
        (lambda: error_curve(KNN(1), FIVE, named_mixture()), "1 input.*has 2"),
    ],
)
def test_bad_input_is_an_input_error_that_quotes_the_value(call, quoted):
    with pytest.raises(InputError, match=quoted):
        call()
