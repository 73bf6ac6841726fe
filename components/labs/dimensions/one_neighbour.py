"""ESL's two experiments with one neighbour: bias takes over in one, and variance in the other."""

import numpy as np

from components.figures import theme
from components.figures.path_chart import PathChart, Series
from components.framework.ask import Ask
from components.framework.picture import Answers, Frames, Picture, Readout
from components.framework.study import repeat_seeds
from components.labs.dimensions.controls import P, along_p
from components.labs.simulations import SEED
from components.teaching.scripts import script
from components.teaching.wording import number, percent
from core.assessment.dimensions import EXPERIMENT_POINTS, bias2_and_variance, one_neighbour_misses
from core.checks import Floats

DATA_SETS = 1000
BATCH = 250
EXPERIMENTS = (("bump", "A bump: f = exp(−8|x|²)"), ("cubic", "A cubic: f = (x₁ + 1)³ / 2"))
SUM: Answers = ("test", "truth")  # less the variance, it is the bias²
SCRIPT = """
n, p = {n}, {p}
uniform = Curve(np.zeros_like, 0, low=-1, high=1)
bump, cubic = [], []
for seed in {seeds}:
    x = uniform.sample(n * p, seed).x.reshape(p, n).T
    nearest = x[(x**2).sum(axis=1).argmin()]
    bump.append(np.exp(-8 * nearest @ nearest) - 1)  # the guess, minus f(0)
    cubic.append((nearest[0] + 1) ** 3 / 2 - 0.5)
"""
RESULTS = {
    f"{name}, {part}": value.format(name)
    for name, _ in EXPERIMENTS
    for part, value in (("MSE", "np.mean(np.square({}))"), ("variance", "np.var({}, ddof=1)"))
}


def one_neighbour_view(ask: Ask) -> Frames:
    levels, seeds = ask.levels(P), repeat_seeds(ask[SEED], DATA_SETS)

    def batch(index: int) -> dict[str, Floats]:
        misses = np.array([one_neighbour_misses(levels, s) for s in seeds[index * BATCH :][:BATCH]])
        return {"sums": misses.sum(axis=0), "squares": (misses**2).sum(axis=0)}

    progress = ask.study.run(DATA_SETS // BATCH, batch)
    bias2, variance = bias2_and_variance(**progress.tally, count=progress.done * BATCH)
    total = bias2 + variance
    so_far = f"so far: {progress.done * BATCH} of {DATA_SETS:,} data sets" * (not progress.finished)
    charts = [
        PathChart(
            along_p(levels),
            [
                Series("MSE", total[row], theme.TEST, answer=SUM),
                Series("Bias²", bias2[row], theme.BIAS, "dash", ("truth", "test")),
                Series("Variance", variance[row], theme.VARIANCE, "dot"),
            ],
            "Squared error at the origin",
            1.06,
            bottom=-0.02,
            id=f"parts-{name}",
            title=title,
        )
        for row, (name, title) in enumerate(EXPERIMENTS)
    ]

    def picture(p: int) -> Picture:
        index = levels.index(p)
        readouts = [
            Readout(f"mse-{name}", f"MSE of the {name}", number(mse), theme.TEST, so_far, SUM)
            for (name, _), mse in zip(EXPERIMENTS, total[:, index], strict=True)
        ]
        code = SCRIPT.format(n=EXPERIMENT_POINTS, p=p, seeds=seeds)
        caption = _caption(p, bias2[:, index], total[:, index])
        return Picture([c.at(index) for c in charts], caption, readouts, code=script(code, RESULTS))

    return ask.frames(P, picture)


def _caption(p: int, bias2: Floats, total: Floats) -> str:
    if total.max() < 0.01:
        return (
            f"At p = {p}, the nearest of {EXPERIMENT_POINTS:,} points is close to the origin, and "
            "with no noise it guesses f there almost exactly."
        )
    bump, cubic = bias2 / total
    return (
        f"At p = {p}, {percent(bump)} of the bump’s error is bias²: the neighbour lies downhill. "
        f"For the cubic, {percent(1 - cubic)} is variance: the neighbour may lie on either side."
    )
