"""What the tour of chapter 7 says of its pictures. `v` is a View of test_lessons.py."""


def errors(v):
    return v.picture.paths["test-error"]


def on_the_curve(v):
    x0 = float(v.scene.ask.text("x0"))
    return abs(v.y("Local regression", "fit")[round(400 * x0)] - v["prediction"]) < 6e-4


CLAIMS = {
    "lose to a cubic spline with two": lambda v: v.y().min() > v("degree=3&knots=2")["test-error"],
    "Four pieces of four parameters": lambda v: v["parameters"] == 16,
    "from 13 to 10, and then to 7": lambda v: (
        [v(f"joins={joins}")["parameters"] for joins in "123"] == [13, 10, 7]
    ),
    "Five knots are enough": lambda v: v.y()[5:].max() < 1.1 * v.y().min() < v.y()[4] / 2,
    "Near the dip on the left": lambda v: 0.1 <= errors(v).along.levels[errors(v).best] <= 0.25,
    "varies under half as much": lambda v: v["natural-spread"] < v["cubic-spread"] / 2,
    "steadier at the ends": lambda v: v["natural-spread"] < v["cubic-spread"],
    "Only its height at x₀": on_the_curve,
    "each line rests on so few points": lambda v: v.is_u() and v.best() < 0.7,
    "nine tenths of the reducible error": lambda v: v.y()[3] - 1 < (v.y()[0] - 1) / 10,
    "Only the product term does": lambda v: (
        min(v("n=300")["test-error"], v("df=10")["test-error"]) > 2 * v["product-error"]
    ),
}
