"""ESL's two experiments with one neighbour: bias takes over in one, and variance in the other."""

from dataclasses import replace
from functools import partial

import numpy as np

from components.figures import theme
from components.figures.path_chart import PathChart
from components.framework.ask import Ask
from components.framework.findings import Answers, Finding, Path
from components.framework.picture import Frames, Picture
from components.framework.study import repeat_seeds
from components.framework.wording import percent
from components.labs.dimensions.controls import P, along_p, so_far
from components.labs.simulations import SEED
from components.teaching.families import LOCAL
from components.teaching.scripts import script
from core.assessment.dimensions import EXPERIMENT_POINTS, bias2_and_variance, one_neighbour_misses
from core.checks import Floats
from core.language import N_, tr

DATA_SETS = 1000
BATCH = 250
EXPERIMENTS = (
    ("bump", N_("A bump: f = exp(−8|x|²)"), N_("MSE of the bump")),
    ("cubic", N_("A cubic: f = (x₁ + 1)³ / 2"), N_("MSE of the cubic")),
)
SUM: Answers = ("test", "truth")  # less the variance, it is the bias²
EXACT = N_(
    "At p = {p}, the nearest of {n:,} points is close to the origin, and with no noise it guesses "
    "f there almost exactly."
)
FAR = N_(
    "At p = {p}, {bump} of the bump’s error is bias²: the neighbour lies downhill. For the cubic, "
    "{cubic} is variance: the neighbour may lie on either side."
)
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


def one_neighbour_view(ask: Ask) -> Frames:
    levels, seeds = ask.levels(P), repeat_seeds(ask[SEED], DATA_SETS)

    def batch(index: int) -> dict[str, Floats]:
        misses = np.array([one_neighbour_misses(levels, s) for s in seeds[index * BATCH :][:BATCH]])
        return {"sums": misses.sum(axis=0), "squares": (misses**2).sum(axis=0)}

    progress = ask.study.run(DATA_SETS // BATCH, batch)
    bias2, variance = bias2_and_variance(**progress.tally, count=progress.done * BATCH)
    total, along = bias2 + variance, along_p(ask)
    hint = so_far(progress.done * BATCH, DATA_SETS) or tr("of the one nearest neighbour")
    charts, errors, shares = [], [], []
    for row, (key, title, name) in enumerate(EXPERIMENTS):
        part = partial(Path, along=along, model=LOCAL.title, answer=("truth", "test"))
        mse = part(f"mse-{key}", values=total[row], name=tr(name), hint=hint, short=tr("MSE"))
        mse = replace(mse, better="low", answer=SUM, code=f"np.mean(np.square({key}))")
        bias = part(f"bias2-{key}", values=bias2[row], name=tr("Bias²"), colour=theme.BIAS)
        spread = part(f"variance-{key}", values=variance[row], name=tr("Variance"), answer=None)
        curves = [
            mse,
            replace(bias, dash="dash"),
            replace(spread, colour=theme.VARIANCE, dash="dot"),
        ]
        chart = partial(PathChart, bottom=-0.02, id=f"parts-{key}", title=tr(title), ringed=[])
        charts.append(chart(along, curves, tr("Squared error at the origin"), 1.06))
        leader = bias if key == "bump" else spread
        shares.append(part(f"share-{key}", values=leader.values / total[row], name=leader.name))
        errors.append(mse)

    def picture(p: int) -> Picture:
        index = levels.index(p)
        findings: list[Finding] = [*(mse.at(index) for mse in errors), *shares]
        bump, cubic = (percent(share.values[index]) for share in shares)
        story = EXACT if total[:, index].max() < 0.01 else FAR
        caption = tr(story, p=p, n=EXPERIMENT_POINTS, bump=bump, cubic=cubic)
        code = script(SCRIPT.format(n=EXPERIMENT_POINTS, p=p, seeds=seeds), findings)
        return Picture(lambda: [it.at(index) for it in charts], caption, findings, code=code)

    return ask.frames(P, picture)
