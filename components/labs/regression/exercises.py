"""Exercises on residuals, the mean squared error, and what no fit can remove."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.curves import CURVE_LAYOUT, sample_points
from components.figures.traces import line, points, segments
from components.framework.findings import Path, Sweep
from components.framework.picture import Figure, Frames, Picture, Pointer
from components.framework.settings import steps
from components.framework.wording import listed, number, sentences, signed
from components.labs.regression import LAB
from components.questions.changes import Change, foresee
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import Option, choice, place, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs
from components.questions.question import Question
from components.questions.sums import added
from core.language import N_, tr
from core.models.least_squares import LeastSquares
from core.populations.catalogue import named_curve
from core.sample import Sample

ERRORS = ("train-error", "test-error")


def _line_figure(sample: Sample, ends: Sequence[float], title: str) -> Figure:
    """A line through `ends`, at x = 0 and x = 1, with each point's residual."""
    x, name = sample.x[:, 0], tr("Residual")
    traces = [
        segments(x, sample.y, x, np.interp(x, [0, 1], ends), theme.TRAIN, name=name, keyed=True),
        *sample_points(sample),
        line([0, 1], ends, theme.FIT, name=tr("Line"), width=3, keyed=True),
    ]
    alt = tr("{n} points and a line, with the residual of each point.", n=len(sample))
    return Figure("fit", title, alt, traces, CURVE_LAYOUT)


@exercise(N_("Work out a mean squared error"), "calculate")
def mean_squared_error(draw: Draw) -> Question:
    seed = draw.sample_seed()
    train = named_curve("curved", 1.0).sample(10, seed)
    fit, few = LeastSquares().fit(train), train.subset(np.arange(4))
    y, predicted = few.y.round(1), fit.predict(few.x)[0].round(1)
    residuals = y - predicted
    error, ends = np.mean(residuals**2), fit.predict(np.array([[0.0], [1.0]]))[0]
    require(error > 0.5 and np.ptp(few.x) > 0.4)
    return Question(
        paragraphs(
            tr(
                "A line makes these predictions for four points. What is its **mean squared "
                "error** on them? Give two decimals."
            ),
            markdown_table([tr("Observed y"), tr("Predicted y")], zip(y, predicted, strict=True)),
        ),
        typed_number(
            error,
            2,
            (4 * error, tr("That is the *sum* of squares. Divide it by the number of points.")),
            (abs(residuals).mean(), tr("That averages the residuals’ sizes without squaring.")),
            (residuals.mean() ** 2, tr("Square each residual *before* you average.")),
            (error**0.5, tr("That is the root of the mean squared error. Take no root.")),
            (4 * error / 3, tr("Divide by n, and not by n − 1 as for a sample’s variance.")),
        ),
        [
            tr("A residual is the observed y minus the predicted y."),
            tr("Square the four residuals, and take the average of those squares."),
        ],
        tr(
            "The residuals are {residuals}. Their squares average ({squares}) / 4 = {error}.",
            residuals=listed([signed(it, 1) for it in residuals]),
            squares=added(residuals**2, 2),
            error=number(error, 2),
        ),
        Look(LAB, model="linear", n=10, seed=seed, sticks="fit").link,
        Picture([_line_figure(few, ends, tr("Four points and their residuals"))], ""),
    )


@exercise(N_("Drag a line to least squares"), "do")
def drag_a_line(draw: Draw) -> Question:
    data, seed = draw.choice(("line", "curved", "wiggly")), draw.sample_seed()
    train, levels = named_curve(data, 1.0).sample(15, seed), steps(2, 12, 0.5)
    left = round(float(LeastSquares().fit(train).predict(np.zeros((1, 1)))[0, 0]), 1)
    lines = left + np.outer(np.subtract(levels, left), train.x[:, 0])
    name, sums = tr("Height of the right end"), np.sum((train.y - lines) ** 2, axis=1)
    along = Sweep(name, name, "right", levels, lambda at: f"y = {levels[at]:g}", (2, 12), False)
    rss = Path("rss", along, sums, tr("RSS"), tr("residual sum of squares"), better="low")
    rss, best = replace(rss, decimals=1), int(sums.argmin())
    require(0 < left < 12 and 0 < best < len(levels) - 1)

    def feedback(at: int, right: bool) -> str:
        said = N_("The RSS is {rss}. The points below the line pull harder: lower the end.")
        if right:
            said = N_("The RSS is {rss}, which is the least or close to it.")
        elif at < best:
            said = N_("The RSS is {rss}. The points above the line pull harder: raise the end.")
        return tr(said, rss=rss.at(at))

    def picture(at: int) -> Picture:
        figure = _line_figure(train, [left, levels[at]], tr("Drag the right end up or down"))
        traces = [*figure.traces, points([1], [levels[at]], theme.FIT, size=17)]
        figure = replace(
            figure, traces=traces, pointers=[Pointer(y=along.key, drags=True, near_x=1)]
        )
        return Picture([figure], "", [rss.at(at)])

    settings = {"data": data, "n": 15, "seed": seed, "left": left, "right": levels[best]}
    return Question(
        tr(
            "The left end of this line is already where least squares puts it. **Move the right "
            "end** to where least squares would put that. The readout has the residual sum of "
            "squares, or RSS."
        ),
        place(rss, 1.0, name, feedback),
        [
            tr("Least squares makes the sum of the squared residuals as small as it can be."),
            tr("Move the end for as long as the RSS falls, and stop before it rises again."),
        ],
        tr(
            "The RSS is least at {best}, where it is {rss}. One step lower it is {lower}, and one "
            "step higher {higher}. Squaring lets a far point pull harder than several near ones.",
            best=along.name_at(best),
            rss=rss.at_best,
            lower=rss.at(best - 1),
            higher=rss.at(best + 1),
        ),
        Look(LAB, view="beat", **settings).link,
        Frames("right", {f"{level:g}": picture(at) for at, level in enumerate(levels)}),
    )


@exercise(N_("Too rigid, too flexible or about right?"), "read")
def diagnose_a_fit(draw: Draw) -> Question:
    case, noise = draw.turn(0, 1, 2), draw.choice((0.8, 1.0, 1.2))
    look = Look(LAB, df=(2, 6, 32)[case], noise=noise, seed=draw.sample_seed())
    train, test, floor = (look[key] for key in (*ERRORS, "noise-floor"))
    plain = train > 2 * floor, test < 1.2 * floor < 1.6 * train, 4 * train < 1.5 * floor < test
    require(plain[case])
    texts = (
        tr("It underfits: a more flexible fit would do better."),
        tr("It is about right: no fit could do much better."),
        tr("It overfits: a less flexible fit would do better."),
    )
    signs = (
        tr("A fit that underfits has even its *training* error far above the noise."),
        tr("A fit that is about right has its *test* error close to the noise."),
        tr("A fit that overfits has training error far below the noise, and test error above it."),
    )
    options = [*map(Option, texts, signs)]
    blanks = {"train": number(train, 2), "test": number(test, 2), "noise": number(floor, 2)}
    title, alt = tr("The fit"), tr("A curve fitted to 50 training points.")
    return Question(
        tr(
            "This fit has a training MSE of {train} and a test MSE of {test}. The noise alone "
            "gives an MSE of {noise}. What is your diagnosis?",
            **blanks,
        ),
        choice(draw, options.pop(case), *options),
        [
            tr("No fit can have a test MSE below the noise. How far above it is this one?"),
            tr("A training MSE far below the noise means that the fit has learned the noise."),
        ],
        sentences(
            signs[case], tr("Here those errors are {train} and {test}, against {noise}.", **blanks)
        ),
        look.link,
        Picture([look.figure("fit", title, alt, ["truth"])], ""),
        look.shows("fit", "error-curve"),
    )


@exercise(N_("How much of the error is reducible?"), "calculate")
def reducible_error(draw: Draw) -> Question:
    noise, data = draw.choice((0.5, 0.6, 0.8, 1.2, 1.5)), draw.choice(("curved", "wiggly", "step"))
    look = Look(LAB, model="linear", data=data, noise=noise, n=30, seed=draw.sample_seed())
    train, test = (round(look[key], 2) for key in ERRORS)
    reducible = test - noise**2
    return Question(
        tr(
            "This line has a training MSE of {train} and a test MSE of {test}. The noise around "
            "the true f has a standard deviation of {noise}. How large is the **reducible** part "
            "of the test MSE? Give two decimals.",
            train=number(train, 2),
            test=number(test, 2),
            noise=noise,
        ),
        typed_number(
            reducible,
            2,
            (test - noise, tr("The irreducible error is the noise’s *variance*, so square it.")),
            (noise**2, tr("That is the *irreducible* part, which no better fit could remove.")),
            (test - train, tr("The noise sets the irreducible error. The training MSE does not.")),
        ),
        [
            tr("What test MSE would the true f itself have?"),
            tr("Test MSE is the reducible error plus the variance of the noise."),
        ],
        tr(
            "The irreducible error is {noise}² = {floor}. The rest, {test} − {floor} = {rest}, "
            "comes from the gap between the line and the true f.",
            noise=noise,
            floor=number(noise**2, 2),
            test=number(test, 2),
            rest=number(reducible, 2),
        ),
        look.link,
        look.shows("fit"),
    )


@exercise(N_("Both errors, as n or the noise changes"), "predict", week=2)
def two_errors(draw: Draw) -> Question:
    key, start, end = draw.turn(
        ("n", 16, 100), ("noise", 0.5, 1.5), ("n", 100, 16), ("noise", 1.5, 0.5)
    )
    fixed = {"df": 9, "seed": draw.sample_seed()}
    before, after = (Look(LAB, **fixed, **{key: level}) for level in (start, end))
    said = N_("The sample size goes from {start} to {end}, and the spline keeps its flexibility.")
    whys = (
        tr("The two errors need not move together: the fewer the points, the easier to fit them."),
        tr("The more points there are, the less the fit is misled by the noise in any one."),
    )
    if key == "noise":
        said = N_("The noise’s standard deviation goes from {start} to {end}, with all else fixed.")
        whys = (
            tr("A spline this smooth cannot follow every point, so noise shows in its residuals."),
            tr("This is no trade-off: new points carry the noise too, and the fit cannot know it."),
        )
    names = tr("Training MSE"), tr("Test MSE")
    ways = end - start, start - end if key == "n" else end - start
    changes = [
        Change(name, way, before[error], after[error], why)
        for name, way, error, why in zip(names, ways, ERRORS, whys, strict=True)
    ]
    hints = [
        tr("Training MSE asks how closely this curve can pass the points that it was given."),
        tr("Test MSE is the noise’s variance, plus the fit’s squared distance from the true f."),
    ]
    prompt = sentences(tr(said, start=start, end=end), tr("How do the two errors change?"))
    shown = (it.shows("fit", readouts=ERRORS) for it in (before, after))
    return foresee(draw, prompt, changes, hints, after.link, *shown)
