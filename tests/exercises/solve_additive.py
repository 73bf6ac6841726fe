import numpy as np
from exercises import changes, columns_of, numbers_in, pictures_of, solves, table_in, trace_named
from numpy.polynomial import Polynomial
from scipy.linalg import null_space


@solves("additive/spline-df")
def _(question):
    """The dimension that the constraints leave, with the knots at 1, 2, 3…"""
    knots, degree = map(int, numbers_in(question.prompt))
    joins = sum(word in question.prompt for word in ("heights", "slopes", "curvatures"))
    rows = np.zeros((knots, 3, knots + 1, degree + 1))
    for knot, order in np.ndindex(knots, joins):
        powers = np.array([Polynomial.basis(it).deriv(order)(knot + 1) for it in range(degree + 1)])
        rows[knot, order, knot : knot + 2] = powers, -powers
    return null_space(rows.reshape(3 * knots, -1)).shape[1]


@solves("additive/spline-value")
def _(question):
    """Walk from 0, with a slope that changes at each knot."""
    x, (start, *rest) = int(numbers_in(question.prompt)[0]), table_in(question.prompt)
    changes_at = {max([0, *numbers_in(name)]): change for name, change in rest}
    return start[1] + sum(it for step in range(x) for at, it in changes_at.items() if at <= step)


@solves("additive/read-the-joins")
def _(question):
    table = columns_of(question.picture.cards[0])
    y = np.array(table["y"])[np.array(table["series"]) == "Fit"]
    # The fourth differences of a cubic are 0, so what is left is the break at the knot.
    size = np.abs(np.diff(y, 4)).max()
    seen = "separate" if size > 3 else "meet" if size > 0.01 else "spline"
    return lambda option: seen in option


@solves("additive/change-the-span")
def _(question):
    start, end = numbers_in(question.prompt)
    return changes(end - start, start - end if "straight" in question.prompt else end - start)


@solves("additive/place-a-knot")
def _(question):
    dots = trace_named(pictures_of(question.picture)[0].cards[0], "Training points")
    x, y = dots["x"], dots["y"]
    designs = [np.c_[x**0, x, np.abs(x - float(knot))] for knot in question.key.options]
    rss = [np.linalg.lstsq(design, y)[1][0] for design in designs]
    return rss, min(rss) / 10


@solves("additive/fourth-corner")
def _(question):
    rows = np.array(table_in(question.prompt))
    weights = np.linalg.solve(np.c_[np.ones(3), rows[:, :2]], rows[:, 2])
    return weights @ [1, *numbers_in(question.prompt)[:2]]
