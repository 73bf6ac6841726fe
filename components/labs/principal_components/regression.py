"""Regression on a few directions: those of most variance, or those that follow the outcome."""

from dataclasses import replace
from functools import cache

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.path_chart import PathChart
from components.figures.traces import answer, bars, points, segments
from components.framework.ask import Ask
from components.framework.findings import Path
from components.framework.picture import Column, Figure, Frames, Picture
from components.framework.wording import sentences
from components.labs.principal_components.controls import (
    MODEL,
    NOISE,
    SIGNAL,
    M,
    N,
    along_components,
    sources_code,
)
from components.labs.simulations import SEED
from components.teaching import recipes, steps
from components.teaching.errors import error_paths
from components.teaching.scripts import script
from core.checks import Floats
from core.language import N_, tr
from core.models.principal_components import pcr_slopes, pls_slopes
from core.populations.mixed import GRADED_FALL, GRADED_INPUTS, Mixed, graded

METHODS = {"pcr": pcr_slopes, "pls": pls_slopes}
PLACES = {"large": (0, 1, 2, 3), "small": (14,)}  # of the components that carry the signal
STORIES = {
    "large": N_("The outcome follows the largest components, which PCR takes first."),
    "small": N_(
        "The outcome follows a small component. PCR ranks by variance, so gets there late."
    ),
}
CODE = """from scipy.linalg import hadamard
variances, effects = {fall} ** np.arange({p}), np.zeros({p})
effects[{places}] = {effect:g}  # of the true components on y
mixing = np.sqrt(variances / variances.sum())[:, None] * hadamard({p})
x, y = z[:, 1:] @ mixing, z[:, 1:] @ effects + {noise} * z[:, 0]
{fit}
intercept = y.mean() - x.mean(axis=0) @ slopes
train = np.mean((y - intercept - x @ slopes) ** 2)
floor = {noise}**2
test = floor + intercept**2 + np.sum((mixing @ slopes - effects) ** 2)
"""
FITS = {
    "pcr": """from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
pca = PCA({m}, svd_solver="full").fit(x)
slopes = LinearRegression().fit(pca.transform(x), y).coef_ @ pca.components_""",
    "pls": """from sklearn.cross_decomposition import PLSRegression
slopes = PLSRegression({m}, scale=False).fit(x, y).coef_.ravel()""",
}
RECIPES = {
    "pcr": recipes.Recipe(
        """from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
model = make_pipeline(PCA(m, svd_solver="full"), LinearRegression())""",
        "model <- pls::pcr(y ~ x, ncomp = m)",
        "drop(predict(model, new, ncomp = m))",
    ),
    "pls": recipes.Recipe(
        "from sklearn.cross_decomposition import PLSRegression\n"
        "model = PLSRegression(m, scale=False)",
        "model <- pls::plsr(y ~ x, ncomp = m)",
        "drop(predict(model, new, ncomp = m))",
    ),
}


def regression_view(ask: Ask) -> Frames:
    model, signal, noise = ask[MODEL], ask[SIGNAL], ask[NOISE]
    population, sweep = graded(PLACES[signal], noise), along_components(ask, GRADED_INPUTS)
    sample, titles = population.sample(ask[N], ask[SEED]), MODEL.options
    slopes = {name: method(sample.x, sample.y) for name, method in METHODS.items()}
    residuals = sample.y - sample.y.mean() - slopes[model] @ (sample.x - sample.x.mean(axis=0)).T
    errors = {name: population.test_errors(sample, own) for name, own in slopes.items()}
    title, (other,) = tr(titles[model]), METHODS.keys() - {model}
    paths = error_paths(sweep, np.mean(residuals**2, axis=1), errors[model], population, title)
    train, floor = replace(paths.train, code="train"), replace(paths.floor, code="floor")
    test = replace(paths.test, code="test", short=tr("{model} test", model=title))
    name = tr("{model} test", model=tr(titles[other]))
    rival = Path("rival", sweep, errors[other], name, better="low", answer="test")
    rival = replace(rival, colour=theme.MUTED, dash="dot", model=tr(titles[other]))
    lows = (
        tr(
            "{model} is best at {level}, with a test MSE of {least}.",
            model=path.model,
            level=sweep.name_at(path.best or 0),
            least=path.at_best,
        )
        for path in (test, rival)
    )
    full = tr("At M = {all}, both are least squares.", all=GRADED_INPUTS)
    caption = sentences(tr(STORIES[signal]), *lows, full)

    @cache
    def chart() -> PathChart:
        top = round_up(1.15 * test.values[0])
        return PathChart(sweep, [floor, train, rival, test], tr("MSE"), top)

    def picture(count: int) -> Picture:
        findings = [train.at(count), test.at(count), floor]
        code = sources_code(ask, GRADED_INPUTS + 1) + CODE.format(
            fall=GRADED_FALL,
            p=GRADED_INPUTS,
            places=list(PLACES[signal]),
            effect=population.effects.max(),
            noise=noise,
            fit=FITS[model].format(m=count) if count else f"slopes = np.zeros({GRADED_INPUTS})",
        )
        heading = tr(
            "{model}, M = {count}: its slope on each true component", model=title, count=count
        )
        return Picture(
            lambda: [chart().at(count), _effects(population, slopes[model][count], heading)],
            caption,
            [*findings, rival],
            code=script(code, findings),
            takeaway=lambda: [
                steps.points(sample),
                steps.fitted(RECIPES[model] if count else recipes.MEAN, m=count),
                steps.training_error(sample),
            ],
        )

    return ask.frames(M, picture)


def _effects(population: Mixed, slopes: Floats, title: str) -> Figure:
    """The gaps between dots and rings, squared, add up to the error that could be avoided."""
    at, fitted = np.arange(1, GRADED_INPUTS + 1), population.mixing @ slopes
    variances, true = np.sum(population.mixing**2, axis=1), population.effects
    names = tr("Fitted slope"), tr("True slope"), tr("Relative variance")
    sizes = bars(at - 0.45, at + 0.45, 2 * variances / variances[0], theme.RULE)
    rings = points(at, true, theme.TRUTH, name=names[1], symbol="circle-open", size=10, keyed=True)
    return Figure(
        "effects",
        title,
        tr("The fit’s slope on each of the population’s components, from the largest down."),
        [
            sizes | {"name": names[2], "showlegend": True},
            *answer("truth", rings),
            segments(at, 0, at, fitted, theme.INK, width=1.5),
            points(at, fitted, theme.INK, name=names[0], size=6.5, keyed=True),
        ],
        layout(
            axis(tr("Component, from the largest to the smallest"), 0.2, GRADED_INPUTS + 0.8),
            axis(
                tr("Slope for one standard deviation"),
                min(-1, 1.1 * fitted.min()),
                max(2.5, 1.1 * fitted.max()),
                grid=True,
            ),
        ),
        table=lambda: [
            Column(tr("Component"), at),
            Column(tr("Variance"), variances),
            Column(names[0], fitted),
            Column(names[1], true, "truth"),
        ],
    )
