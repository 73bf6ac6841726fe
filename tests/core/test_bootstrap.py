import numpy as np
import pytest
from scipy import stats

from core.assessment.bootstrap import Repeats, Resamples, too_few
from ucurve import (
    InputError,
    Sample,
    Trend,
    bootstrap,
    bootstrap_slopes,
    named_mixture,
    sampling_distribution,
)


def test_each_resampled_line_is_least_squares_on_its_rows():
    sample, resamples = Trend().sample(15, 1), Resamples(15, 20, 3)
    assert (resamples.times.sum(axis=1) == 15).all()
    rows = [np.repeat(np.arange(15), times) for times in resamples.times]
    expected = [np.polyfit(sample.x[r, 0], sample.y[r], 1)[::-1] for r in rows]
    np.testing.assert_allclose(np.transpose(resamples.lines(sample)), expected)
    np.testing.assert_allclose(bootstrap_slopes(sample, 5, seed=3), resamples.lines(sample)[1][:5])


def test_a_row_is_left_out_about_one_time_in_e():
    left_out = (Resamples(50, 4000).times == 0).mean(axis=0)
    np.testing.assert_allclose(left_out, (1 - 1 / 50) ** 50, atol=0.03)


def test_with_equal_noise_the_slope_has_students_distribution():
    n, noise, slopes = 12, 1.5, np.linspace(0, 2, 9)
    truth = sampling_distribution(Trend(noise), n)
    exact = stats.t(n - 1, 1, noise / np.sqrt(n - 1))
    assert truth.standard_error == pytest.approx(exact.std(), rel=0.015)
    np.testing.assert_allclose(truth.density(slopes), exact.pdf(slopes), rtol=0.04)


@pytest.fixture(scope="module", params=[False, True], ids=["equal", "unequal"])
def studies(request):
    population = Trend(unequal=request.param)
    return population, Repeats(population, 60, range(1000), 1)


def test_the_true_standard_error_is_that_of_fresh_samples(studies):
    population, repeats = studies
    truth = sampling_distribution(population, 60)
    assert repeats.slopes.std() == pytest.approx(truth.standard_error, rel=0.07)


def test_intervals_cover_as_promised_until_unequal_noise_breaks_the_formula(studies):
    population, repeats = studies
    # For large n the formula's variance is then too small by E(x²σ²) / E(σ²), which is 2.8.
    expected = 2 * stats.norm.cdf(1.96 / 2.8**0.5) - 1 if population.unequal else 0.95
    error = np.sqrt(expected * (1 - expected) / 1000)
    assert repeats.by_formula(0.95).cover(1).mean() == pytest.approx(expected, abs=3 * error)
    assert 0.91 < repeats.by_bootstrap(0.95).cover(1).mean() < 0.96


def test_a_confounder_moves_the_slope_as_a_real_hidden_cause_would():
    x, own, noise = np.random.default_rng(0).normal(size=(3, 200_000))
    y = x + 0.75 * (0.6 * x + 0.8 * own) + noise
    slope, intercept = np.polyfit(x, y, 1)
    population = Trend(confounded=True)
    assert (population.effect, population.slopes[0]) == (1, pytest.approx(slope, abs=0.01))
    assert population.irreducible_error == pytest.approx(np.var(y - slope * x - intercept), 0.01)


def test_a_count_is_too_few_only_beyond_the_binomials_luck():
    assert [too_few(count, 100, 0.95) for count in (89, 90)] == [True, False]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bootstrap_slopes(named_mixture().sample(9, 1)), "one input and a numeric"),
        (lambda: bootstrap_slopes(Trend().sample(99, 1), 10**9), "draws in all"),
        (lambda: sampling_distribution(named_mixture(), 20), "must be a Trend"),
        (lambda: sampling_distribution(Trend(), 3), "at least 4"),
    ],
)
def test_misuse_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_resample_with_one_x_has_no_slope():
    x = np.array([1.0] * 3 + [0.0] * 37)
    sample = Sample(x, 10 * x + np.random.default_rng(0).normal(size=40))
    undefined = np.count_nonzero(Resamples(40).times[:, :3].sum(axis=1) == 0)
    with pytest.warns(UserWarning, match=f"Left out {undefined} resamples of 1,000"):
        slopes = bootstrap_slopes(sample)
    assert (len(slopes), slopes.min() > 7) == (1000 - undefined, True)


def test_the_bootstrap_of_a_mean_has_its_closed_form_for_any_kind_of_data():
    sample = Trend().sample(30, 1)
    of_array = bootstrap(np.mean, sample.y, 1000)
    assert of_array.estimate == sample.y.mean()
    assert of_array.standard_error == pytest.approx(sample.y.std() / np.sqrt(30), rel=0.07)
    assert of_array.high - of_array.low == pytest.approx(3.92 * of_array.standard_error, rel=0.07)
    of_sample = bootstrap(lambda rows: rows.y.mean(), sample, 20)
    of_frame = bootstrap(lambda rows: rows.mean(), sample.to_frame(), 20)
    np.testing.assert_allclose(
        [of_sample.values, of_frame.values[:, 1]], [of_array.values[:20]] * 2
    )
    assert list(of_frame.to_frame().index) == ["x1", "y"]
    assert of_frame.plot().data


def test_a_resample_on_which_a_statistic_has_no_value_is_left_out():
    with pytest.warns(UserWarning, match="resamples of 50"):
        found = bootstrap(lambda rows: 1 / rows.sum(), [1.0, 0, 0, 0], 50)
    assert set(found.values) <= {1, 1 / 2, 1 / 3, 1 / 4}
