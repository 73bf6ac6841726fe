"""The maximal margin classifier: try to match it with a line, and try to move it with a point."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.bar_chart import Bar, bar_chart
from components.figures.classes import class_colour, class_symbol, rings
from components.figures.path_chart import PathChart
from components.figures.traces import points
from components.framework.ask import Ask
from components.framework.findings import Path, Quantity
from components.framework.picture import Columns, Frames, Picture, Pointer
from components.framework.takeaway import Step
from components.labs.margins.controls import LEFT, REVEAL, RIGHT, X1, X2
from components.labs.margins.scenery import LINE_ERROR_CODE, World, straight, strip, support_count
from components.labs.margins.takeaway import machine
from components.labs.simulations import SEED
from components.teaching.errors import error_floor
from components.teaching.scripts import script
from components.teaching.sweeps import along_slider
from components.teaching.verdicts import gap
from core.language import N_, tr
from core.models.margins import Hyperplane, widest
from core.sample import Sample

# Long classes keep the widest line shallow enough for the handles to reach it.
APART = World.mirrored([[at, at / 4 + 1.25] for at in range(-2, 3)], 0.4)
POINTS = 20
END = 3  # the x₁ of a handle, either side of 0
YOURS = theme.CLASS_COLOURS[2]
HANDLES = [Pointer(y=it.key, drags=True, near_x=x) for it, x in ((LEFT, -END), (RIGHT, END))]
INSEPARABLE = N_("No line separates these classes, so there is no maximal margin classifier.")
YOURS_CODE = """left, right = {left}, {right}  # your line's heights at x1 = -{end} and {end}
slopes, intercept = np.array([(left - right) / (2 * {end}), 1]), -(left + right) / 2
distances = (2 * train.y - 1) * (train.x @ slopes + intercept) / np.linalg.norm(slopes)
"""
WIDEST_CODE = """from sklearn.svm import SVC
# So high a cost allows no violation.
svc = SVC(kernel="linear", C=1e8, tol=1e-8).fit({x}, {y})
"""
MARGIN_CODE = "1 / np.linalg.norm(svc.coef_)"


def widest_view(ask: Ask) -> Frames:
    train, start = APART.draw(POINTS, ask[SEED])
    sweep, right, best = along_slider(ask, LEFT, tr("left end")), ask[RIGHT], widest(train)
    own = [
        Hyperplane(np.array([(at - right) / (2 * END), 1]), -(at + right) / 2)
        for at in sweep.levels
    ]
    margins = Path(
        "your-margin",
        sweep,
        np.array([it.margin(train) for it in own]),
        tr("Your margin"),
        tr("to the nearest point"),
        better="high",
        colour=YOURS,
        code="distances.min()",
    )
    shown, rivals = best if ask[REVEAL] else None, []
    start += LINE_ERROR_CODE
    if shown:
        rivals = [
            Quantity("widest-margin", shown.reach, tr("Widest margin"), code=MARGIN_CODE),
            _error("widest-error", shown, tr("Its test error"), "svc.coef_[0], svc.intercept_"),
        ]
        start += WIDEST_CODE.format(x="train.x", y="train.y")

    def picture(left: float) -> Picture:
        index = sweep.levels.index(left)
        yours, margin = own[index], margins.at(index)
        error = _error("your-error", yours, tr("Your test error"), "slopes, intercept")
        found = [margin, error, *(rivals or [error_floor(APART.population)])]

        def drawing() -> Columns:
            names, width = (tr("Your line"), tr("The widest")), max(margin.value, 0)
            beneath = [strip(yours, width, theme.CLASS_TINTS[2])]
            over = [
                straight(yours, YOURS, names[0]),
                points([-END, END], [left, right], YOURS, size=17),
            ]
            columns = {tr("distance from your line"): yours.agreement(train) * yours.reach}
            if shown:
                beneath += [strip(shown, shown.reach), straight(shown, theme.FIT, names[1])]
                over.append(rings(train, shown.nearest(train), tr("Support vector")))
                columns[tr("distance from the widest")] = shown.agreement(train) * shown.reach
            else:
                ringed = tr("Nearest") if width else tr("Farthest on the wrong side")
                over.append(rings(train, yours.nearest(train), ringed))
            bars = [
                Bar(names[0], width, margin.text if width else tr("none"), YOURS),
                Bar(
                    names[1],
                    shown.reach if shown else None,
                    rivals[0].text if shown else "",
                    theme.FIT,
                ),
            ]
            title = tr("Drag either end of the line")
            return [
                APART.figure(title, train, beneath, over, columns, HANDLES),
                replace(
                    bar_chart(
                        "bars", tr("Margins"), tr("Margin"), {it.name: [it] for it in bars}, 1.2
                    ),
                    width=0.7,
                ),
            ]

        caption = _judged(margin, rivals[0] if shown else None) if best else tr(INSEPARABLE)
        code = start + YOURS_CODE.format(left=left, right=right, end=END)
        return Picture(
            drawing,
            caption,
            found,
            code=script(code, found),
            takeaway=_takeaway(train, ask) if shown else None,
        )

    return ask.frames(LEFT, picture)


def _takeaway(train: Sample, ask: Ask) -> Callable[[], list[Step]]:
    return lambda: machine(APART, train, ask[SEED], kernel="linear", C=1e8, tol=1e-8)


def _error(key: str, hyperplane: Hyperplane, name: str, arguments: str) -> Quantity:
    value, code = hyperplane.error(APART.population), f"test_error({arguments})"
    return Quantity(key, value, name, tr("on new points"), answer="test", code=code)


def _judged(yours: Quantity, most: Quantity | None) -> str:
    if yours.value <= 0:
        return tr(
            "Your line has a point on the wrong side, so it has no margin. Put every orange point "
            "above it, and every blue point below."
        )
    if most is None:
        return tr(
            "Your line separates the classes, as many lines do. Its margin is the distance to the "
            "nearest point, {margin}. Make that as wide as you can, and then reveal the widest.",
            margin=yours,
        )
    if not gap(most.value, yours.value):
        return tr("You have matched the maximal margin classifier. No line has a wider margin.")
    return tr(
        "Your margin is {yours}, and the widest is {most}. That line is the maximal margin "
        "classifier. It rests on the ringed points alone, which are its support vectors.",
        yours=yours,
        most=most,
    )


def support_view(ask: Ask) -> Frames:
    others, start = APART.draw(POINTS, ask[SEED])
    sweep, x1, before = along_slider(ask, X2, "x₂"), ask[X1], widest(others)
    labels = np.append(others.y, 1)
    samples = [
        Sample(np.vstack([others.x, [x1, at]]), labels, others.classes) for at in sweep.levels
    ]
    fits = [widest(it) for it in samples]
    values = np.array([fit.reach if fit else np.nan for fit in fits])
    margins = Path("margin", sweep, values, tr("Margin"), tr("the widest"), code=MARGIN_CODE)
    top, title = round_up(1.2 * before.reach if before else 1), tr("The margin as the point moves")
    chart = PathChart(sweep, [margins], tr("Margin"), top, id="margin-curve", title=title)

    def picture(x2: float) -> Picture:
        index = sweep.levels.index(x2)
        train, fit = samples[index], fits[index]
        support = fit.nearest(train) if fit else np.zeros(len(train), dtype=bool)
        error = (
            _error("test-error", fit, tr("Test error"), "svc.coef_[0], svc.intercept_")
            if fit
            else Quantity("test-error", np.nan, tr("Test error"), answer="test")
        )
        found = [margins.at(index), support_count(support.sum() or np.nan, ""), error]

        def drawing() -> Columns:
            beneath = [straight(before, theme.FAINT, tr("Without it"))] if before else []
            over = [points([x1], [x2], class_colour(1), symbol=class_symbol(1), size=26)]
            if fit:
                beneath = [strip(fit, fit.reach), *beneath, straight(fit, theme.FIT, tr("Widest"))]
                over.append(rings(train, np.flatnonzero(support[:-1]), tr("Support vector")))
            if support[-1]:
                over.append(points([x1], [x2], theme.INK, symbol="circle-open", size=34))
            drag, columns = (
                [Pointer(X1.key, X2.key, drags=True)],
                {tr("support vector"): support.astype(np.float64)},
            )
            title = tr("Drag the large point")
            return [APART.figure(title, train, beneath, over, columns, drag), chart.at(index)]

        code = f"{start}x, y = np.vstack([train.x, [{x1}, {x2}]]), np.append(train.y, 1)\n"
        caption = tr(INSEPARABLE)
        if fit:
            code += WIDEST_CODE.format(x="x", y="y") + LINE_ERROR_CODE
            caption = tr(
                "The large point lies outside the margin, so it is no support vector. Move it "
                "anywhere out there, and the line stays exactly where it is."
            )
        if support[-1]:
            caption = tr(
                "The large point is a support vector, so the line follows it, and the margin is "
                "{margin}. A fit that one point can steer has a high variance.",
                margin=found[0],
            )
        return Picture(
            drawing,
            caption,
            found,
            code=script(code, found),
            takeaway=_takeaway(train, ask) if fit else None,
        )

    return ask.frames(X2, picture)
