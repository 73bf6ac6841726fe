"""The support vector classifier as its cost changes, and its loss beside logistic regression's."""

from dataclasses import replace
from functools import partial

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.classes import rings
from components.figures.placing import out_of_view
from components.figures.tables import long_table
from components.figures.traces import label, line, points, segments
from components.framework.ask import Ask
from components.framework.findings import Path, Quantity, Sweep
from components.framework.picture import Columns, Figure, Frames, Picture, Trace
from components.framework.wording import sentences
from components.labs.margins.controls import COST, N
from components.labs.margins.scenery import (
    LINE_ERROR_CODE,
    World,
    straight,
    strip,
    support_count,
    u_chart,
)
from components.labs.margins.takeaway import machine
from components.labs.simulations import SEED
from components.teaching.errors import Errors, error_paths
from components.teaching.scripts import script
from components.teaching.sweeps import toward_flexible
from components.teaching.verdicts import against_best
from core.checks import Floats
from core.language import N_, tr
from core.models.margins import Machine, logistic_plane
from core.sample import Sample

# Long, slanting classes: the line between their means is then a poor guide, which is bias.
OVERLAPPING = World.mirrored(
    [[at / 2 + 0.5, round(0.15 * at + 0.9, 2)] for at in range(-3, 4)], 0.5
)
SVC, LOGISTIC = N_("SVC"), N_("Logistic")
LOGISTIC_COLOUR = theme.CLASS_COLOURS[2]
CODE = """from sklearn.svm import SVC
svc = SVC(kernel="linear", C={cost}).fit(train.x, train.y)
"""
SLACK_CODE = "slack = np.maximum(0, 1 - (2 * train.y - 1) * svc.decision_function(train.x))\n"
LOGISTIC_CODE = """from sklearn.linear_model import LogisticRegression
logistic = LogisticRegression(C={cost}, solver="newton-cholesky", tol=1e-10).fit(train.x, train.y)
"""


def soft_view(ask: Ask) -> Frames:
    train, start = OVERLAPPING.draw(ask[N], ask[SEED])
    sweep = toward_flexible(ask, COST, "C", log=True)
    fits, errors = _along(sweep, train)
    chart = u_chart(errors)

    def picture(cost: float) -> Picture:
        index, name = sweep.levels.index(cost), tr(SVC)
        fit, own = fits[index], partial(Quantity, model=name)
        plane, slack = fit.plane, fit.plane.slack(train)
        budget = own("budget", slack.sum(), tr("Total slack"), tr("the book’s budget"), decimals=2)
        found = [
            own("margin", plane.reach, tr("Margin"), code="1 / np.linalg.norm(svc.coef_)"),
            replace(budget, colour=theme.TRAIN, code="slack.sum()"),
            support_count(len(fit.support), name),
            errors.test.at(index),
        ]

        def drawing() -> Columns:
            # Each violation runs from its point to the edge of the margin on its own side.
            shifts = np.outer((2 * train.y - 1) * slack, plane.slopes) * plane.reach**2
            (x0, y0), (x1, y1) = train.x.T, (train.x + shifts).T
            beneath = [
                strip(plane, plane.reach),
                segments(x0, y0, x1, y1, theme.TRAIN, name=tr("Slack"), width=1.2, keyed=True),
                straight(plane, theme.FIT, name),
            ]
            over, title = [_ringed(fit)], tr("The support vector classifier, SVC")
            figure = OVERLAPPING.figure(title, train, beneath, over, {tr("slack"): slack})
            return [figure, chart.at(index)]

        said = tr(
            "This C is scikit-learn’s: the price of a violation. The book’s C is a budget for "
            "violations, so it runs the other way. This fit spends a budget of {budget}.",
            budget=budget,
        )
        code = script(start + CODE.format(cost=cost) + SLACK_CODE + LINE_ERROR_CODE, found)
        return Picture(
            drawing,
            sentences(said, against_best(errors.test, index)),
            found,
            code=code,
            takeaway=lambda: machine(OVERLAPPING, train, ask[SEED], kernel="linear", C=cost),
        )

    return ask.frames(COST, picture)


def loss_view(ask: Ask) -> Frames:
    train, start = OVERLAPPING.draw(ask[N], ask[SEED])
    sweep, names = toward_flexible(ask, COST, "C", log=True), (tr(SVC), tr(LOGISTIC))
    fits, errors = _along(sweep, train)
    rivals = [logistic_plane(train, cost) for cost in sweep.levels]
    hinged = replace(errors.test, name=tr("SVC: test error"))
    logistic = Path(
        "logistic-error",
        sweep,
        np.array([it.error(OVERLAPPING.population) for it in rivals]),
        tr("Logistic: test error"),
        tr("with the same penalty"),
        answer="test",
        model=names[1],
        colour=LOGISTIC_COLOUR,
        code="test_error(logistic.coef_[0], logistic.intercept_)",
    )

    def picture(cost: float) -> Picture:
        index = sweep.levels.index(cost)
        fit, rival = fits[index], rivals[index]
        support = support_count(len(fit.support), names[0])
        found = [support, hinged.at(index), logistic.at(index), errors.floor]

        def drawing() -> Columns:
            beneath = [
                strip(fit.plane, fit.plane.reach),
                straight(fit.plane, theme.FIT, names[0]),
                straight(rival, LOGISTIC_COLOUR, names[1]),
            ]
            scores = fit.plane.agreement(train), rival.agreement(train)
            columns = {f"y f(x): {name}": it for name, it in zip(names, scores, strict=True)}
            title = tr("Two losses, two lines")
            figure = OVERLAPPING.figure(title, train, beneath, [_ringed(fit)], columns)
            return [figure, _loss_figure(*scores)]

        caption = tr(
            "The hinge loss is exactly 0 beyond the margin, so the SVC rests on {support} of the "
            "{n} points. The logistic loss only nears 0, so every point has some say. The test "
            "errors are {hinge} and {logistic}.",
            support=support,
            n=len(train),
            hinge=found[1],
            logistic=found[2],
        )
        code = start + (CODE + LOGISTIC_CODE).format(cost=cost) + LINE_ERROR_CODE
        return Picture(
            drawing,
            caption,
            found,
            code=script(code, found),
            takeaway=lambda: machine(OVERLAPPING, train, ask[SEED], kernel="linear", C=cost),
        )

    return ask.frames(COST, picture)


def _along(sweep: Sweep, sample: Sample) -> tuple[list[Machine], Errors]:
    population = OVERLAPPING.population
    fits = [Machine(sample, kernel="linear", C=cost) for cost in sweep.levels]
    wrong = np.array([np.mean(fit.plane.agreement(sample) < 0) for fit in fits])
    on_test = np.array([fit.plane.error(population) for fit in fits])
    train, test, floor = error_paths(sweep, wrong, on_test, population, tr(SVC))
    return fits, Errors(
        train, replace(test, code="test_error(svc.coef_[0], svc.intercept_)"), floor
    )


def _ringed(fit: Machine) -> Trace:
    return rings(fit.train, fit.support, tr("Support vector"))


def _hinge(agreement: Floats) -> Floats:
    return np.maximum(0, 1 - agreement)


def _logistic(agreement: Floats) -> Floats:
    return np.logaddexp(0, -agreement)


def _loss_figure(by_svc: Floats, by_logistic: Floats) -> Figure:
    along, across = np.linspace(-2.5, 4.5, 141), tr("← wrong side      y f(x)      right side →")
    axes = layout(axis(across, -2.5, 4.5), axis(tr("Loss"), -0.1, 3.6, grid=True))
    curves, dots, blocks = [line([0, 0], [-1, 4], theme.FAINT, width=1.2)], [], []
    for name, loss, scores, colour in (
        (tr("Hinge loss"), _hinge, by_svc, theme.FIT),
        (tr("Logistic loss"), _logistic, by_logistic, LOGISTIC_COLOUR),
    ):
        each = tr("{loss} of a point", loss=name)
        curves.append(line(along, loss(along), colour, name=name, keyed=True))
        dots.append(points(scores, loss(scores), colour, name=each, size=9))
        blocks += [(None, name, along, loss(along)), (None, each, scores, loss(scores))]
    edge = [
        line([1, 1], [-1, 4], theme.FAINT, width=1.2, dash="dot"),
        label(1.1, 3.3, tr("beyond the margin"), theme.MUTED),
    ]
    return Figure(
        "losses",
        tr("What each point costs"),
        tr("The hinge and the logistic loss against y times f(x), with a dot for each point."),
        [*edge, *curves, *dots, *out_of_view(dots, axes)],
        axes,
        table=partial(long_table, ("series", "y f(x)", "loss"), *blocks),
    )
