import numpy as np
import pytest
from exercises import columns_of
from scenes import card, output_of, picture_at, readouts

from core.assessment.linear_fit import LinearFit


def at(settings):
    return picture_at(f"/linear-model?{settings}")


@pytest.mark.parametrize(
    "settings",
    [
        *(f"view=diagnostics&flaw={it}" for it in ("correlated", "outlier", "collinear")),
        "view=bands&flaw=unequal&confidence=80&x0=-1.3",
    ],
)
def test_statsmodels_counts_the_same_coverage(settings):
    picture = at(f"{settings}&n=20&noise=0.7&seed=3")
    printed = [line.split()[-1] for line in output_of(picture.code).splitlines()]
    assert printed == list(readouts(picture).values())


@pytest.mark.parametrize(
    ("flaw", "broken"),
    [
        ("none", []),
        ("curve", ["mean", "new"]),
        ("unequal", ["slope", "mean", "new"]),
        ("correlated", ["slope", "mean", "new"]),
        ("outlier", []),
        ("collinear", []),
    ],
)
def test_which_promises_each_flaw_breaks(flaw, broken):
    found = at(f"view=diagnostics&flaw={flaw}&strength=1").quantities
    assert [it for it in ("slope", "mean", "new") if found[f"{it}-coverage"].value < 0.92] == broken


def test_the_test_error_of_parallel_lines_is_that_on_fresh_points():
    picture, random = at("view=groups"), np.random.default_rng(0)
    intercept, slope, gap, _ = columns_of(card(picture, "summary-table"))["Estimate"]
    (x, noise), b = random.normal(size=(2, 200_000)), np.arange(200_000) % 2
    errors = 1 + x + 1.5 * b - 1.5 * x * b + noise - (intercept + slope * x + gap * b)
    assert picture.goal.value == pytest.approx(np.mean(errors**2), rel=0.015)


def test_a_point_on_the_dotted_curve_has_a_cooks_distance_of_1():
    picture = at("view=influence")
    x, y, _ = map(np.array, columns_of(card(picture, "fit")).values())
    (curve,) = (it for it in card(picture, "leverage-plot").traces if "Cook" in it["name"])
    edge = np.interp(picture.quantities["leverage"].value, curve["x"][:80], curve["y"][:80])
    rest = LinearFit(x[:-1, None], y[:-1])
    y[-1] = rest.predict(x[-1:, None])[0] + edge * rest.rse / np.sqrt(
        1 - LinearFit(x[:, None], y).leverage[-1]
    )
    assert LinearFit(x[:, None], y).cooks_distance[-1] == pytest.approx(1, abs=0.005)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("n=300", "find both inputs"),
        ("view=useless&p=1", "are the same test"),
        ("view=adjust&correlation=0", "give the same slope"),
        ("view=adjust", "The sign changes."),
        ("view=influence&x=0&y=9", "is an outlier, but its x is ordinary"),
        ("view=influence&x=5&y=6.25", "high leverage, but is not an outlier"),
        ("view=diagnostics&strength=0&n=10", "Every assumption holds"),
    ],
)
def test_the_caption_says_what_it_sees(settings, said):
    assert said in at(settings).caption
