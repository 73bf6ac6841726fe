"""Choose inputs before splitting, and cross-validation finds a pattern in pure noise."""

from functools import cache, partial

import numpy as np

from components.figures import theme
from components.figures.axes import plane
from components.figures.classes import class_points, points_table
from components.figures.placing import out_of_view
from components.figures.strips import Strip, strip_chart
from components.framework.ask import Ask
from components.framework.findings import Path, Quantity
from components.framework.picture import Columns, Figure, Frames, Picture
from components.framework.study import repeat_seeds
from components.labs.cross_validation.controls import INPUTS, KEEP, N
from components.labs.cross_validation.trial import estimates_title
from components.labs.simulations import SEED
from components.teaching.families import LOCAL
from components.teaching.flexibility import Flexibility, knob_slider
from components.teaching.scripts import script
from components.teaching.sweeps import along
from core.assessment import selection
from core.assessment.boundary import Window
from core.checks import Floats
from core.language import N_, tr
from core.sample import Sample

DATA_SETS = 30
FOLDS = 5
VALUES_PER_BATCH = 1_000_000
SCRIPT = """
def best_inputs(x, y):
    centred = x - x.mean(axis=0)
    return np.argsort(-abs(y @ centred) / np.linalg.norm(centred, axis=0))[:{keep}]


def error(sample, columns, folds):
    return cross_validate({model}, Sample(sample.x[:, columns], sample.y, "AB"), folds).mean[0]


noise = Mixture(np.zeros((2, {inputs})), [0, 1], 1)  # the two classes are alike
folds = np.arange({n}) // 2 % {folds}  # the classes take turns, so this is stratified
before, inside = [], []
for seed in {seeds}:
    sample = noise.sample({n}, seed, balanced=True)
    before.append(error(sample, best_inputs(sample.x, sample.y), folds))
    for fold in range({folds}):
        columns = best_inputs(sample.x[folds != fold], sample.y[folds != fold])
        inside.append(error(sample, columns, np.where(folds == fold, 0, -1)))
"""


def wrong_way_view(ask: Ask) -> Picture | Frames:
    n, inputs = ask.prefer(N, 50), ask[INPUTS]
    keep, seeds = ask.limit(KEEP, inputs), repeat_seeds(ask[SEED], DATA_SETS)
    first, fold_ids = selection.pure_noise(n, inputs, seeds[0]), selection.paired_folds(n, FOLDS)
    assert LOCAL.knob is not None
    ask.prefer(knob_slider(LOCAL.knob), 1)
    knn = Flexibility(ask, LOCAL, first, fold_ids)

    def both_ways(seed: int) -> Floats:
        sample = selection.pure_noise(n, inputs, seed)
        ways = (selection.selected_before, selection.selected_inside)
        return np.array([way(knn.model, sample, fold_ids, keep) for way in ways])

    results = ask.study.repeats(
        seeds, int(np.clip(VALUES_PER_BATCH // (n * inputs), 1, 10)), both_ways
    )
    luckiest, hint = cache(partial(_luckiest, first)), tr("average estimate")
    before, inside = np.moveaxis(results, 1, 0)
    way = partial(Path, along=along(knn), hint=hint, model=LOCAL.title)
    wrong = way("wrong-way", values=before.mean(0), name=tr("The wrong way"), colour=theme.TEST)
    right = way("right-way", values=inside.mean(0), name=tr("The right way"), colour=theme.TRAIN)
    coin = tr("The truth: no better than a coin")
    truth = Quantity("true-error", 0.5, coin, shown=False, answer="truth")

    def drawing(index: int) -> Columns:
        strips = [
            Strip(tr("Chosen first"), before[:, index], theme.TEST),
            Strip(tr("Chosen in each fold"), inside[:, index], theme.TRAIN),
        ]
        title = estimates_title(knn.title_at(index), len(results))
        y_title = tr("{folds}-fold estimate of the error rate", folds=FOLDS)
        return [strip_chart("both-ways", title, y_title, strips, 0.8, truth), luckiest()]

    def picture(index: int) -> Picture:
        found = [wrong.at(index, code="np.mean(before)"), right.at(index, code="np.mean(inside)")]
        model = knn.source(knn.levels[index])
        code = SCRIPT.format(n=n, inputs=inputs, keep=keep, folds=FOLDS, seeds=seeds, model=model)
        caption = _caption(keep == inputs, *found)
        return Picture(partial(drawing, index), caption, [*found, truth], code=script(code, found))

    return knn.frames(picture)


def _luckiest(sample: Sample) -> Figure:
    columns = selection.most_related(sample, 2)
    pair, names = sample.columns(columns), [tr("Input {at}", at=f"{at + 1:,}") for at in columns]
    dots, axes = class_points(pair, keyed=True), plane(Window((-3.5, 3.5), (-3.5, 3.5)), names)
    title = tr("The luckiest 2 of {inputs} inputs", inputs=f"{sample.inputs:,}")
    alt = tr("One data set, on the two inputs that happen to follow the labels most closely.")
    traces, table = [*dots, *out_of_view(dots, axes)], partial(points_table, pair)
    return Figure("luckiest", title, alt, traces, axes, width=0.75, table=table)


def _caption(all_kept: bool, wrong: Quantity, right: Quantity) -> str:
    said = N_(
        "No input says anything about the labels. Choosing inputs with all labels in sight "
        "promises an error of {wrong}; choosing again inside each fold reports {right}."
    )
    if all_kept:
        said = N_("Every input is kept, so nothing is chosen, and both ways report {wrong}.")
    return tr(said, wrong=wrong, right=right)
