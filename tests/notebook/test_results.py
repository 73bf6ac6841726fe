"""Results as tables and figures, and what a script hears while they are made."""

import os
import pickle
import warnings

import numpy as np
import plotly.graph_objects as go
import pytest
from joblib import parallel_config
from scenes import picture_at
from sklearn.dummy import DummyRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import ucurve as u
from core import reporting

MIXTURE, CURVE = u.named_mixture(), u.named_curve()
TRAIN, LINE = MIXTURE.sample(200, 1, balanced=True), CURVE.sample(40, 1)
SEPARABLE = u.Sample(np.arange(20), np.arange(20) > 9)
TREES = u.Estimator(DecisionTreeRegressor(random_state=0), "max_depth", [1, 3, None])


def drawn(figure, name):
    return next(trace for trace in figure.data if trace.name == name and trace.visible)


def test_an_error_curve_runs_from_rigid_to_flexible_in_the_labs_colours():
    curve = u.error_curve(u.KNN([15, 1, 100]), TRAIN, MIXTURE)
    frame, figure = curve.to_frame(), curve.plot()
    assert (frame.index.name, list(frame.index)) == ("K", [15, 1, 100])
    np.testing.assert_array_equal(frame, np.column_stack([curve.train, curve.test]))
    assert isinstance(figure, go.Figure)
    test = drawn(figure, "Test")
    assert (list(test.x), list(test.y)) == ([100, 15, 1], list(curve.test[[2, 0, 1]]))
    assert figure.layout.xaxis.range[0] > figure.layout.xaxis.range[1]
    assert test.line.color == "rgba(192,29,87,1)"
    assert drawn(figure, "Bayes").y[0] == MIXTURE.irreducible_error


def test_levels_that_are_not_numbers_keep_their_names():
    estimate = u.cross_validate(TREES, LINE, 4)
    assert list(estimate.to_frame().index) == [1, 3, None]
    np.testing.assert_array_equal(estimate.to_frame()["standard_error"], estimate.standard_error)
    figure = estimate.plot()
    assert figure.layout.xaxis.ticktext == ("1", "3", "None")
    np.testing.assert_array_equal(drawn(figure, "Estimate").y, estimate.mean)


RESULTS = {
    "one level": (lambda: u.error_curve(u.LeastSquares(), LINE, LINE), "test", "Test"),
    "one fold": (
        lambda: u.cross_validate(u.KNN([9, 3]), LINE, u.validation_split(LINE, 0.5)),
        "mean",
        "Estimate",
    ),
    "bias": (lambda: u.bias_variance(TREES, CURVE, 30, draws=5), "variance", "Variance"),
    "from zero": (lambda: u.error_curve(u.ThinPlateSpline([1, 0]), LINE, CURVE), "test", "Test"),
}


@pytest.mark.parametrize("case", RESULTS)
def test_a_results_table_and_figure_hold_its_numbers(case):
    make, column, name = RESULTS[case]
    result = pickle.loads(pickle.dumps(make()))
    np.testing.assert_array_equal(result.to_frame()[column], getattr(result, column))
    np.testing.assert_array_equal(drawn(result.plot(), name).y, getattr(result, column))
    assert f"{getattr(result, column)[0]:#.4g}" in result._repr_html_()
    assert "var(--" not in result.plot().to_json()


def test_an_roc_curve_and_clusters_have_tables_and_figures():
    test = u.Sample(TRAIN.x, np.where(TRAIN.y, "<b>ill", "<b>fit"))
    roc = u.roc_curve(u.KNN(9), test, test)
    np.testing.assert_array_equal(roc.to_frame().index, roc.thresholds)
    line = drawn(roc.plot(), f"Area under the curve: {roc.area:.3f}")
    assert np.trapezoid(line.y, line.x) == pytest.approx(roc.area)
    assert "&lt;b&gt;ill" in roc._repr_html_()
    step = u.k_means(TRAIN.x, TRAIN.x[:3])[-1]
    np.testing.assert_allclose(step.to_frame().groupby("cluster").mean(), step.centres)
    np.testing.assert_array_equal(drawn(step.plot(), "Centre").x, step.centres[:, 0])


def test_a_learning_curve_has_a_row_for_each_size_and_level_and_a_slider():
    curve = u.learning_curve(TREES, CURVE, [40, 10], draws=2)
    frame, figure = curve.to_frame(), curve.plot()
    assert frame.index.names == ["n", "max_depth"]
    assert frame.loc[(10, 3)].tolist() == [curve.train[1, 1], curve.test[1, 1]]
    assert [step.label for step in figure.layout.sliders[0].steps] == ["1", "3", "None"]
    test = drawn(figure, "Test")
    assert (list(test.x), list(test.y)) == ([10, 40], list(curve.test[::-1, 1]))


def test_coefficients_keep_their_inputs_and_classes():
    slope, intercept = np.polyfit(LINE.x[:, 0], LINE.y, 1)
    frame = u.coefficient_intervals(u.LeastSquares(), LINE).to_frame()
    assert frame["estimate"].to_dict() == pytest.approx({"Intercept": intercept, "x1": slope})
    three = u.named_mixture("three", noise=1).sample(90, 1)
    found, (first, _, last) = u.coefficient_intervals(u.Logistic(), three), three.classes
    assert found.to_frame().loc[(last, "x1"), "low"] == found.low[1, 1]
    dots = drawn(found.plot(), f"{last} against {first}")
    np.testing.assert_array_equal(dots.x, found.estimate[1:, 1])


def test_a_sampling_distribution_holds_all_of_its_chance():
    truth = u.sampling_distribution(u.Trend(), 30)
    curve = drawn(truth.plot(), "Slopes of fresh samples")
    np.testing.assert_array_equal(curve.y, truth.to_frame()["density"])
    assert np.trapezoid(curve.y, curve.x) == pytest.approx(1, abs=1e-3)


def test_a_boundary_lies_where_the_estimator_puts_it():
    stump = DecisionTreeClassifier(max_depth=1).fit(TRAIN.x, TRAIN.y).tree_
    figure = u.Estimator(DecisionTreeClassifier(), "max_depth", [1, 5]).plot(TRAIN, MIXTURE)
    edge = np.asarray(drawn(figure, "Boundary")["xy"[stump.feature[0]]])
    assert np.nanmin(np.abs(edge - stump.threshold[0])) < 0.05
    bayes = drawn(figure, "Bayes boundary")
    chances = MIXTURE.truth(np.column_stack([bayes.x, bayes.y])[~np.isnan(bayes.x)])
    assert np.median(chances[:, 0]) == pytest.approx(0.5, abs=0.02)
    first, second = figure.layout.sliders[0].steps
    assert first.args[0]["visible"] == [not shown for shown in second.args[0]["visible"]]
    assert second.args[1]["title.text"] == "DecisionTreeClassifier, max_depth = 5"


def test_a_curve_is_drawn_beside_its_truth():
    figure = u.Polynomial(2).plot(LINE, CURVE)
    fit, truth = drawn(figure, "Fit"), drawn(figure, "True f")
    np.testing.assert_allclose(fit.y, np.polyval(np.polyfit(LINE.x[:, 0], LINE.y, 2), fit.x))
    np.testing.assert_array_equal(truth.y, CURVE.truth(truth.x))
    with pytest.raises(u.InputError, match="one or two inputs, not 3"):
        u.KNN(1).plot(u.Sample(np.eye(3), [1, 2, 3]))


@pytest.mark.parametrize("n_jobs", [None, 2])
def test_a_notice_is_one_warning_at_the_callers_line(n_jobs):
    with pytest.warns(UserWarning, match="separates") as heard, parallel_config("threading"):
        u.cross_validate(u.Logistic(), SEPARABLE, 4, n_jobs=n_jobs)
    assert [warning.filename for warning in heard] == [__file__]


def test_a_lab_keeps_its_notices_to_its_page(capsys, monkeypatch):
    monkeypatch.setattr(reporting, "QUIET_SECONDS", 0)
    with warnings.catch_warnings(action="error"):
        picture = picture_at("/your-data?view=draw&model=logistic")
        picture_at("/your-data?data=penguins&model=logistic&inputs=3,4,5,6")
    assert picture.readouts
    assert capsys.readouterr().err == ""


def test_only_a_long_job_shows_a_bar(capsys, monkeypatch):
    monkeypatch.setattr(reporting, "QUIET_SECONDS", np.inf)
    quiet = u.bias_variance(TREES, CURVE, 20, draws=7)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(reporting, "QUIET_SECONDS", 0)
    np.testing.assert_array_equal(u.bias_variance(TREES, CURVE, 20, draws=7).total, quiet.total)
    assert "7/7" in capsys.readouterr().err


def test_several_processes_give_the_numbers_of_one():
    class Process(DummyRegressor):
        def predict(self, x):
            return np.full(len(x), os.getpid())

    assert os.getpid() not in u.cross_validate(Process(), LINE, 2, n_jobs=2).predictions
    wave = u.Curve(lambda x: np.sin(6 * x), 0.5)
    for assess in (
        lambda **jobs: u.error_curve(TREES, LINE, wave, **jobs),
        lambda **jobs: u.cross_validate(TREES, LINE, 5, **jobs),
        lambda **jobs: u.bias_variance(TREES, wave, 20, draws=12, **jobs),
    ):
        one, two = (assess(n_jobs=n_jobs).to_frame().astype(float) for n_jobs in (None, 2))
        np.testing.assert_allclose(two, one, rtol=1e-12)
    with pytest.raises(u.InputError, match="n_jobs must be"):
        u.cross_validate(TREES, LINE, 5, n_jobs=0)
