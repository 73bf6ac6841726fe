"""The same points, split ten times: how much each method's curve depends on the split."""

from dataclasses import replace
from functools import partial
from textwrap import indent

import numpy as np

from components.figures import theme
from components.figures.estimate import error_column, error_title, error_top
from components.figures.path_chart import PathChart
from components.figures.traces import lines, points
from components.framework.ask import Ask
from components.framework.findings import Path
from components.framework.picture import Column, Frames, Picture, Trace
from components.framework.takeaway import Step
from components.framework.wording import sentences
from components.labs.cross_validation.controls import SPLIT, SPLITS
from components.labs.cross_validation.trial import Simulation
from components.teaching import steps
from components.teaching.flexibility import Flexibility
from components.teaching.scripts import script
from components.teaching.verdicts import gap
from core.checks import Floats
from core.language import N_, tr, trn

REPEATS = 10


def split_again_view(ask: Ask) -> Picture | Frames:
    simulation, first = Simulation(ask), ask[SPLIT] + REPEATS * max(ask[SPLITS] - 1, 0)
    seeds = range(first, first + REPEATS)
    splits = [simulation.split(method, s) for s in seeds for method in ("validation", "folds")]
    splits.append(simulation.split("loo", first))
    flexibility = simulation.flexibility_for(splits)
    found = zip(simulation.estimates(flexibility, splits), splits, strict=False)
    done = [e.mean for e, split in found if len(e.per_fold) == split.folds]
    repeated = done[: 2 * REPEATS]
    halves, folded, single = (
        np.reshape(curves, (-1, len(flexibility.levels)))
        for curves in (repeated[::2], repeated[1::2], done[2 * REPEATS :])
    )
    _, test = simulation.true_errors(flexibility)
    top, y_title = error_top(test.values, *folded[:1]), error_title(bool(simulation.sample.classes))
    method, truth = splits[1].name, [replace(test, dash="dash")]

    def chart(id: str, title: str, curves: Floats) -> PathChart:
        columns = [Column(f"Estimate {at}", curve) for at, curve in enumerate(curves, 1)]
        chart = partial(PathChart, flexibility, truth, y_title, top, id=id, title=title, ringed=[])
        y_column = error_column(bool(simulation.sample.classes))
        return chart(beneath=_curves(flexibility, curves), columns=columns, y_column=y_column)

    def spread(key: str, name: str, curves: Floats) -> Path:
        values = np.ptp(curves, axis=0) if len(curves) else np.full(curves.shape[1], np.nan)
        path = Path(f"{key}-range", test.along, values, name, tr("highest estimate minus lowest"))
        return replace(path, colour=theme.ESTIMATE, model=test.model, code=f"np.ptp({key})")

    charts = [
        chart("validation-curves", tr("Ten validation sets"), halves),
        chart("fold-curves", tr("{method}, ten times", method=method), folded),
        chart("loo-curve", tr("Leave-one-out"), single),
    ]
    paths = [
        spread("validation", tr("Validation sets differ by"), halves),
        spread("folds", tr("{method} splits differ by", method=method), folded),
        test,
    ]
    by_half, by_fold = (it.source.replace(f"seed={first}", "seed=seed") for it in splits[:2])
    loop = f"""validation, folds = [], []
for seed in {seeds}:
    validation.append(cross_validate(model, sample, {by_half}).mean[0])
    folds.append(cross_validate(model, sample, {by_fold}).mean[0])"""

    def takeaway(index: int) -> list[Step]:
        sample, count = simulation.sample, 2 * REPEATS
        once = steps.cross_validation(sample)
        again = Step(
            f"""def estimate(fold):
{indent(once.python, "    ")}
    return np.mean(errors)

estimates = [estimate(fold) for fold in data.iloc[:, -{count}:].to_numpy().T]""",
            f"""estimates <- sapply(data[tail(seq_along(data), {count})], function(fold) {{
{indent(once.r, "  ")}
  mean(errors)
}})""",
            {
                "validation-range": (
                    "np.ptp(estimates[::2])",
                    "diff(range(estimates[c(TRUE, FALSE)]))",
                ),
                "folds-range": (
                    "np.ptp(estimates[1::2])",
                    "diff(range(estimates[c(FALSE, TRUE)]))",
                ),
            },
            columns=[(f"split{at}", it.fold_ids + 1) for at, it in enumerate(splits[:count], 1)],
            said="The page's own splits: by turns a validation set (0 only trains), and folds.",
        )
        return [steps.points(sample), steps.model(flexibility, flexibility.levels[index]), again]

    def picture(index: int) -> Picture:
        found = [path.at(index) for path in paths]
        caption = _caption(flexibility, index, method, halves, folded) if len(folded) else ""
        if splits[1].folds == simulation.n:
            caption = tr("With n folds there is only one way to split. Choose fewer folds.")
        code = script(simulation.code_at(flexibility, index) + loop, found)
        return Picture(
            lambda: [it.at(index) for it in charts],
            caption,
            found,
            code=code,
            takeaway=partial(takeaway, index),
        )

    return flexibility.frames(picture)


def _curves(flexibility: Flexibility, curves: Floats) -> list[Trace]:
    levels = np.array(flexibility.levels, dtype=float)
    if not len(curves):
        return []
    best = [flexibility.best(curve) for curve in curves]
    minima = curves[np.arange(len(curves)), best]
    width = 2.4 if len(curves) == 1 else 1.1
    return [
        lines(levels, curves, theme.ESTIMATE, name=tr("Estimate"), width=width, keyed=True),
        points(levels[best], minima, theme.INK, name=tr("Its lowest"), size=7, keyed=True),
    ]


def _caption(
    flexibility: Flexibility, index: int, method: str, halves: Floats, folded: Floats
) -> str:
    said = N_("{fit}: {method} splits agree no more closely than validation sets do.")
    if gap(np.ptp(halves[:, index]), np.ptp(folded[:, index])) > 0:
        said = N_("{fit}: {method} splits agree more closely than validation sets do.")
    by_half, by_fold = (len(set(map(flexibility.best, curves))) for curves in (halves, folded))
    picks = trn(
        "The validation sets all make the same pick, and the {method} splits make {others}.",
        "The validation sets make {count} different picks, and the {method} splits {others}.",
        by_half,
        method=method,
        others=by_fold,
    )
    return sentences(
        tr(said, fit=flexibility.title_at(index), method=method),
        tr("Leave-one-out leaves nothing to chance."),
        picks if len(flexibility.levels) > 1 else "",
    )
