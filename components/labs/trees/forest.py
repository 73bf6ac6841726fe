"""Bagging against a random forest: fewer inputs at a split make the trees less alike."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.path_chart import PathChart
from components.figures.placing import HALF_HEIGHT
from components.figures.traces import answer, line, points
from components.framework.ask import Ask
from components.framework.findings import Path
from components.framework.picture import Column, Columns, Figure, Frames, Picture
from components.framework.study import planned
from components.framework.wording import sentences
from components.labs.simulations import SEED
from components.labs.trees import takeaway
from components.labs.trees.controls import NOISE, TRIED, USEFUL, N
from components.teaching.errors import error_floor
from components.teaching.scripts import script
from components.teaching.sweeps import along_slider
from core.assessment.ensembles import forest_parts
from core.checks import Floats
from core.language import tr
from core.populations.for_trees import CORRELATED, FOREST_INPUTS, SIGNALS
from core.populations.surface import Surface
from core.sample import Sample

TREES, DRAWN = 80, 120
CODE = """from sklearn.ensemble import RandomForestRegressor
inputs = lambda u: {inputs}  # any two have a correlation of 0.5
f = lambda x: {f}
population = Surface(lambda u: f(inputs(u)), noise={noise}, inputs={draws})
train = population.sample({n}, seed={seed})
forest = RandomForestRegressor({trees}, max_features={m}, oob_score=True, random_state=0)
forest.fit(inputs(train.x), train.y)
new = inputs(population.nodes().x)  # evenly spread over the population
misses = np.array([tree.predict(new) - f(new) for tree in forest])
"""


def forest_view(ask: Ask) -> Frames:
    f = SIGNALS[ask[USEFUL]]
    population = Surface(lambda u: f.of(CORRELATED.of(u)), ask[NOISE], FOREST_INPUTS + 1)
    drawn = population.sample(ask[N], ask[SEED])
    train, new = Sample(CORRELATED.of(drawn.x), drawn.y), CORRELATED.of(population.nodes().x)

    def work(some: Sequence[int]) -> dict[str, Floats]:
        parts, pairs = np.zeros((FOREST_INPUTS, 4)), np.zeros((FOREST_INPUTS, 2, DRAWN))
        for m in some:
            parts[m - 1], misses = forest_parts(train, new, f.of(new), TREES, m)
            pairs[m - 1] = misses[:2, :DRAWN]
        return {"parts": parts, "pairs": pairs}

    nearest = sorted(TRIED.ladder, key=lambda m: abs(m - ask[TRIED]))
    tally, done = ask.study.work(planned(nearest, lambda _: 0.15, first=0.15), work)
    known = np.where(np.c_[np.isin(TRIED.ladder, done)], tally["parts"], np.nan)
    estimates, of_forest, of_tree, correlations = known.T
    sweep = replace(along_slider(ask, TRIED, "m"), ticks=TRIED.ladder)
    sweep = replace(sweep, contenders=[]) if ask.study.pending else sweep
    path, floor = partial(Path, along=sweep), error_floor(population)
    bagged = path("out-of-bag", values=estimates, name=tr("Out-of-bag error"), better="low")
    bagged = replace(
        bagged,
        hint=tr("estimates the test MSE"),
        short=tr("Out of bag"),
        colour=theme.ESTIMATE,
        code="np.mean((forest.oob_prediction_ - train.y) ** 2)",
    )
    test = path("test-error", values=floor.value + of_forest, name=tr("Test MSE"), better="low")
    test = replace(
        test,
        hint=tr("of the average of {count} trees", count=TREES),
        short=tr("Forest"),
        answer="test",
        code="population.noise**2 + np.mean(misses.mean(axis=0) ** 2)",
    )
    alone = path("tree-error", values=floor.value + of_tree, name=tr("One tree"), answer="test")
    alone = replace(
        alone,
        hint=tr("its test MSE"),
        colour=theme.MUTED,
        code="population.noise**2 + np.mean(misses**2)",
    )
    alike = path("correlation", values=correlations, name=tr("Correlation"), answer="truth")
    alike = replace(
        alike,
        hint=tr("between two trees’ errors"),
        short="ρ",
        colour=theme.VARIANCE,
        code="np.corrcoef(misses)[np.triu_indices(len(misses), 1)].mean()",
    )
    top, title = round_up(1.1 * np.nanmax([*alone.values, *estimates])), tr("Error against m")
    errors = PathChart(
        sweep, [alone, bagged, test, floor], tr("Mean squared error"), top, title=title
    )
    likeness = PathChart(
        sweep,
        [alike],
        alike.name,
        round_up(1.15 * np.nanmax(correlations)),
        id="likeness",
        title=tr("How alike the trees are"),
        height=HALF_HEIGHT,
    )
    reach = round_up(1.05 * np.abs(tally["pairs"]).max())

    def draw(m: int) -> Columns:
        pair = _pair(tally["pairs"][m - 1, :, : DRAWN if m in done else 0], reach)
        return [errors.at(m - 1), [replace(pair, width=0.8), likeness.at(m - 1)]]

    def picture(m: int) -> Picture:
        findings = [it.at(m - 1) for it in (alone, alike, bagged, test)]
        code = CODE.format(
            inputs=CORRELATED.source,
            f=f.source,
            noise=ask[NOISE],
            draws=population.inputs,
            n=ask[N],
            seed=ask[SEED],
            trees=TREES,
            m=m,
        )
        caption = _caption(m, alike, test)
        return Picture(
            lambda: draw(m),
            caption,
            findings,
            code=script(code, findings),
            takeaway=lambda: takeaway.forest(train, TREES, m),
        )

    return ask.frames(TRIED, picture)


def _pair(misses: Floats, reach: float) -> Figure:
    names, (first, second) = (tr("First tree’s error"), tr("Second tree’s error")), misses
    dots = points(first, second, theme.VARIANCE, name=tr("New point"), size=6, opacity=0.6)
    same = line([-reach, reach], [-reach, reach], theme.FAINT, width=1)
    return Figure(
        "pair",
        tr("Do two trees err together?"),
        tr("A dot for each new point: how far each of two trees is from the true f there."),
        [same, *answer("truth", dots)],
        layout(axis(names[0], -reach, reach), axis(names[1], -reach, reach)),
        table=lambda: [
            Column(tr("point"), range(1, len(first) + 1)),
            *(Column(name, values, "truth") for name, values in zip(names, misses, strict=True)),
        ],
    )


def _caption(m: int, alike: Path, test: Path) -> str:
    if m == FOREST_INPUTS:
        said = tr("This is bagging: every split may use any of the {count} inputs.", count=m)
    else:
        said = tr(
            "Each split tries a random {m} of the {count} inputs. The trees’ correlation is "
            "{here}, against {bagging} in bagging.",
            m=m,
            count=FOREST_INPUTS,
            here=alike.at(m - 1),
            bagging=alike.at(-1),
        )
    verdict = tr("Here no smaller m beats bagging.")
    if test.best != FOREST_INPUTS - 1:
        verdict = tr(
            "The best forest has m = {m}: its test MSE is {least}, against {bagging} for bagging.",
            m=(test.best or 0) + 1,
            least=test.at_best,
            bagging=test.at(-1),
        )
    return sentences(said, verdict)
