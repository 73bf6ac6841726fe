"""Will more data help? Expected errors against n, for the classification and regression labs."""

from dataclasses import replace
from functools import partial

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.estimate import error_column, error_title
from components.figures.path_chart import PathChart
from components.figures.traces import answer, points
from components.framework.ask import Ask
from components.framework.findings import Finding, Path, Quantity, Sweep
from components.framework.picture import Frames, Picture
from components.framework.wording import number, sentences
from components.labs.simulations import SEED
from components.teaching.errors import error_floor
from components.teaching.families import LOCAL, STRAIGHT
from components.teaching.family import MOST_SECONDS, Family
from components.teaching.filling import tallied
from components.teaching.flexibility import Flexibility, affordable, knob_slider
from components.teaching.scripts import script
from components.teaching.sweeps import along, padded
from components.teaching.verdicts import NEAR_BEST, NEXT_TO_NOTHING, near_best
from core.assessment.learning import errors_at_sizes
from core.checks import Floats
from core.language import N_, tr
from core.models.base import Model
from core.populations.base import Population
from core.sample import Sample

SIZES = (25, 50, 100, 200, 400, 800)
# The sizes whose whole U is drawn, by place.
WHOLE_US = {1: theme.CLASS_COLOURS[1], 3: theme.CLASS_COLOURS[2], 5: theme.CLASS_COLOURS[0]}
MOST_DRAWS, FEWEST_DRAWS, DRAWS_A_BATCH, SECONDS = 20, 3, 4, 4
ALONG_N = Sweep(
    N_("Sample size, n"),
    N_("the sample size"),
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
        self._floor = replace(error_floor(population), key="floor")
        self._truth_chosen = chosen is None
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
        self._top = round_up(max(1.25 * self._rigid_test[0], 1.6 * self._floor.value, 0.02))
        self._us = self._whole_us()

    def picture(self, index: int) -> Picture:
        flexibility, rigid = self.flexibility, self._rigid.short_title
        hint = tr("mean of {count} fits", count=self._draws)
        own = partial(Path, along=ALONG_N, hint=hint, model=flexibility.family.title)
        other = partial(own, model=self._rigid.title)
        train = own(
            "train-error", values=self._train[:, index], name=tr("Training"), colour=theme.TRAIN
        )
        test = own(
            "test-error", values=self._test[:, index], name=tr("Test"), answer="test", better="low"
        )
        name = tr("{model} train", model=rigid)
        rigid_train = other(
            "rigid-train", values=self._rigid_train, name=name, colour=theme.MUTED, dash="dot"
        )
        name = tr("{model} test", model=rigid)
        rigid_test = other(
            "rigid-test", values=self._rigid_test, name=name, colour=theme.INK, answer="test"
        )
        curves: list[Finding] = [self._floor, rigid_train, rigid_test, train, test]
        first, short = int(np.argmax(~np.isnan(test.values))), flexibility.family.short_title

        def error(path: Path, model: str, row: int, key: str, code: str) -> Quantity:
            name = tr("{model} test, n = {n}", model=model, n=SIZES[row])
            return path.at(row, key=key, name=name, code=code)

        found = [
            error(test, short, first, "test-few", "curve.test[0, 0]"),
            error(test, short, -1, "test-many", "curve.test[1, 0]"),
            error(rigid_test, rigid, -1, "rigid-many", "rigid.test[1, 0]"),
            self._floor,
        ]
        options = f"population, {[SIZES[first], SIZES[-1]]}, seed={self._seed}, draws={self._draws}"
        code = f"""population = {self._source}
curve = learning_curve({flexibility.source(flexibility.levels[index])}, {options})
rigid = learning_curve({self._rigid_model!r}, {options})"""
        title = tr("{fit}, as n grows", fit=flexibility.title_at(index))
        y_title, drift = error_title(self._classes), self._drift()
        chart = partial(
            PathChart, ALONG_N, curves, y_title, self._top, id="learning-curve", ringed=()
        )
        if self._truth_chosen:
            drift = tr("The Bayes classifier needs no data: it is the dashed line.")
        return Picture(
            lambda: [
                chart(title=title, y_column=error_column(self._classes)).unmarked(),
                self._us.at(index),
            ],
            sentences(self._race(index, first), drift),
            [*found, train, rigid_train],
            code=script(code, found),
            aim="test-many",
        )

    def _whole_us(self) -> PathChart:
        flexibility, rings = self.flexibility, []
        series: list[Finding] = [self._floor]
        for row, colour in WHOLE_US.items():
            errors, best = self._test[row], self._best[row]
            series.append(
                Path(
                    f"test-{SIZES[row]}",
                    along(flexibility),
                    errors,
                    f"n = {SIZES[row]}",
                    colour=colour,
                    answer="test",
                )
            )
            at, name = ([flexibility.levels[best]], [errors[best]]), flexibility.name_at(best)
            rings.append(points(*at, colour, name=name, symbol="circle-open", size=17, keyed=True))
        return PathChart(
            flexibility,
            series,
            error_title(self._classes),
            self._top,
            beneath=answer("test", *rings) if flexibility.complete else [],
            y_column=error_column(self._classes),
            title=tr("{model}’s best choice moves with n", model=flexibility.family.short_title),
        )

    def _race(self, index: int, first: int) -> str:
        """Whether the rigid fit still gains from more data, and when the flexible one passes it."""
        test, other = self._test[:, index], self._rigid_test
        behind = [at for at in range(first, len(SIZES)) if test[at] >= other[at] - NEXT_TO_NOTHING]
        blanks = {"rigid": self._rigid.title, "error": number(other[-1]), "n": SIZES[-1]}
        if near_best(other[-1], self._floor.value):
            said = N_(
                "{rigid} has about the right shape, so more data takes it to the least error."
            )
            return tr(said, **blanks)
        stuck = tr("{rigid} is still at {error} with {n} points.", **blanks)
        if other[-2] <= other[-1] * (1 + NEAR_BEST):
            stuck = tr("{rigid} levels off at {error}: more data cannot mend its shape.", **blanks)
        fit = self.flexibility.title_at(index)
        if len(SIZES) - 1 in behind:
            return sentences(stuck, tr("{fit} does no better.", fit=fit))
        n = SIZES[behind[-1] + 1 if behind else first]
        return sentences(stuck, tr("{fit} beats it from n = {n}.", fit=fit, n=n))

    def _drift(self) -> str:
        few, many = min(WHOLE_US), max(WHOLE_US)
        before, after = (self.flexibility.name_at(self._best[row]) for row in (few, many))
        said = N_("The best is {before} at n = {few}, and {after} at n = {many}.")
        if len({number(self._test[many, self._best[row]]) for row in (few, many)}) == 1:
            said = N_("No choice beats {before}, at n = {few} or at n = {many}.")
        return tr(said, before=before, after=after, few=SIZES[few], many=SIZES[many])
