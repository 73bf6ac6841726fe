"""What the tour of chapter 3 says of its pictures. `v` is a View of test_lessons.py."""

from exercises import columns_of
from scenes import card


def column(v, id, name):
    return columns_of(card(v.picture, id))[name]


def significant(v):
    return [p < 0.05 for p in column(v, "summary-table", "p-value")[1:]]


def halves(v):
    few, many = (column(v(f"n={n}"), "summary-table", "Std. error")[1] for n in (50, 200))
    return 0.4 < many / few < 0.6 and significant(v("n=300"))[1]


def only_wide(v):
    covers = all(abs(v[f"{key}-coverage"] - 0.95) < 0.025 for key in ("slope", "mean", "new"))
    return covers and v("strength=1")["standard-error"] > 5 * v("strength=0")["standard-error"]


def turn(v):
    return abs(v["slope"] - v["slope-without"])


CLAIMS = {
    "this sample is too small to show": lambda v: significant(v) == [True, False, False],
    "even the weak input is significant": halves,
    "fooled about one time in twenty": lambda v: (
        abs(v["some-rate"] - 0.6) < 0.06 and abs(v["f-rate"] - 0.05) < 0.02
    ),
    "Only the wide band allows": lambda v: v["misused-coverage"] < 0.5 < 0.94 < v["new-coverage"],
    "blames tutoring for that": lambda v: v["simple-slope"] < 0 < v["multiple-slope"],
    "so they can cross": lambda v: v.picture.paths["test-error"].best == 2,
    "the mean almost never holds it": lambda v: (
        v["mean-coverage"] < 0.02 and sum(column(v, "residuals", "Residual")[-5:]) > 0
    ),
    "counts each as new": lambda v: v["slope-coverage"] < 0.7,
    "growing several times wider": only_wide,
    "cannot turn the line at all": lambda v: turn(v("x=0")) == 0 < turn(v("x=6&y=-6")) - 0.5,
    "one looks significant": lambda v: v["some-rate"] > 0.5,
    "A slope that changes its sign": lambda v: v["simple-slope"] * v["multiple-slope"] < 0,
    "with leverage turns the line": lambda v: v["cook"] > 1 and abs(v["studentised"]) > 3,
}
