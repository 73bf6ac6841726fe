"""Every slope at every penalty, against the true ones, and what the penalty does to the error."""

from dataclasses import replace
from functools import partial
from itertools import cycle

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, round_up
from components.figures.path_chart import PathChart
from components.figures.placing import HALF_HEIGHT, out_of_view
from components.figures.tables import long_table
from components.figures.traces import answer, line, lines, points
from components.framework.ask import Ask
from components.framework.findings import Path, Quantity
from components.framework.picture import Column, Figure, Frames, Picture, Pointer, Trace
from components.framework.takeaway import Step
from components.framework.wording import sentences
from components.labs.shrinkage.controls import METHODS, PENALTY, P
from components.labs.shrinkage.problem import Problem
from components.labs.simulations import SEED
from components.teaching import steps
from components.teaching.scripts import script
from components.teaching.verdicts import near_best
from core.assessment.errors import error_curve
from core.assessment.shrinkage import selection
from core.checks import Floats
from core.language import N_, tr, trn

COLOURS = tuple(theme.CLASS_COLOURS[index] for index in (0, 1, 2, 3, 4, 6, 7))
MOST_LEVEL_LINES = 10
COUNTING = """at = model.predict(train, np.vstack([np.zeros({p}), np.eye({p})]))[0]
kept, useful = abs(at[1:] - at[0]) > 1e-12, population.slopes != 0
false, missed = kept & ~useful, useful & ~kept"""
SLOPES = Step(
    "slopes = model[-1].coef_ / model[0].scale_\nprint(slopes.round(3))",
    "at <- guess(x, y, rbind(0, diag(ncol(x))))\nslopes <- at[-1] - at[1]\nprint(round(slopes, 3))",
    {"kept": ("np.sum(abs(slopes) > 1e-12)", "sum(abs(slopes) > 1e-12)")},
    said="Each input's slope, in its own units.",
)


def paths_view(ask: Ask) -> Frames | Picture:
    problem = Problem(ask)
    slopes, (train, test, floor) = problem.model.slopes(problem.sample), problem.errors()
    top = round_up(1.25 * test.values[0])
    paths, counts, ranked = Paths(problem, slopes), _counts(problem, slopes), _ranked(problem, test)
    rival = next(it for it in ranked if it.model != problem.family.title)
    name = tr("{model}, at best", model=rival.model)
    curves = floor, replace(rival, short=name, colour=theme.MUTED, dash="dot"), train, test
    chart = PathChart(problem.sweep, curves, tr("MSE"), top, height=HALF_HEIGHT)

    def picture(index: int) -> Picture:
        findings = [*(path.at(index) for path in (*counts, test)), *ranked]
        kept = _kept(problem, *(int(count.values[index]) for count in counts))
        return Picture(
            lambda: [
                paths.at(index),
                [problem.slopes_figure(index, slopes[index]), chart.at(index)],
            ],
            sentences(kept, _standing(test, index), _contest(*ranked[:2])),
            findings,
            code=script(problem.code(index) + COUNTING.format(p=ask[P]), findings),
            takeaway=lambda: [
                steps.simulated(problem.sample, problem.population, ask[SEED]),
                *steps.fit_and_errors(problem, index),
                SLOPES,
            ],
        )

    return problem.frames(picture)


class Paths:
    def __init__(self, problem: Problem, slopes: Floats) -> None:
        self._problem, self._slopes, sweep = problem, slopes, problem.sweep
        x = axis(sweep.title, *sweep.ends, log=True, ticks=sweep.ticks)
        self._layout = layout(x, problem.slope_axis())
        self._thin = partial(lines, problem.levels, width=1.2, keyed=True)
        every = self._thin(slopes.T, theme.GHOST, name=tr("An input"))
        self._shared = [every, *answer("truth", *self._useful())]

    def at(self, index: int) -> Figure:
        problem, slopes = self._problem, self._slopes[index]
        level, kept = problem.levels[index], slopes[slopes != 0]
        marker = line([level] * 2, [-problem.extent, problem.extent], theme.FAINT, width=1.5)
        dots = points(np.full(len(kept), level), kept, theme.INK, size=6)
        return Figure(
            "paths",
            tr("A stronger penalty pulls every slope towards zero"),
            tr(
                "Each input’s slope against the penalty, with {at} marked.",
                at=problem.name_at(index),
            ),
            [marker, *self._shared, dots, *out_of_view([dots], self._layout)],
            self._layout,
            [Pointer(x=PENALTY.key)],
            table=self._table,
        )

    def _useful(self) -> list[Trace]:
        """The paths of the inputs that matter, each with its true slope dashed in its colour."""
        problem, traces, name = self._problem, [], tr("One that matters")
        truth, useful = problem.population.slopes, np.flatnonzero(problem.population.slopes)
        if len(useful) > MOST_LEVEL_LINES:
            return [self._thin(self._slopes.T[useful], COLOURS[0], name=name)]
        for place, colour in zip(useful, cycle(COLOURS)):
            own = partial(line, colour=colour, keyed=not place)
            level = problem.sweep.ends, truth[[place, place]]
            traces.append(own(problem.levels, self._slopes[:, place], name=name, width=2.6))
            traces.append(own(*level, name=tr("Its true slope"), width=1.1, dash="dash"))
        return traces

    def _table(self) -> list[Column]:
        problem, names = self._problem, (tr("Penalty"), tr("Input"), tr("Slope"))
        rows = zip(problem.levels, self._slopes, strict=True)
        columns = long_table(names, *((None, level, problem.inputs, row) for level, row in rows))
        truth = np.tile(problem.population.slopes, len(problem.levels))
        return [*columns, Column(tr("True slope"), truth, "truth")]


def _counts(problem: Problem, slopes: Floats) -> list[Path]:
    """Of the inputs that are kept, falsely picked and missed."""
    kept, false, missed = (mask.sum(axis=1) for mask in selection(slopes, problem.population))
    count = partial(Path, decimals=0, model=problem.family.title)
    mistakes, sweep = partial(count, answer="truth"), problem.sweep
    inputs = tr("of {p} inputs", p=problem.population.inputs)
    picks = mistakes("false-picks", sweep, false, tr("False picks"), tr("useless, but kept"))
    lost = mistakes("missed", sweep, missed, tr("Missed"), tr("useful, but dropped"))
    return [
        count("kept", sweep, kept, tr("Kept"), inputs, code="kept.sum()"),
        replace(picks, colour=theme.TEST, code="false.sum()"),
        replace(lost, colour=theme.VARIANCE, code="missed.sum()"),
    ]


def _ranked(problem: Problem, test: Path) -> list[Quantity]:
    """Each method on the same points at its best penalty, from the lowest error up."""
    best = []
    for name, family in METHODS.items():
        least = test.at_best.value
        if family is not problem.family:
            least = error_curve(family.model(), problem.sample, problem.population).test.min()
        own = Quantity(f"best-{name}", least, family.title, shown=False, answer="test")
        best.append(replace(own, model=family.title))
    return sorted(best, key=lambda it: it.value)


def _kept(problem: Problem, kept: int, false: int, missed: int) -> str:
    model, useful = problem.family.title, problem.population.useful
    if not problem.model.selects:
        return tr("{model} shrinks all {count} slopes, but drops none.", model=model, count=kept)
    if not kept:
        return tr("The penalty has set every slope to zero, so the fit is just the mean.")
    found = trn(
        "{model} keeps {found} of {count} input that matters.",
        "{model} keeps {found} of the {count} inputs that matter.",
        useful,
        model=model,
        found=useful - missed,
    )
    useless = trn("It keeps {count} useless one.", "It keeps {count} useless ones.", false)
    return sentences(found, useless if false else tr("It keeps no other."))


def _standing(test: Path, index: int) -> str:
    best = test.best or 0
    if near_best(test.values[index], test.values[best]):
        return tr("No other penalty predicts much better.")
    if index < best:
        return tr("It shrinks too hard: {level} predicts better.", level=test.along.name_at(best))
    return tr("It chases the noise: {level} predicts better.", level=test.along.name_at(best))


def _contest(least: Quantity, next_least: Quantity) -> str:
    return tr(
        N_("At their best, {first} and {second} are level here: {least} against {more}.")
        if near_best(next_least.value, least.value)
        else N_("At their best, {first} beats {second} here: {least} against {more}."),
        first=str(least.model).lower(),
        second=str(next_least.model).lower(),
        least=least,
        more=next_least,
    )
