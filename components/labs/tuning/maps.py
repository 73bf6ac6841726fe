"""Two knobs as a map of cross-validated error: beside the truth, and searched in two ways."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.curves import (
    CURVE_GRID,
    CURVE_LAYOUT,
    curve_table,
    fitted_curve,
    sample_points,
    true_curve,
)
from components.figures.traces import answer, bars, points
from components.framework.ask import Ask
from components.framework.findings import Answers, Path, Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Picture, Pointer, Trace
from components.framework.takeaway import Step
from components.framework.wording import percent, sentences
from components.labs.simulations import SEED, chosen_curve
from components.labs.tuning.controls import FOLDING, GAMMA, PENALTY, SEARCH, SIDE, N
from components.labs.tuning.takeaway import R_GUESS, search, setting
from components.teaching import steps
from components.teaching.errors import error_floor
from components.teaching.scripts import script
from components.teaching.sweeps import along_slider
from core.assessment.folds import random_folds
from core.assessment.tuning import (
    FOLDS,
    bump_fits,
    chance_to_beat,
    grid_cells,
    random_cells,
    true_map,
    validated_map,
)
from core.checks import Floats, Indices
from core.language import tr, trn

GAMMAS, PENALTIES = (it.ravel() for it in np.meshgrid(GAMMA.ladder, PENALTY.ladder, indexing="ij"))
ABOVE_LEAST = (1.05, 1.2, 1.5, 3)  # where a map's shade changes
CODE = """from sklearn.kernel_ridge import KernelRidge
population = {population}
train = population.sample({n}, seed={seed})

def model(gamma, penalty):
    return KernelRidge(kernel="rbf", gamma=gamma, alpha=penalty)

def estimate(knobs):
    return cross_validate(model(*knobs), train, {folds}, seed={split}).mean[0]

def test_error(knobs):
    return error_curve(model(*knobs), train, population).test[0]

"""


def _edges(ladder: Sequence[float]) -> Floats:
    logs = np.log(ladder)
    ends = np.r_[2 * logs[0] - logs[1], logs, 2 * logs[-1] - logs[-2]]
    return np.asarray(np.exp((ends[1:] + ends[:-1]) / 2))


ACROSS, UP = _edges(PENALTY.ladder), _edges(GAMMA.ladder)


class Map:
    """An error for each pair of rungs. Shades are relative to its own least."""

    def __init__(self, name: str, errors: Floats, kind: Answers = None) -> None:
        self.name, self.errors, self._kind = name, errors, kind
        self.best = int(errors.argmin())

    def figure(
        self, id: str, title: str, marks: Sequence[Trace], tried: Indices | None = None
    ) -> Figure:
        """Without cells that were `tried`, a press sets the knobs."""
        x = axis(tr("Penalty, λ"), ACROSS[0], ACROSS[-1], log=True, ticks=(10, 1, 0.1, 0.01, 0.001))
        y = axis(tr("Narrowness, γ"), UP[0], UP[-1], log=True, ticks=(1, 10, 100, 1000))
        columns = [Column("γ", GAMMAS), Column("λ", PENALTIES)]
        columns.append(Column(self.name, self.errors.ravel(), self._kind))
        pointers = [Pointer(PENALTY.key, GAMMA.key, drags=True)]
        if tried is not None:
            columns.append(Column(tr("tried"), np.isin(range(self.errors.size), tried).astype(int)))
            pointers = []
        alt = tr(
            "A map of the error over both parameters. The most flexible fit is at the top right."
        )
        traces = [*self._cells, *marks]
        return Figure(id, title, alt, traces, layout(x, y), pointers, table=lambda: columns)

    @cached_property
    def _cells(self) -> list[Trace]:
        shades = np.searchsorted(np.multiply(ABOVE_LEAST, self.errors.min()), self.errors)
        traces = []
        for shade, fill in enumerate(theme.RAMP[::-1]):
            # Neighbours of one shade in a row are one rectangle.
            change = np.diff((shades == shade).astype(int), prepend=0, append=0)
            (rows, first), (_, last) = np.nonzero(change > 0), np.nonzero(change < 0)
            traces.append(bars(ACROSS[first], ACROSS[last], UP[rows + 1], fill, UP[rows]))
        traces[0] |= {"name": tr("Within 5% of its least"), "showlegend": True}
        return answer(self._kind, *traces)


class Tuning:
    def __init__(self, ask: Ask) -> None:
        self.population, source = chosen_curve(ask)
        self.train = self.population.sample(ask[N], ask[SEED])
        self.folds, knobs = (
            random_folds(self.train, FOLDS, ask[FOLDING]),
            (GAMMA.ladder, PENALTY.ladder),
        )
        self.estimates = Map(
            tr("Cross-validated MSE"), validated_map(self.train, self.folds, *knobs)
        )
        self.truths = Map(tr("Test MSE"), true_map(self.train, self.population, *knobs), "test")
        self.code = CODE.format(
            population=source, n=ask[N], seed=ask[SEED], folds=FOLDS, split=ask[FOLDING]
        )

    def data(self, seed: int) -> Step:
        return steps.simulated(self.train, self.population, seed, self.folds)

    def at(self, cell: int, key: str, name: str, shown: bool = True) -> list[Quantity]:
        """Its estimate and its test error, for a script that has its knobs as `key`."""
        estimate, truth = self.estimates.errors.flat[cell], self.truths.errors.flat[cell]
        own = partial(Quantity, name=name, shown=shown)
        found = [
            own(f"{key}-score", estimate, hint=tr("cross-validated MSE"), colour=theme.ESTIMATE),
            own(f"{key}-error", truth, hint=tr("its test MSE"), answer="test"),
        ]
        codes = f"estimate({key})", f"test_error({key})"
        return [
            replace(it, code=code if shown else "") for it, code in zip(found, codes, strict=True)
        ]


def map_view(ask: Ask) -> Frames:
    tuning, gamma, levels = Tuning(ask), ask[GAMMA], ask.levels(PENALTY)
    train, population, pick = tuning.train, tuning.population, tuning.estimates.best
    sweep = along_slider(ask, PENALTY, "λ", log=True)
    estimate = Path(
        "estimate",
        sweep,
        validated_map(train, tuning.folds, [gamma], levels)[0],
        tr("Cross-validated MSE"),
        tr("of your setting, on five folds"),
        better="low",
        colour=theme.ESTIMATE,
        code="estimate(knobs)",
    )
    test = Path(
        "test-error",
        sweep,
        true_map(train, population, [gamma], levels)[0],
        tr("Test MSE"),
        tr("of this fit, on new points"),
        better="low",
        answer="test",
        code="test_error(knobs)",
    )
    picked, ideal = (
        tuning.at(cell, key, key, False)
        for cell, key in ((pick, "pick"), (tuning.truths.best, "ideal"))
    )
    knobs = [
        Quantity(f"pick-{name}", float(values[pick]), name, shown=False, write="{:g}".format)
        for name, values in (("gamma", GAMMAS), ("penalty", PENALTIES))
    ]
    caption = tr(
        "Cross-validation sees only its own map. It picks λ = {penalty} and γ = {gamma}, with a "
        "score of {score}. The test MSE there is {error}, and the true map’s lowest is {least}.",
        gamma=knobs[0],
        penalty=knobs[1],
        score=picked[0],
        error=picked[1],
        least=ideal[1],
    )
    ring = _mark([pick], theme.INK, tr("Lowest estimate"), "circle-open", 17)
    best = answer("test", _mark([tuning.truths.best], theme.TEST, tr("True best"), "diamond", 11))
    curves = bump_fits(train, CURVE_GRID, gamma, levels)
    beneath = [*sample_points(train), *true_curve(population)]

    def draw(index: int) -> Columns:
        own, name = points([levels[index]], [gamma], theme.INK, size=13, symbol="x"), tr("Fit")
        fit = Figure(
            "fit",
            tr("Your fit: λ = {penalty:g}, γ = {gamma}", penalty=levels[index], gamma=gamma),
            tr("The training points, and a fit made of one bump at each."),
            [*beneath, *fitted_curve(curves[index], name)],
            CURVE_LAYOUT,
            width=0.9,
            table=partial(curve_table, population, train, {name: curves[index]}),
        )
        return [
            tuning.estimates.figure("estimates", tr("Cross-validated error"), [ring, own]),
            tuning.truths.figure("truths", tr("True error"), [*best, _unnamed(ring), own]),
            fit,
        ]

    def picture(penalty: float) -> Picture:
        index = levels.index(penalty)
        findings = [estimate.at(index), test.at(index), error_floor(population)]
        code = script(f"{tuning.code}knobs = {gamma}, {penalty}", findings)
        return Picture(
            lambda: draw(index),
            caption,
            [*findings, *picked, *ideal, *knobs],
            code=code,
            takeaway=lambda: [tuning.data(ask[SEED]), *setting(train, gamma, penalty)],
        )

    return ask.frames(PENALTY, picture)


def search_view(ask: Ask) -> Frames:
    tuning, seed = Tuning(ask), ask[SEARCH]
    errors = tuning.estimates.errors
    titles = {"grid": tr("Grid search"), "random": tr("Random search")}
    names = {"grid": tr("Grid’s winner"), "random": tr("Random winner")}

    def picture(side: int) -> Picture:
        count, shape = side**2, errors.shape
        tried = {"grid": grid_cells(shape, side), "random": random_cells(shape, count, seed)}
        winners = {key: int(cells[errors.flat[cells].argmin()]) for key, cells in tried.items()}
        findings = [it for key in tried for it in tuning.at(winners[key], key, names[key])]
        chance = chance_to_beat(errors, findings[0].value, count)
        findings.append(Quantity("chance", chance, tr("Chance to beat the grid"), shown=False))
        code = tuning.code
        for key, cells in tried.items():
            pairs = list(zip(GAMMAS[cells].tolist(), PENALTIES[cells].tolist(), strict=True))
            code += f"{key} = min({pairs}, key=estimate)\n"

        def draw(key: str) -> Figure:
            dots = _mark(tried[key], theme.INK, tr("Tried"), "circle", 9)
            ring = _mark([winners[key]], theme.INK, tr("Winner"), "circle-open", 21)
            return tuning.estimates.figure(f"{key}-search", titles[key], [dots, ring], tried[key])

        def takeaway() -> list[Step]:
            found = [tuning.data(ask[SEED]), R_GUESS]
            for key, cells in tried.items():
                found += search(tuning.train, key, GAMMAS[cells], PENALTIES[cells])
            return found

        caption = sentences(
            trn(
                "Each search tries {count} candidate, and never sees the shading.",
                "Each search tries {count} candidates, and never sees the shading.",
                count,
            ),
            trn(
                "The grid has {count} value of λ, and this random search {many}.",
                "The grid has {count} values of λ, and this random search {many}.",
                side,
                many=len(set(PENALTIES[tried["random"]])),
            ),
            tr(
                "On this map, {share} of all random searches find a lower score than the grid.",
                share=percent(chance),
            ),
        )
        text = script(code, findings)
        return Picture(
            lambda: [draw(key) for key in tried], caption, findings, code=text, takeaway=takeaway
        )

    return ask.frames(SIDE, picture)


def _mark(cells: Indices | list[int], colour: str, name: str, symbol: str, size: int) -> Trace:
    x, y = PENALTIES[cells], GAMMAS[cells]
    mark = points(x, y, colour, name=name, symbol=symbol, size=size, keyed=True)
    return mark | {"cliponaxis": False}


def _unnamed(trace: Trace) -> Trace:
    return trace | {"name": "", "showlegend": False}
