"""Two inputs, and a direction to turn until it catches the most variance."""

from dataclasses import replace
from functools import cache

import numpy as np

from components.figures import theme
from components.figures.axes import plane, round_up
from components.figures.path_chart import PathChart
from components.figures.placing import out_of_view
from components.figures.traces import answer, line, points, segments
from components.framework.ask import Ask
from components.framework.findings import Path, Quantity
from components.framework.picture import Column, Figure, Frames, Picture, Trace
from components.framework.wording import percent, sentences
from components.labs.principal_components.controls import ANGLE, CORRELATION, FIRST, N, sources_code
from components.labs.simulations import SEED
from components.teaching import steps
from components.teaching.scripts import script
from components.teaching.sweeps import along_slider
from core.assessment.boundary import Window
from core.checks import Floats
from core.language import tr
from core.models.principal_components import principal_components, variance_along
from core.populations.mixed import sources, tilted_cloud

WINDOW = Window((-4.6, 4.6), (-3.9, 3.9))
NEAR = 0.995  # of the most variance
CODE = """from sklearn.decomposition import PCA
x = z @ [[1.5, {correlation}], [0, np.sqrt(1 - ({correlation}) ** 2)]]
turn = np.radians({angle})
caught = np.var(x @ [np.cos(turn), np.sin(turn)], ddof=1)
total = np.var(x, axis=0, ddof=1).sum()
pca = PCA().fit(x)
"""


def direction_view(ask: Ask) -> Frames:
    mixing, reveals = tilted_cloud(ask[CORRELATION]), ask[FIRST]
    x = sources(ask[N], 2, ask[SEED]) @ mixing
    found, angles = principal_components(x), ask.levels(ANGLE)
    x, total = x - found.centre, found.variances.sum()
    sweep = replace(
        along_slider(ask, ANGLE, tr("angle")),
        name_at=lambda index: f"{angles[index]}°",
        ticks=range(0, 181, 45),
    )
    variances = variance_along(np.cov(x.T), np.array(angles, dtype=float))
    caught = Path("caught", sweep, variances, tr("Variance caught"), tr("along the line"))
    caught = replace(caught, better="high", colour=theme.BIAS, short=tr("Caught"), code="caught")
    left = Path("left-over", sweep, total - variances, tr("Left over"), tr("across the line"))
    left = replace(left, colour=theme.VARIANCE, code="total - caught")
    most = Quantity(
        "most-variance",
        found.variances[0],
        tr("First component"),
        tr("the most possible"),
        shown=reveals,
        code="pca.explained_variance_[0]" if reveals else "",
    )
    own, true = _degrees(found.loadings[0]), _degrees(np.linalg.svd(mixing)[2][0])
    axes = [
        _axis(own, theme.INK, tr("First component")),
        _axis(own + 90, theme.MUTED, tr("Second"), "dot"),
        *answer("truth", _axis(true, theme.TRUTH, tr("The population’s first"), "dash")),
    ]

    @cache
    def chart() -> PathChart:
        top, title = round_up(1.1 * total), tr("The two always add up to the total variance")
        ringed = [caught] if reveals else []
        curves = [left, caught]
        return PathChart(
            sweep, curves, tr("Variance"), top, id="variances", title=title, ringed=ringed
        )

    def picture(angle: int) -> Picture:
        index = angles.index(angle)
        share = Quantity("share", variances[index] / total, tr("Share caught"), tr("of the total"))
        findings = [caught.at(index), left.at(index), replace(share, code="caught / total"), most]
        if reveals:
            ending = tr(
                "The first component lies at {own}° and catches {most}. It estimates the "
                "population’s, which lies at {true}°.",
                own=round(own) % 180,
                most=most,
                true=round(true) % 180,
            )
        elif variances[index] >= NEAR * most.value:
            ending = tr("No direction catches much more: you have found the first component.")
        else:
            ending = tr("Turn it until the scores spread as widely as they can.")
        lead = tr(
            "At {angle}°, the line catches {share} of the variance.",
            angle=angle,
            share=percent(share.value),
        )
        code = sources_code(ask, 2) + CODE.format(correlation=ask[CORRELATION], angle=angle)
        return Picture(
            lambda: [_cloud(x, angle, axes if reveals else []), chart().at(index)],
            sentences(lead, ending),
            findings,
            code=script(code, findings),
            takeaway=lambda: [
                steps.inputs(x),
                steps.components(
                    caught=(
                        f"np.var(x @ [np.cos(np.radians({angle})), "
                        f"np.sin(np.radians({angle}))], ddof=1)",
                        f"var(x %*% c(cospi({angle} / 180), sinpi({angle} / 180)))",
                    )
                ),
            ],
        )

    return ask.frames(ANGLE, picture)


def _cloud(x: Floats, angle: int, axes: list[Trace]) -> Figure:
    scores, size = x @ _unit(angle), 7 if len(x) <= 150 else 5
    feet = np.outer(scores, _unit(angle))
    dots, layout = (
        points(x[:, 0], x[:, 1], theme.MUTED, name=tr("Points"), size=size),
        plane(WINDOW),
    )
    return Figure(
        "cloud",
        tr("A point’s score is where it falls on the line"),
        tr("A cloud of points, each joined at a right angle to a line at {angle}°.", angle=angle),
        [
            segments(x[:, 0], x[:, 1], feet[:, 0], feet[:, 1], theme.VARIANCE, width=0.7),
            *axes,
            _axis(angle, theme.BIAS, tr("Your line")),
            dots,
            points(feet[:, 0], feet[:, 1], theme.BIAS, size=size - 1),
            *out_of_view([dots], layout),
        ],
        layout,
        width=1.15,
        table=lambda: [Column("x₁", x[:, 0]), Column("x₂", x[:, 1]), Column(tr("Score"), scores)],
    )


def _unit(degrees: float) -> Floats:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def _degrees(direction: Floats) -> float:
    return float(np.degrees(np.arctan2(direction[1], direction[0])) % 180)


def _axis(degrees: float, colour: str, name: str, dash: str = "solid") -> Trace:
    across, up = np.outer(_unit(degrees), [-7, 7])
    return line(across, up, colour, name=name, dash=dash, width=2, keyed=True)
