"""What a threshold finds and misses: on the ROC curve, in cost, and in precision and recall."""

from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.confusion import CONFUSION_COLUMNS, confusion_rows, confusion_table
from components.figures.path_chart import PathChart
from components.figures.roc import RocChart, ScoreChart, thinned, unit_curve, unit_square
from components.figures.tables import long_table
from components.figures.traces import answer, line, points
from components.framework.ask import Ask
from components.framework.findings import Path, Quantity
from components.framework.picture import Columns, Figure, Frames, Panel, Picture
from components.framework.wording import number, percent, roughly, sentences
from components.labs.thresholds.controls import COST, THRESHOLD
from components.labs.thresholds.screening import Screening
from components.teaching.verdicts import near_best
from core.assessment.roc import Scores, best_threshold
from core.checks import Floats
from core.language import N_, tr

CASES = 1000
# Below this share of orange, accuracy is set beside that of always saying blue.
RARE = 0.2
COSTLY_MISS = 4.0
FOUND = N_(
    "At {threshold:g}, the model finds {found} of the orange, and raises a false alarm on {alarms} "
    "of the blue."
)
FLATTERING = N_(
    "An accuracy of {accuracy} sounds good, but saying blue to everyone scores {blind}. This finds "
    "{found} of the orange."
)
THEORY = N_(
    "If a miss costs {cost:g} and a false alarm 1, it pays to say orange whenever its true "
    "probability "
    "is above {threshold}."
)
PRECISE = N_(
    "At {threshold:g}, the model finds {found} of the orange, and {right} of what it calls orange "
    "really is."
)


def threshold_view(ask: Ask) -> Frames:
    screening = Screening(ask)
    calls, curve, costs = screening.calls, screening.scores.curve(), screening.costs()
    train, recall = screening.train, screening.recall
    rate, names = calls.false_alarm_rate, (tr("False alarms"), tr("of the blue"))
    alarms = screening.path("false-alarms", rate, *names, colour=theme.CLASS_COLOURS[0])
    alarms = replace(alarms, code="false_alarm_rate")
    area = Quantity("area", curve.area, tr("Area"), tr("under the curve"), code="curve.area")
    area = replace(area, better="high", answer="test", model=recall.model)
    roc = RocChart(
        curve, screening.short_name, bayes=screening.true_scores.curve(), hidden_as="test"
    )
    scores = ScoreChart(screening.scores, train.classes, THRESHOLD.key, "test", width=0.85)
    cheapest = rate[[costs.best or 0]], calls.recall[[costs.best or 0]]
    ring = points(*cheapest, theme.INK, name=tr("Cheapest"), symbol="circle-open", size=19)

    def draw(index: int) -> Columns:
        expected = CASES * calls.matrix[index]
        matrix = Panel(
            "calls",
            tr("Per {count:,} new points, rounded", count=CASES),
            [confusion_table(train, np.rint(expected).astype(np.intp), "test")],
            table=lambda: long_table(
                CONFUSION_COLUMNS, confusion_rows(tr("new"), train, expected, "test")
            ),
        )
        marked = roc.at(rate[index], calls.recall[index], ring | {"showlegend": True})
        return [
            screening.figure(index, 1.2),
            scores.at(costs.along.levels[index]),
            [marked, matrix],
        ]

    def picture(index: int) -> Picture:
        # Where the two mistakes cost the same, the cheapest threshold is the most accurate.
        goal = [] if ask[COST] == 1 else [costs.at(index, shown=False)]
        findings = [*goal, *(it.at(index) for it in (screening.accuracy, recall, alarms)), area]
        caption = sentences(_found(screening, index), _trade(screening, index, costs))
        return screening.picture(index, lambda: draw(index), caption, findings)

    return screening.frames(picture)


def cost_view(ask: Ask) -> Frames:
    screening, cost = Screening(ask), ask.prefer(COST, COSTLY_MISS)
    ask.settle(COST, cost)
    costs, ideal, levels = screening.costs(), best_threshold(cost), screening.along.levels
    blind = Quantity(
        "blind-cost",
        screening.calls.blind_cost(cost)[0],
        tr("With no model"),
        tr("one call for everyone"),
        code=f"min(blue, {cost} * orange)",
        short=tr("No model"),
        colour=theme.MUTED,
        dash="dot",
    )
    least = screening.true_scores.calls(ideal).cost(cost)[0]
    bayes = Quantity("bayes-cost", least, tr("Bayes"), shown=False, answer="bayes", dash="dash")
    name = tr("Best for true probabilities: 1 / (1 + {cost:g})", cost=cost)
    rule = Quantity("bayes-threshold", ideal, name, shown=False, answer="bayes", write=roughly)
    theory = points([ideal], [0], theme.TRUTH, name=name, symbol="triangle-up", size=15, keyed=True)
    chart = PathChart(
        screening.along,
        [bayes, blind, costs],
        tr("Average cost of a case"),
        round_up(1.6 * blind.value),
        beneath=answer("bayes", theory),
        id="cost-curve",
        title=tr("Cost against the threshold"),
    )

    def picture(index: int) -> Picture:
        own, lowest, best = costs.at(index), costs.at_best, levels[costs.best or 0]
        standing = (
            N_("A threshold of {at:g} is about the cheapest for this model.")
            if near_best(own.value, lowest.value)
            else N_("A threshold of {at:g} costs {own} a case, and {best:g} only {lowest}.")
        )
        caption = sentences(
            tr(standing, at=levels[index], own=own, best=best, lowest=lowest),
            tr(THEORY, cost=cost, threshold=rule),
        )
        findings = [own, blind, screening.recall.at(index), bayes, rule]
        return screening.picture(
            index, lambda: [screening.figure(index), chart.at(index)], caption, findings
        )

    return screening.frames(picture)


def precision_view(ask: Ask) -> Frames:
    screening = Screening(ask)
    recall, share, names = screening.recall, screening.share, (tr("Recall"), tr("Precision"))
    values, hint = screening.calls.precision, tr("of the alarms are true")
    precision = screening.path("precision", values, names[1], hint)
    precision = replace(precision, code="found / (found + false_alarms)")
    # Either alone is best at an end of the slider, so a choice is judged by both.
    f1 = screening.path("f1", screening.calls.f1, tr("F1 score"), tr("balances the two"))
    code = "2 * found / (2 * found + false_alarms + missed)"
    f1 = replace(f1, better="high", short="F1", colour=theme.BIAS, dash="dashdot", code=code)
    title = tr("{model}: find more, or be right more often", model=screening.name)
    trade = [recall, precision, f1]
    chart = PathChart(screening.along, trade, tr("Proportion"), 1.02, id="trade-curve", title=title)
    axes = unit_square(
        tr("Recall: share of the orange found"), tr("Precision: share of alarms that are true")
    )
    own, bayes = _steady(screening.scores), _steady(screening.true_scores)
    guessing = line([0, 1], [share] * 2, theme.MUTED, name=tr("Guessing"), width=1.2, dash="dot")
    curves = [
        guessing | {"showlegend": True},
        *answer("bayes", unit_curve(*bayes, tr("Bayes"), theme.TRUTH, "dash")),
        *answer("test", unit_curve(*own, screening.short_name, theme.TEST)),
    ]
    blocks = ("test", screening.short_name, *own), ("bayes", tr("Bayes"), *bayes)

    def draw(index: int) -> Columns:
        here = recall.values[[index]], values[[index]]
        dot = answer("test", points(*here, theme.TEST, name=tr("This threshold"), size=13))
        figure = Figure(
            "precision-recall",
            tr("The precision–recall curve"),
            tr("Precision against recall, at every threshold."),
            [*curves, *dot],
            axes,
            table=lambda: long_table([tr("Model"), *names], *blocks),
        )
        return [chart.at(index), figure]

    def picture(index: int) -> Picture:
        findings = [it.at(index) for it in (*trade, screening.accuracy)]
        caption = _precision(
            screening.along.levels[index], recall.values[index], values[index], share
        )
        return screening.picture(index, lambda: draw(index), caption, findings)

    return screening.frames(picture)


def _steady(scores: Scores) -> tuple[Floats, Floats]:
    """Recall and precision, once enough cases are called orange for their share to be steady."""
    calls = scores.every_call()
    recall, precision = (rate[calls.recall > 0.005] for rate in (calls.recall, calls.precision))
    kept = thinned(recall, precision)
    return recall[kept], precision[kept]


def _found(screening: Screening, index: int) -> str:
    calls, share = screening.calls, screening.share
    flatters = share < RARE and calls.recall[index] < 0.5 and calls.accuracy[index] > 1 - RARE
    return tr(
        FLATTERING if flatters else FOUND,
        threshold=screening.along.levels[index],
        accuracy=percent(calls.accuracy[index]),
        blind=percent(1 - share),
        found=percent(calls.recall[index]),
        alarms=percent(calls.false_alarm_rate[index]),
    )


def _trade(screening: Screening, index: int, costs: Path) -> str:
    calls, cost, best = screening.calls, screening.ask[COST], costs.along.levels[costs.best or 0]
    if not np.ptp(calls.accuracy) and not np.ptp(calls.recall):
        return tr("No score lies between the slider’s ends, so the threshold changes nothing.")
    if cost != 1:
        return tr("With a miss costing {cost:g}, {best:g} is the cheapest.", cost=cost, best=best)
    if all(number(r[0]) != number(r[index]) for r in (calls.recall, calls.false_alarm_rate)):
        return tr("A lower threshold finds more, at the price of more false alarms.")
    return ""


def _precision(threshold: float, recall: float, precision: float, share: float) -> str:
    if np.isnan(precision):
        return tr("At {at:g} nothing is predicted orange: there is no precision.", at=threshold)
    swamped = tr("Most alarms are false, as there is so much more blue to be wrong about.")
    return sentences(
        tr(PRECISE, threshold=threshold, found=percent(recall), right=percent(precision)),
        swamped if share < RARE and precision < 0.5 else "",
    )
