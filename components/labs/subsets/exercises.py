"""Exercises on searching among subsets, on the rules that choose a size, and on what follows."""

from itertools import combinations

import numpy as np

from components.figures.subsets import RULE_TITLES
from components.framework.wording import listed, number
from components.labs.subsets import LAB
from components.questions.changes import Change, foresee
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import Option, ordered_choice, place, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs
from components.questions.question import Question
from core.language import N_, tr
from core.models.subset_search import every_subset
from core.populations.mixed import Mixed, few_useful

EVERYTHING = ("test", "bayes", "truth")


@exercise(N_("Count the models"), "calculate")
def count_models(draw: Draw) -> Question:
    p, search = draw.randint(6, 12), draw.turn("best", "forward")
    every, stepwise = 2**p, 1 + p * (p + 1) // 2
    if search == "best":
        name, right = tr("best subset selection"), every
        other = stepwise, tr("That is a stepwise search. Best subset tries every subset.")
        hint = tr("Each input is either in or out, whatever the others are.")
        solution = tr("Each of {p} inputs is in or out: $2^{{{p}}}$ = {count}.", p=p, count=every)
    else:
        name, right = tr("forward selection"), stepwise
        other = every, tr("That is every subset. Forward selection keeps what it has taken.")
        hint = tr("The first step tries each input. The next tries each that is left.")
        solution = tr(
            "After the model with no input, the steps try {p}, {fewer} and so on down to 1: "
            "1 + {p} × {more} / 2 = {count}.",
            p=p,
            fewer=p - 1,
            more=p + 1,
            count=stepwise,
        )
    return Question(
        tr(
            "There are {p} inputs. How many models does **{search}** compare, over all sizes? "
            "Count the model with no input too.",
            p=p,
            search=name,
        ),
        typed_number(
            right,
            0,
            other,
            (p + 1, tr("That is one winner for each size. Many more are tried to find those.")),
            (right - 1, tr("Count the model with no input too.")),
        ),
        [hint, tr("Try it with three inputs first, and list the models.")],
        solution,
        Look(LAB, p=p, search=search).link,
    )


@exercise(N_("Follow a search by hand"), "do")
def follow_a_search(draw: Draw) -> Question:
    is_forward, right = draw.turn(True, False), draw.turn(0, 1, 2)
    pairs, seed = list(combinations("ABC", 2)), draw.sample_seed()
    mixing = few_useful(3, 2, 1.0, decoy=True).mixing
    sample = Mixed(mixing, np.array([1.4, -1.4, 0]), 1.0).sample(60, seed)
    # The first two inputs matter, and the third is the decoy. Row i lacks the inputs of i's bits.
    sums = every_subset(sample.x[:, ::-1], sample.y)[1].round().astype(int)
    wanted = (0, 2) if is_forward else (0, 1)
    names = dict(zip(wanted, draw.sample(pairs[right], 2), strict=True))
    names[3 - sum(wanted)] = "CBA"[right]  # the letter that the right pair lacks
    rss = {
        tuple(sorted(names[at] for at in range(3) if not row >> at & 1)): sums[row]
        for row in range(7)
    }
    first = min("ABC", key=lambda name: rss[name,])
    best = min(pairs, key=rss.__getitem__)
    reached = min((pair for pair in pairs if first in pair), key=rss.__getitem__)
    require(len(set(rss.values())) == 7 and best != reached)
    require(pairs[right] == (reached if is_forward else best))
    whys = dict.fromkeys(pairs, tr("Another pair that this search tries has a lower RSS."))
    if is_forward:
        whys[best] = tr("That is the best pair, but it lacks the input that was taken first.")
        whys[reached] = tr("It keeps the best single input, and adds what helps that most.")
    else:
        whys[reached] = tr(
            "That is forward selection’s. The best pair need not hold the best input."
        )
        whys[best] = tr("No pair has a lower RSS.")
    rows = [(listed(key), rss[key]) for key in sorted(rss, key=lambda key: (len(key), key))]
    return Question(
        paragraphs(
            tr("Which model with two inputs does **forward selection** reach?")
            if is_forward
            else tr("Which model with two inputs does **best subset selection** choose?"),
            markdown_table([tr("Inputs"), tr("RSS")], rows),
        ),
        ordered_choice([Option(listed(pair), whys[pair]) for pair in pairs], right),
        [
            tr("Among models of one size, the lowest RSS wins."),
            tr("Ask which pairs this search gets to try."),
        ],
        tr(
            "The best single input is {first}. Forward selection must keep it, and reaches "
            "{reached}, with an RSS of {own}. Best subset tries all pairs and finds {best}, with "
            "{least}.",
            first=first,
            reached=listed(reached),
            own=rss[reached],
            best=listed(best),
            least=rss[best],
        ),
        Look(LAB, search="forward", decoy=1, seed=seed).link,
    )


@exercise(N_("Work out Cp"), "calculate")
def work_out_cp(draw: Draw) -> Question:
    n, size = draw.choice((40, 50, 80)), draw.randint(3, 6)
    look = Look(LAB, view="rules", rule="cp", n=n, size=size, noise=2, seed=draw.sample_seed())
    sums = look.path("rss").values
    rss, variance = round(sums[size]), round(sums[-1] / (n - len(sums)), 1)
    cp = (rss + 2 * size * variance) / n
    return Question(
        tr(
            "A model with {d} inputs, fitted to {n} points, has an RSS of {rss}. The noise "
            "variance is estimated as {variance}. What is $C_p$, as an estimate of the test MSE? "
            "Give two decimals.",
            d=size,
            n=n,
            rss=rss,
            variance=variance,
        ),
        typed_number(
            cp,
            2,
            (rss / n, tr("That is the training MSE. Cp adds a charge for each input.")),
            ((rss + size * variance) / n, tr("Each input is charged *twice* the noise variance.")),
            (cp * n, tr("Divide by n, to get from a sum of squares to a mean.")),
        ),
        [
            tr("Start from the RSS, and add a charge for the inputs."),
            tr(r"$C_p = (\text{RSS} + 2 d \hat\sigma^2) / n$"),
        ],
        tr(
            "({rss} + 2 × {d} × {variance}) / {n} = {cp}. The training MSE, {train}, is lower, "
            "because the fit has learned some of the noise.",
            rss=rss,
            d=size,
            variance=variance,
            n=n,
            cp=number(cp, 2),
            train=number(rss / n, 2),
        ),
        look.link,
    )


@exercise(N_("Adjust R²"), "calculate")
def adjust_r_squared(draw: Draw) -> Question:
    n, size = draw.choice((20, 22, 24, 26)), draw.randint(5, 9)
    look = Look(
        LAB, view="rules", rule="adjusted", n=n, size=size, noise=3, seed=draw.sample_seed()
    )
    tss, rss = (round(look.path("rss").values[at]) for at in (0, size))
    adjusted = 1 - rss / (n - size - 1) / (tss / (n - 1))
    require(adjusted > 0.1)
    return Question(
        tr(
            "A model with {d} inputs, fitted to {n} points, has an RSS of {rss}. The total sum of "
            "squares is {tss}. What is its **adjusted R²**? Give three decimals.",
            d=size,
            n=n,
            rss=rss,
            tss=tss,
        ),
        typed_number(
            adjusted,
            3,
            (1 - rss / tss, tr("That is R² itself, which no added input can lower.")),
            (
                1 - rss / (n - size) / (tss / (n - 1)),
                tr("The intercept uses a degree of freedom too."),
            ),
            (1 - adjusted, tr("That is the share that is *not* explained. Take it from 1.")),
        ),
        [
            tr("Divide each sum of squares by its degrees of freedom before you compare them."),
            tr("The RSS has n − d − 1 of them, and the total has n − 1."),
        ],
        tr(
            "1 − ({rss} / {left}) / ({tss} / {all}) = {adjusted}, where R² itself is {plain}.",
            rss=rss,
            left=n - size - 1,
            tss=tss,
            all=n - 1,
            adjusted=number(adjusted),
            plain=number(1 - rss / tss),
        ),
        look.link,
    )


@exercise(N_("Read a table of criteria"), "read")
def read_the_criteria(draw: Draw) -> Question:
    rule, useful = draw.turn("bic", "adjusted", "cp"), draw.randint(2, 4)
    look = Look(LAB, view="rules", rule=rule, p=7, useful=useful, seed=draw.sample_seed())
    decimals = {"rss": 1, "cp": 3, "bic": 1, "adjusted": 3}
    shown = {key: look.path(key).values.round(places) for key, places in decimals.items()}
    pick, values = look.path(rule).best or 0, shown[rule]
    require(1 < pick < 7 and np.sum(values == values[pick]) == 1)
    name, is_high = tr(RULE_TITLES[rule]), rule == "adjusted"
    rows = [[d, *(number(shown[key][d], decimals[key]) for key in shown)] for d in range(1, 8)]
    way = (
        tr("Higher is better for adjusted R².") if is_high else tr("Lower is better for this rule.")
    )
    return Question(
        paragraphs(
            tr(
                "This is the best model of each size. How many inputs does **{rule}** pick?",
                rule=name,
            ),
            markdown_table([tr("Inputs"), *(tr(RULE_TITLES[key]) for key in shown)], rows),
        ),
        typed_number(
            pick,
            0,
            (7, tr("That has the lowest RSS, as the largest model always does.")),
            (1 + int((np.argmin if is_high else np.argmax)(values[1:])), way),
        ),
        [
            tr("Only one column matters here."),
            tr("Does this rule measure an error, or a share that is explained?"),
        ],
        tr(
            "{way} Its best value is {value}, with {size} inputs.",
            way=way,
            value=number(values[pick], decimals[rule]),
            size=pick,
        ),
        look.link,
    )


@exercise(N_("Choose a size without the test error"), "do")
def choose_a_size(draw: Draw) -> Question:
    sample = {"seed": draw.sample_seed(), "useful": draw.randint(2, 5), "n": 30, "p": 12}
    look = Look(LAB, view="rules", rule="cv", size=0, **sample)
    cv, test = look.path("cv"), look.path("test-error")
    best = cv.best or 0

    def feedback(size: int, right: bool) -> str:
        if right:
            return tr("No size has a clearly lower cross-validated error.")
        if size < best:
            return tr("Cross-validation says that more inputs would predict better.")
        return tr("The training MSE is lower there, but it always is with more inputs.")

    return Question(
        tr("Move to the size that **cross-validation** expects to predict best."),
        place(cv, 0.03 * cv.values[best], tr("Inputs in the model, d"), feedback),
        [
            tr("The training MSE falls with every input, so it cannot choose a size."),
            tr("Follow the curve that is named CV."),
        ],
        tr(
            "The cross-validated MSE is lowest at d = {size}, where it is {cv}. The true test MSE "
            "there is {test}, against {full} with every input.",
            size=best,
            cv=cv.at_best,
            test=test.at(best),
            full=test.at(-1),
        ),
        look.link,
        look.slides("error-curve", hide=EVERYTHING, readouts=["cv"]),
        Look(LAB, view="rules", rule="cv", size=best, **sample).shows("error-curve"),
    )


@exercise(N_("What will the two errors do?"), "predict")
def add_or_drop(draw: Draw) -> Question:
    start, end = draw.turn((4, 15), (15, 4), (1, 4), (4, 1))
    sample = {"seed": draw.sample_seed(), "p": 15, "n": 30}
    before, after = (Look(LAB, size=size, **sample) for size in (start, end))
    errors, true = ("train-error", "test-error"), before if start == 4 else after
    require(true["false-picks"] == 0)
    training = tr("More inputs always fit the training points at least as closely.")
    testing = tr("Inputs that matter lower the test MSE, and useless ones raise it.")
    train, test = ((before[key], after[key]) for key in errors)
    return foresee(
        draw,
        tr(
            "Of 15 inputs, the four in the tinted rows matter. The model goes from the best "
            "{start} to the best {end}. How do its errors change?",
            start=start,
            end=end,
        ),
        [
            Change(tr("Training MSE"), start - end, *train, training),
            Change(tr("Test MSE"), 1 if start == 4 else -1, *test, testing),
        ],
        [
            tr("Can the best fit with more inputs be further from the training points?"),
            tr("Do the inputs that come or go carry signal, or only noise?"),
        ],
        after.link,
        before.shows("chosen"),
        after.shows("error-curve", readouts=errors),
    )
