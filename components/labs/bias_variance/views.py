"""Many fits beside their decomposition, and that decomposition for three truths."""

from dataclasses import replace

from components.framework.ask import Ask
from components.framework.findings import Path
from components.framework.picture import Frames, Picture
from components.framework.wording import sentences
from components.labs.bias_variance.controls import SETS, curve_fitter
from components.labs.bias_variance.many_sets import ManyFits, ManySets
from components.labs.decomposition import chart_top, parts_chart, parts_verdict
from components.labs.simulations import CURVE_NOISE, CURVE_TITLES, chosen_curve
from components.teaching.flexibility import Flexibility
from components.teaching.scripts import script
from core.language import N_, tr
from core.populations.catalogue import named_curve

BOOK_TRUTHS = ("nearly-straight", "curved", "wiggly")


def many_fits_view(ask: Ask) -> Picture | Frames:
    population, source = chosen_curve(ask)
    many = ManySets(ask, curve_fitter(ask), [population])
    flexibility, (parts,) = many.flexibility, many.decompositions()
    fits = ManyFits(many, population)
    paths, chart = (
        many.paths(parts),
        parts_chart(flexibility, parts, chart_top(parts), many.title()),
    )

    def picture(index: int) -> Picture:
        found, caption = paths.at(index), parts_verdict(flexibility, parts, index, ask[SETS])
        code = many.script(index, source, found)
        return Picture(lambda: [fits.figure(index), chart.at(index)], caption, found, code=code)

    return flexibility.frames(picture)


def three_truths_view(ask: Ask) -> Picture | Frames:
    populations = [named_curve(name, ask[CURVE_NOISE]) for name in BOOK_TRUTHS]
    many = ManySets(ask, curve_fitter(ask), populations)
    flexibility = many.flexibility
    results = dict(zip(BOOK_TRUTHS, many.decompositions(), strict=True))
    charts = [
        parts_chart(flexibility, parts, chart_top(parts), tr(CURVE_TITLES[name]), f"parts-{name}")
        for name, parts in results.items()
    ]
    paths = {name: many.paths(parts) for name, parts in results.items()}
    totals = [
        replace(it.total, key=f"total-{name}", name=tr(CURVE_TITLES[name]), code=f"sums[{at}]")
        for at, (name, it) in enumerate(paths.items())
    ]
    biases = [replace(it.bias2, key=f"bias2-{name}") for name, it in paths.items()]
    caption = _three_verdicts(flexibility, totals, biases)

    def picture(index: int) -> Picture:
        found = [total.at(index) for total in totals]
        code = f"""truths = [named_curve(name, noise={ask[CURVE_NOISE]}) for name in {BOOK_TRUTHS}]
sums = [{many.call(index, "truth")}.total[0] for truth in truths]"""
        steady = all(parts.reliable[index] for parts in results.values())
        return Picture(
            lambda: [chart.at(index) for chart in charts],
            sentences(
                caption, "" if steady else tr("Here, a few wild fits make the sums unreliable.")
            ),
            [*found, *biases],
            code=script(code, found),
        )

    return flexibility.frames(picture)


def _three_verdicts(flexibility: Flexibility, totals: list[Path], biases: list[Path]) -> str:
    a, b, c = (flexibility.name_at(flexibility.best(total.values)) for total in totals)
    if flexibility.family.knob is None:
        said = N_("{model} suits some truths better than others: its bias² is {a}, {b} and {c}.")
        a, b, c = (bias.at(0).text for bias in biases)
    elif a == b == c:
        said = N_("{model}: with these settings, {a} is the best for all three truths.")
    else:
        said = N_(
            "{model}: the truth decides which of the slider’s values is best. It is {a} for the "
            "nearly straight truth, {b} for the curved one and {c} for the wiggly one."
        )
    return tr(said, model=flexibility.family.title, a=a, b=b, c=c)
