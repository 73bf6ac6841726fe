"""Exercises on scores, loadings and shares of variance, and on regression with components."""

import numpy as np

from components.figures import theme
from components.figures.axes import plane
from components.figures.traces import label, line, points
from components.framework.picture import Column, Figure, Picture
from components.framework.wording import number, signed
from components.labs.principal_components import LAB
from components.labs.principal_components.direction import WINDOW
from components.labs.principal_components.summaries import MEASURES
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import Option, choice, ordered_choice, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs
from components.questions.question import Question
from core.checks import Floats
from core.language import N_, tr
from core.models.principal_components import Components, principal_components
from core.populations.mixed import sources, tilted_cloud, towns


def _towns(draw: Draw, count: int) -> tuple[list[str], Components, str]:
    """Some of the towns' measures, their standardised components, and a link to the towns."""
    seed, columns = draw.sample_seed(), sorted(draw.sample(range(len(MEASURES)), count))
    x = sources(60, len(towns()), seed) @ towns()[:, columns]
    link = Look(LAB, view="biplot", seed=seed).link
    return [tr(MEASURES[at]) for at in columns], principal_components(x, standardise=True), link


def _products(left: Floats, right: Floats) -> str:
    return " + ".join(f"({signed(a)}) × ({signed(b)})" for a, b in zip(left, right, strict=True))


@exercise(N_("Work out a score"), "calculate")
def work_out_a_score(draw: Draw) -> Question:
    names, found, link = _towns(draw, 3)
    first, second = found.loadings[:2].round(2)
    values = np.array([draw.choice((-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2)) for _ in names])
    header = [tr("Measure"), tr("Loading on PC1"), tr("Loading on PC2"), tr("This town")]
    return Question(
        paragraphs(
            tr(
                "A town’s measures have been standardised. What is its score on the **first** "
                "principal component? Give two decimals."
            ),
            markdown_table(header, zip(names, first, second, values, strict=True)),
        ),
        typed_number(
            first @ values,
            2,
            (second @ values, tr("That is its score on the second component.")),
            (first**2 @ values, tr("The weights are the loadings themselves, not their squares.")),
        ),
        [
            tr("A score is a weighted sum of the town’s values."),
            tr("Multiply each value by its loading on PC1. Mind the signs."),
        ],
        tr(
            "The score is {sum} = {score}.",
            sum=_products(first, values),
            score=number(first @ values, 2),
        ),
        link,
    )


@exercise(N_("A component’s share of the variance"), "calculate")
def share_of_variance(draw: Draw) -> Question:
    (_, found, link), place = _towns(draw, 4), draw.turn(0, 1)
    spreads = np.sqrt(found.variances).round(2)
    variances = spreads**2
    share = variances[place] / variances.sum()
    return Question(
        paragraphs(
            tr(
                "What proportion of the variance does component {number} explain? Give it as a "
                "share, with three decimals.",
                number=place + 1,
            ),
            markdown_table(
                [tr("Component"), tr("Standard deviation of its scores")], enumerate(spreads, 1)
            ),
        ),
        typed_number(
            share,
            3,
            (
                spreads[place] / spreads.sum(),
                tr("Variances add up, so square these numbers first."),
            ),
            (variances[:2].sum() / variances.sum(), tr("That is the first two together.")),
        ),
        [
            tr("A variance is the square of a standard deviation."),
            tr("Divide this component’s variance by the sum of all four."),
        ],
        tr(
            "Its variance is {spread}² = {variance}, and the four add up to {total}. So its share "
            "is {share}.",
            spread=spreads[place],
            variance=number(variances[place], 4),
            total=number(variances.sum(), 4),
            share=number(share),
        ),
        link,
    )


@exercise(N_("Which line is the first component?"), "read")
def spot_the_component(draw: Draw) -> Question:
    seed, correlation = draw.sample_seed(), draw.choice((-0.9, -0.8, -0.7, 0.7, 0.8, 0.9))
    x = sources(60, 2, seed) @ tilted_cloud(correlation)
    found, right = principal_components(x), draw.turn(0, 1, 2)
    x, first = x - found.centre, np.arctan2(found.loadings[0, 1], found.loadings[0, 0])
    require((np.abs(x) < [WINDOW.x[1], WINDOW.y[1]]).all())
    turns = draw.sample([np.pi / 2, draw.choice((-0.7, 0.7))], 2)
    turns.insert(right, 0)
    names, traces, options = [tr("Line A"), tr("Line B"), tr("Line C")], [], []
    for name, turn, dash in zip(names, turns, ("solid", "dash", "dot"), strict=True):
        across, up = np.outer([np.cos(first + turn), np.sin(first + turn)], [-3.4, 3.4])
        traces.append(line(across, up, theme.INK, name=name, dash=dash, width=1.8))
        traces.append(label(across[1], up[1], name, theme.INK, "top center"))
        whys = {
            0.0: tr("The points spread most along it, and lie closest to it."),
            np.pi / 2: tr("The points spread least along it: that is the second component."),
        }
        options.append(Option(name, whys.get(turn, tr("Another line catches more of the spread."))))
    slopes = [number(np.tan(first + turn), 1) for turn in turns]
    alt = tr(
        "A long cloud of points with a slope of about {slope}, and lines A, B and C with slopes "
        "of {slopes}.",
        slope=number(np.polyfit(x[:, 0], x[:, 1], 1)[0], 1),
        slopes=", ".join(slopes),
    )
    figure = Figure(
        "cloud",
        tr("Three lines through the middle"),
        alt,
        [points(x[:, 0], x[:, 1], theme.BIAS, name=tr("Points")), *traces],
        plane(WINDOW),
        table=lambda: [Column("x₁", x[:, 0]), Column("x₂", x[:, 1])],
    )
    angle = round(np.degrees(first)) % 180
    look = Look(LAB, seed=seed, correlation=correlation, angle=angle, first=1)
    return Question(
        tr("Which line is the **first principal component** of these points?"),
        ordered_choice(options, right),
        [
            tr("Imagine each point dropped at a right angle onto a line."),
            tr("On which line would the dropped points be furthest apart?"),
        ],
        tr(
            "Along {line}, the scores have a variance of {most}. At a right angle to it they have "
            "only {least}, and any other direction lies between the two.",
            line=names[right],
            most=number(found.variances[0], 2),
            least=number(found.variances[1], 2),
        ),
        look.link,
        Picture([figure], ""),
        look.shows("cloud"),
    )


@exercise(N_("How many components are enough?"), "read")
def enough_components(draw: Draw) -> Question:
    noise, aim = draw.choice((0.8, 1.0, 1.4, 1.8)), draw.choice((50, 60, 70, 80))
    look = Look(LAB, view="rebuild", noise=noise, m=24, seed=draw.sample_seed())
    held = 100 * look.path("held").values
    count = int(np.searchsorted(held, aim))
    require(2 <= count <= 6 and np.abs(held - aim).min() > 1.2)
    return Question(
        tr(
            "What is the fewest components that together explain at least {aim}% of the variance?",
            aim=aim,
        ),
        typed_number(
            count,
            0,
            (count - 1, tr("Those fall short. Take the first count at which the total passes it.")),
            (count + 1, tr("That is enough, but so is one fewer.")),
        ),
        [
            tr("A bar is one component’s share, and the dots add the bars up."),
            tr("Find the first dot that lies above the level."),
        ],
        tr(
            "The running total goes from {short}% to {enough}% with component {count}.",
            short=number(held[count - 1], 1),
            enough=number(held[count], 1),
            count=count,
        ),
        look.link,
        look.shows("scree"),
    )


@exercise(N_("Without standardising"), "predict")
def without_standardising(draw: Draw) -> Question:
    names = [tr("Commute"), tr("Income"), tr("Rent"), tr("Savings")]
    widest, seed = draw.turn(0, 1, 2, 3), draw.sample_seed()
    highest = draw.choice([at for at in range(4) if at != widest])
    spreads = np.array([draw.randint(3, 12) for _ in names])
    spreads[widest] = draw.randrange(80, 200, 10)
    means = spreads * draw.randint(3, 5)
    means[highest] = draw.randrange(1200, 2000, 100)
    x = sources(200, len(towns()), seed) @ towns()[:, :4]
    found = principal_components(x / x.std(axis=0, ddof=1) * spreads)
    whys = dict.fromkeys(range(4), tr("Another column has far more variance."))
    whys[highest] = tr("The columns are centred first, so a large mean counts for nothing.")
    whys[widest] = tr("Its variance dwarfs the others, so the first component follows it.")
    return Question(
        paragraphs(
            tr(
                "These columns, each in units of its own, are **not** standardised. Which will "
                "have the largest loading on the first principal component?"
            ),
            markdown_table(
                [tr("Column"), tr("Mean"), tr("Standard deviation")],
                zip(names, means, spreads, strict=True),
            ),
        ),
        ordered_choice([Option(name, whys[at]) for at, name in enumerate(names)], widest),
        [
            tr("The first component is the direction with the most variance."),
            tr("Does adding the same amount to every row change a variance?"),
        ],
        tr(
            "{name} has a variance of {variance}, and the other three together have {rest}. In a "
            "sample like this, its loading is {loading}. A change of units would change that, "
            "which is why such columns are standardised.",
            name=names[widest],
            variance=spreads[widest] ** 2,
            rest=np.sum(spreads**2) - spreads[widest] ** 2,
            loading=number(found.loadings[0, widest]),
        ),
        Look(LAB, view="biplot", standardise=0, seed=seed).link,
    )


@exercise(N_("From components back to inputs"), "calculate", week=6)
def back_to_inputs(draw: Draw) -> Question:
    (names, found, _), place = _towns(draw, 3), draw.turn(0, 1, 2)
    loadings = found.loadings[:2].round(2)
    thetas = np.array(draw.sample([-3, -2, 2, 3, 4, 5], 2))
    own = loadings[:, place]
    return Question(
        paragraphs(
            tr(
                "Principal components regression gives a slope of {first} to the scores on PC1, "
                "and {second} to those on PC2. What slope does that imply for standardised "
                "**{name}**? Give two decimals.",
                first=thetas[0],
                second=thetas[1],
                name=names[place],
            ),
            markdown_table(
                [tr("Input"), tr("Loading on PC1"), tr("Loading on PC2")],
                zip(names, *loadings, strict=True),
            ),
        ),
        typed_number(
            thetas @ own,
            2,
            (thetas[0] * own[0], tr("This input is part of the second component too.")),
            (thetas[::-1] @ own, tr("Each slope goes with the loading on its own component.")),
        ),
        [
            tr("If this input rises by 1, by how much does each score rise?"),
            tr("Multiply each rise by that score’s slope, and add."),
        ],
        tr(
            "The slope is {sum} = {slope}. Every input gets a slope in this way, so the method "
            "drops none.",
            sum=_products(thetas, own),
            slope=number(thetas @ own, 2),
        ),
        Look(LAB, view="regression", m=2).link,
    )


@exercise(N_("Will a few components do?"), "predict", week=6)
def will_a_few_do(draw: Draw) -> Question:
    signal, count = draw.turn("large", "small"), draw.randint(5, 7)
    sample = {"view": "regression", "signal": signal, "n": 200, "seed": draw.sample_seed()}
    look = Look(LAB, m=count, **sample)
    test = look.path("test-error")
    left = (test.values[count] - 1) / (test.values[0] - 1)
    require(left < 0.15 if signal == "large" else 0.9 < left < 1.1)
    good, poor = tr("Close to the irreducible error."), tr("Close to that of the mean.")
    blind = tr("PCR takes components by their variance, and never looks at the outcome to do so.")
    return Question(
        tr(
            "The rings show which of the inputs’ components the outcome depends on. Principal "
            "components regression keeps M = {count} of them, with 200 points. Where will its test "
            "MSE be?",
            count=count,
        ),
        choice(
            draw,
            Option(good if signal == "large" else poor, blind),
            Option(poor if signal == "large" else good, blind),
            Option(
                tr("Far above that of the mean."), tr("So few slopes cannot overfit 200 points.")
            ),
        ),
        [
            tr("Which components does PCR keep?"),
            tr("Do those carry the signal?"),
        ],
        tr(
            "It keeps the {count} largest, and its test MSE is {test}. Guessing the mean gives "
            "{mean}, and the irreducible error is {floor}.",
            count=count,
            test=test.at(count),
            mean=test.at(0),
            floor=number(look["noise-floor"]),
        ),
        look.link,
        Look(LAB, m=0, **sample).shows("effects"),
        look.shows("error-curve", "effects"),
    )
