"""Exercises on knots and constraints, the span of local regression, and what additive means."""

import numpy as np

from components.figures import theme
from components.figures.curves import CURVE_LAYOUT, sample_points
from components.figures.traces import line, points
from components.framework.findings import Path, Sweep
from components.framework.picture import Figure, Frames, Picture, Pointer
from components.framework.settings import steps
from components.framework.wording import signed
from components.labs.additive import LAB
from components.questions.changes import Change, foresee
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import Option, choice, place, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs
from components.questions.question import Question
from components.questions.sums import added
from core.language import N_, tr
from core.models.additive import AdditiveFit, Pieces
from core.populations.catalogue import named_curve
from core.populations.surface import Curve

MATCHING = (
    N_("Nothing has to match at a knot."),
    N_("Their heights must match at each knot."),
    N_("Their heights and slopes must match at each knot."),
    N_("Their heights, slopes and curvatures must match at each knot."),
)


@exercise(N_("Count a spline’s degrees of freedom"), "calculate")
def spline_df(draw: Draw) -> Question:
    degree, joins = draw.turn((3, 3), (3, 0), (1, 1), (3, 1), (3, 2))
    knots = draw.randint(2, 9)
    whole, free = (Pieces(range(knots), degree, it).parameters for it in (0, joins))
    constrained = [
        (whole, tr("That counts every piece’s parameters. Take away one for each constraint.")),
        (whole - joins, tr("The constraints hold at every knot, and not just once.")),
    ]
    return Question(
        paragraphs(
            tr(
                "A fit has {knots} knots, and its pieces are polynomials of degree {degree}.",
                knots=knots,
                degree=degree,
            ),
            tr(MATCHING[joins]),
            tr("How many **degrees of freedom** does it use, counting the intercept?"),
        ),
        typed_number(
            free,
            0,
            *(constrained if joins else []),
            (free - degree - 1, tr("There is one more piece than there are knots.")),
            (free - knots - 1, tr("Each piece has a constant term too.")),
        ),
        [
            tr("Count the pieces, and the parameters of one piece."),
            tr("Each thing that must match takes away one parameter at each knot."),
        ],
        tr(
            "There are {pieces} pieces of {each} parameters. Less the constraints, that is "
            "{pieces} × {each} − {knots} × {joins} = {free}.",
            pieces=knots + 1,
            each=degree + 1,
            knots=knots,
            joins=joins,
            free=free,
        ),
        Look(LAB, degree=degree, joins=joins, knots=knots).link,
    )


@exercise(N_("Predict from a spline’s basis"), "calculate")
def spline_value(draw: Draw) -> Question:
    first, gap, beyond = draw.randint(2, 4), draw.randint(2, 4), draw.randint(1, 3)
    x, second = first + gap, first + gap + beyond
    weights = np.array([draw.randint(5, 30), *draw.sample([-5, -4, -3, -2, 2, 3, 4, 5], 3)])
    terms = weights * [1, x, gap, 0]
    names = ["$1$", "$x$", *(f"$(x - {knot})_+$" for knot in (first, second))]
    return Question(
        paragraphs(
            tr("A linear spline has these coefficients. What does it **predict** at x = {x}?", x=x),
            markdown_table(
                [tr("Basis function"), tr("Coefficient")],
                zip(names, map(signed, weights), strict=True),
            ),
        ),
        typed_number(
            terms.sum(),
            0,
            (weights @ [1, x, gap, -beyond], tr("Before its knot a function is 0, not negative.")),
            (weights @ [1, x, x, 0], tr("After its knot, a function is x minus that knot.")),
            (terms[:2].sum(), tr("This x is past the first knot, so that knot’s term counts.")),
        ),
        [
            tr("The small plus means: use the bracket if it is positive, and otherwise 0."),
            tr("Multiply each function’s value by its coefficient, and add them up."),
        ],
        tr(
            "At x = {x} the functions are 1, {x}, {gap} and 0. So it predicts {sum} = {value}.",
            x=x,
            gap=gap,
            sum=added(terms),
            value=signed(terms.sum()),
        ),
        Look(LAB, view="basis", degree=1).link,
    )


@exercise(N_("See what matches at a knot"), "read")
def read_the_joins(draw: Draw) -> Question:
    joins, seed = draw.turn(0, 1, 3), draw.sample_seed()
    train = named_curve("wiggly").sample(40, seed)
    knot = float(np.median(train.x).round(3))
    around = knot + np.array([[-2e-4], [-1e-4], [1e-4], [2e-4]])
    heights = AdditiveFit(train, Pieces([knot], 3, joins)).predict(around)
    before, jump, after = np.diff(heights)
    turn = abs(np.diff(np.arctan(np.array([before, after]) / 2e-3))[0])  # as it is drawn
    require(0 < heights[0] < 12 and 0 < heights[-1] < 12)
    require({0: abs(jump) > 1.5, 1: turn > 1 and abs(after - before) < 0.02, 3: True}[joins])
    seen = {
        0: Option(tr("Two separate cubics"), tr("Separate cubics jump at the knot.")),
        1: Option(tr("Cubics that only meet"), tr("Those meet at the knot, but in a corner.")),
        3: Option(tr("A cubic spline"), tr("A cubic spline has neither a jump nor a corner.")),
    }
    look = Look(LAB, knots=1, joins=joins, n=40, seed=seed)
    alt = tr("Two cubics, one on each side of a dotted knot.")
    right = seen.pop(joins)
    return Question(
        tr("This fit has a cubic on each side of one knot. Which kind of fit is it?"),
        choice(draw, right, *seen.values()),
        [
            tr("Follow the curve through the dotted line. Must you lift your pen?"),
            tr("If not, does it change direction all at once?"),
        ],
        paragraphs(tr("Look at x = {knot}.", knot=knot), right.why),
        look.link,
        Picture([look.figure("fit", tr("A fit with one knot"), alt, hide=["truth"])], ""),
    )


@exercise(N_("Widen or narrow the span"), "predict")
def change_the_span(draw: Draw) -> Question:
    data, start, end = draw.turn(
        ("wiggly", 0.15, 0.7), ("line", 0.7, 0.1), ("wiggly", 0.7, 0.15), ("line", 0.1, 0.7)
    )
    sample = {"view": "local", "data": data, "n": 50, "seed": draw.sample_seed()}
    before, after = (Look(LAB, span=span, **sample) for span in (start, end))
    keys = ("train-error", "test-error")
    prompt = N_(
        "The true f is very wiggly. The span of local regression goes from {start} to {end}. What "
        "happens to its training MSE and its test MSE?"
    )
    way, why = end - start, tr("A wide window flattens the true waves, which is a large bias.")
    if data == "line":
        prompt = N_(
            "The true f is a straight line. The span of local regression goes from {start} to "
            "{end}. What happens to its training MSE and its test MSE?"
        )
        way, why = -way, tr("No span is biased for a line, and a narrow one only adds variance.")
    nearer = tr("A narrow window follows the training points more closely.")
    train, test = ([before[key], after[key]] for key in keys)
    return foresee(
        draw,
        tr(prompt, start=start, end=end),
        [
            Change(tr("The training MSE"), end - start, train[0], train[1], nearer),
            Change(tr("The test MSE"), way, test[0], test[1], why),
        ],
        [
            tr("A smaller span means fewer points in each window, and a more flexible fit."),
            tr("Does this f need flexibility?"),
        ],
        after.link,
        *(it.shows("fit", readouts=keys) for it in (before, after)),
    )


@exercise(N_("Put a knot where the trend turns"), "do")
def place_a_knot(draw: Draw) -> Question:
    levels, turn, slope = steps(0.1, 0.9, 0.05), draw.uniform(0.25, 0.75), draw.choice((-11, 11))
    population = Curve(lambda x: 6 + slope * (np.abs(x - turn) - 0.35), 0.6)
    train = population.sample(40, draw.sample_seed())
    require(train.x.min() < levels[0] and train.x.max() > levels[-1])
    fits = [AdditiveFit(train, Pieces([knot], 1, 1)) for knot in levels]
    sweep = Sweep("x", "x", "knot", levels, lambda at: f"{levels[at]:g}", (0, 1), log=False)
    rss = Path("rss", sweep, np.array([it.rss for it in fits]), tr("RSS"), better="low", decimals=1)
    best = int(rss.values.argmin())

    def picture(at: int) -> Picture:
        x = np.array([0, levels[at], 1])
        y = fits[at].predict(x[:, None])
        traces = [
            *sample_points(train),
            line(x, y, theme.FIT, name=tr("Fit"), width=2.6),
            points(x[1:2], y[1:2], theme.VARIANCE, size=15),
        ]
        alt, drag = tr("Points, and two lines that meet at a knot."), Pointer("knot", drags=True)
        figure = Figure("fit", tr("Linear spline"), alt, traces, CURVE_LAYOUT, [drag])
        return Picture([figure], "", [rss.at(at)])

    def feedback(at: int, right: bool) -> str:
        if right:
            return tr("The knot is where the trend turns.")
        if at < best:
            return tr("The trend turns further right, so one line has to cut that corner.")
        return tr("The trend turns further left, so one line has to cut that corner.")

    return Question(
        tr("This linear spline has one knot. Put it where it makes the **RSS** least."),
        place(rss, rss.values[best] / 10, tr("The knot"), feedback),
        [
            tr("A linear spline can change its slope only at a knot."),
            tr("Where do the points stop going one way, and start going the other?"),
        ],
        tr(
            "The RSS is least, at {rss}, with the knot at {knot}.",
            rss=rss.at_best,
            knot=levels[best],
        ),
        Look(LAB, view="basis", degree=1, data="curved").link,
        Frames("knot", {f"{knot:g}": picture(at) for at, knot in enumerate(levels)}),
    )


@exercise(N_("Use what additive means"), "calculate")
def fourth_corner(draw: Draw) -> Question:
    base, age, study = draw.randrange(20, 42, 2), draw.randint(5, 15), draw.randint(16, 28)
    young, old = draw.randint(22, 30), draw.randint(45, 60)
    rows = [(young, 10, base), (old, 10, base + age), (young, 16, base + study)]
    return Question(
        paragraphs(
            tr(
                "A GAM predicts income, in thousands, from a curve in age and a curve in years of "
                "study. What does it **predict** at age {age} with 16 years of study?",
                age=old,
            ),
            markdown_table([tr("Age"), tr("Years of study"), tr("Prediction")], rows),
        ),
        typed_number(
            base + age + study,
            0,
            (2 * base + age + study, tr("Adding two predictions counts their common part twice.")),
            (base + study, tr("That leaves out the effect of age.")),
            (base + age, tr("That leaves out the effect of study.")),
        ),
        [
            tr("In a GAM, the effect of age is the same at every level of study."),
            tr("Two rows differ only in age. What does that difference add?"),
        ],
        tr(
            "Age adds {age}, whatever the years of study. So it predicts {start} + {age} = "
            "{value}, and you need not know the shape of either curve.",
            age=age,
            start=base + study,
            value=base + age + study,
        ),
        Look(LAB, view="interaction", strength=0).link,
    )
