"""Exercises on risk sets, Kaplan-Meier curves, the log-rank test and hazard ratios."""

import math
from dataclasses import replace

import numpy as np

from components.figures.path_chart import PathChart
from components.framework.wording import number, sentences, signed
from components.labs.survival import LAB
from components.labs.survival.steps import timelines
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import Option, choice, place, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs, side_by_side, sliding
from components.questions.question import Question
from components.questions.sums import added
from core.assessment.survival import kaplan_meier
from core.language import N_, tr
from core.populations.lifetimes import MEDIAN, Lifetimes, luck


@exercise(N_("Who is still at risk?"), "read")
def risk_set(draw: Draw) -> Question:
    seed, month = draw.sample_seed(), draw.choice((10, 20, 30))
    cohort = Lifetimes(0.4).observed(luck(12, seed))
    time, event = cohort.time, cohort.event
    require(np.abs(time - month).min() > 1)
    died, left = (int(np.sum((time < month) & it)) for it in (event, ~event))
    return Question(
        tr("How many of these 12 patients are **at risk** at month {month}?", month=month),
        typed_number(
            12 - died - left,
            0,
            (12 - died, tr("Those who were censored earlier have left the risk set too.")),
            (
                int(np.sum(event & (time > month))),
                tr("A patient who is censored later is still at risk."),
            ),
            (12 - left, tr("Those who have died are no longer at risk.")),
        ),
        [
            tr("A patient is at risk while she is alive and still being followed."),
            tr("Count the lines that reach past that month, however they end."),
        ],
        tr(
            "Deaths before month {month}: {died}. Censored before it: {left}. That leaves "
            "12 − {died} − {left} = {count} at risk.",
            month=month,
            died=died,
            left=left,
            count=12 - died - left,
        ),
        Look(LAB, n=12, seed=seed).link,
        side_by_side(timelines(cohort)),
        side_by_side(timelines(cohort, month)),
    )


@exercise(N_("Kaplan-Meier by hand"), "calculate")
def product_limit(draw: Draw) -> Question:
    count = draw.randint(6, 8)
    time = np.array(sorted(draw.sample(range(2, 40, 2), count)), dtype=float)
    event = np.array([draw.random() < 0.6 for _ in time])
    month = int(time[draw.randint(3, count - 2)]) + 1
    curve, early = kaplan_meier(time, event), time < month
    at_risk, value = curve.at_risk[curve.times < month], float(curve.at(month))
    require(len(at_risk) >= 2)
    ends = [tr("Found a job") if it else tr("Censored") for it in event]
    return Question(
        paragraphs(
            tr(
                "A study follows people until they find a job. What is the Kaplan-Meier "
                "estimate of "
                "the probability of **still having no job** after {month} weeks? Give three "
                "decimals.",
                month=month,
            ),
            markdown_table(
                [tr("Week"), tr("What happened")], zip(map(int, time), ends, strict=True)
            ),
        ),
        typed_number(
            value,
            3,
            (1 - early.mean(), tr("That counts the censored as if they had found a job.")),
            (1 - early[event].mean(), tr("That drops the censored. They count until they leave.")),
            (1 - np.mean(early & event), tr("That keeps the censored at risk after they left.")),
            (1 - value, tr("That is the probability of having found a job.")),
        ),
        [
            tr("At each week in which someone finds a job, count who is still being followed."),
            tr("Multiply the shares of those at risk who did not find a job then."),
        ],
        tr(
            "Each event before week {month} gives a factor, and the censored only shrink the risk "
            "set: {factors} = {value}.",
            month=month,
            factors=" × ".join(f"{it - 1}/{it}" for it in at_risk),
            value=number(value),
        ),
        Look(LAB, n=10, seed=draw.sample_seed()).link,
    )


@exercise(N_("Read a median off two curves"), "read")
def median_survival(draw: Draw) -> Question:
    group, seed, ratio = draw.turn(0, 1), draw.sample_seed(), draw.choice((0.3, 0.4, 2.5))
    cohort = Lifetimes(0.2, ratio, ratio).observed(luck(100, seed))
    own, other = (
        kaplan_meier(cohort.time[cohort.group == it], cohort.event[cohort.group == it])
        for it in (group, 1 - group)
    )
    quartiles = [own.times[own.survival <= it].min(initial=np.inf) for it in (0.75, 0.25)]
    months = np.array([own.median, other.median, quartiles[0], min(quartiles[1], own.end)])
    require(np.isfinite(months).all() and np.abs(months[1:] - months[0]).min() > 6)
    whys = (
        tr("The curve falls to a half there."),
        tr("That is the other group’s median."),
        tr("About three quarters are still alive then."),
        tr("The curve has passed a half well before that."),
    )
    options = [
        Option(tr("About {months} months", months=round(at)), why)
        for at, why in zip(months, whys, strict=True)
    ]
    said = (
        N_("What is the estimated median survival time of the **untreated** patients?"),
        N_("What is the estimated median survival time of the **treated** patients?"),
    )[group]
    look = Look(LAB, view="logrank", n=100, dropout=20, ratio=ratio, seed=seed)
    return Question(
        tr(said),
        choice(draw, *options),
        [
            tr("The median is the time by which half have died."),
            tr("Go across from 0.5 to that group’s curve, and then down."),
        ],
        tr("That group’s curve falls to 0.5 at month {month}.", month=number(own.median, 1)),
        look.link,
        look.shows("curves", hide=["truth"]),
    )


@exercise(N_("Which way is the estimate wrong?"), "predict")
def censoring_bias(draw: Draw) -> Question:
    key, frailty, way, said, why = draw.turn(
        (
            "estimate",
            0.8,
            0,
            N_("Patients leave a study when they become very ill. The analyst uses Kaplan-Meier."),
            N_("Those who stay are healthier than those whom they stand in for."),
        ),
        (
            "dropped",
            0,
            1,
            N_("Many patients leave a study at random. The analyst deletes every censored row."),
            N_(
                "A long life has more time to be censored, so the rows that remain are short lives."
            ),
        ),
        (
            "estimate",
            0,
            2,
            N_("Many patients leave a study at random. The analyst uses Kaplan-Meier."),
            N_("Those who stay are a fair sample of those who left, so only precision is lost."),
        ),
        (
            "estimate",
            -0.8,
            1,
            N_("Patients leave a study when they feel well. The analyst uses Kaplan-Meier."),
            N_("Those who stay are frailer than those whom they stand in for."),
        ),
    )
    view = "informative" if frailty else "censoring"
    look = Look(LAB, view=view, frailty=frailty, dropout=55, n=300, seed=draw.sample_seed())
    error = look[key] - 0.5
    require((error > 0.08, error < -0.08, abs(error) < 0.03)[way])
    texts = tr("It is too high."), tr("It is too low."), tr("It is about right.")
    options = [Option(text, tr(why)) for text in texts]
    result = N_(
        "In this simulation the estimate at {month} months is {value}, and the truth is 0.5."
    )
    return Question(
        sentences(tr(said), tr("What do you expect of the estimated survival?")),
        choice(draw, options.pop(way), *options),
        [
            tr("Whose lifetimes does the estimate get to see?"),
            tr("Are those lifetimes longer or shorter than the ones that it misses?"),
        ],
        sentences(tr(why), tr(result, month=MEDIAN, value=number(look[key]))),
        look.link,
        reveal=look.shows("curves"),
    )


@exercise(N_("The log-rank test’s expected deaths"), "calculate")
def expected_deaths(draw: Draw) -> Question:
    first, second, rows = draw.randint(7, 10), draw.randint(11, 16), []
    for month in sorted(draw.sample(range(2, 30), 3)):
        in_a, in_b = draw.choice(((1, 0), (0, 1), (1, 1), (2, 0)))
        rows.append((month, first, second, in_a, in_b))
        first, second = first - in_a - draw.randint(0, 1), second - in_b - draw.randint(0, 2)
    _, a, b, of_a, of_b = np.transpose(rows)
    deaths = of_a + of_b
    parts = deaths * a / (a + b)
    header = [
        tr("Month"),
        tr("At risk in A"),
        tr("At risk in B"),
        tr("Deaths in A"),
        tr("Deaths in B"),
    ]
    return Question(
        paragraphs(
            tr(
                "These are all the deaths in a small trial. If the groups had the same hazard, how "
                "many deaths would be **expected in group A**? Give two decimals."
            ),
            markdown_table(header, rows),
        ),
        typed_number(
            parts.sum(),
            2,
            (of_a.sum(), tr("That is the observed number.")),
            (deaths.sum() / 2, tr("The groups have different numbers at risk, so not half each.")),
            (deaths.sum() - parts.sum(), tr("That is group B’s expected number.")),
        ),
        [
            tr("In each month, what share of those at risk is in group A?"),
            tr("Give A that share of the month’s deaths in both groups, and add up the months."),
        ],
        tr(
            "A expects its share of each month’s deaths: {shares} = {parts} ≈ {total}. The log-"
            "rank "
            "test compares that with the observed {observed}.",
            shares=" + ".join(f"{d} × {r}/{n}" for d, r, n in zip(deaths, a, a + b, strict=True)),
            parts=added(parts, 3),
            total=number(parts.sum(), 2),
            observed=of_a.sum(),
        ),
        Look(LAB, view="logrank").link,
    )


@exercise(N_("From a coefficient to a hazard ratio"), "calculate")
def hazard_ratio(draw: Draw) -> Question:
    slope, years = draw.choice((-1, 1)) * draw.randint(8, 25) / 100, draw.randint(3, 6)
    ratio = math.exp(slope * years)
    return Question(
        tr(
            "In a Cox model of the time to finding a job, a year of education has the coefficient "
            "{slope}. Ana has {years} more years than Ben, and they are otherwise alike. What is "
            "Ana’s hazard **divided by** Ben’s? Give two decimals.",
            slope=signed(slope),
            years=years,
        ),
        typed_number(
            ratio,
            2,
            (slope * years, tr("That is the logarithm of the ratio.")),
            (math.exp(slope), tr("That is the ratio for one year.")),
            (years * math.exp(slope), tr("Each year multiplies the hazard, so take a power.")),
            (1 / ratio, tr("That is Ben’s hazard divided by Ana’s.")),
        ),
        [
            tr("The baseline hazard is the same for both, so it cancels."),
            tr(r"A difference of $d$ in an input multiplies the hazard by $e^{\beta d}$."),
        ],
        tr(
            "The ratio is exp({slope} × {years}) = {ratio}, at every time. Above 1, the event "
            "tends to come sooner.",
            slope=signed(slope),
            years=years,
            ratio=number(ratio, 2),
        ),
        Look(LAB, view="cox", ratio=round(ratio, 1) if 0.2 < ratio < 3 else 0.5).link,
    )


@exercise(N_("Find Cox’s estimate"), "do")
def best_ratio(draw: Draw) -> Question:
    ratio = draw.turn(0.35, 1.7, 0.6, 1.2)
    look = Look(LAB, view="cox", ratio=ratio, seed=draw.sample_seed())
    own = look.path("likelihood")
    assert own.best is not None
    require(0 < own.best < len(own.values) - 1)
    path, best = replace(own, decimals=2), own.best
    low, high, title = path.values.min() - 2, path.values.max() + 2, tr("How well each ratio fits")
    chart = PathChart(path.along, [path], path.name, high, bottom=low, title=title, ringed=[])

    def feedback(at: int, right: bool) -> str:
        if right:
            return tr("No ratio makes the order of the deaths much more probable.")
        if at < best:
            return tr("A larger ratio makes the order of the deaths more probable.")
        return tr("A smaller ratio makes the order of the deaths more probable.")

    return Question(
        tr(
            "A trial compares treated with untreated patients. Move the slider to Cox’s "
            "estimate of the hazard ratio."
        ),
        place(path, 0.15, tr("Hazard ratio"), feedback),
        [
            tr("The partial likelihood says how probable a ratio makes the order of the deaths."),
            tr("Unlike an error, a likelihood is better when it is higher."),
        ],
        tr(
            "The estimate is where the partial likelihood peaks. On this slider that is {level}; "
            "between its stops, the peak is at {estimate}.",
            level=path.along.name_at(best),
            estimate=number(look["cox-ratio"], 2),
        ),
        look.link,
        sliding(chart, path),
    )
