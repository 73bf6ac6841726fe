"""The same points, split ten times: how much each method's curve depends on the split."""

import numpy as np

from components.figures import theme
from components.figures.estimate import error_title, error_top
from components.figures.path_chart import PathChart, Series
from components.figures.traces import lines, points
from components.framework.ask import Ask
from components.framework.picture import Frames, Picture, Readout, Trace
from components.labs.cross_validation.controls import SPLIT, SPLITS
from components.labs.cross_validation.trial import Simulation, true_error_readout
from components.teaching.flexibility import Flexibility
from components.teaching.scripts import script
from components.teaching.verdicts import gap
from components.teaching.wording import number
from core.assessment.errors import error_on
from core.checks import Floats
from core.wording import counted

REPEATS = 10


def split_again_view(ask: Ask) -> Picture | Frames:
    simulation, first = Simulation(ask), ask[SPLIT] + REPEATS * max(ask[SPLITS] - 1, 0)
    seeds = range(first, first + REPEATS)
    splits = [simulation.split(method, s) for s in seeds for method in ("validation", "folds")]
    splits.append(simulation.split("loo", first))
    flexibility = simulation.flexibility_for(splits)
    found = zip(simulation.estimates(flexibility, splits), splits, strict=False)
    done = [e.mean for e, split in found if len(e.per_fold) > split.fold_ids.max()]
    repeated = done[: 2 * REPEATS]
    halves, folded, single = (
        np.reshape(curves, (-1, len(flexibility.levels)))
        for curves in (repeated[::2], repeated[1::2], done[2 * REPEATS :])
    )
    test = error_on(flexibility.model.fit(simulation.sample), simulation.population)
    top, y_title = error_top(test, *folded[:1]), error_title(bool(simulation.sample.classes))
    truth = [Series("True test", test, theme.TEST, "dash", "test")]
    name = splits[1].name
    charts = [
        PathChart(
            flexibility,
            truth,
            y_title,
            top,
            beneath=_curves(flexibility, curves),
            id=id,
            title=title,
        )
        for id, title, curves in (
            ("validation-curves", "Ten validation sets", halves),
            ("fold-curves", f"Ten {name.lower()} splits", folded),
            ("loo-curve", "Leave-one-out", single),
        )
    ]

    def picture(index: int) -> Picture:
        hint = "highest estimate minus lowest"
        spreads = [
            number(np.ptp(curves[:, index])) if len(curves) else "…" for curves in (halves, folded)
        ]
        readouts = [
            Readout(
                "validation-range", "Validation sets differ by", spreads[0], theme.ESTIMATE, hint
            ),
            Readout("folds-range", f"{name} splits differ by", spreads[1], theme.ESTIMATE, hint),
            true_error_readout(test[index]),
        ]
        by_seed = (split.source.replace(f"seed={first}", "seed=seed") for split in splits[:2])
        loops = "".join(
            f"    {name}.append(cross_validate(model, sample, {source}).mean[0])\n"
            for name, source in zip(("validation", "folds"), by_seed, strict=True)
        )
        code = (
            f"{simulation.code}model = {flexibility.source(flexibility.levels[index])}\n"
            f"validation, folds = [], []\nfor seed in {seeds}:\n{loops}"
        )
        results = {
            "Validation sets differ by": "np.ptp(validation)",
            "Fold splits differ by": "np.ptp(folds)",
            "True test error": "error_curve(model, sample, population).test[0]",
        }
        caption = _caption(flexibility, index, name, halves, folded) if len(folded) else ""
        return Picture([c.at(index) for c in charts], caption, readouts, code=script(code, results))

    return flexibility.frames(picture)


def _curves(flexibility: Flexibility, curves: Floats) -> list[Trace]:
    levels = np.array(flexibility.levels, dtype=float)
    if not len(curves):
        return []
    best = [flexibility.best(curve) for curve in curves]
    minima = curves[np.arange(len(curves)), best]
    width = 2.4 if len(curves) == 1 else 1.1
    return [
        lines(levels, curves, theme.ESTIMATE, name="Estimate", width=width, keyed=True),
        points(levels[best], minima, theme.INK, name="Its lowest", size=7, keyed=True),
    ]


def _caption(
    flexibility: Flexibility, index: int, name: str, halves: Floats, folded: Floats
) -> str:
    if name == "Leave-one-out":
        return "With a fold for each point there is only one way to split. Choose fewer folds."
    closer = gap(np.ptp(halves[:, index]), np.ptp(folded[:, index])) > 0
    story = (
        f"{flexibility.opening_at(index)}, {name.lower()} splits agree "
        f"{'more' if closer else 'no more'} closely than validation sets do. "
        "Leave-one-out leaves nothing to chance."
    )
    if len(flexibility.levels) == 1:
        return story
    by_half, by_fold = (_different_picks(flexibility, curves) for curves in (halves, folded))
    return f"{story} The validation sets make {by_half}, and the {name.lower()} splits {by_fold}."


def _different_picks(flexibility: Flexibility, curves: Floats) -> str:
    count = len({flexibility.best(curve) for curve in curves})
    return "one and the same pick" if count == 1 else counted(count, "different pick")
