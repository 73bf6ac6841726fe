"""Exercises on what a neural network computes, and on how it is trained."""

from functools import partial
from itertools import pairwise

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.path_chart import PathChart
from components.framework.findings import Path, Sweep
from components.framework.wording import listed, number, signed
from components.labs import classification, regression
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import place, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs, sliding
from components.questions.question import Question
from components.questions.sums import added
from components.teaching.sweeps import padded
from core.checks import Floats
from core.language import N_, tr, trn
from core.populations.catalogue import named_curve

EPOCHS = tuple(step * 10**power for power in range(5) for step in (1, 2, 5))
NEAR_LOWEST = 0.03  # as a share of the lowest validation error


@exercise(N_("Count a network’s parameters"), "calculate")
def count_parameters(draw: Draw) -> Question:
    width, depth = draw.choice((3, 4, 6, 8, 12, 16)), draw.turn(1, 2, 2, 3)
    units = [2, *[width] * depth, 1]
    weights, biases = [a * b for a, b in pairwise(units)], sum(units[1:])
    total = sum(weights) + biases
    return Question(
        trn(
            "A network has 2 inputs, {count} hidden layer of {width} units, and 1 output. Each "
            "layer is fully connected to the next. How many **parameters** does it have, counting "
            "weights and biases?",
            "A network has 2 inputs, {count} hidden layers of {width} units each, and 1 output. "
            "Each layer is fully connected to the next. How many **parameters** does it have, "
            "counting weights and biases?",
            depth,
            width=width,
        ),
        typed_number(
            total,
            0,
            (sum(weights), tr("Those are the weights alone. Each unit has a bias too.")),
            (total - 1, tr("The output has a bias, just as the hidden units do.")),
            (total + 2, tr("An input computes nothing, so it has no bias.")),
            (sum(units), tr("That counts the units. Each *connection* has a weight.")),
        ),
        [
            tr("Between two layers, each unit of the one is joined to each unit of the other."),
            tr("Then add one bias, or intercept, for each hidden unit and for the output."),
        ],
        tr(
            "There are {products} = {weights} weights, and {units} = {biases} biases, which makes "
            "{total} parameters.",
            products=" + ".join(f"{a} × {b}" for a, b in pairwise(units)),
            weights=sum(weights),
            units=added(units[1:]),
            biases=biases,
            total=total,
        ),
        Look(classification.LAB, model="network", width=width, depth=depth).link,
    )


@exercise(N_("Run a small network by hand"), "calculate")
def relu_by_hand(draw: Draw) -> Question:
    x, intercept = draw.sample((1, 2, 3, 4), 2), draw.randint(1, 5)
    units = np.array([draw.choices((-3, -2, -1, 1, 2, 3), k=4) for _ in "AB"])
    sums, outgoing = units[:, :3] @ [1, *x], units[:, 3]
    require(sums.min() < 0 < sums.max())
    active = np.maximum(sums, 0)
    output = intercept + outgoing @ active
    header = [tr("Unit"), tr("Bias"), "x₁", "x₂", tr("To the output")]
    rows = [(name, *map(signed, unit)) for name, unit in zip("AB", units, strict=True)]
    return Question(
        paragraphs(
            tr(
                "The table has the weights of two hidden **ReLU** units. The output is {intercept} "
                "plus the weighted sum of their activations. What is it at x₁ = {x1} and "
                "x₂ = {x2}?",
                intercept=intercept,
                x1=x[0],
                x2=x[1],
            ),
            markdown_table(header, rows),
        ),
        typed_number(
            output,
            0,
            (intercept + outgoing @ sums, tr("That skips the ReLU, which leaves a linear model.")),
            (intercept + outgoing @ abs(sums), tr("A ReLU turns a negative sum into *zero*.")),
            (output - intercept, tr("Add the output’s own bias at the end.")),
            (intercept + active.sum(), tr("Multiply each activation by its weight to the output.")),
        ),
        [
            tr("For each unit, add its bias to each input times that input’s weight."),
            tr("A ReLU keeps a positive sum, and replaces a negative one by zero."),
        ],
        tr(
            "Unit A sums to {a} = {sum_a}, and unit B to {b} = {sum_b}. Their activations are "
            "{active}, so the output is {sum} = {output}.",
            a=added(units[0, :3] * [1, *x]),
            sum_a=signed(sums[0]),
            b=added(units[1, :3] * [1, *x]),
            sum_b=signed(sums[1]),
            active=listed([signed(it) for it in active]),
            sum=added([intercept, *(outgoing * active)]),
            output=signed(output),
        ),
        Look(classification.LAB, model="network", width=2, depth=1).link,
    )


@exercise(N_("Take one step of gradient descent"), "calculate")
def gradient_step(draw: Draw) -> Question:
    x, y = draw.choice((2, 3)), draw.randint(1, 9)
    weight, rate = draw.randint(1, 8) / 2, draw.choice((0.01, 0.02, 0.05))
    residual = y - weight * x
    gradient = -2 * x * residual
    later = weight - rate * gradient
    return Question(
        tr(
            "A model predicts $wx$, and its loss at a point is $(y - wx)^2$. Take the point "
            "x = {x}, y = {y}. From w = {weight:g}, with a learning rate of {rate}, what is **w** "
            "after one step of gradient descent? Give two decimals.",
            x=x,
            y=y,
            weight=weight,
            rate=rate,
        ),
        typed_number(
            later,
            2,
            (weight + rate * gradient, tr("That goes uphill. Step *against* the gradient.")),
            (weight - gradient, tr("Multiply the gradient by the learning rate first.")),
            (weight - rate * gradient / x, tr("By the chain rule, the gradient has a factor x.")),
            (weight - rate * gradient / 2, tr("The derivative of a square has a factor 2.")),
            (gradient, tr("That is the gradient. Use it to move w.")),
        ),
        [
            tr("The gradient is the derivative of the loss in w, which is $-2x(y - wx)$."),
            tr("The new w is the old one, minus the learning rate times the gradient."),
        ],
        tr(
            "The residual is {y} − {weight:g} × {x} = {residual}, so the gradient is −2 × {x} × "
            "({residual}) = {gradient}. Then w becomes {weight:g} − {rate} × ({gradient}) = "
            "{later}, and the loss falls from {loss} to {new_loss}.",
            x=x,
            y=y,
            weight=weight,
            rate=rate,
            residual=signed(residual),
            gradient=signed(gradient),
            later=number(later, 2),
            loss=number(residual**2, 2),
            new_loss=number((y - later * x) ** 2, 2),
        ),
        Look(regression.LAB, model="network", epochs=1).link,
    )


def _training_run(draw: Draw, seed: int) -> Floats:
    """(2, epochs): the MSE on 20 training points, and on 60 more.

    The hidden units keep their first weights, so gradient descent has a closed form.
    """
    sample = named_curve("curved", 1.5).sample(80, seed)
    hidden = np.tanh(30 * (sample.x - [draw.random() for _ in range(60)]))
    hidden, y = hidden - hidden[:20].mean(axis=0), sample.y - sample.y[:20].mean()
    left, sizes, right = np.linalg.svd(hidden[:20], full_matrices=False)
    rate = draw.turn(0.6, 0.15, 0.04)  # so that no one number of epochs is usually right
    learned = 1 - (1 - rate * (sizes / sizes[0]) ** 2) ** np.array(EPOCHS)[:, None]
    squares = (y - (learned / sizes * (y[:20] @ left)) @ right @ hidden.T) ** 2
    return np.array([squares[:, :20].mean(axis=1), squares[:, 20:].mean(axis=1)])


@exercise(N_("When should training stop?"), "do")
def early_stopping(draw: Draw) -> Question:
    seed, title = draw.sample_seed(), tr("Epochs of training")
    errors = _training_run(draw, seed)
    along = Sweep(
        title,
        tr("the number of epochs"),
        "epochs",
        EPOCHS,
        lambda at: trn("{count} epoch", "{count} epochs", EPOCHS[at]),
        padded(EPOCHS[0], EPOCHS[-1]),
        ticks=EPOCHS[::3],
    )
    train = Path("train-error", along, errors[0], tr("Training"), colour=theme.TRAIN)
    held = Path("estimate", along, errors[1], tr("Validation"), colour=theme.ESTIMATE, better="low")
    best, lowest, top = held.best or 0, held.at_best, round_up(errors[:, 0].max())
    require(min(held.values[[0, -1]]) > 1.3 * lowest.value and held.values.max() <= top)
    require(all(held.values > 0.9 * train.values))  # or the validation points were just lucky
    chart = partial(PathChart, along, [train, held], tr("Mean squared error"), top)

    def feedback(at: int, right: bool) -> str:
        said = N_("The validation MSE is {error}, and still falling: the network underfits.")
        if right:
            said = N_("The validation MSE is {error}, which is its lowest or close to it.")
        elif at > best:
            said = N_(
                "The validation MSE has risen to {error}. Training MSE goes on falling only "
                "because the network is learning its own points’ noise."
            )
        return tr(said, error=held.at(at))

    title = tr("Errors as training goes on")
    return Question(
        tr(
            "A network is trained by gradient descent on 20 points, and scored on a validation "
            "set as it goes. **Choose when to stop**, so that it predicts new points best."
        ),
        place(held, NEAR_LOWEST * lowest.value, tr("Stop after"), feedback),
        [
            tr("Longer training makes a network more flexible, as a higher degree does a curve."),
            tr("Which of the two curves is measured on points that played no part in training?"),
        ],
        tr(
            "The validation MSE is lowest after {epochs}, at {lowest}. By the end, training MSE "
            "has fallen from {train} to {last_train}, but validation MSE has risen to {last}.",
            epochs=along.name_at(best),
            lowest=lowest,
            train=train.at(best),
            last_train=train.at(-1),
            last=held.at(-1),
        ),
        Look(regression.LAB, model="network", n=20, noise=1.5, seed=seed).link,
        sliding(chart(title=title, ringed=[]), train, held),
        sliding(chart(title=title), train, held),
    )
