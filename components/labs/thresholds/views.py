"""What a threshold finds and misses: on the ROC curve, in cost, and in precision and recall."""

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.confusion import confusion_table
from components.figures.path_chart import PathChart, Series, Sweep
from components.figures.roc import RocChart, ScoreChart, roc_line, thinned, unit_square
from components.figures.traces import answer, line, points
from components.framework.ask import Ask
from components.framework.picture import Figure, Frames, Panel, Picture, Readout, Trace
from components.labs.thresholds.controls import COST, THRESHOLD
from components.labs.thresholds.screening import Screening
from components.teaching.verdicts import NEAR_BEST, NEXT_TO_NOTHING
from components.teaching.wording import number, percent, roughly
from core.assessment.cross_validation import lowest
from core.assessment.roc import Calls, best_threshold

CASES = 1000
FOUND, ALARMS = theme.CLASS_COLOURS[1], theme.CLASS_COLOURS[0]
# Below this share of orange, accuracy is set beside that of always saying blue.
RARE = 0.2
COSTLY_MISS = 4.0


def threshold_view(ask: Ask) -> Frames:
    screening = Screening(ask)
    calls, curve, cost = screening.calls, screening.scores.curve(), ask[COST]
    cheapest = _cheapest(screening, cost)
    place = calls.false_alarm_rate[[cheapest]], calls.recall[[cheapest]]
    ring = points(*place, theme.INK, name="Cheapest", symbol="circle-open", size=19, keyed=True)
    bayes = roc_line(screening.true_scores.curve(), "Bayes", theme.TRUTH, "dash")
    beneath = [*answer("bayes", bayes), *answer("test", ring)]
    roc = RocChart(curve, "Model", beneath=beneath, hidden_as="test")
    scores = ScoreChart(
        screening.scores, screening.train.classes, THRESHOLD.key, "test", width=0.85
    )
    ideal = screening.cheapest_boundary(cost)
    counts = np.rint(CASES * calls.matrix).astype(np.intp)
    results = {
        "Accuracy": "1 - missed - false_alarms",
        "Recall": "recall",
        "False alarm rate": "false_alarm_rate",
        "Area": "curve.area",
    }

    def picture(threshold: float) -> Picture:
        index = screening.thresholds.index(threshold)
        recall, alarms = calls.recall[index], calls.false_alarm_rate[index]
        matrix = confusion_table(screening.train, counts[index], "test")
        return Picture(
            [
                screening.figure(threshold, ideal, 1.2),
                [scores.at(threshold)],
                [roc.at(alarms, recall), Panel("calls", f"Of {CASES:,} new points", [matrix])],
            ],
            _trade(screening, index, cheapest),
            [
                _accuracy(calls, index),
                _recall(calls, index),
                Readout(
                    "false-alarms", "False alarms", number(alarms), ALARMS, "of the blue", "test"
                ),
                Readout("area", "Area", number(curve.area), theme.TEST, "under the curve", "test"),
            ],
            screening.notices,
            screening.script(threshold, results),
        )

    return ask.frames(THRESHOLD, picture)


def cost_view(ask: Ask) -> Frames:
    screening, cost = Screening(ask), ask.prefer(COST, COSTLY_MISS)
    ask.settle(COST, cost)
    calls, ideal, cheapest = screening.calls, best_threshold(cost), _cheapest(screening, cost)
    costs, blind = calls.cost(cost), float(calls.blind_cost(cost)[0])
    least = float(screening.true_scores.calls(ideal).cost(cost)[0])
    series = [
        Series("Bayes", least, theme.TRUTH, "dash", "bayes"),
        Series("No model", blind, theme.MUTED, "dot"),
        Series("Model", costs, theme.TEST, answer="test", mark_best=True),
    ]
    top = round_up(1.6 * blind)
    name = f"Best for true chances: 1 / (1 + {cost:g})"
    theory = points([ideal], [0], theme.TRUTH, name=name, symbol="triangle-up", size=15, keyed=True)
    chart = PathChart(
        _along(screening),
        series,
        "Average cost of a case",
        top,
        beneath=answer("bayes", theory),
        id="cost-curve",
        title="Cost against the threshold",
    )
    bayes = screening.cheapest_boundary(cost)
    results = {
        "Cost": f"false_alarms + {cost} * missed",
        "With no model": f"min(blue, {cost} * orange)",
        "Recall": "recall",
    }

    def picture(threshold: float) -> Picture:
        index = screening.thresholds.index(threshold)
        readouts = [
            Readout(
                "average-cost",
                "Cost",
                number(costs[index]),
                theme.TEST,
                "of an average case",
                "test",
            ),
            Readout(
                "blind-cost", "With no model", number(blind), theme.MUTED, "one call for everyone"
            ),
            _recall(calls, index),
        ]
        if costs[index] <= costs[cheapest] * (1 + NEAR_BEST) + 2 * NEXT_TO_NOTHING:
            standing = f"A threshold of {threshold:g} is about the cheapest for this model."
        else:
            standing = (
                f"A threshold of {threshold:g} costs {number(costs[index])} a case, and "
                f"{screening.thresholds[cheapest]:g} only {number(costs[cheapest])}."
            )
        caption = (
            f"{standing} If a miss costs {cost:g} and a false alarm 1, it pays to say orange "
            f"whenever its true chance is above {roughly(ideal)}."
        )
        figures = [screening.figure(threshold, bayes), chart.at(index)]
        code = screening.script(threshold, results)
        return Picture(figures, caption, readouts, screening.notices, code)

    return ask.frames(THRESHOLD, picture)


def precision_view(ask: Ask) -> Frames:
    screening = Screening(ask)
    calls, share = screening.calls, screening.share
    series = [
        Series("Recall", calls.recall, FOUND, answer="test"),
        Series("Precision", calls.precision, theme.TEST, answer="test"),
    ]
    title = "Find more, or be right more often"
    chart = PathChart(_along(screening), series, "Share", 1.02, id="trade-curve", title=title)
    axes = unit_square(
        "Recall: share of the orange found", "Precision: share of alarms that are true"
    )
    curves = [
        line([0, 1], [share] * 2, theme.MUTED, name="Guessing", width=1.2, dash="dot", keyed=True),
        *answer(
            "bayes",
            _precision_line(screening.true_scores.every_call(), "Bayes", theme.TRUTH, "dash"),
        ),
        *answer(
            "test", _precision_line(screening.scores.every_call(), "Model", theme.TEST, "solid")
        ),
    ]

    def picture(threshold: float) -> Picture:
        index = screening.thresholds.index(threshold)
        recall, precision = calls.recall[index], calls.precision[index]
        results = {"Recall": "recall", "Accuracy": "1 - missed - false_alarms"}
        if np.isnan(precision):
            shown, caption = (
                "–",
                f"At {threshold:g} nothing is called orange: there is no precision.",
            )
        else:
            results["Precision"] = "found / (found + false_alarms)"
            shown, caption = number(precision), _precision(threshold, recall, precision, share)
        dot = points([recall], [precision], theme.TEST, name="This threshold", size=13)
        alt = "Precision against recall, at every threshold."
        traces = [*curves, *answer("test", dot)]
        return Picture(
            [
                chart.at(index),
                Figure("precision-recall", "The precision–recall curve", alt, traces, axes),
            ],
            caption,
            [
                _recall(calls, index),
                Readout(
                    "precision", "Precision", shown, theme.TEST, "of the alarms are true", "test"
                ),
                _accuracy(calls, index),
            ],
            screening.notices,
            screening.script(threshold, results),
        )

    return ask.frames(THRESHOLD, picture)


def _along(screening: Screening) -> Sweep:
    levels = screening.thresholds
    return Sweep(
        "Threshold",
        "the threshold",
        THRESHOLD.key,
        levels,
        lambda index: f"{levels[index]:g}",
        (-0.02, 1.02),
        log=False,
        ticks=None,
        contenders=_on_the_slider(screening),
    )


def _on_the_slider(screening: Screening) -> list[int]:
    return [screening.thresholds.index(rung) for rung in THRESHOLD.ladder]


def _cheapest(screening: Screening, cost: float) -> int:
    places = _on_the_slider(screening)
    return places[lowest(screening.calls.cost(cost)[places])]


def _accuracy(calls: Calls, index: int) -> Readout:
    return Readout(
        "accuracy", "Accuracy", number(calls.accuracy[index]), theme.INK, "of all, right", "test"
    )


def _recall(calls: Calls, index: int) -> Readout:
    return Readout(
        "recall", "Recall", number(calls.recall[index]), FOUND, "of the orange, found", "test"
    )


def _precision_line(calls: Calls, name: str, colour: str, dash: str) -> Trace:
    """From the first point with enough cases called orange for their share to be steady."""
    steady = calls.recall > 0.005
    x, y = calls.recall[steady], calls.precision[steady]
    kept, width = thinned(x, y), 2.6 if dash == "solid" else 1.8
    return line(x[kept], y[kept], colour, name=name, width=width, dash=dash, keyed=True)


def _trade(screening: Screening, index: int, cheapest: int) -> str:
    calls, threshold, cost = screening.calls, screening.thresholds[index], screening.ask[COST]
    found, alarms = percent(calls.recall[index]), percent(calls.false_alarm_rate[index])
    accuracy, blind = calls.accuracy[index], 1 - screening.share
    if screening.share < RARE and calls.recall[index] < 0.5 and accuracy > 1 - RARE:
        story = (
            f"An accuracy of {percent(accuracy)} sounds good, but saying blue to everyone "
            f"scores {percent(blind)}. This finds {found} of the orange."
        )
    else:
        story = (
            f"At {threshold:g}, the model finds {found} of the orange, and raises a false "
            f"alarm on {alarms} of the blue."
        )
    if not np.ptp(calls.accuracy) and not np.ptp(calls.recall):
        return f"{story} No score lies between the slider’s ends, so the threshold changes nothing."
    if cost != 1:
        best = screening.thresholds[cheapest]
        return f"{story} With a miss costing {cost:g}, {best:g} is the slider’s cheapest."
    if all(number(r[0]) != number(r[index]) for r in (calls.recall, calls.false_alarm_rate)):
        return f"{story} A lower threshold finds more, at the price of more false alarms."
    return story


def _precision(threshold: float, recall: float, precision: float, share: float) -> str:
    story = (
        f"At {threshold:g}, the model finds {percent(recall)} of the orange, and "
        f"{percent(precision)} of what it calls orange really is."
    )
    if share < RARE and precision < 0.5:
        return f"{story} Most alarms are false, as there is so much more blue to be wrong about."
    return story
