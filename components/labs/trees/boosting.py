"""Boosting round by round: each small tree is fitted to the residuals of all before it."""

from dataclasses import replace
from functools import partial

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.curves import (
    CURVE_GRID,
    CURVE_LAYOUT,
    curve_table,
    fitted_curve,
    sample_points,
    true_curve,
)
from components.figures.path_chart import PathChart
from components.figures.tables import long_table
from components.figures.traces import line, points
from components.framework.ask import Ask
from components.framework.picture import Columns, Figure, Frames, Picture
from components.framework.wording import sentences
from components.labs.simulations import CURVE, SEED
from components.labs.trees import takeaway
from components.labs.trees.controls import DEPTH, NOISE, RATE, ROUNDS, N
from components.teaching.errors import Errors, error_paths
from components.teaching.scripts import script
from components.teaching.sweeps import along_slider
from components.teaching.verdicts import near_best
from core.assessment.ensembles import Boosted
from core.checks import Floats
from core.language import tr, trn
from core.populations.base import Population
from core.populations.catalogue import named_curve
from core.sample import Sample

CODE = """from sklearn.ensemble import GradientBoostingRegressor
population = named_curve("{curve}", noise={noise})
train = population.sample({n}, seed={seed})
boosting = GradientBoostingRegressor(
    n_estimators={{rounds}}, learning_rate={rate}, max_leaf_nodes={leaves},
    max_depth=None, random_state=0
)
errors = error_curve(boosting, train, population)
"""


def boosting_view(ask: Ask) -> Frames:
    population, rate, levels = named_curve(ask[CURVE], ask[NOISE]), ask[RATE], ask.levels(ROUNDS)
    train, ((nodes, weights), truth) = (
        population.sample(ask[N], ask[SEED]),
        population.truth_at_nodes,
    )
    stages = Boosted(train, levels[-1], rate, ask[DEPTH]).stages(np.r_[train.x, CURVE_GRID, nodes])
    fitted, curves, at_nodes = np.split(stages, np.cumsum([len(train), len(CURVE_GRID)]), axis=1)
    residuals, sweep = train.y - fitted, along_slider(ask, ROUNDS, tr("rounds"), log=True)
    on_train = np.mean(residuals[levels] ** 2, axis=1)
    on_test = population.irreducible_error + (at_nodes[levels] - truth) ** 2 @ weights
    errors = error_paths(sweep, on_train, on_test, population, tr("Boosting"))
    top, title = round_up(1.15 * max(on_train[0], *on_test)), tr("Error against rounds")
    chart = PathChart(sweep, errors, tr("Mean squared error"), top, title=title)
    reach = round_up(1.02 * np.abs(residuals).max())
    code = CODE.format(
        curve=ask[CURVE],
        noise=ask[NOISE],
        n=ask[N],
        seed=ask[SEED],
        rate=rate,
        leaves=ask[DEPTH] + 1,
    )

    def draw(rounds: int) -> Columns:
        title = trn("The fit after {count} round", "The fit after {count} rounds", rounds)
        tree = (curves[rounds] - curves[rounds - 1]) / rate
        below = _residuals(rounds, train.x[:, 0], residuals[rounds - 1], tree, reach)
        above = boosted_fit(title, population, train, curves[rounds])
        return [[above, below], replace(chart.at(levels.index(rounds)), width=0.9)]

    def picture(rounds: int) -> Picture:
        findings = errors.at(index := levels.index(rounds))
        said = tr(
            "Each round fits a small tree to the residuals so far, and adds {rate:g} times that "
            "tree to the fit.",
            rate=rate,
        )
        caption, text = sentences(said, _verdict(errors, index)), code.format(rounds=rounds)
        return Picture(
            lambda: draw(rounds),
            caption,
            findings,
            code=script(text, findings),
            takeaway=lambda: takeaway.boosted(
                train, population, ask[SEED], rounds=rounds, rate=rate, leaves=ask[DEPTH] + 1
            ),
        )

    return ask.frames(ROUNDS, picture)


def boosted_fit(title: str, population: Population, train: Sample, curve: Floats) -> Figure:
    name = tr("Sum of the trees")
    dots = sample_points(train, opacity=0.5)
    traces = [*dots, *true_curve(population), *fitted_curve(curve, name)]
    alt = tr("The training points, and the staircase that the trees add up to.")
    table = partial(curve_table, population, train, {name: curve})
    return Figure("fit", title, alt, traces, CURVE_LAYOUT, table=table)


def _residuals(rounds: int, x: Floats, residuals: Floats, tree: Floats, reach: float) -> Figure:
    names, grid = (tr("Residuals"), tr("Its tree")), CURVE_GRID[:, 0]
    traces = [
        line([-1, 2], [0, 0], theme.FAINT, width=1),
        points(x, residuals, theme.TRAIN, name=names[0], size=6.5, opacity=0.55),
        line(grid, tree, theme.ESTIMATE, name=names[1], width=2.8),
    ]
    blocks = (None, names[0], x, residuals), (None, names[1], grid, tree)
    return Figure(
        "residuals",
        tr("Round {number}: the residuals before it, and its tree", number=rounds),
        tr("The residuals against x, and the few steps that this round fits to them."),
        traces,
        layout(axis("x", -0.02, 1.02), axis(tr("Residual"), -reach, reach, grid=True), left=44),
        table=lambda: long_table((tr("series"), "x", "y"), *blocks),
    )


def _verdict(errors: Errors, index: int) -> str:
    test, best = errors.test, errors.test.best or 0
    blanks = {"here": test.at(index), "least": test.at_best, "best": test.along.name_at(best)}
    if near_best(test.values[index], test.values[best]):
        return tr("The test MSE of {here} is about the lowest that these rounds reach.", **blanks)
    if index < best:
        return tr("It has more to learn: the test MSE is {here}, and {least} at {best}.", **blanks)
    return tr("It has gone too far: the test MSE is {here}, and was {least} at {best}.", **blanks)
