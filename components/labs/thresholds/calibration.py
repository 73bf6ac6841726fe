"""Can a score be read as a probability? Each new point's score, against its true chance."""

import numpy as np

from components.figures import theme
from components.figures.classes import boundaries, class_colour, regions, stacked
from components.figures.roc import unit_square
from components.figures.traces import answer, line, points
from components.framework.ask import Ask
from components.framework.picture import Figure, Frames, Picture, Readout, Trace
from components.labs.simulations import SEED
from components.labs.thresholds.screening import Setup
from components.teaching.filling import fill_in
from components.teaching.scripts import script
from components.teaching.wording import number, percent
from core.assessment.boundary import Window
from core.assessment.calibration import Calibration, calibration
from core.checks import Floats
from core.populations.mixture import COLOURS
from core.randomness import Stream, child_seed

TEST_POINTS, POINTS_DRAWN = 4000, 400
SURE = 0.8
RESULTS = {
    "Average score": "score.mean()",
    "Average chance": "truth.mean()",
    "Typical miss": "abs(score - truth).mean()",
}


def calibration_view(ask: Ask) -> Picture | Frames:
    setup = Setup(ask)
    flexibility, window = setup.flexibility, setup.window
    fill_in(flexibility)
    seed = child_seed(ask[SEED], 0, Stream.TEST_SET)
    test = setup.population.sample(TEST_POINTS, seed, stratified=True)
    truth = setup.population.truth(test.x)[:, 1]
    fit = flexibility.model.at(flexibility.drawn).fit(setup.train)
    on_grid, on_test = (fit.predict(x)[..., 1] for x in (window.grid, test.x))
    axes = unit_square("The model’s score for orange", "True chance of orange")
    chances = setup.population.truth(window.grid)
    edges = [np.log(chances + 1e-300) + np.log([at, 1 - at]) for at in (SURE, 1 - SURE)]
    truly_sure = answer("truth", boundaries(window, edges, theme.TRUTH, "Truly so", dash="dash"))
    ideal = line([0, 1], [0, 1], theme.TRUTH, name="A perfect score", dash="dash", keyed=True)

    def picture(index: int) -> Picture:
        drawn, name = flexibility.drawn_at(index), flexibility.title_at(index)
        scores, few = on_test[drawn], slice(POINTS_DRAWN)
        found = calibration(scores, truth)
        marks = answer(
            "truth",
            points(scores[few], truth[few], theme.GHOST, name="A new point", size=5, keyed=True),
            line(found.score, found.share, theme.TEST, name="Their average", width=2.6, keyed=True),
            points(found.score, found.share, theme.TEST, size=9),
        )
        code = f"""{setup.code}model = {flexibility.source(flexibility.levels[index])}
x = population.sample({TEST_POINTS}, seed={seed}, stratified=True).x
score, truth = model.predict(train, x)[0, :, 1], population.truth(x)[:, 1]"""
        return Picture(
            [
                Figure(
                    "score-map",
                    f"{name}: where it is sure",
                    f"The training points, over the regions where {name} is sure of a class.",
                    stacked([*_sure_regions(window, on_grid[drawn]), *truly_sure, *setup.points]),
                    setup.layout,
                ),
                Figure(
                    "calibration",
                    "Does a score of 0.8 mean 80%?",
                    "The true chance of orange against the model’s score, for new points.",
                    [ideal, *marks],
                    axes,
                ),
            ],
            _caption(found, flexibility.family.probabilities),
            [
                Readout(
                    "mean-score", "Average score", number(scores.mean()), theme.INK, "on new points"
                ),
                Readout(
                    "true-share",
                    "Average chance",
                    number(truth.mean()),
                    theme.TRUTH,
                    "in truth, on those points",
                    "truth",
                ),
                Readout(
                    "miss",
                    "Typical miss",
                    number(found.miss),
                    theme.TEST,
                    "of one point’s chance",
                    "truth",
                ),
            ],
            fit.notices,
            script(code, RESULTS),
        )

    return flexibility.frames(picture)


def _sure_regions(window: Window, scores: Floats) -> list[Trace]:
    """Tinted where a class scores at least SURE."""
    traces = []
    for index, own in enumerate((1 - scores, scores)):
        bar = np.full(len(own), SURE - 1e-9)
        _, region, outline = regions(window, np.column_stack([bar, own]), "Edge")
        name = f"{COLOURS[index].capitalize()} ≥ {SURE:g}"
        tint = {"fillcolor": theme.CLASS_TINTS[index], "name": name, "showlegend": True}
        traces += [region | tint, line(outline["x"], outline["y"], class_colour(index), width=1)]
    return traces


def _caption(found: Calibration, meant_as_probabilities: bool) -> str:
    warning = "" if meant_as_probabilities else " This model’s scores are not built to be chances."
    if found.trustworthy:
        return (
            "These scores are well calibrated: on average each means what it says. "
            f"A single point’s score still misses its true chance by about {number(found.miss)}."
        )
    score, share = found.score[found.worst], found.share[found.worst]
    fault = "is too sure" if abs(score - 0.5) > abs(share - 0.5) else "is too timid"
    if (round(score, 2) - 0.5) * (round(share, 2) - 0.5) < 0:
        fault = "favours the wrong class"
    return (
        f"Of the points that score about {score:z.2f}, {percent(share)} are orange: "
        f"there the model {fault}.{warning}"
    )
