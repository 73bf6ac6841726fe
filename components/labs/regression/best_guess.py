"""Decision theory: at one x₀, the expected squared loss of every guess."""

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.curves import (
    CURVE_GRID,
    CURVE_LAYOUT,
    fitted_curve,
    marker_at,
    sample_points,
    true_curve,
)
from components.figures.traces import answer, area, label, line, points
from components.framework.ask import Ask
from components.framework.picture import Figure, Frames, Picture, Pointer, Readout, Trace
from components.labs.regression.controls import simulation
from components.labs.simulations import X0
from components.teaching.families import LOCAL
from components.teaching.flexibility import Flexibility
from components.teaching.scripts import script
from components.teaching.wording import number
from core.assessment.decision import expected_squared_loss, outcome_bell
from core.models.least_squares import LeastSquares

LINE, KNN = theme.CLASS_COLOURS[1], theme.CLASS_COLOURS[0]
BELL_WIDTH = 0.13


def best_guess_view(ask: Ask) -> Picture | Frames:
    population, train, code = simulation(ask)
    x0, noise = ask[X0], population.irreducible_error
    best = population.truth([x0])[0]
    knn = Flexibility(ask, LOCAL, train)
    everywhere = np.vstack([CURVE_GRID, [[x0]]])
    straight, local = (
        LeastSquares().predict(train, everywhere)[0],
        knn.model.predict(train, everywhere),
    )

    outcomes, density = outcome_bell(population, x0)
    sideways = x0 + BELL_WIDTH * density * (1 if x0 < 0.85 else -1)
    bell = area(
        sideways,
        outcomes,
        theme.TRUTH_TINT,
        outline=theme.TRUTH,
        width=1.2,
        name="Spread of Y",
        keyed=True,
    )
    backdrop = [
        marker_at(x0),
        *answer("truth", bell),
        *sample_points(train, opacity=0.55),
        *true_curve(population),
        *fitted_curve(straight[:-1], "Line", LINE, width=2),
    ]
    every_guess = np.append(local[:, -1], straight[-1])  # the axes must hold them all
    low, high = min(np.floor(every_guess.min()), 0), max(np.ceil(every_guess.max()), 12)
    top = round_up(max(noise + 16, 1.05 * expected_squared_loss(population, x0, every_guess).max()))
    axes = layout(
        axis("The guess of Y", low, high), axis("Expected squared loss", 0, top, grid=True)
    )
    across = np.linspace(low, high, 121)
    loss = expected_squared_loss(population, x0, across)
    parabola = answer(
        ("truth", "bayes"),
        line(across, loss, theme.TEST, name="Expected loss", width=2.6, hover=True),
        line([best] * 2, [0, top * 0.9], theme.TRUTH, name="E(Y | x₀)", dash="dash", width=1.6),
        label(best, top * 0.91, f"E(Y | x₀) = {best:.2f}", theme.TRUTH, "top center"),
    )

    def mark(guess: float, colour: str, name: str, symbol: str) -> list[Trace]:
        cost = expected_squared_loss(population, x0, [guess])
        dot = points([guess], cost, colour, name=name, size=14, symbol=symbol, keyed=True)
        return answer("truth", line([guess] * 2, [0, cost[0]], colour, width=1.2), dot)

    def picture(index: int) -> Picture:
        guesses = straight[-1], local[index, -1]
        by_line, by_knn = expected_squared_loss(population, x0, guesses)
        curves = [
            *backdrop,
            *fitted_curve(local[index, :-1], f"KNN, {knn.name_at(index)}", KNN, width=2),
            points([x0], guesses[:1], LINE, size=11, symbol="square"),
            points([x0], guesses[1:], KNN, size=11),
        ]
        marks = [
            *mark(guesses[0], LINE, "The line’s guess", "square"),
            *mark(guesses[1], KNN, "KNN’s guess", "circle"),
        ]
        guessing = f"""
truth = population.truth([{x0}])[0]
line = LeastSquares().predict(train, [{x0}])[0, 0]
knn = {knn.source(knn.levels[index])}.predict(train, [{x0}])[0, 0]
noise = population.irreducible_error"""
        results = {
            "The line’s loss": "noise + (line - truth) ** 2",
            "KNN’s loss": "noise + (knn - truth) ** 2",
            "The least loss": "noise",
        }
        return Picture(
            [
                Figure(
                    "fit",
                    f"Guessing Y at x₀ = {x0:g}",
                    "The training points, the line and KNN, with the bell curve of Y at x₀.",
                    curves,
                    CURVE_LAYOUT,
                    [Pointer(x=X0.key, drags=True)],
                ),
                Figure(
                    "loss",
                    "What each guess costs",
                    "Expected squared loss as a parabola in the guess, with two guesses on it.",
                    [*parabola, *marks],
                    axes,
                ),
            ],
            f"No guess beats the average of Y at x₀, {best:.2f}. The line guesses {guesses[0]:.2f} "
            f"and KNN {guesses[1]:.2f}; each pays {'the noise, plus ' * bool(noise)}the square of "
            "its miss.",
            [
                Readout(
                    "line-loss",
                    "The line’s loss",
                    number(by_line),
                    LINE,
                    "expected, at x₀",
                    "truth",
                ),
                Readout("knn-loss", "KNN’s loss", number(by_knn), KNN, "expected, at x₀", "truth"),
                Readout(
                    "noise-floor",
                    "The least loss",
                    number(noise),
                    theme.TRUTH,
                    "the noise alone",
                    "bayes",
                ),
            ],
            code=script(code + guessing, results),
        )

    return knn.frames(picture)
