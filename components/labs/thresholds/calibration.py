"""Can a score be read as a probability? Each new point's score, against its true chance."""

from dataclasses import replace
from functools import cache, partial

import numpy as np

from components.figures import theme
from components.figures.classes import boundaries, class_colour, points_table, regions, stacked
from components.figures.roc import unit_square
from components.figures.tables import long_table
from components.figures.traces import answer, line, points
from components.framework.ask import Ask
from components.framework.findings import Quantity
from components.framework.picture import Column, Columns, Figure, Frames, Picture, Trace
from components.framework.takeaway import Step
from components.framework.wording import percent, sentences
from components.labs.simulations import SEED
from components.labs.thresholds.screening import Setup
from components.teaching.filling import fill_in
from components.teaching.scripts import script
from core.assessment.boundary import Window
from core.assessment.calibration import calibration
from core.checks import Floats
from core.language import N_, tr
from core.randomness import Stream, child_seed

TEST_POINTS, POINTS_DRAWN = 4000, 400
SURE = 0.8
TRUTH_COLUMN = "True chance of orange"  # as programs read it
VERDICTS = {
    "": N_(
        "These scores are well calibrated: on average each means what it says. A single point’s "
        "score still differs from its true probability by about {miss}."
    ),
    "slight": N_("No dot is far from the diagonal, but a score is off by about {miss}."),
    "too sure": N_("Of points scored near {score}, {share} are orange: the model is too sure."),
    "too timid": N_("Of points scored near {score}, {share} are orange: the model is too timid."),
    "wrong class": N_("Of points scored near {score}, {share} are orange: the model has it wrong."),
}
BANDS = Step(
    'print(pd.Series(truly).groupby(scores.round(1)).agg(["mean", "size"]))',
    "print(cbind(mean = tapply(truly, round(scores, 1), mean), size = table(round(scores, 1))))",
    {"mean-score": ("scores.mean()", "mean(scores)")},
    said="Of the test points with about each score, the share that are orange. The page has their "
    "true probabilities instead, which no real data holds.",
)


def calibration_view(ask: Ask) -> Picture | Frames:
    setup = Setup(ask)
    flexibility, window = setup.flexibility, setup.window
    fill_in(flexibility)
    seed = child_seed(ask[SEED], 0, Stream.TEST_SET)
    test = setup.population.sample(TEST_POINTS, seed, stratified=True)
    truth = setup.population.truth(test.x)[:, 1]
    fit = flexibility.model.at(flexibility.drawn).fit(setup.train)
    on_test, model = fit.predict(test.x)[..., 1], flexibility.family.title
    found = [calibration(scores, truth) for scores in on_test]
    on_grid = cache(lambda: fit.predict(window.grid)[..., 1])
    titles = tr("The model’s score for orange"), tr("True probability of orange")
    chances = setup.population.truth(window.grid)
    edges = [np.log(chances + 1e-300) + np.log([at, 1 - at]) for at in (SURE, 1 - SURE)]
    sure = answer("truth", boundaries(window, edges, theme.TRUTH, tr("Truly so"), dash="dash"))
    ideal = line([0, 1], [0, 1], theme.TRUTH, name=tr("A perfect score"), dash="dash", keyed=True)

    def draw(drawn: int, name: str) -> Columns:
        each, bands = (on_test[drawn, :POINTS_DRAWN], truth[:POINTS_DRAWN]), found[drawn][:2]
        one, average = tr("A new point"), tr("Their average")
        marks = answer(
            "truth",
            points(*each, theme.GHOST, name=one, size=5, keyed=True),
            line(*bands, theme.TEST, name=average, width=2.6, keyed=True),
            points(*bands, theme.TEST, size=9),
        )
        blocks = ("truth", average, *bands), ("truth", one, *each)
        return [
            Figure(
                "score-map",
                tr("{model}: where it is sure", model=name),
                tr("The training points, over the regions where {model} is sure.", model=name),
                stacked([*_sure_regions(window, on_grid()[drawn]), *sure, *setup.points]),
                setup.layout,
                table=lambda: [
                    *points_table(setup.train),
                    Column(titles[0], fit.predict(setup.train.x)[drawn, :, 1]),
                ],
            ),
            Figure(
                "calibration",
                tr("Does a score of 0.8 mean 80%?"),
                tr("The true probability of orange against the model’s score, for new points."),
                [ideal, *marks],
                unit_square(*titles),
                table=lambda: long_table([tr("series"), titles[0], TRUTH_COLUMN], *blocks),
            ),
        ]

    def picture(index: int) -> Picture:
        drawn = flexibility.drawn_at(index)
        bands, own = found[drawn], partial(Quantity, model=model)
        miss = own(
            "miss", bands.miss, tr("Mean absolute error"), tr("of one point’s score"), better="low"
        )
        score = own("worst-score", bands.score[bands.worst], titles[0], shown=False, decimals=2)
        share = own("worst-share", bands.share[bands.worst], titles[1], shown=False, write=percent)
        said = own("mean-score", on_test[drawn].mean(), tr("Average score"), tr("on new points"))
        chance = Quantity(
            "true-share", truth.mean(), tr("Average probability"), tr("in truth, on those")
        )
        findings = [
            replace(said, code="score.mean()"),
            replace(chance, answer="truth", code="truth.mean()"),
            replace(miss, answer="truth", colour=theme.TEST, code="abs(score - truth).mean()"),
            *(replace(it, answer="truth") for it in (score, share)),
        ]
        caption = tr(VERDICTS[bands.fault], score=score, share=share, miss=miss)
        if bands.fault and not flexibility.family.probabilities:
            caption = sentences(
                caption, tr("This model’s scores are not built to be probabilities.")
            )
        body = f"""{setup.code}model = {flexibility.source(flexibility.levels[index])}
x = population.sample({TEST_POINTS}, seed={seed}, stratified=True).x
score, truth = model.predict(train, x)[0, :, 1], population.truth(x)[:, 1]"""
        drawing = partial(draw, drawn, flexibility.title_at(index))
        return Picture(
            drawing,
            caption,
            findings,
            fit.notices,
            script(body, findings),
            takeaway=lambda: [*setup.scored(test, flexibility.levels[index]), BANDS],
        )

    return flexibility.frames(picture)


def _sure_regions(window: Window, scores: Floats) -> list[Trace]:
    """Tinted where a class scores at least SURE."""
    traces, names = [], (tr("Blue ≥ {score}", score=SURE), tr("Orange ≥ {score}", score=SURE))
    for index, own in enumerate((1 - scores, scores)):
        bar = np.full(len(own), SURE - 1e-9)
        _, region, outline = regions(window, np.column_stack([bar, own]), "")
        tint = {"fillcolor": theme.CLASS_TINTS[index], "name": names[index], "showlegend": True}
        traces += [region | tint, line(outline["x"], outline["y"], class_colour(index), width=1)]
    return traces
