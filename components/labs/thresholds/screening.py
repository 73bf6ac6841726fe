"""One classifier fitted to a population in which orange may be rare, and all its scores."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from components.figures import theme
from components.figures.axes import plane
from components.figures.classes import boundary, class_points, points_table, regions, stacked
from components.figures.simulated import plane_of
from components.figures.traces import answer
from components.framework.ask import Ask
from components.framework.findings import Finding, Path
from components.framework.picture import Columns, Figure, Frames, Picture, Trace
from components.framework.takeaway import Step
from components.labs.simulations import POPULATION, SEED, SPREAD
from components.labs.thresholds.controls import COST, DATA, MODEL, RARITY, THRESHOLD, N
from components.teaching import steps
from components.teaching.families import FAMILIES, K, families_for
from components.teaching.flexibility import Flexibility, family_titles, knob_slider
from components.teaching.scripts import script
from components.teaching.sweeps import along_slider
from core.assessment.roc import scores_on
from core.checks import Floats
from core.language import tr
from core.models.bayes import Bayes
from core.populations.catalogue import named_mixture
from core.randomness import Stream, child_seed
from core.sample import Sample

CELLS = 90
# Its scores then fall about one to each bar of the histogram.
OPENING_K = 21
# A score equal to the threshold is called blue, and this keeps it from being drawn as a tie.
TIE_BREAK = 1e-9
# What calibration costs at each level, with its many predictions. All views offer the same levels.
FITS = 3
TEST_POINTS = 10_000  # in the CSV, so that a rare class still has some
SCRIPT = """{setup}
curve = roc_curve(model, train, population)
at = (curve.thresholds > {threshold}).sum() - 1
recall, false_alarm_rate = curve.true_positive[at], curve.false_positive[at]
blue, orange = population.priors
found, missed = orange * recall, orange * (1 - recall)
false_alarms, cleared = blue * false_alarm_rate, blue * (1 - false_alarm_rate)"""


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

    def scored(self, test: Sample, level: float) -> list[Step]:
        """The steps that make `scores` and `truly` at these points."""
        return [
            steps.points(self.train, test),
            steps.model(self.flexibility, level, scores=True),
            Step(
                "scores, truly = score(x_test), y_test == sought",
                "scores <- score(x, y, x_test)\ntruly <- y_test == sought",
            ),
        ]


class Screening(Setup):
    """That model at the level of its slider, with what it calls at each threshold."""

    def __init__(self, ask: Ask) -> None:
        super().__init__(ask)
        flexibility, population = self.flexibility, self.population
        self.name = flexibility.family.title_at(flexibility.level)
        self.short_name = flexibility.family.short_title
        self._fit = flexibility.model.at([flexibility.level]).fit(self.train)
        self.along = along_slider(ask, THRESHOLD, tr("threshold"))
        self.scores = scores_on(self._fit, population)
        self.true_scores = scores_on(Bayes(population).fit(self.train), population)
        self.calls = calls = self.scores.calls(self.along.levels)
        self.code += f"model = {flexibility.source(flexibility.level)}"
        recall = self.path("recall", calls.recall, tr("Recall"), tr("of the orange, found"))
        self.recall = replace(recall, colour=theme.CLASS_COLOURS[1], code="recall")
        right = self.path("accuracy", calls.accuracy, tr("Accuracy"), tr("of all, right"))
        self.accuracy = replace(right, better="high", colour=theme.INK, code="found + cleared")

    def path(self, key: str, values: Floats, name: str, hint: str, **meaning: Any) -> Path:
        model = self.flexibility.family.title
        return Path(key, self.along, values, name, hint, answer="test", model=model, **meaning)

    def costs(self) -> Path:
        cost, names = self.ask[COST], (tr("Cost"), tr("of an average case"))
        path = self.path("average-cost", self.calls.cost(cost), *names, short=self.short_name)
        return replace(path, better="low", code=f"false_alarms + {cost} * missed")

    def picture(
        self, index: int, draw: Callable[[], Columns], caption: str, findings: Sequence[Finding]
    ) -> Picture:
        """Its first finding that has a direction is its goal."""
        body = SCRIPT.format(setup=self.code, threshold=self.along.levels[index])
        return Picture(
            draw,
            caption,
            findings,
            self._fit.notices,
            script(body, findings),
            takeaway=lambda: self._takeaway(self.along.levels[index]),
        )

    def _takeaway(self, threshold: float) -> list[Step]:
        seed, cost = child_seed(self.ask[SEED], 0, Stream.TEST_SET), self.ask[COST]
        test = self.population.sample(TEST_POINTS, seed, stratified=True)
        said = "The page's rates are over the whole population. Test points approximate them."
        return [
            *self.scored(test, self.flexibility.level),
            replace(steps.calls(threshold, cost), said=said, approximate=True),
        ]

    def frames(self, picture: Callable[[int], Picture]) -> Frames:
        return self.ask.frames(THRESHOLD, lambda at: picture(self.along.levels.index(at)))

    def figure(self, index: int, width: float = 1.0) -> Figure:
        threshold, (on_grid, on_train, ideal) = self.along.levels[index], self._map
        cut = np.full(len(on_grid), threshold + TIE_BREAK)
        tints = regions(self.window, np.column_stack([cut, on_grid]), tr("Boundary"))
        return Figure(
            "boundary",
            tr("{model}: orange above {threshold:g}", model=self.name, threshold=threshold),
            tr("The training points, over the region that {model} calls orange.", model=self.name),
            stacked([*tints, *ideal, *self.points]),
            self.layout,
            width=width,
            table=lambda: points_table(self.train, (on_train > threshold).astype(np.intp)),
        )

    @cached_property
    def _map(self) -> tuple[Floats, Floats, list[Trace]]:
        """The scores on the grid and at the training points, and the cheapest boundary."""
        grid, name = self.window.grid, tr("The cheapest possible")
        on_grid, on_train = (self._fit.predict(x)[0, :, 1] for x in (grid, self.train.x))
        # Log-odds are nearly straight across a cell even where the probability jumps from 0 to 1.
        risks = np.log(self.population.truth(grid) * [1, self.ask[COST]] + 1e-300)
        ideal = boundary(self.window, risks, theme.TRUTH, name, dash="dash")
        return on_grid, on_train, answer("bayes", ideal)
