"""Every slope at every penalty, against the true ones, and what the penalty does to the error."""

from itertools import cycle

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.path_chart import PathChart, Series
from components.figures.placing import out_of_view
from components.figures.traces import answer, line, lines, points, segments
from components.framework.ask import Ask
from components.framework.picture import Column, Figure, Frames, Picture, Pointer, Readout, Trace
from components.labs.shrinkage.controls import METHODS, PENALTY
from components.labs.shrinkage.problem import Problem, penalties
from components.teaching.scripts import script
from components.teaching.verdicts import NEAR_BEST, NEXT_TO_NOTHING
from components.teaching.wording import number
from core.assessment.errors import error_curve
from core.assessment.shrinkage import selection
from core.checks import Floats
from core.wording import counted

COLOURS = tuple(theme.CLASS_COLOURS[index] for index in (0, 1, 2, 3, 4, 6, 7))
MOST_LEVEL_LINES = 10
COUNTING = """errors = error_curve(model, train, population)
at = model.predict(train, np.vstack([np.zeros({p}), np.eye({p})]))[0]
kept, useful = abs(at[1:] - at[0]) > 1e-12, population.slopes != 0
print("Kept:", kept.sum())
print("False picks:", (kept & ~useful).sum())
print("Missed:", (useful & ~kept).sum())"""


def paths_view(ask: Ask) -> Frames:
    problem = Problem(ask)
    population, train = problem.population, problem.train
    slopes, errors = problem.model.slopes(train), error_curve(problem.model, train, population)
    series = [
        Series("Noise", population.irreducible_error, theme.TRUTH, "dash", "bayes"),
        Series("Training", errors.train, theme.TRAIN),
        Series("Test", errors.test, theme.TEST, answer="test"),
    ]
    best = problem.best(errors.test)
    lowest, name = ([problem.levels[best]], [errors.test[best]]), f"best: {problem.name_at(best)}"
    ring = points(*lowest, theme.TEST, name=name, symbol="circle-open", size=17, keyed=True)
    top = round_up(1.25 * errors.test[0])
    chart = PathChart(problem.sweep, series, "MSE", top, beneath=answer("test", ring))
    paths, rival = Paths(problem, slopes), _rival(problem, errors.test[best])

    def picture(penalty: float) -> Picture:
        index = problem.levels.index(penalty)
        test = number(errors.test[index])
        code = problem.code(index) + COUNTING.format(p=population.inputs)
        return Picture(
            [paths.at(index), [problem.slopes_figure(index, slopes[index]), chart.at(index)]],
            f"{_kept(problem, slopes[index])} {_standing(problem, errors.test, index)} {rival}",
            [
                *problem.selection_readouts(slopes[index]),
                Readout("test-error", "Test MSE", test, theme.TEST, "on new points", "test"),
            ],
            code=script(code, {"Test MSE": "errors.test[0]"}),
        )

    return ask.frames(PENALTY, picture)


class Paths:
    def __init__(self, problem: Problem, slopes: Floats) -> None:
        self._problem, self._slopes, sweep = problem, slopes, problem.sweep
        x = axis(sweep.title, *sweep.ends, log=True, ticks=sweep.ticks)
        self._layout = layout(x, axis("Slope", -problem.reach, problem.reach, grid=True))
        every = lines(problem.levels, slopes.T, theme.GHOST, name="An input", width=1.2, keyed=True)
        self._shared = [every, *answer("truth", *self._useful())]

    def at(self, index: int) -> Figure:
        problem, slopes = self._problem, self._slopes[index]
        level, kept = problem.levels[index], slopes[slopes != 0]
        marker = line([level] * 2, [-problem.reach, problem.reach], theme.FAINT, width=1.5)
        dots = points(np.full(len(kept), level), kept, theme.INK, size=6)
        return Figure(
            "paths",
            "A stronger penalty pulls every slope towards zero",
            f"Each input’s slope against the penalty. {problem.name_at(index)} is marked.",
            [marker, *self._shared, dots, *out_of_view([dots], self._layout)],
            self._layout,
            [Pointer(x=PENALTY.key)],
            table=self._table,
        )

    def _useful(self) -> list[Trace]:
        """The paths of the inputs that matter, each with its true slope dashed in its colour."""
        problem, traces = self._problem, []
        truth, (left, right) = problem.population.slopes, problem.sweep.ends
        useful = np.flatnonzero(truth)
        if len(useful) > MOST_LEVEL_LINES:
            paths = self._slopes.T[useful]
            return [
                lines(
                    problem.levels,
                    paths,
                    COLOURS[0],
                    name="One that matters",
                    width=1.2,
                    keyed=True,
                )
            ]
        for place, colour in zip(useful, cycle(COLOURS)):
            first = not place
            traces += [
                line(
                    problem.levels,
                    self._slopes[:, place],
                    colour,
                    name="One that matters",
                    width=2.6,
                    keyed=first,
                ),
                segments(
                    left,
                    truth[[place]],
                    right,
                    truth[[place]],
                    colour,
                    name="Its true slope",
                    width=1.1,
                    dash="dash",
                    keyed=first,
                ),
            ]
        return traces

    def _table(self) -> list[Column]:
        paths = (Column(f"Slope of input {j}", path) for j, path in enumerate(self._slopes.T, 1))
        return [Column("Penalty", self._problem.levels), *paths]


def _kept(problem: Problem, slopes: Floats) -> str:
    kept, false, missed = (int(mask.sum()) for mask in selection(slopes, problem.population))
    name, useful = problem.family.title, problem.population.useful
    if not problem.model.selects:
        return f"{name} shrinks all {kept} slopes, but drops none."
    if not kept:
        return "The penalty has set every slope to zero, so the fit is just the mean."
    found = f"{useful - missed or 'none'} of the {useful} inputs that matter"
    if not missed:
        found = "the input that matters" if useful == 1 else f"all {useful} inputs that matter"
    elif useful == 1:
        return f"{name} drops the input that matters, and keeps {counted(false, 'useless one')}."
    return f"{name} keeps {found}, and {counted(false, 'useless one') if false else 'no other'}."


def _standing(problem: Problem, test: Floats, index: int) -> str:
    best = problem.best(test)
    if test[index] <= test[best] * (1 + NEAR_BEST) + 2 * NEXT_TO_NOTHING:
        return "No other penalty predicts much better."
    fault = "It shrinks too hard" if index < best else "It chases the noise"
    return f"{fault}: {problem.name_at(best)} predicts better."


def _rival(problem: Problem, own: float) -> str:
    """How the other methods do on the same points, each at its best penalty."""
    best = {problem.family.title: own}
    for family in METHODS.values():
        if family is not problem.family:
            model = family.model(penalties(family)[0])
            best[family.title] = error_curve(model, problem.train, problem.population).test.min()
    first, second, *_ = sorted(best, key=best.__getitem__)
    errors = f"{number(best[first])} against {number(best[second])}"
    if best[second] <= best[first] * (1 + NEAR_BEST) + 2 * NEXT_TO_NOTHING:
        return f"At their best, {first.lower()} and {second.lower()} are level here: {errors}."
    return f"At their best, {first.lower()} beats {second.lower()} here: {errors}."
