"""Grow a tree split by split, and prune a full one by cost and complexity."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.estimate import estimate_chart, estimate_path, picks
from components.figures.path_chart import PathChart
from components.figures.placing import HALF_HEIGHT
from components.figures.traces import line
from components.figures.trees import tree_diagram
from components.framework.ask import Ask
from components.framework.findings import Path, Sweep
from components.framework.picture import Columns, Frames, Picture, Trace
from components.framework.wording import sentences
from components.labs.simulations import SEED
from components.labs.trees import takeaway
from components.labs.trees.controls import ALPHA, FOLDING, SPLITS
from components.labs.trees.split import INPUTS
from components.labs.trees.square import Square
from components.teaching.errors import Errors, error_paths
from components.teaching.scripts import script
from components.teaching.sweeps import along_slider
from components.teaching.verdicts import gap
from core.assessment.folds import random_folds
from core.assessment.splitting import Forks, Grown, pruning_estimate
from core.assessment.workings import Tree
from core.language import tr, trn

FOLDS = 10
FITTING = """from sklearn.tree import DecisionTreeRegressor
tree = DecisionTreeRegressor({}, random_state=0)
"""
ERRORS = "errors = error_curve(tree, train, population)\n"


def growing_view(ask: Ask) -> Frames:
    square, steps = Square(ask), ask.levels(SPLITS)
    grown = Grown(square.train, steps[-1] + 1)
    sweep, forks = along_slider(ask, SPLITS, tr("splits")), grown.first(steps)
    errors, y_title = _errors(square, grown, forks, sweep), tr("Mean squared error")
    top, title = round_up(1.2 * errors.test.values[1:].max()), tr("Error as the tree grows")
    chart = PathChart(sweep, errors, y_title, top, title=title, height=HALF_HEIGHT)

    def draw(step: int) -> Columns:
        tree = grown.tree.cut_back(forks[step])
        latest = np.flatnonzero(forks[step] & ~forks[max(step - 1, 0)])
        title = trn("After {count} split", "After {count} splits", int(forks[step].sum()))
        boxes = square.figure(title, tree, _latest(grown.tree, latest.tolist()))
        return [boxes, [tree_diagram(tree, INPUTS, ()), chart.at(step)]]

    def picture(step: int) -> Picture:
        size = f"max_leaf_nodes={step + 1}" if step else "min_samples_split=len(train) + 1"
        findings = errors.at(step)
        code = script(square.code + FITTING.format(size) + ERRORS, findings)
        return Picture(
            lambda: draw(step),
            _growth(errors, forks, step),
            findings,
            code=code,
            takeaway=lambda: takeaway.grown(square, ask[SEED], step),
        )

    return ask.frames(SPLITS, picture)


def pruning_view(ask: Ask) -> Frames:
    square, alphas = Square(ask), ask.levels(ALPHA)
    train, grown = square.train, Grown(square.train)
    sweep = along_slider(ask, ALPHA, "α", log=True)
    forks = grown.pruned(np.divide(alphas, len(train)))
    errors = _errors(square, grown, forks, sweep)
    folds = random_folds(train, FOLDS, ask[FOLDING])
    estimate = pruning_estimate(train, alphas, folds)
    validated = replace(estimate_path(sweep, estimate), hint=tr("by cross-validation"))
    sizes = Path("size", sweep, forks.sum(axis=1) + 1.0, tr("Leaves"), "|T|", decimals=0)
    sizes = replace(sizes, code="tree.fit(train.x, train.y).get_n_leaves()")
    chart = estimate_chart(
        sweep,
        None,
        estimate,
        classes=False,
        test=errors.test.values,
        more=[errors.train],
        title=tr("Error against the price of a leaf"),
    )
    pick = picks(None, estimate, sweep.contenders)[0].place
    chosen = trn(
        "Cross-validation picks {alpha}: {count} leaf, with a test MSE of {error}.",
        "Cross-validation picks {alpha}: {count} leaves, with a test MSE of {error}.",
        int(sizes.values[pick]),
        alpha=sweep.name_at(pick),
        error=errors.test.at(pick),
    )

    def draw(index: int) -> Columns:
        tree = grown.tree.cut_back(forks[index])
        boxes = square.figure(tr("Pruned at {alpha}", alpha=sweep.name_at(index)), tree)
        return [replace(boxes, width=0.85), chart.at(index)]

    def picture(alpha: float) -> Picture:
        index = alphas.index(alpha)
        findings = [it.at(index) for it in (sizes, errors.train, validated, errors.test)]
        said = tr(
            "A branch stays only if it lowers the RSS by more than {alpha:g} for each leaf that it "
            "adds. That keeps {kept} of the full tree’s {leaves} leaves.",
            alpha=alpha,
            kept=findings[0],
            leaves=len(grown.tree.leaves),
        )
        code = square.code + FITTING.format(f"ccp_alpha={alpha} / len(train)") + ERRORS
        code += f"estimate = cross_validate(tree, train, {FOLDS}, seed={ask[FOLDING]})"
        caption = sentences(said, chosen)
        return Picture(
            lambda: draw(index),
            caption,
            findings,
            code=script(code, findings),
            takeaway=lambda: takeaway.pruned(square, ask[SEED], alpha, folds),
        )

    return ask.frames(ALPHA, picture)


def _errors(square: Square, grown: Grown, forks: Forks, sweep: Sweep) -> Errors:
    on_train, on_test = (
        grown.errors(forks, square.train),
        grown.true_errors(forks, square.population),
    )
    return error_paths(sweep, on_train, on_test, square.population, tr("Tree"))


def _latest(tree: Tree, nodes: Sequence[int]) -> list[Trace]:
    traces = []
    for node in nodes:
        ends = tree.boxes(np.zeros(2), np.ones(2))[node]
        ends[:, tree.input[node]] = tree.threshold[node]
        x, y = ends.T
        traces.append(line(x, y, theme.ESTIMATE, name=tr("Latest split"), width=4, keyed=True))
    return traces


def _growth(errors: Errors, forks: Forks, step: int) -> str:
    if not step:
        return tr("With no split, the tree is one leaf, and predicts the mean of y everywhere.")
    if forks[step].sum() < step:
        return tr("The tree fits its points exactly, so no leaf is left to split.")
    before, after = errors.test.at(step - 1), errors.test.at(step)
    verdict = tr("The test MSE hardly moves.")
    if (change := gap(after.value, before.value)) < 0:
        verdict = tr("The test MSE falls from {before} to {after}.", before=before, after=after)
    elif change > 0:
        verdict = tr(
            "But the test MSE rises from {before} to {after}: this split fits the sample, and not "
            "the truth.",
            before=before,
            after=after,
        )
    said = tr(
        "Of all the splits of all its leaves, the tree makes the one that lowers the RSS most. It "
        "never takes one back."
    )
    return sentences(said, verdict)
