"""Exercises on reading a regression: its tests, its intervals, its terms and its residuals."""

import numpy as np

from components.framework.findings import Path, Sweep
from components.framework.wording import number, signed
from components.labs.linear_model import LAB
from components.labs.linear_model.controls import FLAWS, POINT_Y
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import Option, ordered_choice, place, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs, side_by_side
from components.questions.question import Question
from core.language import N_, tr

SIGNS = {
    "none": N_("A sound fit leaves a level band of even width, with no runs."),
    "curve": N_("A curve leaves residuals that are positive at both ends and negative between."),
    "unequal": N_("Unequal variance leaves a funnel: narrow at one end and wide at the other."),
    "correlated": N_("Correlated errors leave long runs, each residual near the one before."),
}
SEEN = {
    "none": N_("The dots form a level band of even width, and jump up and down from row to row."),
    "curve": N_("The dots lie above zero at both ends, and below zero in the middle."),
    "unequal": N_("The dots lie close to zero on the left, and spread far on the right."),
    "correlated": N_("From row to row, the dots drift in long runs above and below zero."),
}


def _summary(look: Look, *places: int) -> tuple[list[str], list[list[float]]]:
    """The terms' names, and those columns of the lab's summary table, as it shows them."""
    (table,) = (it.table for it in look.picture.cards if it.id == "summary-table" and it.table)
    columns = table()
    return list(columns[0].values), [[round(it, 3) for it in columns[at].values] for at in places]


@exercise(N_("Work out a t-statistic"), "calculate")
def t_statistic(draw: Draw) -> Question:
    look, row = Look(LAB, seed=draw.sample_seed(), n=draw.choice((40, 60, 100))), draw.turn(1, 2, 3)
    names, (estimates, errors) = _summary(look, 1, 2)
    estimate, error = estimates[row], errors[row]
    t = estimate / error
    require(abs(t) > 0.3 and abs(abs(t) - 2) > 0.2)
    rows = zip(names, *([signed(it, 3) for it in of] for of in (estimates, errors)), strict=True)
    return Question(
        paragraphs(
            tr("What is the **t-statistic** of {input}? Give two decimals.", input=names[row]),
            markdown_table([tr("Term"), tr("Estimate"), tr("Standard error")], rows),
        ),
        typed_number(
            t,
            2,
            (error / estimate, tr("That is upside down. The standard error goes below the line.")),
            (t / error, tr("Divide by the standard error itself, and not by its square.")),
        ),
        [
            tr("The test asks how far the estimate lies from zero."),
            tr("It measures that distance in standard errors."),
        ],
        paragraphs(
            f"t = {signed(estimate, 3)} / {signed(error, 3)} = {signed(t, 2)}",
            tr("That is more than two standard errors from zero, so it is significant at 5%.")
            if abs(t) > 2
            else tr("That is within two standard errors of zero, so it is not significant at 5%."),
        ),
        look.link,
    )


@exercise(N_("From sums of squares to F"), "calculate")
def f_statistic(draw: Draw) -> Question:
    n, p = draw.choice((24, 30, 40, 50, 60)), 3
    look = Look(LAB, seed=draw.sample_seed(), n=n, noise=draw.choice((1, 1.5, 2)))
    rss = round(look["rse"] ** 2 * (n - p - 1), 1)
    tss, df = round(rss / (1 - look["r2"]), 1), n - p - 1
    f = (tss - rss) / p / (rss / df)
    return Question(
        tr(
            "A regression on {p} inputs and {n} points has a total sum of squares of {tss} and a "
            "residual sum of squares of {rss}. What is its **F-statistic**? Give one decimal.",
            p=p,
            n=n,
            tss=tss,
            rss=rss,
        ),
        typed_number(
            f,
            1,
            (1 - rss / tss, tr("That is R². F also allows for the numbers of inputs and points.")),
            (f * p, tr("Divide the explained sum of squares by the number of inputs.")),
            (tss / p / (rss / df), tr("The top is what the fit explains: TSS less RSS.")),
        ),
        [
            tr("F sets what each input explains against the variance of the noise."),
            tr("The top is (TSS − RSS) / p, and the bottom is RSS / (n − p − 1)."),
        ],
        paragraphs(
            f"F = (({tss} − {rss}) / {p}) / ({rss} / {df}) = {number(f, 1)}",
            tr("If no input mattered, F would be near 1."),
        ),
        look.link,
    )


@exercise(N_("The probability of a false finding"), "calculate")
def false_finding(draw: Draw) -> Question:
    p = draw.randint(6, 20)
    none = 0.95**p
    return Question(
        tr(
            "A researcher tests {p} useless inputs, each at the 5% level. If the tests are "
            "independent, what is the probability that **at least one** is significant? Give two "
            "decimals.",
            p=p,
        ),
        typed_number(
            1 - none,
            2,
            (0.05, tr("That is the probability for one input that was named in advance.")),
            (0.05 * p, tr("That is the expected *number* of false findings, not a probability.")),
            (none, tr("That is the probability that none is significant.")),
        ),
        [
            tr("First find the probability that none is significant."),
            tr("Independent probabilities multiply."),
        ],
        tr(
            "Each test is rightly not significant with probability 0.95, so all {p} are with "
            "probability {none}. That leaves {some} for at least one false finding.",
            p=p,
            none=number(none),
            some=number(1 - none, 2),
        ),
        Look(LAB, view="useless", p=p, n=300).link,
    )


@exercise(N_("Predict with an interaction"), "calculate")
def predict_with_interaction(draw: Draw) -> Question:
    interaction, x = draw.choice((-1.5, -0.8, 0.8, 1.2)), draw.choice((-2, 2, 3))
    look = Look(LAB, view="groups", terms=3, interaction=interaction, seed=draw.sample_seed())
    names, (estimates,) = _summary(look, 1)
    intercept, slope, gap, steeper = estimates = [round(it, 2) for it in estimates]
    of_a = intercept + slope * x
    value = of_a + gap + steeper * x
    rows = [(name, signed(it, 2)) for name, it in zip(names, estimates, strict=True)]
    return Question(
        paragraphs(
            tr(
                "The dummy variable B is 1 in group B and 0 in group A. What does this fit predict "
                "for a member of **group B** with x = {x}? Give two decimals.",
                x=signed(x, 0),
            ),
            markdown_table([tr("Term"), tr("Estimate")], rows),
        ),
        typed_number(
            value,
            2,
            (of_a, tr("That is the prediction for group A.")),
            (of_a + gap, tr("That leaves out the interaction, which changes the slope in B.")),
            (of_a + gap + steeper, tr("The interaction’s coefficient is multiplied by x too.")),
            (of_a + steeper * x, tr("Group B also has its own intercept: add the estimate of B.")),
        ),
        [
            tr("Put B = 1 into every term."),
            tr("B adds to the intercept, and x × B adds to the slope."),
        ],
        tr(
            "Group B’s line has the intercept {intercept} and the slope {slope}. At x = {x} it "
            "gives {value}.",
            intercept=signed(intercept + gap, 2),
            slope=signed(slope + steeper, 2),
            x=signed(x, 0),
            value=signed(value, 2),
        ),
        look.link,
        reveal=look.shows("fit", hide=["truth"]),
    )


@exercise(N_("Name the flaw in the residuals"), "read")
def name_the_flaw(draw: Draw) -> Question:
    flaw = draw.turn(*SIGNS)
    look = Look(LAB, view="diagnostics", flaw=flaw, strength=1, n=100, seed=draw.sample_seed())
    cards = [
        look.figure("residuals", tr("Against the fitted values"), tr(SEEN[flaw])),
        look.figure("in-order", tr("In the order of the rows"), tr(SEEN[flaw])),
    ]
    assert cards[1].table
    residuals = np.array(cards[1].table()[-1].values)
    bend = np.corrcoef(np.linspace(-1, 1, len(residuals)) ** 2, residuals)[0, 1]
    require(flaw == "curve" or abs(bend) < 0.2)  # or chance has drawn a U
    options = [Option(tr(FLAWS[it]), tr(sign)) for it, sign in SIGNS.items()]
    return Question(
        tr("These are the residuals of one linear fit. What, if anything, is wrong with it?"),
        ordered_choice(options, list(SIGNS).index(flaw)),
        [
            tr("Do the residuals average zero all the way across, with the same spread?"),
            tr("In the order of the rows, does one residual help you to guess the next?"),
        ],
        paragraphs(
            tr(SIGNS[flaw]),
            tr(
                "At the edge of these data, a 95% interval for the mean has a coverage of {mean}. "
                "This fit’s standard error for the slope is {error}.",
                mean=number(look["mean-coverage"]),
                error=number(look["standard-error"]),
            ),
        ),
        look.link,
        side_by_side(*cards),
    )


@exercise(N_("Which interval is wanted?"), "read")
def which_interval(draw: Draw) -> Question:
    new, x0 = draw.turn(False, True), draw.choice((-1.5, -1, 0.5, 1, 1.5))
    look = Look(LAB, view="bands", x0=x0, n=draw.choice((20, 30, 40)), seed=draw.sample_seed())
    asked = (
        N_("You need a 95% interval for the y of **one new case** with x = {x}. Which do you use?")
        if new
        else N_("You need a 95% interval for the **average** y at x = {x}. Which do you use?")
    )
    options = [
        Option(tr("The narrow band"), tr("The confidence band is for the mean of many cases.")),
        Option(tr("The wide band"), tr("The prediction band adds one case’s own noise.")),
    ]
    return Question(
        tr(asked, x=x0),
        ordered_choice(options, int(new)),
        [
            tr("Both bands allow for not knowing the true line."),
            tr("Would any doubt be left if you did know it?"),
        ],
        tr(
            "The narrow band holds the true mean in a share of {mean} of samples, but a new y in "
            "only {misused}. The wide band holds a new y in {new}.",
            mean=number(look["mean-coverage"]),
            misused=number(look["misused-coverage"]),
            new=number(look["new-coverage"]),
        ),
        look.link,
        look.shows("fit", hide=["truth"]),
    )


@exercise(N_("Leave an input out"), "predict")
def leave_an_input_out(draw: Draw) -> Question:
    way = draw.turn(0, 1, 2)
    r = (way - 1) * draw.choice((0.5, 0.6, 0.7, 0.8))
    look = Look(LAB, view="adjust", correlation=r + 0.0, seed=draw.sample_seed())
    options = [
        Option(tr("It falls."), tr("That happens if tutoring goes with *lower* earlier grades.")),
        Option(tr("It stays."), tr("That happens if the two inputs are uncorrelated.")),
        Option(tr("It rises."), tr("That happens if tutoring goes with *higher* earlier grades.")),
    ]
    return Question(
        tr(
            "Exam score is regressed on tutoring and the earlier grade. Tutoring has a slope of "
            "{slope}, and the grade a positive one. In this sample the two inputs have a "
            "correlation of {r}. What happens to tutoring’s slope if the grade is left out?",
            slope=signed(look["multiple-slope"], 3),
            r=signed(r, 1),
        ),
        ordered_choice(options, way),
        [
            tr("Do the students with more tutoring have higher or lower earlier grades?"),
            tr("Once the grade is left out, tutoring stands in for it as far as it can."),
        ],
        tr(
            "The slope goes from {multiple} to {simple}. It gains the grade’s slope times the "
            "slope of the grade on tutoring, which has the sign of their correlation.",
            multiple=signed(look["multiple-slope"], 3),
            simple=signed(look["simple-slope"], 3),
        ),
        look.link,
        reveal=look.shows("fit", readouts=("simple-slope", "multiple-slope")),
    )


@exercise(N_("Leverage without influence"), "do")
def harmless_leverage(draw: Draw) -> Question:
    look = Look(LAB, view="influence", x=draw.choice((-5, -4, 4, 5)), seed=draw.sample_seed())
    slides = look.slides("fit", hide=["truth"], readouts=("slope", "slope-without"))
    slopes = np.array([it.quantities["slope"].value for it in slides.pictures.values()])
    levels, pulls = POINT_Y.ladder, slopes - look["slope-without"]
    sweep = Sweep("y", "y", POINT_Y.key, levels, lambda at: f"y = {levels[at]:g}", (0, 1))
    path = Path("pull", sweep, np.abs(pulls), tr("Pull"), better="low")
    require(path.at_best.value < 0.02)

    def feedback(at: int, right: bool) -> str:
        if right:
            return tr("It lies near the line of the other points, so it hardly moves that line.")
        return tr("From there it changes the slope by {pull}.", pull=signed(pulls[at], 3))

    return Question(
        tr("The large point has high leverage. Set its y so that it has **no influence**."),
        place(path, 0.05, tr(POINT_Y.label), feedback),
        [
            tr("Leverage depends on x alone, so you cannot change it."),
            tr("Influence takes a residual as well. Where would the point have none?"),
        ],
        tr(
            "At {place} it lies on the line through the other points. Its leverage is still "
            "{leverage}, but it has no residual to pull with.",
            place=sweep.name_at(path.best or 0),
            leverage=number(look["leverage"]),
        ),
        look.link,
        slides,
    )
