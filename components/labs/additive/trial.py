"""What the lab's views share: a population and its sample, and fits scored against the truth."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from components.figures.axes import round_up
from components.figures.path_chart import PathChart
from components.figures.placing import HEIGHT
from components.framework.ask import Ask
from components.framework.findings import Sweep
from components.framework.takeaway import Step
from components.labs.additive.controls import N
from components.labs.simulations import SEED, chosen_curve
from components.teaching import steps
from components.teaching.errors import Errors, error_paths
from components.teaching.recipes import Recipe
from core.language import tr
from core.models.additive import AdditiveFit
from core.populations.base import Population

# Knots have three decimals, so that no jump falls inside one of these strips.
STRIPS = (np.arange(4000)[:, None] + 0.5) / 4000
NATURAL_CODE = '''
def natural(v, knots):
    """A basis of natural cubic splines, without the constant."""
    cubes = np.maximum(v[:, None] - knots, 0) ** 3
    d = (cubes[:, :-1] - cubes[:, -1:]) / (knots[-1] - knots[:-1])
    return np.column_stack([v, d[:, :-1] - d[:, -1:]])

'''
LEAST_SQUARES_CODE = """
import statsmodels.api as sm
def fit(basis):
    return sm.OLS(train.y, basis(train.x)).fit()

def test_mse(basis):
    misses = fit(basis).predict(basis(new)) - population.truth(new)
    return population.irreducible_error + np.mean(misses**2)

"""


def on_a_basis(python: str, r: str) -> Recipe:
    """Least squares. `python` defines `basis(x)`, and `r` defines `basis(v)`."""
    fit = """from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
# With no penalty, this is least squares that keeps every function, however small.
model = make_pipeline(FunctionTransformer(basis), Ridge(0, fit_intercept=False, solver="svd"))"""
    r_fit = f"{r}\nmodel <- lm(y ~ basis(x) - 1, tol = 1e-14)"
    return Recipe(f"{python}\n{fit}", r_fit, "drop(basis(new) %*% coef(model))")


class Trial:
    """With no `population` of the view's own, it is the link's curve."""

    def __init__(self, ask: Ask, population: Population | None = None, source: str = "") -> None:
        self.population, source = (population, source) if population else chosen_curve(ask)
        self.train = self.population.sample(ask[N], ask[SEED])
        self._seed = ask[SEED]
        self._new = population.nodes().x if population else STRIPS
        self._truth = self.population.truth(self._new)
        new = "population.nodes().x" if population else "(np.arange(4000)[:, None] + 0.5) / 4000"
        self.code = (
            f"population = {source}\ntrain = population.sample({ask[N]}, seed={ask[SEED]})\n"
            f"new = {new}  # inputs spread evenly\n"
        )

    def takeaway(self, recipe: Recipe, **knobs: float) -> list[Step]:
        return [
            steps.simulated(self.train, self.population, self._seed),
            steps.fitted(recipe, **knobs),
            steps.training_error(self.train),
            steps.error_on_test(self.train),
        ]

    def test_mse(self, fit: AdditiveFit) -> float:
        misses = fit.predict(self._new) - self._truth
        return self.population.irreducible_error + float(np.mean(misses**2))

    def errors(
        self, sweep: Sweep, fits: Sequence[AdditiveFit | None], model: str, basis: str = "basis"
    ) -> Errors:
        """For a script with LEAST_SQUARES_CODE, and a function of the name `basis`."""
        on_test = np.array([self.test_mse(fit) if fit else np.nan for fit in fits])
        on_train = np.array([fit.rss / len(self.train) if fit else np.nan for fit in fits])
        train, test, floor = error_paths(sweep, on_train, on_test, self.population, model)
        train = replace(train, code=f"np.mean(fit({basis}).resid ** 2)")
        return Errors(train, replace(test, code=f"test_mse({basis})"), floor)


def u_chart(errors: Errors, height: float = HEIGHT) -> PathChart:
    top = round_up(1.1 * max(errors.test.values[0], 2 * np.nanmin(errors.test.values)))
    return PathChart(errors.test.along, errors, tr("MSE"), top, height=height)
