"""The summary and the diagnostics of a least-squares fit to a user's table."""

import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from made_up_tables import notes, picture_of, saved
from numpy.testing import assert_allclose
from scenes import all_text, card, output_of, picture_at, readouts, words
from scipy import stats

A, B, NOISE = np.random.default_rng(8).normal(size=(3, 60)).round(3)
TABLE = pd.DataFrame({"a": A, "b": B, "kind": list("uvw") * 20, "y": (A + NOISE).round(3)})
DESIGN = sm.add_constant(pd.get_dummies(TABLE.drop(columns="y"), drop_first=True, dtype=float))
VIEWS = pytest.mark.parametrize("view", ["coefficients", "diagnostics"])


def test_the_summary_and_the_diagnostics_are_those_of_statsmodels():
    fit, picture = sm.OLS(TABLE.y, DESIGN).fit(), picture_of(TABLE, view="coefficients")
    assert_allclose(
        saved(picture, "coefficients.csv")[["t", "p-value"]].T,
        [fit.tvalues, fit.pvalues],
        rtol=1e-5,
    )
    found = [picture.quantities[key].value for key in ("r2", "adjusted-r2", "f", "f-p")]
    assert_allclose(found, [fit.rsquared, fit.rsquared_adj, fit.fvalue, fit.f_pvalue])
    pull, rows = (
        fit.get_influence(),
        saved(picture_of(TABLE, view="diagnostics"), "diagnostics.csv"),
    )
    theirs = [pull.resid_studentized_external, pull.hat_matrix_diag, pull.cooks_distance[0]]
    assert_allclose(rows.iloc[:, -3:].T, theirs, rtol=1e-5)


def test_a_logistic_fit_has_z_tests():
    picture = picture_of(TABLE.assign(y=TABLE.y > 0), view="coefficients")
    fit = sm.Logit(TABLE.y > 0, DESIGN).fit(disp=False)
    assert_allclose(
        saved(picture, "coefficients.csv")[["z", "p-value"]].T,
        [fit.tvalues, fit.pvalues],
        rtol=1e-4,
    )


@VIEWS
@pytest.mark.parametrize("settings", ["", "&rows=order"])
def test_the_script_prints_the_readouts(view, settings):
    picture = picture_at(f"/your-data?view={view}&data=auto{settings}")
    assert len(picture.readouts) >= 3
    assert set(readouts(picture).values()) <= set(output_of(picture.code).split())


def test_grouped_rows_get_tests_that_count_the_groups():
    """Ten people, each measured six times with next to no change."""
    people = np.repeat(np.arange(10), 6)
    table = pd.DataFrame({"person": [f"p{it}" for it in people], "a": A[people] + B / 100})
    table["y"] = NOISE[people] + B[::-1] / 100
    picture = picture_of(table, view="coefficients", inputs="2", rows="g1")
    slope = saved(picture, "coefficients.csv").iloc[1]
    fits = [np.polyfit(*table[people != it][["a", "y"]].T.to_numpy(), 1)[0] for it in range(10)]
    t = slope.coefficient / np.sqrt(9 * np.var(fits))
    assert_allclose([slope.t, slope["p-value"]], [t, 2 * stats.t.sf(abs(t), 9)], rtol=1e-4)
    assert "f" not in picture.quantities
    assert "no F-test" in notes(picture)
    caption = picture_of(table, view="diagnostics", inputs="2", rows="g1").caption
    assert "Within a group, residuals have a correlation of 1.00" in caption


@VIEWS
@pytest.mark.parametrize(
    ("table", "said"),
    [
        (TABLE.assign(kind=(2 * A - B).round(3)), "exactly collinear: “a”, “b”, “kind”."),
        (TABLE.assign(b=7), "“b” is constant"),
        (
            pd.DataFrame(
                np.random.default_rng(1).normal(size=(12, 16)), columns=[*"abcdefghijklmno", "y"]
            ),
            "more rows than its 16 coefficients, but there are only 12 rows",
        ),
    ],
)
def test_a_table_with_no_single_fit_is_told_why(view, table, said):
    inputs = ",".join(map(str, range(1, table.shape[1])))
    picture = picture_of(table, view=view, inputs=inputs, rows="independent")
    assert said in " ".join(all_text(picture).split())


def test_an_exact_fit_has_no_tests_and_a_lone_label_no_residual():
    exact = TABLE.assign(y=(A - B).round(3))
    picture = picture_of(exact, view="coefficients", inputs="1,2,3")
    assert saved(picture, "coefficients.csv")["p-value"].isna().all()
    assert "no residual is left" in all_text(picture_of(exact, view="diagnostics", inputs="1,2"))
    lone = picture_of(TABLE.assign(kind=["z", *TABLE.kind[1:]]), view="diagnostics", inputs="1,3")
    assert "1 row has a coefficient to itself" in notes(lone)
    assert "nan" not in all_text(lone).split()


def test_a_class_outcome_offers_the_numeric_columns():
    problem = card(picture_of(TABLE.assign(y=TABLE.y > 0), view="diagnostics"), "problem")
    buttons = problem.body[1].children
    assert words(buttons) == "a b"
    chosen = json.loads(buttons[0].attributes["data-set"])
    assert picture_of(TABLE.assign(y=TABLE.y > 0), view="diagnostics", **chosen).readouts


@pytest.mark.reference
def test_the_page_gives_rs_values(reference):
    file = (reference / "islr/Advertising.csv").read_bytes()
    picture = picture_of(file, view="coefficients")
    assert list(readouts(picture).values()) == ["0.897", "0.896", "1.686", "570.27"]
    assert "−0.18 0.8599" in words(card(picture, "coefficients").body)
    t = saved(picture, "coefficients.csv").t
    assert_allclose(t, [9.4223, 32.8086, 21.8935, -0.1767], atol=6e-5)
    found = picture_of(file, view="diagnostics").quantities
    for key, value, row in (("leverage", 0.086334, 17), ("studentised", -5.757983, 131)):
        assert found[key].value == pytest.approx(value, abs=5e-7)
        assert found[key].hint == f"largest: row {row} (line {row + 1})"
    file = (reference / "islr/Credit.csv").read_bytes()
    picture = picture_of(file, view="diagnostics", outcome="12", inputs="3,4,6")
    vif = saved(picture, "inflation.csv").set_index("input").VIF
    assert_allclose(vif[["Age", "Rating", "Limit"]], [1.011385, 160.6683, 160.5929], rtol=5e-6)
