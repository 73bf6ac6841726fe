"""Decision theory: at one x₀, the expected squared loss of every guess."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.curves import (
    CURVE_GRID,
    CURVE_LAYOUT,
    curve_table,
    fitted_curve,
    marker_at,
    sample_points,
    true_curve,
)
from components.figures.tables import long_table
from components.figures.traces import answer, area, label, line, points
from components.framework.ask import Ask
from components.framework.findings import Answers, Path, Quantity
from components.framework.picture import Columns, Figure, Frames, Picture, Pointer
from components.framework.takeaway import Step
from components.labs.regression.controls import simulation
from components.labs.simulations import X0
from components.teaching import steps
from components.teaching.errors import error_floor
from components.teaching.families import LOCAL, STRAIGHT
from components.teaching.flexibility import Flexibility
from components.teaching.scripts import script
from components.teaching.sweeps import along
from core.assessment.decision import expected_squared_loss, outcome_bell
from core.checks import Floats
from core.language import tr
from core.models.least_squares import LeastSquares

LINE, KNN = theme.CLASS_COLOURS[1], theme.CLASS_COLOURS[0]
BELL_WIDTH = 0.13
SECRET: Answers = ("truth", "bayes")  # the parabola shows both f(x₀) and the noise


def best_guess_view(ask: Ask) -> Picture | Frames:
    population, train, code = simulation(ask)
    x0, noise = ask[X0], population.irreducible_error
    best = population.truth([x0])[0]
    knn = Flexibility(ask, LOCAL, train)
    everywhere = np.vstack([CURVE_GRID, [[x0]]])
    (straight,) = LeastSquares().predict(train, everywhere)
    local = knn.model.predict(train, everywhere)

    outcomes, density = outcome_bell(population, x0)
    sideways = x0 + BELL_WIDTH * density * (1 if x0 < 0.85 else -1)
    bell = area(sideways, outcomes, theme.TRUTH_TINT, outline=theme.TRUTH, width=1.2)
    backdrop = [
        marker_at(x0),
        *answer("truth", bell | {"name": tr("Spread of Y"), "showlegend": True}),
        *sample_points(train, opacity=0.55),
        *true_curve(population),
        *fitted_curve(straight[:-1], tr("Line"), LINE, width=2),
    ]
    every_guess = np.append(local[:, -1], straight[-1])  # the axes must hold them all
    low, high = min(np.floor(every_guess.min()), 0), max(np.ceil(every_guess.max()), 12)
    top = round_up(max(noise + 16, 1.05 * expected_squared_loss(population, x0, every_guess).max()))
    x_title, y_title = tr("The guess of Y"), tr("Expected squared error")
    axes = layout(axis(x_title, low, high), axis(y_title, 0, top, grid=True))
    across = np.linspace(low, high, 121)
    loss = expected_squared_loss(population, x0, across)
    parabola = answer(
        SECRET,
        line(across, loss, theme.TEST, name=y_title, width=2.6, hover=True),
        line([best] * 2, [0, top * 0.9], theme.TRUTH, dash="dash", width=1.6),
        label(best, top * 0.91, f"E(Y | x₀) = {best:.2f}", theme.TRUTH, "top center"),
    )

    def cost(key: str, guesses: Floats, name: str, colour: str, model: str) -> Path:
        losses = expected_squared_loss(population, x0, guesses)
        path = Path(f"{key}-loss", along(knn), losses, name, tr("expected, at x₀"), model=model)
        code = f"noise + ({key} - truth) ** 2"
        return replace(path, better="low", answer="truth", colour=colour, code=code)

    def drawing(index: int, by_line: Quantity, by_knn: Quantity) -> Columns:
        fits = {tr("Line"): straight[:-1], knn.title_at(index): local[index, :-1]}
        curves = [*backdrop, *fitted_curve(local[index, :-1], knn.title_at(index), KNN, width=2)]
        marks = list(parabola)
        rows: list[Any] = [(SECRET, y_title, across, loss), (SECRET, "E(Y | x₀)", best, noise)]
        for name, guess, it, symbol in (
            (tr("The line’s guess"), straight[-1], by_line, "square"),
            (tr("KNN’s guess"), local[index, -1], by_knn, "circle"),
        ):
            curves.append(points([x0], [guess], it.ink, size=11, symbol=symbol))
            dot = points([guess], [it.value], it.ink, name=name, size=14, symbol=symbol, keyed=True)
            marks += answer("truth", line([guess] * 2, [0, it.value], it.ink, width=1.2), dot)
            rows.append(("truth", name, guess, it.value))
        title, drag = tr("Guessing Y at x₀ = {x0:g}", x0=x0), [Pointer(x=X0.key, drags=True)]
        alt = tr("The training points, the line and KNN, with the bell curve of Y at x₀.")
        table = partial(curve_table, population, train, fits)
        fitted = Figure("fit", title, alt, curves, CURVE_LAYOUT, drag, table=table)
        alt = tr("Expected squared error as a parabola in the guess, with two guesses on it.")
        table = partial(long_table, ("series", "guess", "expected loss"), *rows)
        return [fitted, Figure("loss", tr("What each guess costs"), alt, marks, axes, table=table)]

    knn_path = cost("knn", local[:, -1], tr("KNN’s loss"), KNN, LOCAL.title)
    line_path = cost("line", straight[-1:], tr("Least squares’ loss"), LINE, STRAIGHT.title)
    by_line = line_path.at(0, path=None)
    floor = replace(error_floor(population), name=tr("The least loss"), hint=tr("the noise alone"))
    quoted = partial(Quantity, shown=False, decimals=2)
    mean = quoted("best-guess", best, "E(Y | x₀)", answer="truth")
    line_guess = quoted("line-guess", straight[-1], tr("The line’s guess"), model=STRAIGHT.title)

    def takeaway(index: int) -> list[Step]:
        return [
            steps.points(train),
            steps.least_squares(
                line_guess=(f"fit.params @ [1, {x0}]", f"coef(fit) %*% c(1, {x0})")
            ),
            steps.model(knn, knn.levels[index]),
            Step(
                prints={"knn-guess": (f"model.predict([[{x0}]])[0]", f"guess(x, y, cbind({x0}))")}
            ),
        ]

    def picture(index: int) -> Picture:
        by_knn = knn_path.at(index)
        guess = quoted("knn-guess", local[index, -1], tr("KNN’s guess"), model=LOCAL.title)
        found = [by_line, by_knn, floor, mean, line_guess, guess]
        caption = tr(
            "No guess beats the average of Y at x₀, {mean}. The line guesses {line} and KNN {knn}; "
            "each pays for any noise, plus its squared distance from that average.",
            mean=mean,
            line=line_guess,
            knn=guess,
        )
        guessing = f"""truth, noise = population.truth([{x0}])[0], population.irreducible_error
line = LeastSquares().predict(train, [{x0}])[0, 0]
knn = {knn.source(knn.levels[index])}.predict(train, [{x0}])[0, 0]"""
        draw, shown = partial(drawing, index, by_line, by_knn), script(code + guessing, found)
        return Picture(
            draw, caption, found, code=shown, aim=by_knn.key, takeaway=partial(takeaway, index)
        )

    return knn.frames(picture)
