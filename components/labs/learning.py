"""Will more data help? Expected errors against n, for the classification and regression labs."""

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.estimate import error_title
from components.figures.path_chart import PathChart, Series, Sweep, padded
from components.figures.traces import answer, points
from components.framework.ask import Ask
from components.framework.picture import Frames, Picture, Readout
from components.labs.simulations import SEED
from components.teaching.families import LOCAL, STRAIGHT
from components.teaching.family import MOST_SECONDS, Family
from components.teaching.filling import tallied
from components.teaching.flexibility import Flexibility, affordable, knob_slider
from components.teaching.scripts import script
from components.teaching.verdicts import NEAR_BEST, NEXT_TO_NOTHING
from components.teaching.wording import number
from core.assessment.learning import errors_at_sizes
from core.checks import Floats
from core.models.base import Model
from core.populations.base import Population
from core.sample import Sample

SIZES = (25, 50, 100, 200, 400, 800)
# The sizes whose whole U is drawn, by place.
WHOLE_US = {1: theme.CLASS_COLOURS[1], 3: theme.CLASS_COLOURS[2], 5: theme.CLASS_COLOURS[0]}
MOST_DRAWS, FEWEST_DRAWS, DRAWS_A_BATCH, SECONDS = 20, 3, 4, 4
ALONG_N = Sweep(
    "Sample size, n",
    "the sample size",
    None,
    SIZES,
    lambda index: f"n = {SIZES[index]}",
    padded(SIZES[0], SIZES[-1]),
    ticks=SIZES,
)


def flexible_one(chosen: Family | None) -> Family:
    """The family on the slider. A choice with no knob is the rigid one, against the yardstick."""
    return chosen if chosen and chosen.knob else LOCAL


def learning_view(
    ask: Ask, chosen: Family | None, population: Population, source: str
) -> Picture | Frames:
    view = Learning(ask, chosen, population, source)
    return view.flexibility.frames(view.picture)


def _fits_a_draw(family: Family, largest: Sample, queries: int) -> int:
    """What one training set costs at every size, counted in fits at the largest."""
    levels = [family.knob.default] if family.knob else [1]
    seconds = sum(family.cost(levels, largest.subset(slice(n)), queries) for n in SIZES)
    return round(seconds / family.cost(levels, largest)) if seconds else 1


def _within_time(ask: Ask, family: Family, largest: Sample, fits: int) -> Flexibility:
    """The levels and dials at which so many fits take about SECONDS."""
    fits = round(fits * MOST_SECONDS / SECONDS)
    for dial in family.dials:
        quick = (at for at in dial.ladder if affordable(family, largest, fits, **{dial.key: at}))
        ask.limit(knob_slider(dial), max([dial.default, *quick]))
    return Flexibility(ask, family, largest, fits=fits)


class Learning:
    def __init__(
        self, ask: Ask, chosen: Family | None, population: Population, source: str
    ) -> None:
        self._seed, self._source, self._classes = ask[SEED], source, bool(population.classes)
        self._floor = population.irreducible_error
        self._rigid = chosen if chosen and not chosen.knob else STRAIGHT
        self._rigid_model = self._rigid.model(classes=self._classes)
        largest = population.sample(SIZES[-1], self._seed)
        family = flexible_one(chosen)
        a_draw = _fits_a_draw(family, largest, len(population.nodes(coarse=True).x))
        # A path that is one fit is fitted twice: up to the level asked for, and then for the rest.
        each = a_draw * (1 + family.one_fit)
        self.flexibility = flexibility = _within_time(ask, family, largest, FEWEST_DRAWS * each)
        seconds = each * flexibility.cost(flexibility.ladder)
        self._draws = int(np.clip(SECONDS / max(seconds, 1e-9), FEWEST_DRAWS, MOST_DRAWS))

        def batch(model: Model, draws: range) -> dict[str, Floats]:
            own, rigid = (
                np.sum(
                    [
                        errors_at_sizes(m, population, SIZES, self._seed, d, lenient=True)
                        for d in draws
                    ],
                    axis=0,
                )
                for m in (model, self._rigid_model)
            )
            return {
                "own": np.nan_to_num(own),
                "unsupported": np.isnan(own).astype(float),
                "rigid": np.broadcast_to(rigid, own.shape),
            }

        sums, done = tallied(flexibility, self._draws, DRAWS_A_BATCH, batch, a_draw, drawn=0)
        self._train, self._test = np.where(sums["unsupported"], np.nan, sums["own"]) / done
        self._rigid_train, self._rigid_test = sums["rigid"][..., 0] / done
        self._best = [flexibility.best(np.nan_to_num(row, nan=np.inf)) for row in self._test]
        self._top = round_up(max(1.25 * self._rigid_test[0], 1.6 * self._floor, 0.02))
        self._us = self._whole_us()

    def picture(self, index: int) -> Picture:
        flexibility, test, rigid = self.flexibility, self._test[:, index], self._rigid.short_title
        series = [
            self._floor_line(),
            Series(f"{rigid} train", self._rigid_train, theme.MUTED, "dot"),
            Series(f"{rigid} test", self._rigid_test, theme.INK, answer="test"),
            Series("Training", self._train[:, index], theme.TRAIN),
            Series("Test", test, theme.TEST, answer="test"),
        ]
        title = f"{flexibility.title_at(index)}, as n grows"
        y_title = error_title(self._classes)
        chart = PathChart(ALONG_N, series, y_title, self._top, id="learning-curve", title=title)
        first = int(np.argmax(~np.isnan(test)))
        few, many, hint = SIZES[first], SIZES[-1], f"mean of {self._draws} fits"
        readouts = [
            Readout("test-few", f"Test, n = {few}", number(test[first]), theme.TEST, hint, "test"),
            Readout("test-many", f"Test, n = {many}", number(test[-1]), theme.TEST, hint, "test"),
            Readout(
                "rigid-many",
                f"{rigid}, n = {many}",
                number(self._rigid_test[-1]),
                theme.INK,
                "test error",
                "test",
            ),
            Readout(
                "floor",
                "Irreducible",
                number(self._floor),
                theme.TRUTH,
                "the least possible",
                "bayes",
            ),
        ]
        options = f"population, [{few}, {many}], seed={self._seed}, draws={self._draws}"
        code = f"""population = {self._source}
curve = learning_curve({flexibility.source(flexibility.levels[index])}, {options})
rigid = learning_curve({self._rigid_model!r}, {options})"""
        results = {
            f"Test error, n = {few}": "curve.test[0, 0]",
            f"Test error, n = {many}": "curve.test[1, 0]",
            f"{rigid}, n = {many}": "rigid.test[1, 0]",
            "Irreducible error": "population.irreducible_error",
        }
        caption = f"{self._race(index, first)} {self._drift()}"
        return Picture(
            [chart.unmarked(), self._us.at(index)], caption, readouts, code=script(code, results)
        )

    def _floor_line(self) -> Series:
        name = "Bayes" if self._classes else "Noise"
        return Series(name, self._floor, theme.TRUTH, "dash", "bayes")

    def _whole_us(self) -> PathChart:
        flexibility, series, rings = self.flexibility, [self._floor_line()], []
        for row, colour in WHOLE_US.items():
            errors, best = self._test[row], self._best[row]
            series.append(Series(f"n = {SIZES[row]}", errors, colour, answer="test"))
            at, name = ([flexibility.levels[best]], [errors[best]]), flexibility.name_at(best)
            rings.append(points(*at, colour, name=name, symbol="circle-open", size=17, keyed=True))
        return PathChart(
            flexibility,
            series,
            error_title(self._classes),
            self._top,
            beneath=answer("test", *rings) if flexibility.complete else [],
            title="The best choice moves with n",
        )

    def _race(self, index: int, first: int) -> str:
        """Whether the rigid fit still gains from more data, and when the flexible one passes it."""
        name, rigid = self.flexibility.name_at(index), self._rigid.title
        test, other = self._test[:, index], self._rigid_test
        if other[-1] <= self._floor * (1 + NEAR_BEST) + NEXT_TO_NOTHING:
            return f"{rigid} has about the right shape, so more data takes it to the least error."
        stuck = f"{rigid} is still at {number(other[-1])} with {SIZES[-1]} points"
        if other[-2] <= other[-1] * (1 + NEAR_BEST):
            stuck = f"{rigid} levels off at {number(other[-1])}, as more data cannot mend its shape"
        behind = [
            row for row in range(first, len(SIZES)) if test[row] >= other[row] - NEXT_TO_NOTHING
        ]
        if len(SIZES) - 1 in behind:
            return f"{stuck}, but {name} does no better."
        return f"{stuck}; {name} beats it from n = {SIZES[behind[-1] + 1 if behind else first]}."

    def _drift(self) -> str:
        few, many = min(WHOLE_US), max(WHOLE_US)
        before, after = (self.flexibility.name_at(self._best[row]) for row in (few, many))
        if len({number(self._test[many, self._best[row]]) for row in (few, many)}) == 1:
            return f"No choice beats {before}, at n = {SIZES[few]} or at n = {SIZES[many]}."
        return f"The best is {before} at n = {SIZES[few]}, and {after} at n = {SIZES[many]}."
