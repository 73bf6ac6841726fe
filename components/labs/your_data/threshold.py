"""Set a threshold: what a model's held-out scores find and miss, at each cut."""

from components.figures import theme
from components.figures.roc import RocChart, ScoreChart
from components.framework.ask import Ask
from components.framework.findings import Quantity
from components.framework.picture import Columns, Frames, Picture
from components.framework.wording import percent, sentences
from components.labs.your_data import controls as c
from components.labs.your_data.advice import LONGEST_CLASS
from components.labs.your_data.code import estimate_code
from components.labs.your_data.comparison import Unfittable
from components.labs.your_data.fit_figures import confusion_panel
from components.labs.your_data.notes import about
from components.labs.your_data.report import unfinished
from components.labs.your_data.source import Source
from components.teaching import steps
from components.teaching.scripts import script
from core.assessment.roc import Calls, Scores
from core.checks import InputError
from core.language import tr, trn
from core.sample import Sample
from core.tables.prepare import Prepared
from core.wording import quoted, shortened

CALLING = """scores = estimate.predictions[0, :, {sought}]
truly, called = sample.y[estimate.fold_ids >= 0] == {sought}, scores > {threshold:g}
others = np.sort(scores[~truly])
beaten = np.mean([np.searchsorted(others, scores[truly], side) for side in ("left", "right")])
"""


def threshold_view(ask: Ask, source: Source, prepared: Prepared) -> Picture | Frames:
    if not prepared.sample.classes:
        raise Unfittable(
            tr(
                "{name} is a number, and has no threshold. Predict a column of labels.",
                name=quoted(prepared.outcome),
            )
        )
    sought, comparison = _sought(ask, prepared.sample), source.compared(prepared)
    if not comparison.finished:
        return unfinished(comparison)
    flexibility, trial, tested = comparison.flexibility, comparison.trial, comparison.trial.tested
    flexibility.drawn, index = [flexibility.level], flexibility.levels.index(flexibility.level)
    try:
        scores = Scores(comparison.predictions(index)[:, sought], tested.y == sought)
    except InputError as error:
        raise Unfittable(str(error)) from None
    names = [shortened(str(name), LONGEST_CLASS) for name in tested.classes]
    name = names[sought]
    sides = (names[1 - sought] if len(names) == 2 else tr("not {name}", name=name), name)
    curve, title, family = scores.curve(), flexibility.title_at(index), flexibility.family
    roc, spread = RocChart(curve, title, theme.ESTIMATE), ScoreChart(scores, sides, c.THRESHOLD.key)
    notes, code = about(ask, source, prepared, comparison.notices), estimate_code(comparison, index)
    ranks = "" if family.probabilities else tr("This model’s scores are not probabilities.")

    def picture(threshold: float) -> Picture:
        def drawing() -> Columns:
            counts = calls.matrix[0].round().astype(int)
            matrix = confusion_panel("calls", title, Sample([0, 1], [0, 1], sides), counts)
            dot = calls.false_alarm_rate[0], calls.recall[0]
            return [[spread.at(threshold), matrix], [roc.at(*dot), notes]]

        calls = scores.calls(threshold)
        found = _findings(calls, curve.area, sides, family.title)
        text = script(code + CALLING.format(sought=sought, threshold=threshold), found)
        return Picture(
            drawing,
            sentences(_caption(calls, threshold, name), ranks),
            found,
            code=text,
            takeaway=lambda: [
                steps.points(trial.sample, folds=trial.split.ids),
                steps.model(flexibility, flexibility.level, scores=True, sought=sought),
                steps.held_out_scores(forward=trial.split.forward),
                steps.calls(threshold),
            ],
        )

    return ask.frames(c.THRESHOLD, picture)


def _sought(ask: Ask, sample: Sample) -> int:
    """The class to look for: the rarest, until the user says."""
    options = {str(i): shortened(str(name), 60) for i, name in enumerate(sample.classes, 1)}
    sizes = sample.targets.sum(axis=0).tolist()
    rarest = min(reversed(options), key=lambda key: sizes[int(key) - 1])
    return int(ask.choose(c.SOUGHT, options, rarest)) - 1


def _findings(calls: Calls, area: float, sides: tuple[str, str], model: str) -> list[Quantity]:
    no, yes = (tr("share of {name}", name=name) for name in sides)
    (blue, orange, *_), alarms = theme.CLASS_COLOURS, calls.false_alarm_rate[0]
    wrong, even = tr("error rate"), tr("guessing has 0.5")
    rows = [
        ("recall", calls.recall[0], tr("Recall"), yes, orange, "called[truly].mean()"),
        ("alarms", alarms, tr("False alarm rate"), no, blue, "called[~truly].mean()"),
        ("threshold-error", calls.cost(1)[0], tr("Error"), wrong, "", "(called != truly).mean()"),
        ("area", area, tr("Area under ROC"), even, theme.ESTIMATE, "beaten / len(others)"),
    ]
    return [Quantity(*row[:4], colour=row[4], code=row[5], model=model) for row in rows]


def _caption(calls: Calls, threshold: float, name: str) -> str:
    found, missed, alarms = (round(n[0]) for n in (calls.found, calls.missed, calls.false_alarms))
    finds = tr(
        "Calling a row “{name}” when its score is above {threshold:g} finds {found:,} of the "
        "{rows:,} ({share}).",
        name=name,
        threshold=threshold,
        found=found,
        rows=found + missed,
        share=percent(calls.recall[0]),
    )
    said = [finds, trn("It raises {count} false alarm.", "It raises {count} false alarms.", alarms)]
    if missed > alarms:
        said.append(tr("If a miss costs more than a false alarm, lower the threshold."))
    elif alarms > missed:
        said.append(tr("Raise the threshold for fewer false alarms, at the price of more misses."))
    return sentences(*said)
