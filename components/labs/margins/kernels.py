"""Curved boundaries: rings lifted until a plane divides them, and kernels, which lift unseen."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.classes import boundary, class_points, points_table, regions, rings
from components.figures.traces import area, line
from components.framework.ask import Ask
from components.framework.findings import Sweep
from components.framework.picture import Column, Columns, Figure, Frames, Picture
from components.framework.settings import Slider
from components.framework.wording import sentences
from components.labs.margins.controls import DATA, DEGREE, GAMMA, KERNEL, LIFT, N
from components.labs.margins.scenery import World, support_count, u_chart
from components.labs.margins.takeaway import machine
from components.labs.simulations import SEED
from components.teaching.errors import Errors, error_paths
from components.teaching.scripts import script
from components.teaching.sweeps import along_slider, toward_flexible
from components.teaching.verdicts import against_best
from core.assessment.boundary import Window
from core.assessment.errors import error_on, training_error
from core.checks import Floats
from core.language import N_, tr, trn
from core.models.margins import Machine
from core.populations.catalogue import named_mixture
from core.sample import Sample

SVM, POINTS = N_("SVM"), 80
WINDOW = Window((-3.5, 3.5), (-3.5, 3.5), 80)
TILT = 0.2  # of the side view: how far a step back in x₂ raises a point
RIM = 3 * np.exp(2j * np.pi * np.linspace(0, 1, 61))
KERNEL_CODE = """from sklearn.svm import SVC
svc = SVC({options})
errors = error_curve(svc, train, population)
svc.fit(train.x, train.y)
"""
LIFT_CODE = """from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC
def lifted(x):
    return np.column_stack([x, {lift} * (x**2).sum(axis=1)])

model = make_pipeline(FunctionTransformer(lifted), SVC(kernel="linear", C=1))
errors = error_curve(model, train, population)
"""


def lift_view(ask: Ask) -> Frames:
    world, sweep = _world("rings", 0.16), along_slider(ask, LIFT, tr("lift"))
    train, start = world.draw(ask.prefer(N, POINTS), ask[SEED])
    fits = [Machine(train, lift, kernel="linear") for lift in sweep.levels]
    errors = _errors(sweep, fits, world)

    def picture(lift: float) -> Picture:
        index = sweep.levels.index(lift)
        found = errors.at(index)
        wrong = round(found[0].value * len(train))
        caption = trn(
            "Each point is lifted by its squared distance from the centre. The fitted plane "
            "has {count} point on the wrong side.",
            "Each point is lifted by its squared distance from the centre. The fitted plane "
            "has {count} points on the wrong side.",
            wrong,
        )
        if not lift:
            caption = tr(
                "With no lift, the boundary can only be a line, and no line divides rings."
            )
        elif not wrong:
            caption = tr(
                "Each point is lifted by its squared distance from the centre, and a flat plane "
                "divides the classes. Seen from above, its cut through the bowl is a circle."
            )

        def drawing() -> Columns:
            above = _figure(tr("From above"), world, fits[index], ringed=False)
            return [_side_view(fits[index], lift), above]

        return Picture(
            drawing,
            caption,
            found,
            code=script(start + LIFT_CODE.format(lift=lift), found),
            takeaway=lambda: machine(world, train, ask[SEED], lift, kernel="linear"),
        )

    return ask.frames(LIFT, picture)


def kernels_view(ask: Ask) -> Frames:
    world, radial = _world(ask[DATA], 0.45), ask[KERNEL] == "radial"
    train, start = world.draw(ask.prefer(N, POINTS), ask[SEED])
    slider: Slider[Any] = GAMMA if radial else DEGREE
    sweep = toward_flexible(ask, slider, "γ" if radial else tr("degree"), log=radial)
    options: list[dict[str, Any]] = [
        {"kernel": "rbf", "gamma": at}
        if radial
        else {"kernel": "poly", "degree": at, "gamma": 0.25, "coef0": 1}
        for at in sweep.levels
    ]
    fits = [Machine(train, **it) for it in options]
    errors = _errors(sweep, fits, world)
    chart = u_chart(errors)

    def picture(level: float) -> Picture:
        index = sweep.levels.index(level)
        found = [support_count(len(fits[index].support), tr(SVM)), *errors.at(index)]
        if radial:
            said = tr("Each support vector pulls the points near it to its class; γ says how near.")
        elif level == 1:
            said = tr("A kernel of degree 1 is linear, so the boundary is straight.")
        else:
            said = tr(
                "This kernel fits a hyperplane among all products of up to {degree} inputs, "
                "without ever computing them.",
                degree=level,
            )
        written = ", ".join(f"{key}={it!r}" for key, it in options[index].items()).replace("'", '"')
        title = tr("The support vector machine, with its margins dotted")
        return Picture(
            lambda: [_figure(title, world, fits[index], ringed=True), chart.at(index)],
            sentences(said, against_best(errors.test, index)),
            found,
            code=script(start + KERNEL_CODE.format(options=written), found),
            takeaway=lambda: machine(world, train, ask[SEED], **options[index]),
        )

    return ask.frames(slider, picture)


@lru_cache(maxsize=16)
def _world(name: str, noise: float) -> World:
    return World(named_mixture(name, noise), f'population = named_mixture("{name}", {noise})\n')


def _errors(sweep: Sweep, fits: Sequence[Machine], world: World) -> Errors:
    train = np.concatenate([training_error(fit) for fit in fits])
    test = np.concatenate([error_on(fit, world.population) for fit in fits])
    return error_paths(sweep, train, test, world.population, tr(SVM))


def _figure(title: str, world: World, fit: Machine, *, ringed: bool) -> Figure:
    scores, train = fit.score(WINDOW.grid), fit.train
    against = {edge: np.column_stack([0 * scores + edge, scores]) for edge in (-1, 0, 1)}
    beneath, over = regions(WINDOW, against[0], tr("Boundary")), []
    if ringed:
        beneath += [
            boundary(WINDOW, against[at], theme.MUTED, "", width=1, dash="dot") for at in (-1, 1)
        ]
        over = [rings(train, fit.support, tr("Support vector"))]
    return world.figure(title, train, beneath, over, {"f(x)": fit.score(train.x)}, window=WINDOW)


def _side_view(fit: Machine, lift: float) -> Figure:
    """The lifted points and the plane, from a little above the horizon."""

    def seen(x: Floats, heights: Floats) -> Floats:
        return np.column_stack([x[:, 0], heights + TILT * x[:, 1]])

    train, rim, plane = fit.train, np.column_stack([RIM.real, RIM.imag]), fit.plane
    heights, traces = fit.inputs(train.x)[:, 2], []
    for radius in np.linspace(0.5, 2.5, 5):
        x, y = seen(rim * radius / 3, np.full(len(rim), lift * radius**2)).T
        traces.append(line(x, y, theme.RULE, width=1))
    if lift:
        x, y = seen(rim, -(rim @ plane.slopes[:2] + plane.intercept) / plane.slopes[2]).T
        traces.append(area(x, y, theme.ESTIMATE_TINT, width=1.4, name=tr("Plane"), keyed=True))
    drawn = seen(train.x, heights)
    columns = [Column("height", heights), Column("height as drawn", drawn[:, 1])]
    traces += class_points(Sample(drawn, train.y, train.classes))
    up = axis(tr("Height: lift × (x₁² + x₂²)"), -1.2, 8, ticks=[0, 2, 4, 6, 8])
    return Figure(
        "side",
        tr("From the side, and a little above"),
        tr("The two rings on a bowl, with the outer ring higher, and the fitted plane."),
        [trace | {"hoverinfo": "skip", "hovertemplate": None} for trace in traces],
        layout(axis("x₁", *WINDOW.x), up),
        width=1.15,
        table=lambda: [*points_table(train), *columns],
    )
