"""Choose inputs before splitting, and cross-validation finds a pattern in pure noise."""

import numpy as np

from components.figures import theme
from components.figures.axes import plane
from components.figures.classes import class_points
from components.figures.placing import out_of_view
from components.figures.strips import Strip, level_line, strip_chart
from components.figures.traces import answer
from components.framework.ask import Ask
from components.framework.picture import Figure, Frames, Picture, Readout
from components.framework.study import repeat_seeds
from components.labs.cross_validation.controls import INPUTS, KEEP, N
from components.labs.simulations import SEED
from components.teaching.families import LOCAL
from components.teaching.flexibility import Flexibility, knob_slider
from components.teaching.scripts import script
from components.teaching.wording import number
from core.assessment import selection
from core.assessment.boundary import Window
from core.checks import Floats
from core.sample import Sample
from core.wording import counted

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
    luckiest = _luckiest(first)

    def picture(index: int) -> Picture:
        before, inside = results[:, :, index].T
        strips = [
            Strip("Chosen first", before, theme.TEST),
            Strip("Chosen in each fold", inside, theme.TRAIN),
        ]
        truth = answer("truth", level_line(2, 0.5, "The truth: no better than a coin"))
        title = f"{FOLDS}-fold estimates from {len(results)} data sets"
        hint, wrong, right = "average estimate", number(before.mean()), number(inside.mean())
        model = knn.source(knn.levels[index])
        code = SCRIPT.format(n=n, inputs=inputs, keep=keep, folds=FOLDS, seeds=seeds, model=model)
        return Picture(
            [strip_chart("both-ways", title, "Estimated error rate", strips, 0.8, truth), luckiest],
            _caption(keep, inputs, float(before.mean()), float(inside.mean())),
            [
                Readout("wrong-way", "The wrong way", wrong, theme.TEST, hint),
                Readout("right-way", "The right way", right, theme.TRAIN, hint),
            ],
            code=script(code, {"Wrong way": "np.mean(before)", "Right way": "np.mean(inside)"}),
        )

    return knn.frames(picture)


def _luckiest(sample: Sample) -> Figure:
    columns = selection.most_related(sample, 2)
    dots = class_points(sample.columns(columns), keyed=True)
    axes = plane(Window((-3.5, 3.5), (-3.5, 3.5)), [f"Input {at + 1:,}" for at in columns])
    return Figure(
        "luckiest",
        f"The luckiest 2 of {sample.inputs:,} inputs",
        "One data set’s points, on the two inputs that happen to follow the labels most closely.",
        [*dots, *out_of_view(dots, axes)],
        axes,
        width=0.75,
    )


def _caption(keep: int, inputs: int, before: float, inside: float) -> str:
    if keep == inputs:
        return f"Every input is kept, so nothing is chosen, and both ways report {number(before)}."
    return (
        f"No input says anything about the labels. Choosing {counted(keep, 'input')} with all "
        f"labels in sight promises an error of {number(before)}; choosing again inside each fold "
        f"reports {number(inside)}."
    )
