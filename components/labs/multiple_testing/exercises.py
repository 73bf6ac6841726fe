"""Exercises on error rates, the corrections, and permutation tests."""

from dataclasses import replace

import numpy as np

from components.figures.path_chart import PathChart
from components.framework.findings import Path, Sweep
from components.framework.wording import number, sentences, signed
from components.labs.multiple_testing import LAB
from components.labs.multiple_testing.controls import TESTS
from components.questions.changes import Change, foresee
from components.questions.exercise import Draw, exercise, require
from components.questions.keys import Option, choice, place, typed_number
from components.questions.pictures import Look, markdown_table, paragraphs, sliding
from components.questions.question import Question
from components.teaching.sweeps import padded
from core.assessment.multiple_testing import adjusted, multipliers
from core.checks import Floats
from core.language import N_, tr


@exercise(N_("The family-wise error rate"), "calculate")
def family_wise_rate(draw: Draw) -> Question:
    m, alpha = draw.randint(6, 19), draw.choice((0.02, 0.05))
    rate = 1 - (1 - alpha) ** m
    return Question(
        tr(
            "A researcher makes {m} independent tests, each at the level {alpha}. Every null "
            "hypothesis is true. What is the **family-wise error rate**? Give three decimals.",
            m=m,
            alpha=alpha,
        ),
        typed_number(
            rate,
            3,
            (m * alpha, tr("That is the expected number of false discoveries, an upper bound.")),
            (1 - rate, tr("That is the probability of no false discovery.")),
            (alpha, tr("That is the rate for a single test.")),
        ),
        [
            tr("It is the probability of at least one false discovery."),
            tr("First find the probability that every test gets it right."),
        ],
        tr(
            "All {m} tests are right with probability ${right}^{{{m}}}$ = {none}. So at least one "
            "is wrong with probability {rate}.",
            m=m,
            right=f"{1 - alpha:g}",
            none=number(1 - rate),
            rate=number(rate),
        ),
        Look(LAB, view="family", m=m, alpha=alpha).link,
    )


def _p_values(draw: Draw, method: str) -> tuple[Floats, int]:
    """Six, none of them on a threshold, of which `method` rejects the count that is returned."""
    count, bar = draw.turn(2, 3, 4), 0.05 / multipliers(method, 6)
    last = round(bar[count - 1] * draw.uniform(0.86, 0.97), 4)
    below = [draw.uniform(0.0005, last) for _ in range(count - 1)]
    above = [bar[at] * draw.uniform(1.05, 1.4 if at == count else 6) for at in range(count, 6)]
    p = np.sort(np.round([*below, last, *above], 4))
    require(len(set(p)) == 6 and _rejections(p, method) == count and np.abs(p - bar).min() > 2e-4)
    return p, count


def _rejections(p: Floats, method: str) -> int:
    return int(np.sum(adjusted(p, method) <= 0.05))


def _listed(draw: Draw, p: Floats) -> str:
    rows = enumerate((number(it, 4) for it in draw.sample(list(p), len(p))), 1)
    return markdown_table([tr("Hypothesis"), tr("p-value")], rows)


def _compared(p: Floats, method: str) -> str:
    bars = 0.05 / multipliers(method, len(p))
    rows = ((at + 1, number(p[at], 4), number(bar, 4)) for at, bar in enumerate(bars))
    return markdown_table([tr("Rank"), tr("p-value"), tr("Threshold")], rows)


@exercise(N_("Holm’s method by hand"), "calculate")
def holm_count(draw: Draw) -> Question:
    p, count = _p_values(draw, "holm")
    said = N_(
        "How many of these nulls does **Holm’s method** reject, for a family-wise error rate of"
        " 0.05?"
    )
    return Question(
        paragraphs(tr(said), _listed(draw, p)),
        typed_number(
            count,
            0,
            (_rejections(p, "bonferroni"), tr("That is Bonferroni. Holm’s threshold rises.")),
            (_rejections(p, "none"), tr("That many are below 0.05, with no correction.")),
        ),
        [
            tr("Sort the p-values. Compare the smallest with 0.05/6, and the next with 0.05/5."),
            tr("Stop at the first one that is above its threshold."),
        ],
        paragraphs(
            tr(
                "The first to fail has rank {rank}, so Holm rejects {count}.",
                rank=count + 1,
                count=count,
            ),
            _compared(p, "holm"),
        ),
        Look(LAB, method="holm", m=6, real=50).link,
    )


@exercise(N_("Benjamini-Hochberg by hand"), "calculate")
def step_up_count(draw: Draw) -> Question:
    p, count = _p_values(draw, "bh")
    passes = p <= 0.05 / multipliers("bh", 6)
    said = N_(
        "How many of these nulls does **Benjamini-Hochberg** reject, for a false discovery rate"
        " of 0.05?"
    )
    return Question(
        paragraphs(tr(said), _listed(draw, p)),
        typed_number(
            count,
            0,
            (
                int(passes.argmin()),
                tr("Do not stop at the first that fails. Find the last that passes."),
            ),
            (passes.sum(), tr("All below the last that passes are rejected, even if they fail.")),
            (_rejections(p, "none"), tr("That many are below 0.05, with no correction.")),
        ),
        [
            tr("Sort the p-values. Compare the one of rank j with 0.05 × j/6."),
            tr("Find the largest that passes, and reject it and all smaller ones."),
        ],
        paragraphs(
            tr("The last to pass has rank {count}, so all up to it are rejected.", count=count),
            _compared(p, "bh"),
        ),
        Look(LAB, method="bh", m=6, real=50).link,
    )


@exercise(N_("Read a table of decisions"), "read")
def read_decisions(draw: Draw) -> Question:
    look = Look(LAB, m=200, real=draw.choice((15, 20, 30)), effect=2.5, seed=draw.sample_seed())
    made, false, missed = (int(look[key]) for key in ("discoveries", "false", "missed"))
    true = made - false
    shares = (
        (false, made, tr("That is the share of the discoveries that is false.")),
        (true, true + missed, tr("That is the share of the real effects that was found.")),
        (false, 200 - true - missed, tr("That is the share of the true nulls that was rejected.")),
    )
    case = draw.turn(0, 1, 2)
    said = (
        N_("What is this study’s **false discovery proportion**? Give three decimals."),
        N_("What **power** did the tests turn out to have? Give three decimals."),
        N_("What **Type I error rate** did the tests turn out to have? Give three decimals."),
    )[case]
    part, whole, _ = shares[case]
    others = [(a / b, why) for at, (a, b, why) in enumerate(shares) if at != case]
    return Question(
        tr(said),
        typed_number(
            part / whole,
            3,
            *others,
            (part / 200, tr("Divide by one row or column, not by all the tests.")),
        ),
        [
            tr("A false discovery, or Type I error, is a true null that was rejected."),
            tr("Is it a share of the rejections, of the real effects, or of the true nulls?"),
        ],
        sentences(f"{part}/{whole} = {number(part / whole)}.", shares[case][2]),
        look.link,
        look.shows("outcomes"),
    )


@exercise(N_("Change the correction"), "predict")
def change_correction(draw: Draw) -> Question:
    strict, lenient, said = draw.turn(
        ("bonferroni", "none", N_("She stops using Bonferroni’s correction, and uses none.")),
        ("holm", "bh", N_("She changes from Benjamini-Hochberg to Holm, at the same level.")),
        (
            "bonferroni",
            "bh",
            N_("She changes from Bonferroni to Benjamini-Hochberg, at the same level."),
        ),
    )
    way = -1 if strict == "holm" else 1
    settings = {"view": "rates", "m": 50, "real": 30, "effect": 2.5, "seed": draw.sample_seed()}
    before, after = (Look(LAB, **settings, method=it) for it in (strict, lenient)[::way])
    changes = [
        Change(name, way, before[key], after[key], why)
        for key, name, why in (
            (
                "fwer",
                tr("The family-wise error rate"),
                tr("A higher threshold lets more true nulls through."),
            ),
            ("power", tr("The power"), tr("A higher threshold lets more real effects through.")),
        )
    ]
    return foresee(
        draw,
        sentences(
            tr("A researcher tests 50 effects, of which 15 are real."),
            tr(said),
            tr("What happens?"),
        ),
        changes,
        [
            tr("Which of the two methods has the higher threshold for a p-value?"),
            tr("A threshold cannot tell a real effect from a lucky null."),
        ],
        after.link,
        before.shows(readouts=["fwer", "power"]),
        after.shows("fwer-curves", "power-curves", readouts=["fwer", "power"]),
    )


@exercise(N_("Which correction suits?"), "predict")
def suitable_correction(draw: Draw) -> Question:
    m = draw.choice((20, 30, 50, 70, 100, 200))
    case = draw.turn(0, 1, 2)
    said = (
        N_(
            "A trial measures {m} outcomes. Even one false claim would be costly, so its "
            "probability "
            "must be at most 5%."
        ),
        N_(
            "A survey screens {m} questions for a follow-up study. A few false leads are fine, if "
            "on average they are at most 5% of the leads."
        ),
        N_(
            "A survey has {m} questions, but only one hypothesis is tested, and it was registered "
            "beforehand. Its Type I error rate must be at most 5%."
        ),
    )[case]
    options = [
        Option(
            tr("Holm"),
            tr("Holm controls the family-wise error rate, and never finds less than Bonferroni."),
        ),
        Option(
            tr("Benjamini-Hochberg"),
            tr("Benjamini-Hochberg controls the false discovery rate, and no more."),
        ),
        Option(
            tr("No correction"),
            tr("With no correction, the level holds for one test that was chosen in advance."),
        ),
    ]
    right = options.pop(case)
    bonferroni = tr(
        "Dividing the level by {m} is safe, but it gives up more power than is needed.", m=m
    )
    return Question(
        sentences(
            tr(said, m=m),
            tr("Which correction for {m} tests, if any, meets that need with the most power?", m=m),
        ),
        choice(draw, right, *options, Option(tr("Bonferroni"), bonferroni)),
        [
            tr("Which error must be controlled: one test’s, any at all, or a share?"),
            tr("Of the methods that control it, take the most lenient."),
        ],
        sentences(right.why, bonferroni),
        Look(LAB, view="rates", m=m, method=("holm", "bh", "none")[case]).link,
    )


@exercise(N_("A p-value from shuffles"), "calculate")
def shuffled_p(draw: Draw) -> Question:
    observed = draw.choice((-1, 1)) * draw.randint(11, 19) / 10
    t = np.round([draw.gauss(0, 1.3) for _ in range(9)], 1)
    count = int(np.sum(np.abs(t) >= abs(observed)))
    require(abs(observed) not in np.abs(t))
    one_side = np.sum(t * np.sign(observed) >= abs(observed))
    return Question(
        paragraphs(
            tr(
                "Two groups give t = {observed}. Nine shuffles of their labels give the values "
                "below. What is the **two-sided** permutation p-value, counting the real grouping "
                "as one more shuffle? Give two decimals.",
                observed=signed(observed),
            ),
            markdown_table([tr("Shuffle"), "t"], enumerate((signed(it, 1) for it in t), 1)),
        ),
        typed_number(
            (count + 1) / 10,
            2,
            ((one_side + 1) / 10, tr("That is one-sided. Count extreme values of either sign.")),
            (count / 9, tr("Count the real grouping too, above and below the line.")),
        ),
        [
            tr("Which shuffles are at least as far from zero as the real t?"),
            tr("Add the real grouping to them, and divide by all ten groupings."),
        ],
        tr(
            "Shuffles beyond ±{size}: {count}. So p = ({count} + 1)/(9 + 1) = {p}.",
            size=abs(observed),
            count=count,
            p=number((count + 1) / 10, 2),
        ),
        Look(LAB, view="permutation", shuffles=9).link,
    )


@exercise(N_("How many tests are too many?"), "do")
def most_tests(draw: Draw) -> Question:
    alpha, most = draw.choice((0.01, 0.02, 0.05)), draw.turn(0.25, 0.5, 0.8)
    levels = TESTS.ladder
    sweep = Sweep(
        tr(TESTS.label),
        "m",
        TESTS.key,
        levels,
        lambda at: f"m = {levels[at]}",
        padded(1, levels[-1]),
    )
    rates = 1 - (1 - alpha) ** np.array(levels)
    require(np.abs(rates - most).min() > 0.005)
    path, best = (
        Path("fwer", sweep, rates, tr("Family-wise error rate"), short=tr("Rate")),
        int(np.sum(rates <= most)) - 1,
    )
    chart = PathChart(sweep, [path], tr("Probability"), 1.03, title=path.name)

    def feedback(at: int, right: bool) -> str:
        if right:
            return tr("The next stop would pass the limit.")
        if at < best:
            return tr("That is within the limit, but so are more tests.")
        return tr("With that many, a false discovery is too likely.")

    return Question(
        tr(
            "Independent tests of true nulls are made at the level {alpha}, with no correction. "
            "Move the slider to the **most** tests for which the probability of **no** false "
            "discovery is still at least {least}.",
            alpha=alpha,
            least=f"{1 - most:.2g}",
        ),
        place(
            replace(path, values=np.abs(np.arange(len(levels)) - best), better="low"),
            0,
            tr(TESTS.label),
            feedback,
        ),
        [
            tr("The curve is the probability of at least one false discovery."),
            tr("The two probabilities add up to 1."),
        ],
        tr(
            "The family-wise error rate may be at most {most}. It is {rate} with m = {m}, and "
            "{beyond} at the next stop.",
            most=most,
            rate=number(rates[best]),
            m=levels[best],
            beyond=number(rates[best + 1]),
        ),
        Look(LAB, view="family", alpha=alpha, m=levels[best]).link,
        sliding(chart, path),
    )
