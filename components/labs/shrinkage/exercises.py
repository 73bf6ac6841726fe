"""Exercises on what ridge and the lasso minimise, and on choosing their penalty."""

from functools import partial

import numpy as np

from components.figures.axes import round_up
from components.figures.path_chart import PathChart
from components.framework.findings import Path
from components.framework.picture import Frames
from components.framework.wording import sentences, signed
from components.labs.shrinkage import LAB
from components.labs.shrinkage.controls import METHODS
from components.questions.changes import Change, foresee
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import Option, ordered_choice, place, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs, side_by_side, sliding
from components.questions.question import Question
from components.questions.sums import added
from core.assessment.errors import training_error
from core.language import N_, tr
from core.populations.linear import SparseLinear

SMALL = {"p": 12, "useful": 3}
NEAR_LOWEST = 0.03  # as a share of the lowest estimate


@exercise(N_("Add the penalty to the RSS"), "calculate")
def penalised_sum(draw: Draw) -> Question:
    model, other = draw.turn(("ridge", "lasso"), ("lasso", "ridge"))
    power, rss, weight = 2 if model == "ridge" else 1, draw.randint(20, 90), draw.choice((2, 3, 5))
    intercept = draw.randint(2, 6)
    slopes = np.array(draw.sample([draw.randint(2, 4), -draw.randint(1, 3), draw.randint(0, 2)], 3))
    terms = abs(slopes) ** power
    total = rss + weight * terms.sum()
    rules = {
        "ridge": tr("Ridge’s penalty is the sum of the slopes’ *squares*."),
        "lasso": tr("The lasso’s penalty is the sum of the slopes’ *absolute values*."),
    }
    return Question(
        paragraphs(
            tr(
                "A fit with these coefficients has an RSS of {rss}. With λ = {weight}, what is its "
                "RSS plus λ times the **{model}** penalty?",
                rss=rss,
                weight=weight,
                model=tr(METHODS[model].title).lower(),
            ),
            markdown_table(
                [tr("Intercept"), "x₁", "x₂", "x₃"], [[intercept, *map(signed, slopes)]]
            ),
        ),
        typed_number(
            total,
            0,
            (
                rss + weight * np.sum(abs(slopes) ** (3 - power)),
                sentences(tr("That uses the other method’s penalty."), rules[other]),
            ),
            (total + weight * intercept**power, tr("The intercept is never penalised.")),
            (rss + weight * slopes.sum(), tr("A negative slope does not cancel a positive one.")),
            (rss + terms.sum(), tr("Multiply the penalty by λ before you add it.")),
            (total - rss, tr("That is the penalty term alone. Add the RSS.")),
        ),
        [tr("The penalty measures the size of the slopes, and of nothing else."), rules[model]],
        sentences(
            rules[model],
            tr(
                "So the total is {rss} + {weight} × ({terms}) = {total}.",
                rss=rss,
                weight=weight,
                terms=added(terms),
                total=total,
            ),
        ),
        Look(LAB, model=model, p=5, useful=3).link,
    )


@exercise(N_("Ridge or the lasso?"), "read")
def ridge_or_lasso(draw: Draw) -> Question:
    seed, right = draw.sample_seed(), draw.turn(0, 1)
    order, names = draw.sample(("ridge", "lasso"), 2), [tr("Fit A"), tr("Fit B")]
    looks = {model: Look(LAB, model=model, seed=seed, **SMALL) for model in order}
    kept = int(looks["lasso"]["kept"])
    require(2 <= kept <= 6)
    whys = {
        "ridge": tr("That fit shrinks every slope but drops none, as ridge does."),
        "lasso": tr("That fit has slopes of exactly zero, which only the lasso gives."),
    }
    alt = N_("Of the 12 inputs, {count} have a slope other than zero.")
    figures = [
        it.figure("slopes", name, tr(alt, count=int(it["kept"])), ["truth"])
        for name, it in zip(names, looks.values(), strict=True)
    ]
    return Question(
        tr(
            "Ridge and the lasso were fitted to the same 12 inputs. An input with no dot has a "
            "slope of zero. Which fit is the **{model}** fit?",
            model=tr(METHODS[order[right]].title).lower(),
        ),
        ordered_choice([Option(n, whys[it]) for n, it in zip(names, order, strict=True)], right),
        [
            tr("Both methods pull the slopes towards zero. Does either get all the way there?"),
            tr(
                "A penalty on squares fades as a slope nears zero. One on absolute values does not."
            ),
        ],
        tr(
            "{lasso} keeps only {kept} of the 12 inputs, so it is the lasso, which selects as it "
            "shrinks. {ridge} keeps them all, so it is ridge. In truth, three inputs matter.",
            lasso=names[order.index("lasso")],
            ridge=names[order.index("ridge")],
            kept=kept,
        ),
        looks[order[right]].link,
        side_by_side(*figures),
        side_by_side(*(it.shows("slopes").cards[0] for it in looks.values())),
    )


@exercise(N_("Change the penalty"), "predict")
def change_the_penalty(draw: Draw) -> Question:
    model, start, end = draw.turn(("lasso", 0.05, 0.7), ("ridge", 1.0, 100.0), ("lasso", 0.7, 0.05))
    seed = draw.sample_seed()
    before, after = (Look(LAB, model=model, penalty=it, seed=seed, **SMALL) for it in (start, end))
    sample = SparseLinear(SMALL["p"], SMALL["useful"], noise=1.5).sample(50, seed)
    errors = [training_error(METHODS[model].model().at([it]).fit(sample))[0] for it in (start, end)]
    fitting = tr("The larger λ, the farther the fit is from least squares, whose RSS is the least.")
    keeping = {
        "lasso": tr("The larger λ, the more slopes the lasso sets to exactly zero."),
        "ridge": tr("Ridge shrinks slopes towards zero, but never sets one to zero."),
    }[model]
    selects = start - end if model == "lasso" else 0
    return foresee(
        draw,
        tr(
            "This is a **{model}** fit, and its penalty λ goes from {start:g} to {end:g}. What "
            "happens?",
            model=tr(METHODS[model].title).lower(),
            start=start,
            end=end,
        ),
        [
            Change(tr("Training MSE"), end - start, errors[0], errors[1], fitting),
            Change(
                tr("The number of inputs kept"), selects, before["kept"], after["kept"], keeping, 0
            ),
        ],
        [
            tr("At λ = 0 the fit is least squares. Can any other slopes fit these points better?"),
            tr("An input is dropped only when its slope is exactly zero."),
        ],
        after.link,
        *(it.shows("slopes", hide=["truth"], readouts=["kept"]) for it in (before, after)),
    )


@exercise(N_("Choose λ"), "do")
def choose_the_penalty(draw: Draw) -> Question:
    at = partial(Look, LAB, view="choose", model="ridge", p=30, n=40, seed=draw.sample_seed())
    train, estimate, test = map(at().path, ("train-error", "estimate", "test-error"))
    along, best, lowest = estimate.along, estimate.best or 0, estimate.at_best
    require(min(estimate.values[[0, -1]]) > 1.15 * lowest.value)

    def feedback(level: int, right: bool) -> str:
        said = N_("The estimate is {error}. So strong a penalty adds more bias than it is worth.")
        if right:
            said = N_("The estimate is {error}, which is its lowest or close to it.")
        elif level > best:
            said = N_(
                "The estimate is {error}, and a stronger penalty brings it lower. Training MSE is "
                "no guide, as it always prefers the weakest penalty."
            )
        return tr(said, error=estimate.at(level))

    def frames(*paths: Path) -> Frames:
        top, title = round_up(1.6 * estimate.values[0]), tr("Ridge’s errors against λ")
        ringed = [it for it in paths if it is test]
        chart = PathChart(along, paths, tr("Mean squared error"), top, title=title, ringed=ringed)
        return sliding(chart, *paths)

    return Question(
        tr(
            "Ridge is fitted to 40 rows with 30 inputs. You have its training MSE, and the "
            "estimate from 10-fold cross-validation. **Choose the λ** that you expect to predict "
            "new rows best."
        ),
        place(estimate, NEAR_LOWEST * lowest.value, tr("Penalty"), feedback),
        [
            tr("Which of the two curves is measured on rows that the fit has not seen?"),
            tr("A penalty trades a little bias for less variance. Look for the bottom of a U."),
        ],
        tr(
            "The estimate is lowest at {penalty}, where it is {estimate}. The true test MSE is "
            "{test} there, against {weakest} with next to no penalty, and {least} at its best.",
            penalty=along.name_at(best),
            estimate=lowest,
            test=test.at(best),
            weakest=test.at(-1),
            least=test.at_best,
        ),
        at(penalty=f"{along.levels[best]:g}").link,
        frames(train, estimate),
        frames(train, estimate, test),
    )
