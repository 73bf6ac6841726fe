"""Set a threshold: what a model's held-out scores find and miss, at each cut."""

from components.figures import theme
from components.figures.confusion import confusion_table
from components.figures.roc import RocChart, ScoreChart
from components.framework.ask import Ask
from components.framework.picture import Frames, Panel, Picture, Readout
from components.labs.your_data import controls as c
from components.labs.your_data.advice import LONGEST_CLASS
from components.labs.your_data.code import estimate_code
from components.labs.your_data.comparison import Comparison, Unfittable
from components.labs.your_data.notes import about
from components.labs.your_data.source import Source
from components.labs.your_data.table_views import compared, leaks, origin, still_working
from components.teaching.scripts import script
from components.teaching.wording import number, percent
from core.assessment.roc import Calls, Scores
from core.checks import InputError
from core.sample import Sample
from core.tables.prepare import Prepared
from core.wording import counted, quoted, shortened

RESULTS = {
    "Found": "called[truly].mean()",
    "False alarms": "called[~truly].mean()",
    "Error": "(called != truly).mean()",
    "Area": "(above + tied / 2).mean() / (~truly).sum()",
}


def threshold_view(ask: Ask, source: Source, prepared: Prepared) -> Picture | Frames:
    if not prepared.sample.classes:
        raise Unfittable(
            f"A threshold sorts rows into classes, but {quoted(prepared.outcome)} is a number. "
            "Predict a column of labels, such as yes and no."
        )
    sought = _sought(ask, prepared.sample)
    comparison = compared(ask, source, prepared)
    if not comparison.finished:
        return still_working(source, prepared, comparison)
    flexibility, tested = comparison.flexibility, comparison.trial.tested
    flexibility.drawn, index = [flexibility.level], flexibility.levels.index(flexibility.level)
    try:
        scores = Scores(comparison.predictions(index)[:, sought], tested.y == sought)
    except InputError as error:
        raise Unfittable(str(error)) from None
    names = [shortened(str(name), LONGEST_CLASS) for name in tested.classes]
    sides = (names[1 - sought] if len(names) == 2 else f"not {names[sought]}", names[sought])
    curve, title = scores.curve(), flexibility.title_at(index)
    roc, spread = RocChart(curve, title, theme.ESTIMATE), ScoreChart(scores, sides, c.THRESHOLD.key)
    notes = about(ask, source, prepared, comparison.notices, leaks(comparison, prepared))
    code = estimate_code(comparison, origin(source, prepared, comparison).code, index)
    two_classes = Sample([0, 1], [0, 1], sides)

    def picture(threshold: float) -> Picture:
        calls = scores.calls(threshold)
        counts = confusion_table(two_classes, calls.matrix[0].round().astype(int))
        return Picture(
            [
                [spread.at(threshold), Panel("calls", f"{title}: held-out rows", [counts])],
                [roc.at(calls.false_alarm_rate[0], calls.recall[0]), notes],
            ],
            _caption(comparison, calls, threshold, quoted(sides[1])),
            _readouts(calls, curve.area, sides),
            code=script(code + _calling(sought, threshold), RESULTS),
        )

    return ask.frames(c.THRESHOLD, picture)


def _sought(ask: Ask, sample: Sample) -> int:
    """The class to look for: the rarest, until the user says."""
    options = {str(i): shortened(str(name), 60) for i, name in enumerate(sample.classes, 1)}
    sizes = sample.targets.sum(axis=0).tolist()
    rarest = min(reversed(options), key=lambda key: sizes[int(key) - 1])
    return int(ask.choose(c.SOUGHT, options, rarest)) - 1


def _readouts(calls: Calls, area: float, sides: tuple[str, str]) -> list[Readout]:
    recall, alarms, error = map(number, (*calls.recall, *calls.false_alarm_rate, *calls.cost(1)))
    return [
        Readout("recall", "Found", recall, theme.CLASS_COLOURS[1], f"share of {sides[1]}"),
        Readout("alarms", "False alarms", alarms, theme.CLASS_COLOURS[0], f"share of {sides[0]}"),
        Readout("threshold-error", "Error", error, theme.INK, "share misclassified"),
        Readout("area", "Area under ROC", number(area), theme.ESTIMATE, "guessing has 0.5"),
    ]


def _caption(comparison: Comparison, calls: Calls, threshold: float, name: str) -> str:
    found, missed, alarms = (round(n[0]) for n in (calls.found, calls.missed, calls.false_alarms))
    caption = (
        f"Calling a row {name} when its score is above {threshold:g} finds {found:,} of the "
        f"{found + missed:,} ({percent(calls.recall[0])}), with {counted(alarms, 'false alarm')}."
    )
    if missed > alarms:
        caption += " If a miss costs more than a false alarm, lower the threshold."
    elif alarms > missed:
        caption += " Raise the threshold for fewer false alarms, at the price of more misses."
    if not comparison.flexibility.family.probabilities:
        caption += " This model’s scores rank the rows, but they are not probabilities."
    return caption


def _calling(sought: int, threshold: float) -> str:
    return (
        f"scores = estimate.predictions[0, :, {sought}]\n"
        f"truly, called = sample.y[estimate.fold_ids >= 0] == {sought}, scores > {threshold:g}\n"
        "above = (scores[truly, None] > scores[~truly]).sum(axis=1)\n"
        "tied = (scores[truly, None] == scores[~truly]).sum(axis=1)\n"
    )
