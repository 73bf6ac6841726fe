"""Many fits beside their decomposition, and that decomposition for three truths."""

from components.figures import theme
from components.framework.ask import Ask
from components.framework.picture import Frames, Picture, Readout
from components.labs.bias_variance.controls import call
from components.labs.bias_variance.many_sets import ManyFits, decompositions, flexibility_for
from components.labs.bias_variance.parts import (
    PART_RESULTS,
    chart_top,
    part_readouts,
    parts_chart,
    parts_verdict,
)
from components.labs.simulations import CURVE_NOISE, CURVE_TITLES, chosen_curve
from components.teaching.scripts import script
from components.teaching.wording import listed, number
from core.assessment.cross_validation import lowest
from core.populations.catalogue import named_curve

BOOK_TRUTHS = ("nearly-straight", "curved", "wiggly")


def many_fits_view(ask: Ask) -> Picture | Frames:
    population, source = chosen_curve(ask)
    flexibility = flexibility_for(ask, population)
    (parts,) = decompositions(ask, flexibility, [population])
    fits = ManyFits(ask, flexibility, population)
    chart = parts_chart(flexibility, parts, chart_top(parts), "Over all possible training sets")

    def picture(index: int) -> Picture:
        model = flexibility.source(flexibility.levels[index])
        return Picture(
            [fits.figure(index), chart.at(index)],
            parts_verdict(flexibility, parts, index),
            part_readouts(parts, index),
            code=script(f"population = {source}\nparts = {call(ask, model)}", PART_RESULTS),
        )

    return flexibility.frames(picture)


def three_truths_view(ask: Ask) -> Picture | Frames:
    populations = [named_curve(name, ask[CURVE_NOISE]) for name in BOOK_TRUTHS]
    flexibility = flexibility_for(ask, populations[0])
    results = dict(zip(BOOK_TRUTHS, decompositions(ask, flexibility, populations), strict=True))
    charts = [
        parts_chart(flexibility, parts, chart_top(parts), CURVE_TITLES[name], f"parts-{name}")
        for name, parts in results.items()
    ]
    if len(flexibility.levels) > 1:
        facts = [
            f"{flexibility.name_at(lowest(parts.total))} for the {CURVE_TITLES[name].lower()} one"
            for name, parts in results.items()
        ]
        caption = f"The truth decides which flexibility is best: {listed(facts)}."
    else:
        biases = listed([number(parts.bias2[0]) for parts in results.values()])
        caption = f"The same straight line suits some truths and not others: its bias² is {biases}."

    def picture(index: int) -> Picture:
        model = flexibility.source(flexibility.levels[index])
        readouts = [
            Readout(
                f"total-{name}",
                CURVE_TITLES[name],
                number(parts.total[index]),
                theme.TEST,
                "expected test MSE",
                "test",
            )
            for name, parts in results.items()
        ]
        code = f"""
for name in {BOOK_TRUTHS}:
    population = named_curve(name, noise={ask[CURVE_NOISE]})
    parts = {call(ask, model)}
    print(name, f"{{parts.total[0]:.3f}}")"""
        steady = all(parts.reliable[index] for parts in results.values())
        said = caption + " Here, a few wild fits make the sums unreliable." * (not steady)
        return Picture([chart.at(index) for chart in charts], said, readouts, code=script(code, {}))

    return flexibility.frames(picture)
