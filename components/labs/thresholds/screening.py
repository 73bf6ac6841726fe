"""One classifier fitted to a population in which orange may be rare, and all its scores."""

import numpy as np

from components.figures import theme
from components.figures.axes import plane
from components.figures.classes import boundary, class_points, regions, stacked
from components.figures.simulated import plane_of
from components.figures.traces import answer
from components.framework.ask import Ask
from components.framework.picture import Figure, Trace
from components.labs.simulations import POPULATION, SEED, SPREAD
from components.labs.thresholds.controls import DATA, MODEL, RARITY, THRESHOLD, N
from components.teaching.families import FAMILIES, K, families_for
from components.teaching.flexibility import Flexibility, family_titles, knob_slider
from components.teaching.scripts import script
from core.assessment.roc import scores_on
from core.models.bayes import Bayes
from core.populations.catalogue import named_mixture

CELLS = 90
# Its scores then fall about one to each bar of the histogram.
OPENING_K = 21
# A score equal to the threshold is called blue, and this keeps it from being drawn as a tie.
TIE_BREAK = 1e-9
# What calibration costs at each level, with its many predictions. All views offer the same levels.
FITS = 3


class Setup:
    """The population, the training set and the model that a link names."""

    def __init__(self, ask: Ask) -> None:
        offered = families_for(classes=True, inputs=2, among=FAMILIES)
        family = offered[ask.choose(MODEL, family_titles(offered), MODEL.default)]
        self.ask, self.share = ask, ask[RARITY] / 100
        name, noise, number = ask[DATA], ask[SPREAD], ask[POPULATION]
        priors = [(100 - ask[RARITY]) / 100, self.share]
        self.population = named_mixture(name, noise, number, priors=priors)
        self.train = self.population.sample(ask[N], ask[SEED], stratified=True)
        self.code = (
            f'population = named_mixture("{name}", {noise}, {number}, priors={priors})\n'
            f"train = population.sample({ask[N]}, seed={ask[SEED]}, stratified=True)\n"
        )
        ask.prefer(knob_slider(K), OPENING_K)
        self.flexibility = Flexibility(ask, family, self.train, fits=FITS)
        self.window = plane_of(self.population, CELLS)
        self.layout, self.points = plane(self.window), class_points(self.train, size=5)


class Screening(Setup):
    """That model at the level of its slider, with what it calls at each threshold."""

    def __init__(self, ask: Ask) -> None:
        super().__init__(ask)
        flexibility, population = self.flexibility, self.population
        self.name = flexibility.family.title_at(flexibility.level)
        fit = flexibility.model.at([flexibility.level]).fit(self.train)
        self.notices, self.thresholds = fit.notices, ask.levels(THRESHOLD)
        self.scores = scores_on(fit, population)
        self.true_scores = scores_on(Bayes(population).fit(self.train), population)
        self.calls = self.scores.calls(self.thresholds)
        self._on_grid = fit.predict(self.window.grid)[0, :, 1]
        self.code += f"model = {flexibility.source(flexibility.level)}\n"

    def cheapest_boundary(self, cost: float) -> list[Trace]:
        # Log-odds are nearly straight across a cell even where the probability jumps from 0 to 1.
        risks = np.log(self.population.truth(self.window.grid) * [1, cost] + 1e-300)
        name = "The cheapest possible"
        return answer("bayes", boundary(self.window, risks, theme.TRUTH, name, dash="dash"))

    def figure(self, threshold: float, bayes: list[Trace], width: float = 1.0) -> Figure:
        cut = np.full(len(self._on_grid), threshold + TIE_BREAK)
        tints = regions(self.window, np.column_stack([cut, self._on_grid]), "Boundary")
        return Figure(
            "boundary",
            f"{self.name}: orange above {threshold:g}",
            f"{len(self.train)} training points, over the region that {self.name} calls orange.",
            stacked([*tints, *bayes, *self.points]),
            self.layout,
            width=width,
        )

    def script(self, threshold: float, results: dict[str, str]) -> str:
        code = f"""{self.code}curve = roc_curve(model, train, population)
at = (curve.thresholds > {threshold}).sum() - 1
recall, false_alarm_rate = curve.true_positive[at], curve.false_positive[at]
blue, orange = population.priors
found, missed, false_alarms = orange * recall, orange * (1 - recall), blue * false_alarm_rate"""
        return script(code, results)
