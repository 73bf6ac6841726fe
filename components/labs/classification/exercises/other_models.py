"""Exercises on the Bayes classifier, logistic regression, LDA and a tree, all by hand."""

import math

import numpy as np

from components.figures.trees import question, tree_diagram
from components.framework.picture import Picture
from components.framework.wording import listed, number, sentences, signed
from components.labs import thresholds
from components.labs.classification import LAB
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import Option, ordered_choice, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs
from components.questions.question import Question
from components.questions.sums import added
from core.assessment.workings import tree_of
from core.checks import Floats
from core.language import N_, tr
from core.models import library
from core.models.logistic import Logistic
from core.populations.catalogue import named_mixture


@exercise(N_("Work out a Bayes error rate"), "calculate", week=2)
def bayes_error(draw: Draw) -> Question:
    shares = np.array(draw.sample(draw.choice(([2, 3, 5], [1, 3, 6], [1, 2, 7])), 3)) / 10
    tenths = [draw.randint(1, 4), draw.randint(6, 9), draw.choice((1, 2, 3, 7, 8, 9))]
    chances = np.array(draw.sample(tenths, 3)) / 10
    wrong = np.minimum(chances, 1 - chances)
    error = shares @ wrong
    return Question(
        paragraphs(
            tr(
                "The only input, x, takes three values, and each case is orange or blue. What is "
                "the **Bayes error rate**? Give two decimals."
            ),
            markdown_table(
                ["x", tr("Share of all cases"), tr("Probability of orange")],
                zip((1, 2, 3), shares, chances, strict=True),
            ),
        ),
        typed_number(
            error,
            2,
            (1 - error, tr("That is how often the Bayes classifier is *right*.")),
            (shares @ chances, tr("That is the error of saying blue at every x.")),
            (wrong.mean(), tr("The values of x are not equally common. Weight each by its share.")),
            (0, tr("Even the best classifier errs wherever both classes can occur.")),
        ),
        [
            tr("At each x, the Bayes classifier picks the more likely class."),
            tr("It errs with the probability of the less likely class. Weight that by the shares."),
        ],
        tr(
            "The less likely class has a probability of {chances}. Weighted by the shares, "
            "these give "
            "{sum} = {error}. No classifier can do better.",
            chances=listed([signed(it) for it in wrong]),
            sum=added(shares * wrong),
            error=number(error, 2),
        ),
        Look(LAB, model="bayes").link,
    )


def _logistic(draw: Draw) -> tuple[Floats, tuple[int, int], Look]:
    """A fit's coefficients to two decimals, a point, and the lab with its probe there."""
    population, seed = draw.randint(1, 99), draw.sample_seed()
    sample = named_mixture("gaussians", 0.9, population).sample(200, seed, balanced=True)
    coefficients = np.asarray(Logistic().fit(sample).coefficients)[:, 1].round(2)
    require(abs(coefficients).min() > 0.02)
    x1, x2 = draw.sample((-2, -1, 1, 2), 2)
    settings = {"data": "gaussians", "noise": 0.9, "population": population, "seed": seed}
    look = Look(LAB, view="probe", model="logistic", x1=x1, x2=x2, **settings)
    return coefficients, (x1, x2), look


@exercise(N_("From log-odds to a probability"), "calculate", week=4)
def logistic_probability(draw: Draw) -> Question:
    coefficients, point, look = _logistic(draw)
    terms = coefficients * [1, *point]
    odds = math.exp(terms.sum())
    chance = odds / (1 + odds)
    require(0.1 < chance < 0.9)
    return Question(
        paragraphs(
            tr(
                "A logistic regression for **orange** has these coefficients. What probability of "
                "orange does it give at x₁ = {x1} and x₂ = {x2}? Give two decimals.",
                x1=signed(point[0]),
                x2=signed(point[1]),
            ),
            markdown_table([tr("Intercept"), "x₁", "x₂"], [[signed(b, 2) for b in coefficients]]),
        ),
        typed_number(
            chance,
            2,
            (terms.sum(), tr("Those are the log-odds, which still have to become a probability.")),
            (odds, tr("Those are the odds. A probability is odds / (1 + odds).")),
            (1 - chance, tr("That is the probability of *blue*. Check the sign of the exponent.")),
        ),
        [
            tr("The intercept, plus each slope times its input, gives the log-odds."),
            tr("Raise e to that power for the odds. The probability is odds / (1 + odds)."),
        ],
        tr(
            "The log-odds are {sum} = {log_odds}, so the odds are exp({log_odds}) = {odds}. The "
            "probability is {odds} / (1 + {odds}) = {chance}.",
            sum=added(terms, 2),
            log_odds=signed(terms.sum(), 2),
            odds=number(odds),
            chance=number(chance, 2),
        ),
        look.link,
    )


@exercise(N_("What a slope does to the odds"), "calculate", week=4)
def logistic_odds(draw: Draw) -> Question:
    coefficients, point, look = _logistic(draw)
    slope, chance = coefficients[1], round(1 / (1 + math.exp(-coefficients @ [1, *point])), 2)
    require(0.2 <= chance <= 0.8)
    odds, factor = chance / (1 - chance), math.exp(slope)
    later = odds * factor
    return Question(
        tr(
            "In a logistic regression, the slope on x₁ is {slope}. One case has a probability of "
            "orange of {chance}. What are the **odds** of orange for a case whose x₁ is one unit "
            "higher, with all else the same? Give two decimals.",
            slope=signed(slope, 2),
            chance=number(chance, 2),
        ),
        typed_number(
            later,
            2,
            (odds + slope, tr("A slope adds to the *log*-odds, so it multiplies the odds.")),
            (chance * factor, tr("A probability is not the odds. Start from p / (1 − p).")),
            (odds * slope, tr("The odds are multiplied by e to the slope, not by the slope.")),
            (later / (1 + later), tr("That is the new probability, and not the odds.")),
            (factor, tr("That is the odds ratio. Multiply the first case’s odds by it.")),
        ),
        [
            tr("First turn the probability p into odds: p / (1 − p)."),
            tr("One more unit of x₁ multiplies the odds by e to the power of the slope."),
        ],
        tr(
            "The odds start at {chance} / {rest} = {odds}. One more unit multiplies them by "
            "exp({slope}) = {factor}, which gives {later}.",
            chance=number(chance, 2),
            rest=number(1 - chance, 2),
            odds=number(odds),
            slope=signed(slope, 2),
            factor=number(factor),
            later=number(later, 2),
        ),
        look.link,
    )


@exercise(N_("Where does LDA change its mind?"), "calculate", week=4)
def lda_boundary(draw: Draw) -> Question:
    blue, gap, spread = draw.randint(3, 12), draw.choice((4, 5, 6)), draw.choice((2, 3))
    orange = draw.choice((10, 20, 25, 30))
    middle, log_odds = blue + gap / 2, math.log((100 - orange) / orange)
    shift = spread**2 * log_odds / gap
    # The lab's two classes are one unit apart, so this is the same population in other units.
    same = {"data": "gaussians", "orange": orange, "noise": round(spread / gap, 2)}
    return Question(
        paragraphs(
            tr(
                "LDA has one input, x, and these estimates. Above which value of x does it say "
                "**orange**? Give two decimals."
            ),
            markdown_table(
                [tr("Class"), tr("Prior"), tr("Mean"), tr("Standard deviation")],
                [
                    (tr("blue"), number(1 - orange / 100, 2), blue, spread),
                    (tr("orange"), number(orange / 100, 2), blue + gap, spread),
                ],
            ),
        ),
        typed_number(
            middle + shift,
            2,
            (middle, tr("The boundary is halfway between the means only if the priors are equal.")),
            (middle - shift, tr("A rarer class needs *more* evidence, so its region shrinks.")),
            (middle + shift / spread, tr("Square the standard deviation to get the variance.")),
            (middle + shift / math.log(10), tr("Use the natural logarithm, not that to base 10.")),
        ),
        [
            tr(r"A class’s score is $x\mu/\sigma^2 - \mu^2/(2\sigma^2) + \ln(\text{prior})$."),
            tr(
                "The two scores are equal at the midpoint of the means, plus the variance times "
                "ln(blue’s prior / orange’s prior), divided by the distance between the means."
            ),
        ],
        tr(
            "The midpoint is {middle}, and the log of the priors’ ratio is {log}. The scores are "
            "equal at {middle} + {spread}² × {log} / {gap} = {boundary}. Orange is the rarer "
            "class, so the boundary moves in its direction.",
            middle=signed(middle),
            log=number(log_odds),
            spread=spread,
            gap=gap,
            boundary=number(middle + shift, 2),
        ),
        Look(thresholds.LAB, model="lda", **same).link,
    )


@exercise(N_("Follow a tree to its prediction"), "calculate", week=8)
def tree_prediction(draw: Draw) -> Question:
    population, seed, right = draw.randint(1, 99), draw.sample_seed(), draw.turn(0, 1, 2)
    sample = named_mixture("three", 0.45, population).sample(200, seed, balanced=True)
    tree, inputs = tree_of(library.tree([5], classes=True).fit(sample), 0), ("x₁", "x₂")
    point = sample.x[draw.choice(np.flatnonzero(sample.y == right).tolist())].round(1)
    *asked, leaf = tree.route(point)
    require(tree.guess[leaf] == right and len(asked) > 1)
    require(abs(point[tree.input[asked]] - tree.threshold[asked]).min() > 0.05)
    forks, names = np.flatnonzero(tree.left >= 0).tolist(), [tr(it) for it in sample.classes]

    def outcome(node: int) -> str:
        if node in forks:
            return tr("go to {number}", number=forks.index(node) + 1)
        return names[int(tree.guess[node])]

    rows = [
        (at, question(tree, node, inputs), outcome(tree.left[node]), outcome(tree.right[node]))
        for at, node in enumerate(forks, 1)
    ]
    astray = tr(
        "That takes a wrong turn. Check which input each question names, and take care below "
        "zero: −2 is *less* than −1."
    )
    whys = [tr("Its route ends in that leaf.") if at == right else astray for at in range(3)]
    answers = [
        tr(N_("Is {test}? Yes.") if to == tree.left[at] else N_("Is {test}? No."), test=test)
        for at, to in zip(asked, [*asked[1:], leaf], strict=True)
        for test in [question(tree, at, inputs)]
    ]
    settings = {"data": "three", "population": population, "seed": seed, "leaves": 5}
    return Question(
        paragraphs(
            tr(
                "Which class does this tree predict at x₁ = {x1} and x₂ = {x2}?",
                x1=signed(point[0]),
                x2=signed(point[1]),
            ),
            markdown_table([tr("Step"), tr("Question"), tr("If yes"), tr("If no")], rows),
        ),
        ordered_choice([*map(Option, names, whys)], right),
        [
            tr("Start with the first question, at the top of the tree."),
            tr("Follow only the branch that your answer names, until you reach a class."),
        ],
        sentences(*answers, tr("That leaf predicts {name}.", name=names[right])),
        Look(LAB, view="probe", model="tree", x1=point[0], x2=point[1], **settings).link,
        Picture([tree_diagram(tree, inputs, sample.classes)], ""),
        Picture([tree_diagram(tree, inputs, sample.classes, [*asked, leaf])], ""),
    )
