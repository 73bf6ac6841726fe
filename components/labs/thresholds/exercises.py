"""Exercises on a confusion matrix, Bayes' rule, and where to cut a score."""

from dataclasses import replace
from functools import partial

import numpy as np

from components.figures import theme
from components.figures.axes import round_up
from components.figures.path_chart import PathChart
from components.framework.findings import Path
from components.framework.picture import Frames
from components.framework.settings import steps
from components.framework.wording import number, sentences
from components.labs.thresholds import LAB
from components.questions.changes import Change, foresee
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import place, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs, sliding
from components.questions.question import Question
from core.language import N_, tr

CASES = 1000
CUTS = steps(0.1, 0.9, 0.1)
NEAR_CHEAPEST = 0.02  # as a share of the least cost


def _screening(draw: Draw, orange: int, **more: object) -> partial[Look]:
    """One logistic regression on two overlapping classes, to look at under further settings."""
    sample = {"seed": draw.sample_seed(), "noise": draw.choice((0.5, 0.6, 0.7)), "n": 200}
    return partial(Look, LAB, model="logistic", data="gaussians", orange=orange, **sample, **more)


@exercise(N_("Read a confusion matrix"), "calculate")
def confusion_matrix(draw: Draw) -> Question:
    share, asked = draw.choice((20, 25, 30, 40)), draw.turn(0, 1, 2)
    look = _screening(draw, share)(threshold=draw.choice((0.2, 0.3, 0.6, 0.7)))
    orange, blue = CASES * share // 100, CASES * (100 - share) // 100
    found, alarms = round(orange * look["recall"]), round(blue * look["false-alarms"])
    missed, cleared = orange - found, blue - alarms
    measures = [
        (
            tr("precision"),
            found,
            alarms,
            tr("Precision is the share of those *predicted* orange that truly are."),
        ),
        (
            tr("recall"),
            found,
            missed,
            tr("Recall, or sensitivity, is the share of the *truly* orange that are found."),
        ),
        (
            tr("specificity"),
            cleared,
            alarms,
            tr("Specificity is the share of the truly *blue* that are predicted blue."),
        ),
        (
            tr("accuracy"),
            found + cleared,
            missed + alarms,
            tr("Accuracy is the share of *all* cases that are predicted correctly."),
        ),
    ]
    name, hits, rest, meaning = measures.pop(asked)
    value = hits / (hits + rest)
    mistakes = [
        (a / (a + b), sentences(tr("That is the {measure}.", measure=other), why))
        for other, a, b, why in measures
    ]
    rows = [(tr("Truly blue"), cleared, alarms), (tr("Truly orange"), missed, found)]
    return Question(
        paragraphs(
            tr(
                "Orange is the positive class. What is this classifier’s **{measure}**? Give a "
                "share between 0 and 1, with two decimals.",
                measure=name,
            ),
            markdown_table([tr("Cases"), tr("Predicted blue"), tr("Predicted orange")], rows),
        ),
        typed_number(
            value,
            2,
            *mistakes,
            (hits / CASES, tr("That divides by all the cases. Divide by one row or one column.")),
        ),
        [meaning, tr("Find that row or column. Divide its right calls by its total.")],
        sentences(
            meaning,
            tr(
                "Here that is {hits} / ({hits} + {rest}) = {value}.",
                hits=hits,
                rest=rest,
                value=number(value, 2),
            ),
        ),
        look.link,
    )


@exercise(N_("How likely is an alarm to be true?"), "calculate")
def bayes_rule(draw: Draw) -> Question:
    share = draw.choice((4, 5, 8, 10))
    at = _screening(draw, share, threshold=draw.choice((0.06, 0.1)))
    look = at()
    recall, alarms = (round(100 * look[key]) for key in ("recall", "false-alarms"))
    true, false = share * recall, (100 - share) * alarms
    chance = true / (true + false)
    return Question(
        tr(
            "Of all tax returns, {share}% are fraudulent. A screening flags {recall}% of the "
            "fraudulent ones, and {alarms}% of the honest ones. What is the probability that a "
            "**flagged** return is fraudulent? Give two decimals.",
            share=share,
            recall=recall,
            alarms=alarms,
        ),
        typed_number(
            chance,
            2,
            (
                recall / 100,
                tr("That is the probability of a flag given fraud, which is the reverse."),
            ),
            (recall / (recall + alarms), tr("That ignores how rare fraud is: the base rate.")),
            (1 - alarms / 100, tr("That is the probability that an honest return is not flagged.")),
            (true / 10_000, tr("That is a share of *all* returns. Divide by the share flagged.")),
        ),
        [
            tr("Imagine 10,000 returns. How many are fraudulent, and how many honest?"),
            tr("Count the flags in each group. What share of all the flags are true?"),
        ],
        tr(
            "Of 10,000 returns, {frauds} are fraudulent, and {true} of those are flagged. So are "
            "{false} of the {honest} honest ones. By Bayes’ rule, the probability is {true} / "
            "({true} + {false}) = {chance}.",
            frauds=100 * share,
            true=true,
            false=false,
            honest=100 * (100 - share),
            chance=number(chance, 2),
        ),
        at(view="precision").link,
    )


@exercise(N_("Move the threshold"), "predict")
def move_the_threshold(draw: Draw) -> Question:
    levels = draw.choice((0.1, 0.14)), draw.choice((0.6, 0.7))
    start, end = draw.turn(levels, levels[::-1])
    at = _screening(draw, 25)
    before, after = looks = at(threshold=start), at(threshold=end)
    recalls, alarms = (np.array([it[key] for it in looks]) for key in ("recall", "false-alarms"))
    precisions = recalls / (recalls + 3 * alarms)  # there is three times as much blue
    seconds = (
        (
            tr("Precision"),
            1,
            precisions,
            tr("The higher the bar, the surer each alarm that passes it."),
        ),
        (
            tr("The false positive rate"),
            -1,
            alarms,
            tr("A bar that lets more orange through lets more blue through too."),
        ),
    )
    why = tr("A *higher* threshold calls fewer cases orange, and so finds fewer of the orange.")
    moves = (tr("Recall"), -1, recalls, why), draw.choice(seconds)
    return foresee(
        draw,
        tr(
            "A case is predicted orange if its score is above a threshold. The threshold goes from "
            "{start} to {end}, and the model stays as it is. What happens?",
            start=start,
            end=end,
        ),
        [Change(name, way * (end - start), a, b, why) for name, way, (a, b), why in moves],
        [
            tr("Does the region that is predicted orange grow, or shrink?"),
            tr(
                "Recall is a share of the truly orange, the false positive rate a share of the "
                "truly blue, and precision a share of those predicted orange."
            ),
        ],
        after.link,
        before.shows("boundary", hide=["bayes"]),
        after.shows("boundary", hide=["bayes"]),
    )


@exercise(N_("Place a threshold for given costs"), "do")
def place_a_threshold(draw: Draw) -> Question:
    miss, alarm = draw.turn((4, 1), (1, 4), (9, 1), (1, 2), (3, 1))
    at = _screening(draw, 40, cost=miss / alarm)
    look = at()
    recall, rate = look.path("recall"), look.path("false-alarms")
    kept = [recall.along.levels.index(cut) for cut in CUTS]
    along = replace(recall.along, levels=CUTS, name_at=lambda i: f"{CUTS[i]:g}", contenders=None)
    count = partial(Path, along=along, hint=tr("in {n:,} cases", n=CASES), decimals=0)
    misses, alarms = np.rint(400 * (1 - recall.values[kept])), np.rint(600 * rate.values[kept])
    paths = [
        count("misses", values=misses, name=tr("Misses"), colour=theme.CLASS_COLOURS[1]),
        count("alarms", values=alarms, name=tr("False alarms"), colour=theme.CLASS_COLOURS[0]),
    ]
    cost = count("cost", values=miss * misses + alarm * alarms, name=tr("Total cost"), better="low")
    best, within = cost.best or 0, NEAR_CHEAPEST * cost.at_best.value
    require(cost.values[CUTS.index(0.5)] > cost.at_best.value + 2 * within)

    def feedback(level: int, right: bool) -> str:
        said = N_("That costs {cost}. A higher threshold saves more in false alarms than it loses.")
        if right:
            said = N_("That costs {cost}, which is the least or close to it.")
        elif CUTS[level] == 0.5:
            said = N_("That costs {cost}. One half suits only mistakes that cost the same.")
        elif level > best:
            said = N_("That costs {cost}. A lower threshold saves more in misses than it loses.")
        return tr(said, cost=cost.at(level))

    def frames(y_title: str, *curves: Path) -> Frames:
        top, title = round_up(max(it.values.max() for it in curves)), tr("At each threshold")
        return sliding(PathChart(along, curves, y_title, top, title=title), *curves)

    return Question(
        tr(
            "A case is predicted orange if its estimated probability is above a threshold. Missing "
            "an orange case costs {miss}, and a false alarm costs {alarm}. **Place the "
            "threshold** where the total cost is least.",
            miss=miss,
            alarm=alarm,
        ),
        place(cost, within, tr("Threshold"), feedback),
        [
            tr("The total is the misses times their cost, plus the false alarms times theirs."),
            tr("Start near a false alarm’s cost divided by the sum of both costs, and compare."),
        ],
        tr(
            "At {best} the cost is least: {miss} × {misses} + {alarm} × {alarms} = {cost}. For "
            "true probabilities, the best threshold is {alarm} / ({alarm} + {miss}) = {rule}.",
            best=along.name_at(best),
            miss=miss,
            misses=paths[0].at(best),
            alarm=alarm,
            alarms=paths[1].at(best),
            cost=cost.at_best,
            rule=number(alarm / (alarm + miss), 2),
        ),
        at(view="cost", threshold=CUTS[best]).link,
        frames(tr("Mistakes"), *paths),
        frames(tr("Total cost"), cost),
    )
