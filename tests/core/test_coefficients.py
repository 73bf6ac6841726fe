import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.optimize import approx_fprime
from scipy.special import softmax

from core.assessment.coefficients import coefficient_intervals
from ucurve import KNN, InputError, LeastSquares, Logistic, Sample, named_curve, named_mixture

LINE = named_curve("line").sample(12, 1)


def test_a_line_has_scipys_standard_errors_and_a_t_interval():
    theirs = stats.linregress(LINE.x[:, 0], LINE.y)
    ours = coefficient_intervals(LeastSquares(), LINE, 0.9)
    np.testing.assert_allclose(ours.standard_error, [theirs.intercept_stderr, theirs.stderr])
    interval = stats.t.interval(0.9, 10, theirs.slope, theirs.stderr)
    np.testing.assert_allclose([ours.low[1], ours.high[1]], interval)


@pytest.mark.parametrize("name", ["mixture", "three"])
def test_logistic_standard_errors_come_from_the_curvature_of_the_likelihood(name):
    sample = named_mixture(name, 0.9).sample(200, 1)
    ours = coefficient_intervals(Logistic(), sample)
    design = np.column_stack([np.ones(200), sample.x])

    def gradient(flat):
        odds = np.column_stack([np.zeros(200), design @ flat.reshape(3, -1)])
        return (design.T @ (softmax(odds, axis=1) - sample.targets)[:, 1:]).ravel()

    curvature = approx_fprime(ours.estimate.ravel(), gradient, 1e-6)
    expected = np.sqrt(np.diag(np.linalg.inv(curvature)))
    np.testing.assert_allclose(ours.standard_error.ravel(), expected, rtol=1e-4)
    np.testing.assert_allclose(ours.high - ours.estimate, 1.959964 * ours.standard_error, rtol=1e-6)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((KNN(3), LINE), "Intervals are for"),
        ((LeastSquares(), LINE, 95), "between 0 and 1"),
        ((LeastSquares(), LINE.subset(slice(2))), "more rows"),
        ((LeastSquares(), Sample(LINE.x * [1, 2], LINE.y)), "follows from the others"),
        ((Logistic(), Sample([1, 2, 3, 4], [0, 0, 1, 1], "ab")), "without fail"),
        ((Logistic(), Sample([1, 2, 3, 4], [0, 1, 0, 1], "abc")), "no rows"),
    ],
)
def test_where_there_are_no_intervals_the_message_says_why(arguments, message):
    with pytest.raises(InputError, match=message):
        coefficient_intervals(*arguments)


@pytest.mark.reference
def test_advertising_standard_errors(reference):
    table = pd.read_csv(reference / "islr/Advertising.csv")
    sample = Sample(table[["TV", "radio", "newspaper"]], table["sales"])
    errors = coefficient_intervals(LeastSquares(), sample).standard_error
    np.testing.assert_allclose(errors, [0.311908, 0.001395, 0.008611, 0.005871], atol=5e-7)


@pytest.mark.parametrize(("reference", "others"), [(None, "bc"), ({"site": "b"}, "ac")])
def test_a_text_input_is_set_against_a_named_reference_label(reference, others):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"x": random.normal(size=60), "site": random.choice(list("abcd"), 60)})
    frame["y"] = frame.x + 2 * (frame.site == "c") + random.normal(size=60)
    kept = (frame.site != "d").to_numpy()
    sample, frame = Sample.from_frame(frame, "y").subset(kept), frame[kept]
    ours = coefficient_intervals(LeastSquares(), sample, reference=reference)
    design = np.column_stack([np.ones(len(frame)), frame.x, *(frame.site == at for at in others)])
    estimate, (squares,), *_ = np.linalg.lstsq(design, frame.y)
    variance = squares / (len(frame) - 4) * np.linalg.inv(design.T @ design).diagonal()
    np.testing.assert_allclose([ours.estimate, ours.standard_error**2], [estimate, variance])
    assert ours.names == ("x", *(f"site = {label}" for label in others))
    assert ours.references == (reference or {"site": "a"})
    assert f"site = {ours.references['site']}." in ours._repr_html_()
    for wrong, said in (({"site": "d"}, "No row has “d”"), ({"x": 1}, "must map text inputs")):
        with pytest.raises(InputError, match=said):
            coefficient_intervals(LeastSquares(), sample, reference=wrong)
