"""Exercises on what the no-free-lunch theorem says, and on what it does not."""

from components.figures.curves import CURVE_LAYOUT, sample_points
from components.framework.picture import Figure, Picture
from components.framework.wording import number, sentences
from components.labs import regression
from components.labs.no_free_lunch import LAB
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import Option, choice, typed_number
from components.questions.pictures import Look, side_by_side
from components.questions.question import Question
from core.assessment import no_free_lunch as grid
from core.language import N_, tr
from core.populations.catalogue import named_curve


@exercise(N_("Mistakes in the other worlds"), "calculate")
def other_worlds(draw: Draw) -> Question:
    unseen = draw.choice((3, 4, 5))
    worlds = 2**unseen
    tried = draw.randint(2, worlds // 2 - 1)
    made = int((grid.worlds(unseen)[:tried] != grid.guesses(unseen)["Nearest"]).sum())
    total = unseen * worlds // 2
    require(made > 1)
    return Question(
        tr(
            "A method guesses blue or orange for each of {unseen} unseen cells. There are {worlds} "
            "ways to colour those cells, and each is called a world. Over {tried} of the worlds "
            "its guesses make {made} mistakes in all. How many do they make over **all the "
            "other** worlds together?",
            unseen=unseen,
            worlds=worlds,
            tried=tried,
            made=made,
        ),
        typed_number(
            total - made,
            0,
            (total, tr("That counts every world, including those already tried.")),
            (
                unseen * (worlds - tried) / 2,
                tr("A method is wrong half the time over *all* worlds, but not over each part."),
            ),
            (
                made * (worlds - tried) / tried,
                tr("A record in some worlds does not carry over. It is paid back in the others."),
            ),
        ),
        [
            tr("Take one cell. In what share of all the worlds is the guess for it wrong?"),
            tr("Count the mistakes over all worlds, and take away those already made."),
        ],
        tr(
            "Whatever the method, each guess is wrong in half of the worlds, which makes {unseen} "
            "× {half} = {total} mistakes. That leaves {total} − {made} = {left} for the others.",
            unseen=unseen,
            half=worlds // 2,
            total=total,
            made=made,
            left=total - made,
        ),
        Look(LAB, view="theorem", unseen=unseen, world=tried).link,
    )


@exercise(N_("Which method suits these points?"), "predict")
def suit_the_problem(draw: Draw) -> Question:
    data, k, seed = draw.turn("line", "wiggly"), draw.choice((2, 3)), draw.sample_seed()
    sample = {"data": data, "noise": 0.8, "n": 60, "seed": seed}
    looks = (
        Look(regression.LAB, model="linear", **sample),
        Look(regression.LAB, model="knn", k=k, **sample),
    )
    errors, right = [it["test-error"] for it in looks], int(data != "line")
    require(1.25 * errors[right] < errors[1 - right])
    why = (
        tr("The pattern is straight, so KNN’s flexibility removes no bias and only adds variance."),
        tr("The pattern bends, so the line’s bias costs far more than its steadiness saves."),
    )[right]
    options = [
        Option(tr("The line has the lower test MSE."), why),
        Option(tr("KNN has the lower test MSE."), why),
        Option(
            tr("They tie, as no lunch is free."),
            tr("The theorem averages over *all* problems. On any one, a method can win clearly."),
        ),
    ]
    alt = (
        tr("The points scatter evenly around a straight, rising band."),
        tr("The points follow a wave, which rises and falls about three times."),
    )[right]
    dots = sample_points(named_curve(data, 0.8).sample(60, seed))
    return Question(
        tr(
            "A straight line and KNN with K = {k} are both fitted to these points. How do they "
            "compare on new points from the same population?",
            k=k,
        ),
        choice(draw, options.pop(right), *options),
        [
            tr("A method helps just as far as its assumptions hold. What does a line assume?"),
            tr("Flexibility pays only where there is bias for it to remove."),
        ],
        sentences(
            why,
            tr(
                "The line’s test MSE is {line}, and KNN’s is {knn}.",
                line=number(errors[0]),
                knn=number(errors[1]),
            ),
        ),
        looks[right].link,
        Picture([Figure("points", tr("The training points"), alt, dots, CURVE_LAYOUT)], ""),
        side_by_side(*(it.shows("fit").cards[0] for it in looks)),
    )
