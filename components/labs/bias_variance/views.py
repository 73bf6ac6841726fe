"""Many fits beside their decomposition, and that decomposition for three truths."""

from collections.abc import Mapping

from components.figures import theme
from components.framework.ask import Ask
from components.framework.picture import Frames, Picture, Readout
from components.labs.bias_variance.controls import SETS, curve_fitter
from components.labs.bias_variance.many_sets import ManyFits, ManySets
from components.labs.decomposition import (
    PART_RESULTS,
    SUM_ANSWER,
    chart_top,
    part_readouts,
    parts_chart,
    parts_verdict,
)
from components.labs.simulations import CURVE_NOISE, CURVE_TITLES, chosen_curve
from components.teaching.flexibility import Flexibility
from components.teaching.scripts import script
from components.teaching.wording import listed, number
from core.assessment.bias_variance import BiasVariance
from core.populations.catalogue import named_curve

BOOK_TRUTHS = ("nearly-straight", "curved", "wiggly")


def many_fits_view(ask: Ask) -> Picture | Frames:
    population, source = chosen_curve(ask)
    many = ManySets(ask, curve_fitter(ask), [population])
    flexibility, (parts,) = many.flexibility, many.decompositions()
    fits = ManyFits(many, population)
    title = "Over all possible training sets" if many.exact else f"Over {many.done} training sets"
    chart = parts_chart(flexibility, parts, chart_top(parts), title)

    def picture(index: int) -> Picture:
        return Picture(
            [fits.figure(index), chart.at(index)],
            parts_verdict(flexibility, parts, index, ask[SETS]),
            part_readouts(parts, index),
            code=script(f"population = {source}\nparts = {many.call(index)}", PART_RESULTS),
        )

    return flexibility.frames(picture)


def three_truths_view(ask: Ask) -> Picture | Frames:
    populations = [named_curve(name, ask[CURVE_NOISE]) for name in BOOK_TRUTHS]
    many = ManySets(ask, curve_fitter(ask), populations)
    flexibility = many.flexibility
    results = dict(zip(BOOK_TRUTHS, many.decompositions(), strict=True))
    charts = [
        parts_chart(flexibility, parts, chart_top(parts), CURVE_TITLES[name], f"parts-{name}")
        for name, parts in results.items()
    ]
    caption = _three_verdicts(flexibility, results)

    def picture(index: int) -> Picture:
        readouts = [
            Readout(
                f"total-{name}",
                CURVE_TITLES[name],
                number(parts.total[index]),
                theme.TEST,
                "expected test MSE",
                SUM_ANSWER,
            )
            for name, parts in results.items()
        ]
        code = f"""
for name in {BOOK_TRUTHS}:
    population = named_curve(name, noise={ask[CURVE_NOISE]})
    parts = {many.call(index)}
    print(name, f"{{parts.total[0]:.3f}}")"""
        steady = all(parts.reliable[index] for parts in results.values())
        said = caption + " Here, a few wild fits make the sums unreliable." * (not steady)
        return Picture([chart.at(index) for chart in charts], said, readouts, code=script(code, {}))

    return flexibility.frames(picture)


def _three_verdicts(flexibility: Flexibility, results: Mapping[str, BiasVariance]) -> str:
    if flexibility.family.knob is None:
        biases = listed([number(parts.bias2[0]) for parts in results.values()])
        return f"The same model suits some truths better than others: its bias² is {biases}."
    bests = {name: flexibility.name_at(flexibility.best(p.total)) for name, p in results.items()}
    if len(set(bests.values())) == 1:
        return f"With these settings, {bests[BOOK_TRUTHS[0]]} is the best for all three truths."
    facts = [f"{best} for the {CURVE_TITLES[name].lower()} one" for name, best in bests.items()]
    return f"The truth decides which of the slider’s values is best: {listed(facts)}."
